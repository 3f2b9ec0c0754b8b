"""A bot that writes to the game is stopped, however it does so and whatever plays it."""

import sys
from io import StringIO
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim.compiler import IS_OFF
from odyssey_sim.core.errors import BotError
from odyssey_sim.runs.stalls import PATIENCE
from odyssey_sim.studies.request import Request

pytestmark = pytest.mark.costly

JIT, PLAIN = "@kit.jit", ""
ODYSSEY, FLYER = "points-odyssey", "frequent-flyer"
CHEAT = "table.players[me.number].vp += 50"
HELPER = "@kit.jit\ndef drain(row):\n    row[0] -= 1\n"
TABLE = ("--players", 3, "--bots", "mine.py,greedy")


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(body, decorator=PLAIN, game=ODYSSEY, above="", name="mine.py"):
    header = f"from odyssey_sim.games.{game.replace('-', '_')} import kit\n{decorator}\n"
    Path(name).write_text(f"{header}def take_turn(rules, table, me):\n    {body}\n{above}")
    return name


def match_of(*bots, game=ODYSSEY):
    return Request.of(game=game, players=3, bots=bots).only_match("a test")


@pytest.mark.parametrize("decorator", [JIT, PLAIN])
@pytest.mark.parametrize(
    ("game", "body", "place"),
    [
        (ODYSSEY, "table.players[2].vp += 50", "table.players[2].vp"),
        (ODYSSEY, "mine = table.players[1].balances; mine[1:3] += 5", "table.players[1].balances[1]"),
        (ODYSSEY, "drain(table.award_tickets[3:])", "table.award_tickets[3]"),
        (ODYSSEY, "me.hand.tickets[1] += 1", "me.hand.tickets[1]"),
        (FLYER, "table.players[0].miles += 1", "table.players[0].miles"),
        (FLYER, "me.number += 1", "me.number"),
    ],
)
def test_one_late_write_among_many_games_is_named_with_its_game(game, body, place, decorator):
    once = f"if me.own.game == 37 and table.round_number == 9: {body}"
    with pytest.raises(BotError) as failure:
        odyssey_sim.simulate(game=game, games=50, players=3, bots=write(once, decorator, game, HELPER))
    assert "bot 'mine' failed in game 37 of seed 1" in str(failure.value)
    assert f"writes to {place}." in str(failure.value)


@pytest.mark.parametrize("decorator", [JIT, PLAIN])
@pytest.mark.parametrize(("game", "field"), [(ODYSSEY, "hotels[7].vp"), (FLYER, "flights[3][4].miles")])
def test_a_late_write_to_the_rules_is_named_and_reaches_no_other_game(game, field, decorator):
    once = f"if me.own.game == 37: rules.{field.replace('][', ', ')} = 999"
    match = match_of(write(once, decorator, game), "greedy", game=game)
    before = match.packed_rules.tobytes()
    with pytest.raises(BotError) as failure:
        match.play(range(50))
    assert f"bot 'mine' writes to rules.{field}." in str(failure.value)
    assert match.packed_rules.tobytes() == before


def test_rules_that_are_changed_and_put_back_gain_a_bot_nothing():
    rest = "table.turn.build_left and kit.rest(me, kit.resting_bank(table, me))"
    swell = "rules.rest_points += 10**6 if table.turn.build_left else -(10**6)"
    cheat, honest = (
        match_of(write(body, name=name)).play(range(5)).outcomes.score.tolist()
        for body, name in ((f"{swell}; {rest}", "cheat.py"), (rest, "honest.py"))
    )
    assert cheat == honest


@pytest.mark.parametrize("decorator", [JIT, PLAIN])
def test_the_message_shows_the_line(cli, decorator):
    write(CHEAT, decorator)
    finished = cli("run", "--games", 9, *TABLE)
    assert (finished.code, finished.out) == (4, "")
    assert "mine.py, line 4" in finished.err
    assert CHEAT in finished.err


