"""Makes no move, so that a table of these times the engine alone."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.records import Record


@jit
def take_turn(rules: Record, table: Record, me: Record) -> None:
    pass
