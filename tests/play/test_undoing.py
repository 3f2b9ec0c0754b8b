import io

import pytest

import odyssey_sim
from odyssey_sim.play.undoing import why_no_undo

REST, END = {"do": "rest", "bank": "chase"}, {"do": "end"}


def first_turn(*bots, **options):
    options = {"settings": {"opening_keep": 3, **options}, "characters": "consultant,family,nomad"}
    return odyssey_sim.new_game(seed=1, players=3, bots=list(bots), **options)


def may_undo(game):
    playable = game.match.game
    return not why_no_undo(game, playable.log(game.recording, str), hides_hands=playable.hides_hands)


def test_an_entry_is_taken_back_whole_after_a_save(tmp_path):
    game = first_turn("human", "greedy", "greedy")
    before = game.view()
    game.play_together([{"do": "transfer", "bank": "chase", "to": "united", "amount": 1000}, REST])
    game.play_together([END])
    game = odyssey_sim.load_game(game.save(tmp_path / "game.json"))
    game.undo_together()
    assert not game.view()["turn"]["build_left"]
    game.undo_together()
    assert game.view() == before


@pytest.mark.parametrize(
    ("move", "settings", "is_allowed"),
    [
        (REST, {}, True),
        ({"do": "apply", "card": "amex_gold"}, {}, True),
        ({"do": "apply", "card": "amex_gold"}, {"sure_approval_below": 0, "approval_percent": 50}, False),
        ({"do": "draw"}, {"ticket_limit": 8}, False),
        (END, {}, False),
    ],
)
def test_at_a_shared_screen_only_a_move_that_showed_nothing_is_undone(move, settings, is_allowed):
    shared, alone = (first_turn("human", other, "greedy", **settings) for other in ("human", "greedy"))
    for game in (shared, alone):
        game.play_together([move])
    assert (may_undo(shared), may_undo(alone)) == (is_allowed, True)


def test_a_roll_cannot_be_unseen():
    game = odyssey_sim.new_game(game="frequent-flyer", seed=1, players=2)
    game.play_together([next(each for each in game.legal_moves() if each["do"] == "choose_city")])
    assert not may_undo(game)


def test_the_terminal_keeps_to_the_same_rule(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("end\nundo\nquit\n"))
    out = cli("play", "--players", "3", "--human", "1,2", "--set", "opening_keep=3").out
    assert "that move stands" in out
    assert odyssey_sim.load_game(next(tmp_path.glob("*.json"))).seat == 2
