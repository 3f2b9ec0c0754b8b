import shutil
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim.runs.runner import Runner
from odyssey_sim.training.course import Course
from tests.studies.clones import OPTIONS, VARIANT

EXPERIMENTS = Path(__file__).parents[2] / "experiments"
SWEEP = """
command = "sweep"
variants = "clones.toml"
bots = ["greedy"]
players = 3
games = 40
ranges = { characters.ann.income_vp = [0, 2] }
settings = { rest_points = 1000 }
"""


@pytest.fixture
def spec(tmp_path, monkeypatch):
    """In a folder of its own, below the working one."""
    monkeypatch.chdir(tmp_path)
    Path("specs").mkdir()
    shutil.copy(VARIANT, "specs")

    def write(text):
        Path("specs/mine.toml").write_text(text)
        return "specs/mine.toml"

    return write


def test_a_spec_is_the_same_as_the_call_and_is_saved_under_its_name(cli, spec):
    assert cli("experiment", spec(SWEEP)).code == 0
    direct = odyssey_sim.sweep(
        "characters.ann.income_vp=0,2", games=40, settings=["rest_points=1000"], **OPTIONS
    )
    assert odyssey_sim.load("results/mine").sweep.equals(direct.sweep)


def test_options_override_it_but_do_not_replace_its_result_unasked(cli, spec):
    path = spec(SWEEP)
    assert [cli("experiment", path).code, cli("experiment", path, "--jobs", 1).code] == [0, 0]
    assert "--overwrite" in cli("experiment", path, "--games", 10).err
    changed = odyssey_sim.experiment(path, games=10, settings={"rounds": 2}, out="other")
    assert changed.manifest["settings"] == {"rest_points": "1000", "rounds": "2"}
    assert (changed.manifest["games"], odyssey_sim.load("results/mine").manifest["games"]) == (10, 40)


def test_a_check_keeps_its_exit_code(cli, spec):
    path = spec('games = 30\n[[checks]]\nname = "x"\nmetrics = "seats.1.mean_vp"\nmin = 900')
    assert cli("experiment", path).code == 1
    assert Path("results/mine/junit.xml").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("games = 5", "command: is missing"),
        ('command = "swep"', "Did you mean 'sweep'"),
        ('command = "explain"', "character is missing"),
        ('command = "explain"\ncharacter = 3', "character cannot be 3"),
        ('command = "run"\nplayer = 3', "Did you mean 'players'"),
        ('command = "run"\nretune = "no"', "retune cannot be 'no'"),
        ('command = "run"\nplayers = 9', "from 3 to 6"),
        ('command = "run"\nscheduler = "x"', "belongs on the command line"),
        ('format = 2\ncommand = "run"', "newer"),
        ("command = ", "not valid TOML"),
    ],
)
def test_a_bad_spec_is_refused(cli, spec, text, message):
    finished = cli("experiment", spec(text))
    assert finished.code == 2
    assert "mine.toml" in finished.err
    assert message in finished.err
    assert not Path("results").exists()


@pytest.mark.parametrize("path", sorted(EXPERIMENTS.glob("*.toml")), ids=lambda path: path.stem)
@pytest.mark.costly
@pytest.mark.default_players
def test_each_shipped_spec_gets_as_far_as_playing(path, tmp_path, monkeypatch):
    class Reached(Exception):
        pass

    def stop(*_, **__):
        raise Reached

    monkeypatch.setattr(Runner, "run", stop)
    monkeypatch.setattr(Course, "teach", stop)
    with pytest.raises(Reached):
        odyssey_sim.experiment(path, out=tmp_path / "out")
