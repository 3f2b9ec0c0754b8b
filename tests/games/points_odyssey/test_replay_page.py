import json
import re
from itertools import combinations, pairwise
from math import dist

import pytest

import odyssey_sim
from odyssey_sim.engine.registry import get_game
from odyssey_sim.games.points_odyssey.views.board import draw_board
from odyssey_sim.rules.rulesets import load_ruleset

PARIS = {"latitude": 48.9, "longitude": 2.4}


def page_and_game(tmp_path, **options):
    game = odyssey_sim.replay(html=tmp_path / "game.html", **options)
    return (tmp_path / "game.html").read_text(encoding="utf-8"), game


def whole_frames(page):
    frames = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])["frames"]
    for before, frame in pairwise(frames):
        frame["players"] = [old | new for old, new in zip(before["players"], frame["players"], strict=True)]
        frame["table"] = before["table"] | frame["table"]
    return frames


def facts(part, title):
    (panel,) = (each for key, each in part.items() if key.isdigit() and each["title"] == title)
    return {fact["label"]: fact["value"] for fact in panel["facts"]}


@pytest.mark.parametrize("variant", ["base", "open-table"])
def test_the_page_agrees_with_the_json_at_the_end_of_every_turn(tmp_path, variant):
    page, game = page_and_game(tmp_path, players=4, variants=variant)
    frames = whole_frames(page)
    cities = [seat["home"] for seat in game["seats"]]
    for turn in game["turns"]:
        seat = turn["seat"] - 1
        steps = [frame for frame in frames if (frame["round"], frame.get("seat")) == (turn["round"], seat)]
        flights, stays = [], []
        for action in turn["actions"]:
            if action["do"] == "fly":
                flights.append([city for city in (cities[seat], action["via"], action["to"]) if city])
                cities[seat] = action["to"]
            elif action["do"] == "stay":
                stays.append(f"{cities[seat]}-{action['brand']}")
        assert [step["flight"] for step in steps if "flight" in step] == flights
        assert [step["stay"] for step in steps if "stay" in step] == stays
        shown = steps[-1]["players"][seat]
        assert (shown["vp"], shown["city"]) == (turn["after"]["vp"], cities[seat])
        points = {
            label.lower(): value for label, value in facts(shown, "Points").items() if "Next" not in label
        }
        assert points == {key: f"{held:,}" for key, held in turn["after"]["balances"].items()}
    assert [player["vp"] for player in frames[-1]["players"]] == [final["vp"] for final in game["final"]]
    assert frames[-1]["winners"] == [seat for seat, final in enumerate(game["final"]) if final["win"]]
    assert [goal.replace(" → ", "-") for goal in facts(frames[0]["table"], "Race goals")] == game[
        "race_goals"
    ]
    assert [list(map("-".join, player["journeys"])) for player in frames[0]["players"]] == [
        seat["tickets"] for seat in game["seats"]
    ]


def test_a_card_that_shares_its_id_with_a_bank_keeps_its_own_name(tmp_path):
    settings = {"cards.bilt.name": "Rent Card", "characters.nomad.starter_card": "bilt", "rounds": 1}
    page, _ = page_and_game(tmp_path, settings=settings)
    assert ["Rent Card"] in [list(facts(each, "Cards")) for each in whole_frames(page)[0]["players"]]


def test_a_team_that_the_meter_stops_has_no_winner(tmp_path):
    page, _ = page_and_game(tmp_path, variants="co-op", settings={"co_op.meter_limit": 1})
    end = whole_frames(page)[-1]
    assert end["winners"] == []
    assert "Meter 1 of 1." in end["table"]["notices"][0]
    assert "the team loses" in end["text"]


def test_the_map_takes_in_a_city_far_from_the_outline():
    honolulu = {"cities.SEA.latitude": 21.3, "cities.SEA.longitude": -157.9}
    board = draw_board(load_ruleset(get_game("points-odyssey"), settings=honolulu).rules)
    left, top, width, height = map(float, board["view_box"].split())
    assert all(left < x < left + width and top < y < top + height for x, y in board["positions"].values())
    assert min(board["positions"], key=board["positions"].get) == "SEA"


def test_cities_in_one_place_do_not_cover_each_other():
    rules = load_ruleset(get_game("points-odyssey")).rules
    paris = {f"cities.{city}.{key}": value for city in rules.cities for key, value in PARIS.items()}
    board = draw_board(load_ruleset(get_game("points-odyssey"), settings=paris).rules)
    assert min(dist(*pair) for pair in combinations(board["positions"].values(), 2)) > 40
    assert float(board["view_box"].split()[2]) < 1200


def test_brands_have_marks_that_tell_them_apart():
    names = {"brands.marriott.name": "Hill House"}
    board = draw_board(load_ruleset(get_game("points-odyssey"), settings=names).rules)
    assert board["brands"] == {"H1": "Hill House", "H2": "Hilton", "Hy": "Hyatt"}
