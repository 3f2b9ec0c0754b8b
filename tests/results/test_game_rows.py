"""`--per-game`."""

import pandas as pd
import pytest

import odyssey_sim
from odyssey_sim.runs import game_rows
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study


@pytest.mark.parametrize("game", ["points-odyssey", "frequent-flyer"])
def test_the_rows_add_up_to_the_summary(tmp_path, monkeypatch, game):
    monkeypatch.setattr(game_rows, "ROWS_PER_FILE", 100)
    result = odyssey_sim.simulate(game=game, games=70, players=[3, 4], out=tmp_path, per_game=True)
    assert result == odyssey_sim.simulate(game=game, games=70, players=[3, 4])
    rows = pd.read_parquet(tmp_path / "games")
    expected = [(n, index, seat + 1) for n in (3, 4) for index in range(70) for seat in range(n)]
    assert list(zip(rows.players, rows.game, rows.seat, strict=True)) == expected
    assert rows.groupby(["players", "game"]).win.sum().to_numpy() == pytest.approx(1)
    assert list(rows.filter(like="vp_").sum(axis=1)) == list(rows.vp)
    for table, column in ((result.characters, "character"), (result.bots, "bot")):
        means = rows.groupby(["players", column])[["win", "vp"]].mean()
        reported = table.set_index(["players", column]).sort_index()[["win_rate", "mean_vp"]]
        assert means.to_numpy() == pytest.approx(reported.to_numpy())
    assert max(len(pd.read_parquet(part)) for part in (tmp_path / "games").iterdir()) == 100


def test_a_row_is_the_game_that_replay_shows(tmp_path):
    odyssey_sim.simulate(games=40, seed=3, out=tmp_path, per_game=True)
    rows = pd.read_parquet(tmp_path / "games").query("game == 37")
    game = odyssey_sim.replay(37, seed=3)
    shown = [
        (a["character"], a["bot"], b["vp"], b["win"])
        for a, b in zip(game["seats"], game["final"], strict=True)
    ]
    assert list(zip(rows.character, rows.bot, rows.vp, rows.win, strict=True)) == shown


def test_each_arm_of_a_paired_step_has_the_rows_of_its_own_run(tmp_path):
    arms = [("base", "greedy"), ("sprint", "random")]
    with Study(Run(), Request.of(out=tmp_path / "paired", per_game=True)) as study:
        matches = [study.match(study.request.load(variant), 3, [bot]) for variant, bot in arms]
        study.runner.run(PairedTask(matches, matches[0].characters), 25)
        study.result([], {}, {})
    rows = pd.read_parquet(tmp_path / "paired" / "games")
    for number, (variant, bot) in enumerate(arms, start=1):
        odyssey_sim.simulate(
            games=25, players=3, variants=variant, bots=bot, out=tmp_path / bot, per_game=True
        )
        alone = pd.read_parquet(tmp_path / bot / "games").assign(arm=number)
        pd.testing.assert_frame_equal(rows[rows.arm == number].reset_index(drop=True), alone)


def test_a_study_without_such_games_says_so(tmp_path):
    with Study(Run(), Request.of(out=tmp_path, per_game=True)) as study:
        study.runner.run(lambda start, stop: {}, 5)
        with pytest.warns(UserWarning, match="--per-game has no effect on run"):
            study.result([], {}, {})
