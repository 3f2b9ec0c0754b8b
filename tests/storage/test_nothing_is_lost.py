import errno
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim.core.errors import BotError, InputError
from tests.storage.folders import contents

pytestmark = pytest.mark.filterwarnings("ignore:rows are missing")


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_finished_result_stays_until_its_replacement_is_whole():
    finished, done = odyssey_sim.simulate(games=20, out="run"), []
    again = {"games": 60, "players": [3, 4], "out": "run"}
    with pytest.warns(UserWarning, match="keeps its finished result"):
        stopped = odyssey_sim.simulate(
            **again, overwrite=True, progress=lambda *now: done.append(now[1]), cancel=lambda: 60 in done
        )
    assert stopped.partial
    assert odyssey_sim.load("run") == finished
    assert odyssey_sim.simulate(**again, resume=True) == odyssey_sim.load("run") != finished


def test_a_run_keeps_its_own_input():
    search = {
        "games": 200,
        "budget": 2000,
        "players": 3,
        "vary": ["characters.nomad.new_city_vp=0,3"],
        "out": "fix",
        "overwrite": True,
    }
    odyssey_sim.rebalance(**search)
    variant = Path("fix/variant.toml")
    variant.write_text("rounds = 2")
    with pytest.raises(InputError, match="would replace it"):
        odyssey_sim.rebalance(**search, variants=variant)
    odyssey_sim.simulate(games=10, variants=f"base+{variant}", out="fix", overwrite=True)
    assert variant.read_text() == "rounds = 2"
    assert not Path("fix/changes.md").exists()


@pytest.mark.parametrize("manifest", ["whole", "damaged", "missing"])
def test_overwrite_leaves_nothing_of_the_old_run(cli, manifest):
    odyssey_sim.simulate(games=10, players=[3, 4], out="run-12:30", per_game=True)
    assert cli("chart", "run-12:30", "seats").code == 0
    Path("run-12:30/report.html").write_text("old")
    Path("run-12:30/charts/logo.png").write_text("mine")
    if manifest == "damaged":
        Path("run-12:30/manifest.json").write_text("{")
    elif manifest == "missing":
        Path("run-12:30/manifest.json").unlink()
    for out in ("run-12:30", "fresh"):
        odyssey_sim.simulate(game="frequent-flyer", games=10, out=out, per_game=True, overwrite=True)
    assert contents(Path("run-12:30")).keys() ^ contents(Path("fresh")).keys() == {"charts/logo.png"}


@pytest.mark.parametrize("where", [0.1, 0.3, 0.5, 0.7, 0.9])
def test_resume_mends_damage_anywhere_in_a_part(where):
    odyssey_sim.simulate(games=500, out="run", per_game=True)
    (part,) = Path("run/games").iterdir()
    damaged = bytearray(whole := part.read_bytes())
    damaged[int(where * len(whole))] ^= 1
    part.write_bytes(damaged)
    odyssey_sim.simulate(games=500, out="run", per_game=True, resume=True)
    assert part.read_bytes() == whole


@pytest.mark.parametrize("path", ['with_name("idle.txt")', 'with_suffix(".txt")'])
def test_a_bot_changes_with_the_file_that_it_reads(path):
    Path("idle.py").write_text(
        f"from pathlib import Path\nVALUE = Path(__file__).{path}.read_text()\n"
        "def take_turn(rules, table, me):\n    assert VALUE == '1'\n"
    )
    Path("idle.txt").write_text("1")
    odyssey_sim.simulate(games=2, bots="idle.py", out="run")
    Path("idle.txt").write_text("2")
    with pytest.raises(InputError, match="the bots differ"):
        odyssey_sim.simulate(games=2, bots="idle.py", out="run", resume=True)
    with pytest.raises(BotError, match="AssertionError"):
        odyssey_sim.simulate(games=2, bots="idle.py")


def test_an_export_that_fails_leaves_nothing_in_the_way(cli, monkeypatch):
    write = Path.write_bytes

    def until_the_disk_is_full(path, content):
        if "routes" in path.name:
            raise OSError(errno.ENOSPC, "full")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_the_disk_is_full)
        assert cli("rules", "export", "mine").code == 2
    assert list(Path().iterdir()) == []
    assert cli("rules", "export", "mine").code == 0
