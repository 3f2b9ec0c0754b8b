"""Rolls until the pot is worth keeping."""

from pig_game.engine import Rules, Seat, Table

from odyssey_sim import sdk

WEIGHTS = sdk.Weights()
ENOUGH = WEIGHTS.add("enough", 20, 2, 50, "the pot at which it stops")


@sdk.jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    me.rolls_again = table.pot < me.weights[ENOUGH]