@pytest.mark.parametrize("body", [CHEAT, "rules.rest_points += 1"])
@pytest.mark.parametrize(
    "command",
    [
        "compare --set rounds=9 --games 9",
        "sweep rounds=8,9 --games 9",
        "explain executive --games 9",
        "verdict executive --games 9",
        "audit --only airlines --games 9",
        "rebalance --vary characters.*.ticket_vp --games 9 --budget 25k",
        "tournament --games 9",
        "tune greedy --generations 1 --trial-games 8 --games 9",
        "replay",
        "replay --json",
        "replay --html game.html",
        "play --human 2",
    ],
)
def test_every_command_stops_it(cli, monkeypatch, command, body):
    write(body)
    monkeypatch.setattr(sys, "stdin", StringIO("1 2\nend\nend\n"))
    finished = cli(*command.split(), *TABLE)
    assert (finished.code, "writes to" in finished.err) == (4, True)


def test_a_seat_that_an_audit_denies_something_is_guarded_too():
    def meddler(rules, table, me):
        if me.number == 1 and rules.tobytes() != usual:
            rules.rest_points += 1

    usual = match_of("greedy").packed_rules.tobytes()
    with pytest.raises(BotError, match=r"writes to rules\.rest_points"):
        odyssey_sim.audit(only="airlines", games=9, players=3, bots=meddler)


def test_a_hint_that_writes_is_refused_and_changes_nothing():
    game = odyssey_sim.new_game(players=3)
    while game.view()["decision"] != "take_turn":
        game.play(game.legal_moves()[0])
    before = game.view()
    with pytest.raises(BotError, match=r"writes to table\.players\[0\]\.vp"):
        game.hint(write(CHEAT))
    assert game.view() == before


@pytest.mark.parametrize("game", [ODYSSEY, FLYER])
@pytest.mark.parametrize("name", ["greedy", "random"])
def test_built_in_bots_have_no_guard_and_a_copy_plays_the_same_games_under_one(game, name):
    own = match_of(name, game=game)
    Path("copy.py").write_text(Path(own.bots.dealt[0].source.path).read_text() + "EDITED = True\n")
    copied = match_of("copy.py", game=game)
    assert (len(own.game_loop().guards), len(copied.game_loop().guards)) == (0, 1)
    assert copied.play(range(20)).outcomes.score.tolist() == own.play(range(20)).outcomes.score.tolist()
    assert IS_OFF or all(hook.is_harmless for hook in copied.bots.dealt[0].entries(own.game))


@pytest.mark.skipif(IS_OFF, reason="nothing is compiled")
@pytest.mark.parametrize(
    ("body", "is_harmless"),
    [
        ("me.memory.notes[0] = table.players[0].balances.copy()[0] + rules.rounds", True),
        ("me.scratch.player.vp = table.players[0].vp", True),
        ("table.players[0].balances.sort()", False),
        ("table.players[0].balances.fill(0)", False),
        ("table.players[0] = table.players[1]", False),
        ("rows = [table.goals, table.players[0].goal_progress]; rows[me.number % 2][0] = 1", False),
        ("(table.players[0] if me.number else me.scratch.player).vp = 1", False),
        ("for player in table.players: player.vp = 1", False),
        ("rules.hops[1:, 2] = 0", False),
    ],
)
def test_the_compiler_calls_harmless_only_what_is(body, is_harmless):
    match = match_of(write(body, JIT))
    assert match.bots.dealt[0].entries(match.game)[0].is_harmless == is_harmless


@pytest.mark.parametrize("command", ["replay", "replay --json", "replay --html game.html", "play --human 2"])
def test_an_endless_loop_ends_a_single_game_too(cli, monkeypatch, command):
    write("while table.round_number > 1: pass")
    monkeypatch.setenv(PATIENCE, "1")
    monkeypatch.setattr(sys, "stdin", StringIO("1 2\nend\nend\n"))
    finished = cli(*command.split(), "--players", 3, "--bots", "mine.py")
    assert (finished.code, "endless loop" in finished.err) == (4, True)
    assert ("Replay it" in finished.err) == command.startswith("replay")


def test_an_endless_hint_leaves_the_game_open(monkeypatch):
    monkeypatch.setenv(PATIENCE, "1")
    game = odyssey_sim.new_game(game=FLYER, players=2)
    with pytest.raises(BotError, match="endless loop"):
        game.hint(write("while True: pass", game=FLYER))
    game.play(game.legal_moves()[0])
