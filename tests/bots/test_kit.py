"""Writing a bot: the starter, the page that teaches it, and what a mistake looks like."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.core.installed import game_ids
from odyssey_sim.games.points_odyssey import kit

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
EXAMPLES = {name: code for code, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", PAGE, re.DOTALL)}
ONE_TABLE = ["--variant", "sprint", "--players", 3, "--games", 12]
HEADER = "from odyssey_sim.games.points_odyssey import kit\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_bot(body, decorator=""):
    """The body is on line 4."""
    Path("mine.py").write_text(f"{HEADER}{decorator}\ndef take_turn(rules, table, me):\n    {body}\n")
    return "mine.py"


@pytest.mark.parametrize("game", game_ids())
def test_a_new_bot_passes_the_check_and_plays_the_same_in_plain_python(cli, game):
    assert cli("bots", "new", "fast", "--game", game).code == 0
    assert cli("bots", "new", "plain", "--python", "--game", game).code == 0
    assert "@jit" not in Path("plain.py").read_text()
    assert cli("bots", "check", "fast.py", "--game", game, "--players", 3, "--games", 12).code == 0
    fast, plain = (odyssey_sim.simulate(game=game, games=4, bots=bot) for bot in ("fast.py", "plain.py"))
    assert fast.seats.equals(plain.seats)


def test_a_new_bot_replaces_nothing(cli):
    Path("mine.py").write_text("my work")
    assert cli("bots", "new", "mine").code == 2
    assert Path("mine.py").read_text() == "my work"


@pytest.mark.parametrize("name", ["scorer.py", "tourist.py"])
def test_an_example_from_the_page_passes_the_check_and_outscores_doing_nothing(cli, name):
    Path(name).write_text(EXAMPLES[name])
    assert len(EXAMPLES[name].splitlines()) <= 25
    assert cli("bots", "check", name, *ONE_TABLE).code == 0
    own, idle = odyssey_sim.simulate(games=10, bots=[name, write_bot("pass")]).bots.mean_vp
    assert own > idle + 10


def test_the_pages_bot_with_memory_and_data_passes_the_check_and_follows_its_tastes(cli):
    exec(EXAMPLES["make_tastes.py"], {})
    Path("wanderer.py").write_text(EXAMPLES["wanderer.py"])
    assert cli("bots", "check", "wanderer.py", *ONE_TABLE).code == 0
    assert odyssey_sim.simulate(games=10, bots="wanderer.py").travel.flights.mean() > 1
    np.savez("tastes.npz", cities=np.full(40, -1000, np.float32))
    assert odyssey_sim.simulate(games=10, bots="wanderer.py").travel.flights.max() == 0


def test_the_pages_weights_file_sets_the_weights_that_it_shows():
    Path("thrifty.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    from_file, typed = (
        odyssey_sim.simulate(games=60, bots=bots).characters
        for bots in ("thrifty.toml", "greedy:thrift=7,nomad=greedy:thrift=9")
    )
    assert from_file.equals(typed)
    assert not from_file.equals(odyssey_sim.simulate(games=60, bots="greedy:thrift=7").characters)


def test_the_page_gives_every_helper_with_its_arguments():
    assert [name for name in kit.__all__ if not re.search(rf"[`.]{name}\b", PAGE)] == []
    calls = re.findall(r"`(\w+)\(([^`()]*)\)`", PAGE.partition("### The kit")[2])
    assert len(calls) > 30
    for name, arguments in calls:
        helper = getattr(kit, name)
        parameters = inspect.signature(getattr(helper, "py_func", helper)).parameters.values()
        needed = [each.name for each in parameters if each.default is each.empty]
        assert name == "Weights" or arguments.replace("...", "rules, table, me").split(", ") == needed


@pytest.mark.parametrize(
    ("body", "decorator", "words"),
    [
        ("kit.rest(me, 99)", "@kit.jit", "illegal"),
        ("1 // me.number", "@kit.jit", "mine.py, line 4"),
        ("table.players[me.number].vp += 1", "@kit.jit", "writes to table.players[0].vp"),
        ("rules.rest_points = 9", "", "writes to rules.rest_points"),
        ("me.hand.count = 0", "", "writes to me.hand"),
    ],
)
def test_the_check_finds_a_fault(cli, body, decorator, words):
    finished = cli("bots", "check", write_bot(body, decorator), *ONE_TABLE)
    assert finished.code == 4
    assert words in " ".join(finished.out.split())


def test_the_check_finds_chance_that_is_not_the_games():
    bot = write_bot(
        "import os; kit.book(rules, table, me, (t := kit.affordable_trips(rules, table, me) or [kit.NO_TRIP])"
        "[os.urandom(1)[0] % len(t)]); kit.end_turn(me)"
    )
    (problem,) = odyssey_sim.check_bot(bot, variants="base", players=3).summary["problems"]
    assert "not deterministic" in problem


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("table.round_numbr", "Did you mean 'round_number'"),
        ("me.memory.nots[0] = 1", "Did you mean 'notes'"),
        ("me.answer.ends_trun = True", "Did you mean 'ends_turn'"),
        ("table['round_numbr']", "Did you mean 'round_number'"),
        ("table + 1", "add(Table, "),
        ("kit.bok(me)", "bok"),
        ("open('notes.txt')", "cannot be compiled"),
        ("kit.rest(me)", "cannot be compiled"),
        ("if table", "SyntaxError"),
        ("table.players[me.number + 50].vp", "IndexError"),
    ],
)
def test_a_compile_error_or_a_crash_names_its_line_in_a_few_lines(cli, body, words):
    finished = cli("run", "--games", 5, "--bots", write_bot(body, "@kit.jit"))
    message = finished.err.partition("Error: ")[2]
    assert finished.code == 4
    assert "mine.py, line 4" in message
    assert words in message
    assert len(message.splitlines()) <= 6


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('bot = "gredy"', "Did you mean 'greedy'"),
        ('bot = "tuned"', "name the bot that they are for"),
        ('bot = "greedy"\nweights.thrif = 1', "Did you mean 'thrift'"),
        ('bot = "greedy"\ncharacters.nomad.thrift = 99', "from 0 to 12"),
        ('format = 2\nbot = "greedy"', "newer"),
    ],
)
def test_a_bad_weights_file_is_refused(cli, text, words):
    Path("weights.toml").write_text(text)
    finished = cli("run", "--bots", "weights.toml")
    assert finished.code == 2
    assert "weights.toml" in finished.err
    assert words in finished.err


def test_files_are_known_by_their_ending_in_any_letter_case(cli):
    Path("specs").mkdir()
    Path("specs/BOT.PY").write_text(EXAMPLES["tourist.py"])
    Path("specs/WEIGHTS.TOML").write_text('bot = "BOT.PY"')
    Path("specs/spec.toml").write_text('command = "RUN"\ngames = 1\nbots = "WEIGHTS.TOML"')
    assert list(cli("experiment", "specs/spec.toml", "--json").json["cells"][0]["bots"]) == ["WEIGHTS"]


def test_weights_for_a_character_that_the_rules_lack_are_pointed_out():
    Path("weights.toml").write_text('bot = "greedy"\ncharacters.nomda.thrift = 9')
    with pytest.warns(UserWarning, match="weights.toml.*nomda.*Did you mean 'nomad'"):
        odyssey_sim.simulate(games=1, bots="weights.toml")


def test_an_amount_or_a_price_may_be_a_fraction():
    """Chase gives United a mile a point, and nobody starts with miles."""
    bot = write_bot(
        "assert kit.transfer_yield(rules, table.players[me.number], 0, 4, 2500.5) == 2500; "
        "kit.fund(rules, table, me, 4, 1500.0); kit.end_turn(me)"
    )
    quiet = {"events.transfer_bonus_united.copies": 0, "rounds": 1}
    first = odyssey_sim.replay(bots=bot, settings=quiet)["turns"][0]["actions"][0]
    assert (first["to"], first["amount"]) == ("united", 1500)
