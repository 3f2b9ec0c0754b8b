import errno
import os
import sys
import tempfile
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim.core.errors import BotError, InputError
from tests.results.folders import contents

pytestmark = pytest.mark.filterwarnings("ignore:rows are missing")
TIMED = "run-12:30" if os.name == "posix" else "run-12.30"  # a colon must not make it a URI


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
    odyssey_sim.simulate(games=10, players=[3, 4], out=TIMED, per_game=True)
    assert cli("chart", TIMED, "seats").code == 0
    Path(TIMED, "report.html").write_text("old")
    Path(TIMED, "charts/logo.png").write_text("mine")
    if manifest == "damaged":
        Path(TIMED, "manifest.json").write_text("{")
    elif manifest == "missing":
        Path(TIMED, "manifest.json").unlink()
    for out in (TIMED, "fresh"):
        odyssey_sim.simulate(game="frequent-flyer", games=10, out=out, per_game=True, overwrite=True)
    assert contents(Path(TIMED)).keys() ^ contents(Path("fresh")).keys() == {"charts/logo.png"}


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


def hold_open(patch, name):
    """As Windows treats a file that Excel has open: it cannot be renamed, replaced or removed."""

    def refusing(action):
        def attempt(*paths, **options):
            if any(Path(each).resolve() == Path(name).resolve() for each in paths):
                raise PermissionError(errno.EACCES, "Access is denied")
            return action(*paths, **options)

        return attempt

    for method in ("replace", "unlink"):
        patch.setattr(Path, method, refusing(getattr(Path, method)))


@pytest.mark.parametrize("name", ["seats.csv", "manifest.json", "result.json", "report.html", "games/*"])
def test_overwrite_keeps_the_whole_old_run_if_one_file_is_held_open(cli, monkeypatch, name):
    def results():
        return {key: value for key, value in contents(Path("run")).items() if ".checkpoint" not in key}

    command = ["run", "--games", 20, "--per-game", "--out", "run"]
    odyssey_sim.simulate(games=10, out="run", per_game=True)
    Path("run/report.html").write_text("old")
    old, (held,) = results(), Path("run").glob(name)
    with monkeypatch.context() as patch:
        hold_open(patch, held)
        finished = cli(*command, "--overwrite")
    assert (finished.code, held.name in finished.err, "--resume" in finished.err) == (2, True, True)
    assert results() == old
    assert cli(*command, "--resume").code == cli(*command[:-1], "fresh").code == 0
    assert contents(Path("run")) == contents(Path("fresh"))


def test_an_export_over_a_file_that_is_held_open_keeps_every_edit(cli, monkeypatch):
    cli("rules", "export", "mine")
    for name in ("cards.csv", "tickets.csv"):
        Path("mine", name).write_text("edited")
    edited = contents(Path("mine"))
    hold_open(monkeypatch, "mine/routes.csv")
    finished = cli("rules", "export", "mine", "--overwrite")
    assert (finished.code, "routes.csv" in finished.err) == (2, True)
    assert contents(Path("mine")) == edited


def test_a_workbook_needs_no_room_in_the_temporary_folder(cli, monkeypatch):
    odyssey_sim.simulate(games=10, out="run")
    monkeypatch.setattr(tempfile, "tempdir", "nowhere")
    assert cli("rules", "export", "mine.xlsx").code == cli("report", "run", "--out", "run.xlsx").code == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["run --games 9", "run --games 9 --json", "rules show", "replay", "-h"])
def test_output_to_a_full_disk_is_no_failed_check(cli, monkeypatch, command):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        finished = cli(*command.split())
    assert finished.code == 2
    assert finished.err.endswith("Error: cannot write the output: No space left on device\n")


@pytest.mark.skipif(os.name != "posix", reason="Windows has another error for it")
@pytest.mark.parametrize("command", ["run --games 9", "run --games 9 --json"])
def test_nor_is_a_reader_that_has_gone(cli, monkeypatch, command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", sys.stderr)  # Typer wraps it
        assert cli(*command.split()).code == 141
