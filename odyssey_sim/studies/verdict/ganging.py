"""A table at which everyone else plays to stop one character."""

from typing import Annotated

from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.results.rows import HIDDEN, PERCENT, POINTS, SIGNED, WINS, Row
from odyssey_sim.results.shared_rows import Share
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.stats.intervals import Estimate, Moments
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.exploits.habits import Conduct, Contrast
from odyssey_sim.studies.study import Study

_MOST_GAMES = 8_000


class GangedUp(Row):
    usual_win_rate: Annotated[float, PERCENT]
    win_rate: Share
    fair_share: Annotated[float, PERCENT]
    verdict: str | None
    change: Annotated[Estimate, POINTS, WINS]
    others_vp_change: Annotated[float, SIGNED]
    description: Annotated[str, HIDDEN]


def can_gang_up(match: Match, character: str) -> bool:
    """That takes the learner in every seat, with networks that the study may train."""
    is_learner = [spec.partition(":")[0] for spec in match.bots.specs] == [LEARNER]
    return is_learner and character in match.characters and not match.mode.is_drafted


def ganged_up(study: Study, usual: Match, character: str, together: int) -> GangedUp | None:
    """None if the character is in none of its games."""
    row = usual.all_characters.index(character)
    gang = study.request.match(usual.ruleset, usual.players, [f"{usual.bots.dealt[0].spec}:stop={row + 1}"])
    usual, gang = study.refitted(usual), study.refitted(gang)
    task, games = PairedTask([usual, gang], [character]), min(study.games, _MOST_GAMES)
    tally = study.runner.run(task, games, label=f"{usual.label}: ganging up")
    if not (change := task.differences(tally, [character], 1, 0, together=together).get(character)):
        return None
    before, after = (Cell(each, task.arm(tally, at), study.band) for at, each in enumerate(task.matches))
    own = next(each for each in after.rates("character", among=together) if each.character == character)
    contrast = Contrast(*(Conduct.of(each, character, games, of_rivals=True) for each in task.matches))
    return GangedUp(
        **after.heading,
        usual_win_rate=own.win_rate.value - change.value,
        win_rate=own.win_rate,
        fair_share=1 / usual.players,
        verdict=own.verdict,
        change=change,
        others_vp_change=_others_score(after, row) - _others_score(before, row),
        description=contrast.in_words("Each of the others"),
    )


def _others_score(cell: Cell, row: int) -> float:
    scores = cell.tally["characters.score"]
    return Moments.of(scores.sum(axis=0) - scores[row]).mean()
