import json
import shutil
from pathlib import Path

import pytest

import odyssey_sim

FIXTURES = Path(__file__).parents[1] / "fixtures"
PIG = str(Path(__file__).parents[2] / "docs" / "examples" / "pig.py")


def finish(page, game):
    while (seen := page.look(game))["scene"]:
        page.go_on(game, seen)


def test_a_restart_loses_no_move(start):
    first = start()
    game = first.deal("human", "greedy", "greedy")
    dealt = first.look(game)
    after = first.go_on(game, first.go_on(game, dealt))
    second = start()
    assert second.look(game) == after != dealt
    for _ in range(2):
        after = second.ask(f"{game}/undo", seat=1, version=after["version"])
    assert after == dealt


def test_each_step_of_the_bots_has_the_table_as_it_then_stood(page):
    game = page.deal("human", "greedy", "greedy")
    seen = page.look(game)
    while seen["round"] < 3:  # in which the bots first reach a goal's city
        seen = page.go_on(game, seen)
    turn = {"seat": 1, "version": seen["version"], "moves": [{"do": "end"}]}
    after = page.ask(f"{game}/play", **turn, frames_shown=len(seen["frames"]))
    first, *_, last = (each["shared"] for each in after["frames"][len(seen["frames"]) :])
    assert seen["table"][0] == first[0] != last[0] == after["table"][0]  # the race goals


def test_a_stale_tab_changes_nothing(page):
    game = page.deal("human", "greedy", "greedy")
    stale = page.go_on(game, page.look(game))
    now = page.go_on(game, stale)
    assert "another tab" in page.go_on(game, stale, 409)["error"]
    page.ask(f"{game}/undo", 409, seat=1, version=stale["version"])
    assert page.look(game) == now


def test_a_click_makes_all_of_its_moves_or_none(page):
    game = page.deal("human", "greedy", "greedy")
    seen = page.go_on(game, page.look(game))
    rest = {"do": "rest", "bank": "chase"}
    page.ask(f"{game}/play", 400, seat=1, version=seen["version"], moves=[rest, rest])
    assert page.look(game) == seen


def test_a_hand_is_sent_only_to_its_owner_on_their_turn(page, tmp_path):
    game = page.deal("human", "human", "greedy")
    hands = {}
    for _ in range(5):
        seen = page.look(game)
        other = 3 - seen["seat"]
        hands[seen["seat"]] = seen["hand"]["journeys"]
        assert page.ask(f"{game}/look", seat=other) == seen | {"scene": None, "hand": None}
        page.ask(f"{game}/hint", 409, seat=other, version=seen["version"])
        reply = page.go_on(game, seen)
        assert (reply["scene"] is None) == (reply["seat"] != seen["seat"])
    view = odyssey_sim.load_game(tmp_path / f"{game}.json").view()
    public = json.dumps(page.ask(f"{game}/look", seat=None), ensure_ascii=False).replace(" → ", "-")
    assert view["tickets"]
    assert hands[1] != hands[2]
    for ticket in view["tickets"]:
        assert ticket["id"] not in public
    page.ask(f"{game}/replay", 409)
    assert page.client.post(f"api/{game}/review", json={}).status_code == 409


@pytest.mark.parametrize(
    ("name", "variant"),
    [("points-odyssey", "sprint"), ("points-odyssey", "open-table"), ("frequent-flyer", "express-5")],
)
def test_a_game_can_be_finished_from_what_is_offered(page, tmp_path, name, variant):
    game = page.deal("human", "random", "human", game=name, name=variant)
    finish(page, game)
    totals = [each["vp"] for each in page.look(game)["standings"]]
    assert totals == odyssey_sim.load_game(tmp_path / f"{game}.json").scores
    assert list(odyssey_sim.load_games(tmp_path).seats.vp) == totals
    assert page.ask(f"library/{name}/shelves")["habits"][0]["rows"]["People"][0] == 2


