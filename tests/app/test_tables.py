import json

import pytest

import odyssey_sim

SHORT = [{"key": "rounds", "values": {"rounds": "2"}}]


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
        hands[seen["seat"]] = seen["scene"]["journeys"]
        assert page.ask(f"{game}/look", seat=other) == seen | {"scene": None}
        page.ask(f"{game}/hint", 409, seat=other, version=seen["version"])
        reply = page.go_on(game, seen)
        assert (reply["scene"] is None) == (reply["seat"] != seen["seat"])
    view = odyssey_sim.load_game(tmp_path / f"{game}.json").view()
    public = json.dumps(page.ask(f"{game}/look", seat=None), ensure_ascii=False).replace(" → ", "-")
    assert view["tickets"]
    assert hands[1] != hands[2]
    for ticket in view["tickets"]:
        assert ticket["id"] not in public
    for after_the_game in ("review", "replay"):
        page.ask(f"{game}/{after_the_game}", 409)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("points-odyssey", {"edits": SHORT, "variant": "co-op"}),
        ("frequent-flyer", {"variant": "express-5"}),
    ],
)
def test_a_game_can_be_finished_from_what_is_offered(page, tmp_path, name, rules):
    game = page.deal("human", "random", "human", game=name, **rules)
    finish(page, game)
    totals = [each["vp"] for each in page.look(game)["standings"]]
    assert totals == odyssey_sim.load_game(tmp_path / f"{game}.json").scores
    assert list(odyssey_sim.load_games(tmp_path).seats.vp) == totals
    assert page.ask("games")["habits"][0]["rows"]["People"][0] == 2


def test_the_review_faults_a_player_who_does_nothing(page):
    game = page.deal("human", "greedy", "greedy")
    finish(page, game)
    stakes = [each["stake"] for each in page.ask(f"{game}/review")["opinions"]]
    assert len(stakes) >= 8  # of ten turns thrown away
    assert stakes == sorted(stakes, reverse=True)
    seen = page.look(game)
    by_seat = zip(*seen["frames"][-1]["sources"].values(), strict=True)
    assert list(map(sum, by_seat)) == [each["vp"] for each in seen["standings"]]


def test_a_damaged_save_is_listed_with_its_fault(page, tmp_path):
    game = page.deal("human", "greedy", "greedy")
    (tmp_path / f"{game}.json").write_text("{")
    assert "damaged" in page.ask("games")["games"][0]["error"]
