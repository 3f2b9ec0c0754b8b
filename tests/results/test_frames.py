import pickle
from pathlib import Path

import pandas as pd
import pytest

import odyssey_sim

PIG = Path(__file__).parents[2] / "docs/examples/pig.py"


def test_the_games_are_those_of_the_run(tmp_path):
    result = odyssey_sim.simulate(games=30, players=[3, 4], jobs=1, out=tmp_path, per_game=True)
    games = pickle.loads(pickle.dumps(result)).per_game()
    saved = pd.read_parquet(tmp_path / "games").drop(columns=["step", "arm"])
    pd.testing.assert_frame_equal(games, saved, check_dtype=False)
    rates = games.groupby(["players", "character"]).win.mean()
    assert rates.to_dict() == pytest.approx(
        result.characters.set_index(["players", "character"]).win_rate.to_dict()
    )
    assert len(result.per_game(2)) == 2 * (3 + 4)
    with pytest.raises(odyssey_sim.InputError, match="straight from simulate"):
        odyssey_sim.load(tmp_path).per_game()


def test_a_row_for_each_turn():
    result = odyssey_sim.simulate(games=5, players=3, variants="sprint", jobs=1)
    turns = result.per_turn(games=3)
    assert len(turns) == 3 * 4 * 3  # games, rounds and players
    assert (turns.filter(like="spend.").sum(axis=1) == 3000).all()
    assert (turns.did_fly + turns.get("did_stay", 0)).max() == 1  # a turn has one Travel
    joined = turns.merge(result.per_game(), on=["game", "seat", "character", "bot"], suffixes=("", "_game"))
    assert len(joined) == len(turns) and (joined.final_vp == joined.vp_game).all()
    assert result.per_turn().game.nunique() == 5


def test_the_turns_of_the_other_games():
    flown = odyssey_sim.simulate(game="frequent-flyer", variants="express-5", games=2, jobs=1).per_turn()
    assert (flown.groupby("game").tail(1)[["vp", "win"]] == [5, 1]).all(axis=None)
    rolled = odyssey_sim.simulate(game=PIG, bots="random", games=2, jobs=1).per_turn()
    assert (rolled.did_roll >= 1).all()
    assert (rolled.groupby(["game", "seat"]).vp.diff().dropna() >= 0).all() and rolled.vp.max() > 50
