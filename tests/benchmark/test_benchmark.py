"""That the benchmark reports what it should. No test judges a timing."""

import subprocess

import pytest

from odyssey_sim.benchmark import gains, learning, speed
from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.suite import vector_width
from odyssey_sim.benchmark.versions import Version, opened_release
from odyssey_sim.core.errors import WorkerError
from odyssey_sim.studies.compare import Compare

pytestmark = [pytest.mark.filterwarnings("ignore:no comparison with OpenSpiel"), pytest.mark.costly]


@pytest.mark.parametrize(
    ("target", "met"),
    [({"at_least": 2}, True), ({"at_least": 3}, False), ({"at_most": 1}, False), ({}, None)],
)
def test_a_figure_is_judged_by_its_target(target, met):
    assert Figure("key", "meaning", 2, "times", **target).is_met is met


def test_a_ratio_is_taken_turn_by_turn(monkeypatch):
    """The machine halves its speed in the second turn, and the planner alone is disturbed in the third."""

    def timed(players, turns, seconds):
        return {name: [100, 50, 100] for name in players} | {"planner": [2, 1, 0.1]}

    monkeypatch.setattr(speed, "timed_in_turn", timed)
    figures = {figure.key: figure.value for figure in speed.speed_figures(3)}
    assert figures["planner_to_greedy"] == 0.02
    assert figures["turn_greedy"] == pytest.approx(1e9 / 100 / 60)  # six players, ten rounds


def test_one_pause_does_not_shorten_the_turns():
    rates = iter([1000, 10, *[1000] * 20])
    assert speed._games_in(1, lambda start, games: next(rates)) == 1000


def test_the_speed_part_times_every_contender(cli, monkeypatch):
    monkeypatch.setattr(speed, "_SLICE_SECONDS", 0.005)
    figures = cli("benchmark", "speed", "--quick", "--json").json["figures"]
    assert {"greedy", "default_mix", "floor", "planner", "turn_largest", "turns_frequent-flyer"} <= set(
        figures
    )
    assert min(figure["value"] for figure in figures.values()) > 0


@pytest.mark.default_players
def test_the_learner_part_plays_and_trains(brief_training, monkeypatch):
    monkeypatch.setattr(Compare, "learner_games", 24)
    figures = {
        figure.key: figure.value for figure in learning.answer_figures(learning.COMPARISONS, 120, None)
    }
    assert min(figures["compare_easy"], figures["compare_hard"]) > 0


def test_an_unknown_part_is_refused(cli):
    finished = cli("benchmark", "sped")
    assert (finished.code, "Did you mean 'speed'" in finished.err) == (2, True)


def test_a_gain_is_this_versions_rate_over_the_releases_without_a_runs_fixed_cost(monkeypatch, tmp_path):
    def seconds(timer, bots, games, seed):
        return 0.1 + games / (1000 if timer._folder == tmp_path else 3000)

    monkeypatch.setattr(gains.VersionTimer, "_seconds", seconds)
    figures = list(gains.gain_figures(Version(tmp_path), 3))
    assert [figure.value for figure in figures] == pytest.approx([3] * 5)
    assert [figure.is_met for figure in figures] == [True] * 5


def test_a_release_is_a_commit_and_its_own_code_is_what_plays(tmp_path, monkeypatch):
    (tmp_path / "odyssey_sim").mkdir()
    (tmp_path / "odyssey_sim" / "__init__.py").write_text("def simulate(**options):\n    raise SystemExit\n")
    monkeypatch.chdir(tmp_path)
    for arguments in ("init", "add .", "-c user.name=a -c user.email=a@example.com commit -m first"):
        subprocess.run(["git", *arguments.split()], check=True, capture_output=True)
    monkeypatch.setattr(gains, "_SLICE_SECONDS", 0.001)
    with opened_release("HEAD") as release, pytest.raises(WorkerError, match="release could not play"):
        list(gains.gain_figures(release, 1))


@pytest.mark.parametrize(
    ("release", "words"), [("nowhere", "neither a folder"), (".", "holds no odyssey_sim")]
)
def test_a_release_that_is_not_there_is_refused(cli, tmp_path, monkeypatch, release, words):
    monkeypatch.chdir(tmp_path)
    finished = cli("benchmark", "speed", "--against", release)
    assert (finished.code, words in finished.err) == (2, True)


@pytest.mark.parametrize(
    ("features", "bits"),
    [("+avx,+avx2,+avx512f", "512"), ("+avx,+avx2,-avx512f", "256"), ("+neon", "128"), ("", "128")],
)
def test_the_vector_width_is_the_widest_that_the_processor_has(features, bits):
    assert vector_width(features.split(",")).startswith(bits)
