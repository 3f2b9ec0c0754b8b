"""A learner's networks. They are trained apart and take turns by game, so results show how they differ."""

from typing import Annotated, Any

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import Record, Row
from odyssey_sim.learning import MAX_NETWORKS
from odyssey_sim.learning.buffer import MAX_AIMS, Aim
from odyssey_sim.learning.network import Network


class Ensemble(Record):
    """The last field of a learner's `Data`, under the name `ensemble`."""

    count: int
    cast_size: int
    sides: int  # that can win
    ambition: float  # what a win is worth, in score
    buffer_at: int  # an address, in training
    journal_at: int  # an address, if its decisions are being studied
    aims: Annotated[Row[Aim], MAX_AIMS]  # those of the syllabus, for the weight `chase`
    networks: Annotated[Row[Network], MAX_NETWORKS]


def network_number(game: Any, cast_size: int, count: int) -> Any:
    """For a game's number, or an array of them.

    A network plays a whole cycle of line-ups, and each run of `count` cycles has every network once. The runs
    start at scattered networks, since the line-ups repeat too.
    """
    cycle = game // cast_size
    scattered = cycle // count % 1_000_003 * 2_654_435_761 % 4_294_967_291
    return (cycle + scattered * (scattered % 65_521) // 256) % count


_network_number = inline(network_number)


@inline
def seated_network(ensemble: Ensemble, game: int) -> int:
    return int(_network_number(game, ensemble.cast_size, ensemble.count))