def test_the_review_faults_a_player_who_does_nothing(page):
    game = page.deal("human", "greedy", "greedy", name="sprint")
    finish(page, game)
    answer = page.watch(page.client.post(f"api/{game}/review", json={}).json())["answer"]
    assert [each["round"] for each in answer["moments"]] == [0, 1, 2, 3]
    assert all(sum(each["chances"]) == pytest.approx(1) for each in answer["moments"])
    assert answer["turns"]
    assert all(each["played"] == [] != each["advised"] for each in answer["turns"])
    seen = page.look(game)
    by_seat = zip(*seen["frames"][-1]["sources"].values(), strict=True)
    assert list(map(sum, by_seat)) == [each["vp"] for each in seen["standings"]]


def test_a_damaged_save_is_listed_with_its_fault(page, tmp_path):
    game = page.deal("human", "greedy", "greedy")
    (tmp_path / f"{game}.json").write_text("{")
    assert "damaged" in page.ask("library/points-odyssey/shelves")["items"][0]["error"]


@pytest.mark.parametrize("name", ["points-odyssey", "frequent-flyer"])
def test_a_game_that_the_release_saved_goes_on(page, tmp_path, name):
    shutil.copytree(FIXTURES / "saved_games_v1", tmp_path / "games")
    assert [each.get("error") for each in page.ask(f"library/{name}/shelves")["items"]] == [None]
    assert page.ask(f"games/{name}/fixtures")["board"]["cities"]
    seen = page.look(f"games/{name}")
    assert page.go_on(f"games/{name}", seen)["version"] != seen["version"]


def test_a_game_in_one_file_is_played_and_edited(start, tmp_path):
    file = Path(shutil.copy(PIG, tmp_path))
    page = start(game=str(file))
    pig = page.ask("catalogue")["games"][0]["id"]
    (target,) = (
        each
        for each in page.edit("show", game=pig, players=2)["sections"][0]["fields"]
        if each["value"] == "100"
    )
    version = page.set(target["key"], "20", game=pig, players=2)["version"]
    game = page.deal("human", "random", game=pig, source="draft", name=version)
    assert len(page.ask(f"{game}/fixtures")["changes"]) == 1
    finish(page, game)
    file.write_text(file.read_text().replace("face == 1", "face == 2"))
    assert " wins" in page.ask(f"library/{pig}/shelves")["items"][0]["line"]


def menu(seen, verb):
    return next(each for each in seen["scene"]["menus"] if each["verb"] == verb)


def test_a_turn_offers_stays_apart_from_flights_and_states_the_card_limit(page):
    game = page.deal("human", "greedy", "greedy", name="second-edition")
    seen = page.go_on(game, page.look(game))
    assert {each["moves"][-1]["do"] for each in menu(seen, "fly")["offers"]} == {"fly"}
    assert {each["moves"][-1]["do"] for each in menu(seen, "stay")["offers"]} == {"stay"}
    assert menu(seen, "apply")["note"].startswith("You may hold 3 cards, and have 1.")
    assert seen["scene"]["unused"] == "You have not used your Travel or your Build."
    fixtures = page.ask(f"{game}/fixtures")
    assert fixtures["variant"] == "second-edition"
    assert any("lowest first" in each for each in fixtures["changes"])


def test_a_hint_gives_its_reasons_and_can_be_taken(page):
    game = page.deal("human", "greedy", "greedy")
    for _ in range(6):
        seen = page.look(game)
        hint = page.ask(f"{game}/hint", seat=1, version=seen["version"])
        assert hint["reasons"]
        assert all(each["words"] == hint["words"] for each in hint["options"][:1])
        page.ask(f"{game}/play", seat=1, version=seen["version"], moves=hint["moves"])


def test_a_paid_flight_is_offered_at_its_price(page):
    game = page.deal("human", "greedy", game="frequent-flyer")
    offer = next(each for each in menu(page.look(game), "choose_city")["offers"] if not each["why_not"])
    assert offer["label"].startswith("Pay 5,000 miles to fly to ")
