import dataclasses
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

import odyssey_sim
from odyssey_sim.studies.request import Request


def test_progress_is_a_callback_and_nothing_is_printed(capsys):
    odyssey_sim.simulate(games=10, jobs=1)
    capsys.readouterr()
    calls = []
    odyssey_sim.simulate(games=500, players=[3, 4], jobs=1, progress=lambda *call: calls.append(call))
    for label in ("base, 3 players", "base, 4 players"):
        done = [call[1] for call in calls if call[0] == label]
        assert (done[0], done[-1], done) == (0, 500, sorted(done))
    assert {call[2] for call in calls} == {500}
    assert capsys.readouterr() == ("", "")


def test_cancelling_on_another_thread_gives_the_games_so_far():
    done = [0]
    options = {"progress": lambda _, games, __: done.append(games), "cancel": lambda: done[-1] > 100}
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(odyssey_sim.simulate, games="100M", jobs=1, **options).result()
    assert result.partial
    assert result.characters.equals(odyssey_sim.simulate(games=done[-1], jobs=1).characters)


def test_a_study_that_is_cancelled_before_it_has_a_result_says_so():
    with pytest.raises(odyssey_sim.Cancelled, match="rebalance was cancelled"):
        odyssey_sim.rebalance(cancel=iter([True]).__next__)


def test_a_request_is_frozen_and_the_same_however_it_is_typed():
    typed = Request.of(games="2k", seed="3", players=["3,4"], settings=["rounds=12"], bots=["greedy, random"])
    assert typed == Request.of(
        games=2000, seed=3, players=[3, 4], settings={"rounds": "12"}, bots=["greedy", "random"]
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        typed.seed = 4
    with pytest.raises(TypeError):
        typed.settings["rounds"] = 9


@pytest.mark.parametrize(
    ("study", "arguments"),
    [
        ("simulate", {"precision": 12.5, "seed": 0, "band": 0.2, "settings": {"bonuses_expire": True}}),
        ("compare", {"against": "sprint", "variants": "base"}),
        ("sweep", {"ranges": {"rounds": range(2, 4)}, "character": "nomad"}),
        ("tournament", {"ladder": [], "bots": ["greedy", "random"]}),
    ],
)
def test_the_command_that_a_result_quotes_gives_it_again(cli, study, arguments):
    result = getattr(odyssey_sim, study)(games=40, players=3, **arguments).to_json()
    assert cli(*shlex.split(result["command"])[1:], "--json").json == result


def test_tune_replaces_its_file_when_told_to(tmp_path):
    file, small = tmp_path / "weights.toml", {"generations": 1, "trial_games": 8, "games": 6, "players": 3}
    file.write_text("mine")
    with pytest.raises(odyssey_sim.InputError, match="--overwrite"):
        odyssey_sim.tune(save=file, **small)
    odyssey_sim.tune(save=file, overwrite=True, **small)
    assert 'bot = "greedy"' in file.read_text()
