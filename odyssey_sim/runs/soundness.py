"""What the outcomes of any game must add up to, if its win rates are to mean anything."""

from typing import TYPE_CHECKING

import numpy as np

from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.game_loop import Outcomes

if TYPE_CHECKING:
    from odyssey_sim.runs.match import Match


def first_flaw(match: "Match", outcomes: Outcomes) -> tuple[int, str] | None:
    """The row of the first unsound game, and what is wrong with it."""
    wins, cast, players = outcomes.win, np.sort(outcomes.character), match.players
    if match.mode.is_cooperative:
        is_shared_out = (wins == 0).all(axis=1) | (wins == WHOLE_WIN).all(axis=1)
        rule = f"in a cooperative game each is WHOLE_WIN ({WHOLE_WIN}), or each is 0"
    else:
        is_shared_out = (wins.sum(axis=1) == WHOLE_WIN) & (wins >= 0).all(axis=1)
        rule = f"they must add up to WHOLE_WIN ({WHOLE_WIN}), and none may be negative"
    totals = outcomes.sources.sum(axis=2)
    are_apart = np.diff(cast).all(axis=1) | (len(set(match.characters)) < players)  # or it is a mirror match
    are_cast = (cast[:, 0] >= 0) & (cast[:, -1] < len(match.all_characters)) & are_apart
    checks = [
        (is_shared_out, wins, f"the seats' wins are {{}}; {rule}"),
        (
            (totals == outcomes.score).all(axis=1),
            totals,
            "the sources add up to {}, which are not the scores",
        ),
        (
            are_cast,
            outcomes.character,
            "the seats' characters are {}; each must be a different one of the cast",
        ),
    ]
    for measure, values in zip(match.game.measures(match.ruleset.rules), outcomes.measures.T, strict=True):
        if measure.is_rate:
            most = players if measure.per_player else 1
            words = f"the measure {measure.name} is {{}}; as a rate it must be from 0 to {most}"
            checks.append(((values >= 0) & (values <= most), values, words))
    flaws = [
        (row := int(is_sound.argmin()), words.format(values[row].tolist()))
        for is_sound, values, words in checks
        if not is_sound.all()
    ]
    return min(flaws, key=lambda each: each[0], default=None)
