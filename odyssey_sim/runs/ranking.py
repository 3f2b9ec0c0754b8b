"""Whether scores say who is ahead. Where the rules name the winners, only played games can tell."""

from functools import partial

import numpy as np

from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.stalls import watched

_SAMPLE_GAMES = 200
_RARELY = 20  # times less often


def sample(match: Match) -> Outcomes:
    match.game_loop()  # compiles here, where Ctrl-C is heard
    return watched(partial(match.play, np.arange(_SAMPLE_GAMES))).outcomes


def winners_against_losers(match: Match, outcomes: Outcomes) -> list[int]:
    """How often a winner scores less than a loser, the same, and more. A team meets its other games."""
    scores, won = outcomes.score, outcomes.win > 0
    if match.mode.is_cooperative:
        scores, won = scores.sum(axis=1)[np.newaxis], won[np.newaxis, :, 0]
    gaps = (scores[:, :, np.newaxis] - scores[:, np.newaxis])[won[:, :, np.newaxis] & ~won[:, np.newaxis]]
    return [int(np.count_nonzero(np.sign(gaps) == sign)) for sign in (-1, 0, 1)]


def scores_decide(match: Match) -> bool:
    """They do if `win` only breaks ties, or ends a race for points. Otherwise a study must go by wins."""
    if not match.game.names_winners:
        return True
    less, same, more = winners_against_losers(match, sample(match))
    return more > max(_RARELY * less, same)
