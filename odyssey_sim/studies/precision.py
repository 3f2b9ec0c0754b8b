"""How long to play: a number of games, or until the intervals are narrow enough."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from odyssey_sim.runs.runner import Interrupted
from odyssey_sim.stats.disagreement import chance_alone
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.stats.stopping import FIRST_STAGE, next_stage
from odyssey_sim.stats.tallies import Tally, add_tallies


@dataclass
class Stopping:
    games: int
    precision: float | None
    """The most that an interval may reach on either side, in percentage points. `games` is then a limit."""
    interrupted: bool = False
    shortfalls: list[float] = field(default_factory=list)
    disagreements: list[float] = field(default_factory=list)

    def play(self, stage: Callable[[int, int], Tally], read: Callable[[Tally], Iterable[Estimate]]) -> Tally:
        """`stage` takes (stop, start), and `read` gives the intervals that count.

        Ctrl-C gives the sum so far, and from then on nothing is played.
        """
        tally: Tally = {}
        played, stop = 0, self.games if self.precision is None else min(FIRST_STAGE, self.games)
        while not self.interrupted:
            try:
                tally = add_tallies(tally, stage(stop, played))
            except Interrupted as interruption:
                self.interrupted = True
                return add_tallies(tally, interruption.tally)
            if self.precision is None:
                break
            widest, wanted = _widest(read(chance_alone(tally))), self.precision / 100
            if widest <= wanted:
                if (with_networks := _widest(read(tally))) > wanted:
                    self.disagreements.append(with_networks)
                break
            if stop == self.games:
                self.shortfalls.append(widest)
                break
            played, stop = stop, min(next_stage(stop, widest, wanted), self.games)
        return tally

    def findings(self) -> list[str]:
        causes = {
            "--games stopped play": self.shortfalls,
            "The learner's networks differ, which keeps the intervals": self.disagreements,
        }
        return [
            f"{cause} at ±{100 * max(margins):.2f} percentage points, short of the ±{self.precision:g} "
            "asked for."
            for cause, margins in causes.items()
            if margins
        ]


def _widest(estimates: Iterable[Estimate]) -> float:
    return max((each.margin for each in estimates), default=0.0)
