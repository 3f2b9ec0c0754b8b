"""Tuning, on a bot whose best weight is known: the more eager it is, the more often it travels at all."""

import tomllib
from pathlib import Path

import pytest

import odyssey_sim
from tests.studies.clones import ARGUMENTS, NAMES, OPTIONS

SLEEPY = """
from odyssey_sim.games.points_odyssey import kit

WEIGHTS = kit.Weights(trial_games=48)
EAGER = WEIGHTS.add("eager", 0.3, 0, 1, "the chance of travelling")
FIXED = WEIGHTS.add("fixed", 5, 0, 10, "not for tuning", tunable=False)


@kit.jit
def take_turn(rules, table, me):
    if kit.roll(me.dice, 100) < 100 * me.weights[EAGER]:
        kit.rate_cities(rules, table, me, 1.0, 0.0)
        kit.rate_tickets(rules, table, me, 1.0, 0.5)
        kit.book(rules, table, me, kit.best_flight(rules, table, me, 0.0, 0.0)[0])
    kit.end_turn(me)
"""
ALONE = OPTIONS | {"bots": "sleepy.py"}


@pytest.fixture(autouse=True)
def beside_the_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sleepy.py").write_text(SLEEPY)


@pytest.mark.costly
def test_it_finds_the_known_best_weight_and_saves_a_file_that_plays():
    Path("saved").mkdir()
    result = odyssey_sim.tune("sleepy.py", generations=12, games=900, save="saved/awake.toml", **ALONE)
    assert result.summary["confirmation_seed"] != result.manifest["seed"]
    for name in NAMES:
        found = result.summary["characters"][name]
        assert found["weights"]["eager"] > 0.8
        assert found["weights"]["fixed"] == 5
        assert found["outcome"] == "better"
    assert tomllib.loads(Path("saved/awake.toml").read_text())["bot"] == "../sleepy.py"
    awake, sleepy = odyssey_sim.simulate(
        games=300, **OPTIONS | {"bots": "saved/awake.toml,sleepy.py"}
    ).bots.mean_vp
    assert awake > sleepy


def test_shared_weights_are_the_same_for_everyone_and_for_any_workers():
    one, two = (
        odyssey_sim.tune("sleepy.py", generations=2, games=10, shared=True, **ALONE | {"jobs": jobs}).summary
        for jobs in (1, 2)
    )
    assert one == two
    assert len({found["weights"]["eager"] for found in one["characters"].values()}) == 1


@pytest.mark.costly
def test_a_study_can_retune_first():
    plain, retuned = (odyssey_sim.simulate(games=300, retune=retune, **ALONE) for retune in (False, True))
    assert (retuned.travel.flights > 1.5 * plain.travel.flights).all()
    assert retuned.manifest["command"].endswith("--retune")


def test_the_command_saves_beside_the_user_and_replaces_nothing(cli):
    command = ["tune", "sleepy.py", *ARGUMENTS, "--generations", 1, "--games", 10]
    assert cli(*command).code == 0
    saved = Path("sleepy-tuned.toml").read_text()
    again = cli(*command, "--seed", 2)
    assert (again.code, Path("sleepy-tuned.toml").read_text()) == (2, saved)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "no weights"),
        (["--save", "weights.json"], ".toml"),
        (["--players", 3, "--players", 4], "one of each"),
        (["--variant", "open-table"], "draft"),
        (["--generations", 0], "--generations"),
    ],
)
def test_bad_requests_are_refused(cli, arguments, message):
    finished = cli("tune", *arguments)
    assert finished.code == 2
    assert message in finished.err


def test_a_gain_that_is_not_confirmed_is_not_saved():
    result = odyssey_sim.tune("sleepy.py:eager=0.5", generations=1, games=3, save="w.toml", **ALONE)
    assert {each["outcome"] for each in result.summary["characters"].values()} == {"no clear change"}
    assert {each["weights"]["eager"] for each in result.summary["characters"].values()} == {0.5}
    assert tomllib.loads(Path("w.toml").read_text())["characters"] == {}
