"""Train best responses for a character, pick one on the study's seed, and measure it on a fresh one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from odyssey_sim.matches.bot_specs import learner_of
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.networks import Networks
from odyssey_sim.matches.paired import PairedTask
from odyssey_sim.result.shared_rows import Rate
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.study import Study
from odyssey_sim.training.plans import lessons_for
from odyssey_sim.training.pupil import LESSON_GAMES
from odyssey_sim.training.responses import best_responses, responding

USUAL_ATTEMPTS = 4
_USUAL_CAST = 6  # a larger one shares the same training
_SCREENING = 4  # times fewer games than the confirmation


class Response(NamedTuple):
    character: str
    networks: Networks
    table: Match
    """On the fresh seed, as the figures are."""
    before: float
    score_gain: float
    gain_among: Callable[[int], Estimate]
    """Takes how many intervals must hold together."""


@dataclass(frozen=True)
class Hunt:
    study: Study
    match: Match
    games: int
    """That confirm a response."""
    attempts: int = USUAL_ATTEMPTS
    budget: int | None = None

    @property
    def training_games(self) -> int:
        """For each attempt."""
        usual = self.match.syllabus.usual_games * min(_USUAL_CAST / len(self.match.characters), 1)
        return lessons_for(self.budget or usual) * LESSON_GAMES

    @property
    def aims(self) -> Sequence[str]:
        return (
            list(dict.fromkeys(each.name for each in self.match.syllabus.quests)) if self.attempts > 1 else []
        )

    def response(self, character: str) -> Response | None:
        """None if it plays in none of the games."""
        study, match = self.study, self.match
        start = cast(Networks, study.school.schooled_bot(learner_of(match.game), match).networks)
        attempts = best_responses(study.school, match, character, start, self.attempts, self.training_games)
        # Self-play has had far more games, so its network may well be the best answer.
        best = max([*attempts, start.only(0)], key=lambda each: self._screened(character, each))
        table = replace(match, seed=study.fresh_seed)
        task = PairedTask([table, responding(table, character, best)], table.characters)
        tally = study.runner.run(task, self.games, label=f"confirming {character}, {match.label}")
        if not (before := _rate_of(Cell(table, task.arm(tally, 0), study.band), character)):
            return None
        score = task.differences(tally, table.characters, 1, 0, score=True)[character]

        def gain_among(together: int) -> Estimate:
            return task.differences(tally, table.characters, 1, 0, together=together)[character]

        return Response(character, best, table, before.win_rate.value, score.value, gain_among)

    def _screened(self, character: str, networks: Networks) -> tuple[float, float]:
        match = responding(self.match, character, networks)
        own = _rate_of(self.study.cell(match, max(self.games // _SCREENING, 1)), character)
        return (own.win_rate.value, own.mean_vp.value) if own else (0.0, 0.0)


def _rate_of(cell: Cell, character: str) -> Rate | None:
    return next((row for row in cell.rates("character") if row.character == character), None)
