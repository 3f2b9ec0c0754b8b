"""What each further change of a fix buys, so that a designer can stop sooner."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from odyssey_sim.results.rows import Row
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.studies.rebalance.parameters import Point
from odyssey_sim.studies.rebalance.search import Search


class Step(Row):
    changes: int
    key: str
    after: Any
    weakest: Annotated[float, ".2f"]
    strongest: Annotated[float, ".2f"]


def steps(search: Search, point: Point, judged_at: Callable[[Point], Sequence[Rate]]) -> Iterator[Step]:
    """The model orders the changes, the most useful first, and games give the figures."""
    parameters, model, made = search.trials.parameters, search.model, search.origin

    def with_change(at: int) -> Point:
        return (*made[:at], point[at], *made[at + 1 :])

    def squared_misses(at: int) -> float:
        return float(search.aims.misses(model.at(with_change(at))) ** 2 @ search.aims.price) if model else 0

    left, key, after = [at for at, position in enumerate(point) if position != made[at]], "", None
    for count in range(len(left) + 1 if left else 0):
        if count:
            left.remove(at := min(left, key=squared_misses))
            made, key, after = with_change(at), parameters[at].key, parameters[at].values[point[at]]
        if shares := [row.win_rate.value * row.players for row in judged_at(made)]:
            yield Step(changes=count, key=key, after=after, weakest=min(shares), strongest=max(shares))
