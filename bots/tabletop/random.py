"""Takes any option, by chance: the floor of the skill ladder."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.engine.dice import roll
from odyssey_sim.tabletop.records import Rules, Seat, Table


@jit
def choose(rules: Rules, table: Table, me: Seat) -> None:
    me.choice = me.options[roll(me.dice, me.option_count)]
