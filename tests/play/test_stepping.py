import copy
import gc
import json
import pickle
import threading

import pytest

import odyssey_sim
from odyssey_sim import BotError, InputError, new_game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import variant_files
from tests.play.steps import GAMES, midgame, play_first, play_randomly, seen

VARIANTS = [(game, variant) for game in GAMES for variant in ["base", *variant_files(get_game(game))]]
each_game = pytest.mark.parametrize("name", GAMES)

# It rests at every third call, so it plays differently if a call is lost or repeated.
COUNTER = """
from odyssey_sim.games.points_odyssey import kit

def take_turn(rules, table, me):
    print("thinking")
    me.memory.notes[0] += 1
    if me.memory.notes[0] % 3 == 0:
        kit.rest(me, kit.resting_bank(table, me))
    kit.end_turn(me)
"""


def bot_file(folder, text):
    (folder / "bot.py").write_text(text)
    return str(folder / "bot.py")


@pytest.mark.parametrize(("name", "variant"), VARIANTS)
@pytest.mark.parametrize("drive", [play_first, play_randomly])
def test_a_game_of_listed_moves_ends(name, variant, drive):
    game = new_game(game=name, variant=variant, players=3, seed=2)
    drive(game)
    assert (game.finished, game.seat, game.legal_moves()) == (True, None, [])
    final = json.loads(json.dumps(game.view()))
    assert [each["vp"] for each in final["final"]] == [each["vp"] for each in final["players"]] == game.scores
    assert final["round"] < 1000  # Frequent Flyer's turn limit
    for refused in (game.hint, lambda: game.play({"do": "end"})):
        with pytest.raises(InputError, match="the game is over"):
            refused()


@each_game
def test_every_listed_move_is_accepted_and_can_be_undone(name):
    game = new_game(game=name, players=3, settings={"start_miles": 40_000} if name == GAMES[1] else {})
    for stage in range(5):
        before = seen(game)
        for move in game.legal_moves():
            game.play(move)
            game.undo()
        assert seen(game) == before
        play_randomly(game, 5, seed=stage)


@each_game
def test_undo_goes_back_through_every_decision_and_past_the_bots(name):
    game, views = new_game(game=name, players=3, bots=["greedy", "human", "random"]), []
    while not game.finished:
        views.append(game.view())
        game.play(game.legal_moves()[0])
    scores = game.scores
    for view in reversed(views):
        game.undo()
        assert game.view() == view
    with pytest.raises(InputError, match="no move to undo"):
        game.undo()
    assert play_first(game) == scores


@each_game
def test_a_table_of_bots_plays_the_runs_game(name):
    options = {"game": name, "seed": 5, "players": 4, "bots": "greedy,random"}
    game, replayed = new_game(index=7, **options), odyssey_sim.replay(7, **options)
    assert game.view()["final"] == [{"vp": each["vp"], "win": each["win"]} for each in replayed["final"]]


@pytest.mark.parametrize(
    "move",
    [
        None,
        "end",
        [],
        {},
        {"do": None},
        {"do": ["end"]},
        {"do": "dance"},
        {"do": "end", 1: 2},
        {"do": "pick"},
    ],
)
@each_game
def test_a_malformed_move_is_refused_and_changes_nothing(name, move):
    game = midgame(name, 4)
    before = seen(game)
    with pytest.raises(InputError):
        game.play(move)
    assert seen(game) == before


@each_game
def test_changing_a_move_or_a_view_afterwards_changes_nothing(name):
    game = new_game(game=name, players=3)
    played = play_randomly(game, 10)
    last = game.legal_moves()[0]
    game.play(last)
    before = copy.deepcopy(seen(game))
    for each in [*played, last, *game.legal_moves(), *game.hint(), *game.view()["players"]]:
        each.clear()
    assert seen(game) == before


def test_a_bot_thinks_once_for_each_decision(tmp_path, capsys):
    game = new_game(players=3, bots=["human", *[bot_file(tmp_path, COUNTER)] * 2])
    play_first(game)
    game.log(), game.view(), game.undo(), game.hint()
    assert capsys.readouterr().out == "thinking\n" * 2 * 10


@pytest.mark.parametrize("bot", ["planner:budget=10", "random", "counter"])
def test_bots_play_on_after_undo_and_loading_as_in_an_unbroken_game(bot, tmp_path):
    bots = ["human", *[bot_file(tmp_path, COUNTER) if bot == "counter" else bot] * 2]
    unbroken, game = new_game(players=3, bots=bots), new_game(players=3, bots=bots)
    for number, move in enumerate(play_randomly(unbroken)):
        game.play(game.legal_moves()[-1])
        game.undo()
        game.play(move)
        if number % 20 == 10:
            game = odyssey_sim.load_game(game.save(tmp_path / "game.json"))
    assert seen(game) == seen(unbroken)


def test_a_bot_with_dice_of_its_own_does_not_rewrite_the_past(tmp_path):
    fickle = "import random\n" + COUNTER.replace("me.memory.notes[0] % 3 == 0", "random.random() < 0.5")
    game = midgame(GAMES[0], 30, bots=["human", *[bot_file(tmp_path, fickle)] * 2])
    assert seen(copy.copy(game)) == seen(game)


def test_a_bots_failure_leaves_the_game_as_it_was(tmp_path):
    fragile = "def take_turn(rules, table, me):\n    assert not table.players[0].transfers\n"
    game = new_game(players=3, bots=["human", bot_file(tmp_path, fragile), "greedy"])
    game.play(game.legal_moves()[0])
    game.play({"do": "transfer", "bank": "chase", "to": "united", "amount": 1000})
    before = seen(game)
    with pytest.raises(BotError, match=r"bot\.py, line 2: AssertionError"):
        game.play({"do": "end"})
    assert seen(game) == before
    game.undo()
    game.play({"do": "end"})
    assert game.view()["round"] == 2


@pytest.mark.parametrize(
    ("name", "bot"), [(GAMES[0], None), (GAMES[0], "planner:budget=10"), (GAMES[1], None)]
)
def test_hints_can_be_followed_to_the_end(name, bot):
    game = new_game(game=name, players=3, bots=["human", "random", "random"])
    while not game.finished:
        for move in game.hint(bot):
            if game.view()["decision"] == "keep_tickets" and move["do"] != "keep":
                break
            game.play(move)
    assert game.view()["final"][0]["win"] == 1


@each_game
def test_a_copy_is_a_game_of_its_own(name):
    game = midgame(name)
    before = seen(game)
    twins = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    assert len({tuple(play_first(twin)) for twin in twins}) == 1
    assert seen(game) == before


def test_a_game_that_is_dropped_leaves_no_thread():
    others = set(threading.enumerate())
    games = [midgame(name, 3) for name in GAMES]
    threads = set(threading.enumerate()) - others
    assert len(threads) == len(games)
    del games
    gc.collect()
    for thread in threads:
        thread.join(5)
    assert not any(thread.is_alive() for thread in threads)
