"""Makes no move, so that a table of these times the engine alone."""

from odyssey_sim.runtime.jit import jit
from odyssey_sim.runtime.records import Record


@jit
def take_turn(rules: Record, table: Record, me: Record) -> None:
    pass
