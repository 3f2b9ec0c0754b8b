import shutil

import pytest

import odyssey_sim


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A run whose variant file has since been deleted."""
    folder = tmp_path_factory.mktemp("pictures")
    variant = folder / "short.toml"
    variant.write_text("format = 1\nrounds = 4\n")
    odyssey_sim.simulate(games=30, variants=["base", variant], players=[3, 4], jobs=1, out=folder / "run")
    variant.unlink()
    return folder / "run"


@pytest.fixture
def run(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "run")


def test_a_named_chart_is_drawn_for_every_cell(cli, run):
    finished = cli("chart", run, "sources", "--format", "svg", "--players", 4)
    files = [run / "charts" / f"sources-{variant}-4-players.svg" for variant in ("base", "short")]
    assert finished.out.splitlines() == list(map(str, files))
    assert "short · 4 players · 30 games" in files[1].read_text(encoding="utf-8")


def test_one_file_gets_the_main_chart_unless_one_is_named(cli, run, tmp_path):
    assert cli("chart", run, "--out", tmp_path / "new" / "main.svg").code == 0
    assert "player count" in (tmp_path / "new" / "main.svg").read_text(encoding="utf-8")
    assert cli("chart", run, "seats", "--out", tmp_path / "seats.png").code == 0
    assert (tmp_path / "seats.png").read_bytes().startswith(b"\x89PNG")


def test_the_list_has_the_games_own_charts_and_draws_nothing(cli, run):
    listed = [line.split()[0] for line in cli("chart", run, "--list").out.splitlines()]
    assert {"win_rates", "leads", "map"} <= set(listed)
    assert "sweep" not in listed
    assert not (run / "charts").exists()


def test_the_report_goes_beside_the_run(cli, tmp_path):
    result = odyssey_sim.simulate(game="frequent-flyer", games=30, jobs=1, out=tmp_path / "run")
    assert cli("report", tmp_path / "run").out.strip() == str(tmp_path / "run" / "report.html")
    page = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert result.manifest["command"] in page
    assert "components are assumed" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["seets"], "Did you mean 'seats'"),
        (["sweep"], "nothing for the chart 'sweep'"),
        (["seats", "--players", 6], "no games of 6 players"),
        (["--variant", "long"], "Choose from: base, short"),
        (["--character", "nomad"], "--character is for"),
        (["--format", "gif"], "unknown format 'gif'"),
        (["seats", "bots", "--out", "both.png"], "a file holds one chart"),
        (["seats", "--out", "seats.png", "--format", "svg"], "does not end in .svg"),
        (["seats", "--out", "manifest.json/seats.png"], "cannot write"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(cli, run, monkeypatch, arguments, message):
    monkeypatch.chdir(run)
    before = sorted(run.rglob("*"))
    finished = cli("chart", run, *arguments)
    assert finished.code == 2
    assert message in finished.err
    assert sorted(run.rglob("*")) == before
