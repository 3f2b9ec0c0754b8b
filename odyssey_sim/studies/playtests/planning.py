"""How many more games would settle the question, and who should play what next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from scipy.optimize import linear_sum_assignment
from scipy.special import ndtri

from odyssey_sim.stats.intervals import tail
from odyssey_sim.studies.playtests.agreement import LOG_ODDS_VARIANCE, Agreement, Subject

GAP = 0.5
"""The smallest that matters, in standard deviations of a score. It lifts a fair win rate by about half."""
POWER = 0.8
_WASTE = 1.2  # for the risk that wins take, and what is spent on each person's skill and the scores' spread


class Chair(NamedTuple):
    person: str
    character: str


class Plan:
    """For the player count that the log has most often. Without characters, the question is the seats'."""

    def __init__(self, agreement: Agreement, settled: Sequence[Subject]) -> None:
        self._agreement, log = agreement, agreement.log
        self.players = Counter(len(game.players) for game in log.games).most_common(1)[0][0]
        cast = log.game.characters(log.ruleset.at(self.players).rules)
        self._subjects: Sequence[Subject] = cast if log.has_characters else range(self.players)
        tests = len({*agreement.subjects, *self._subjects})
        enough = _WASTE * float(ndtri(1 - tail(tests)) + ndtri(POWER)) ** 2 / GAP**2
        self._lacking = {
            each: max(enough - agreement.information(each), 0) * (each not in settled)
            for each in self._subjects
        }

    def games_needed(self, *, with_scores: bool) -> int:
        """Until a gap of `GAP` in any subject would be found with a chance of `POWER`."""
        share = 1 / self.players
        each_game = (1 - share) * (1 if with_scores else share * LOG_ODDS_VARIANCE)
        appearances = [lack / each_game for lack in self._lacking.values()]
        return ceil(max(*appearances, sum(appearances) * share))

    def next_games(self, count: int) -> Iterator[list[Chair]]:
        """In seat order. The least known play, each with the person and in the seat that it has had least."""
        log, lacking = self._agreement.log, dict(self._lacking)
        seen = [each for game in log.games for each in game.players if not each.bot]
        people = [
            person
            for person, _ in Counter(each.person for each in seen if each.person).most_common(self.players)
        ]
        people += [""] * (self.players - len(people))
        met: Counter[tuple[object, object]] = Counter()
        for each in seen:
            met.update([(each.character, each.person), (each.character, each.seat), (each.person, each.seat)])
        for _ in range(count):
            chosen = sorted(lacking, key=lambda each: -lacking[each])[: self.players]
            cast = [str(each) * log.has_characters for each in chosen]
            order = linear_sum_assignment([[met[who, person] for person in people] for who in cast])[1]
            chairs = [Chair(people[at], who) for at, who in zip(order, cast, strict=True)]
            costs = [
                [met[each.character, seat] + met[each.person, seat] for each in chairs]
                for seat in range(self.players)
            ]
            chairs = [chairs[at] for at in linear_sum_assignment(costs)[1]]
            for seat, (person, who) in enumerate(chairs):
                met.update([(who, person), (who, seat), (person, seat)])
            lacking |= {each: lacking[each] - (1 - 1 / self.players) for each in chosen}
            yield chairs
