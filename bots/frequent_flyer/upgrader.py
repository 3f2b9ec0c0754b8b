"""Spends miles on first class alone, when enough of the flight is left to make it count."""

from odyssey_sim.games.frequent_flyer import kit
from odyssey_sim.games.frequent_flyer.kit import Rules, Seat, Table, jit

WEIGHTS = kit.Weights()
UPGRADE_ABOVE = WEIGHTS.add("upgrade_above", 1.0, 0, 3, "turns that an upgrade must save")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    """It always rolls for its destination."""


@jit
def consider_upgrade(rules: Rules, table: Table, me: Seat) -> None:
    player = table.players[me.number]
    is_last_flight = player.cities_needed == 0
    if is_last_flight or kit.upgrade_saving(rules, player) > me.weights[UPGRADE_ABOVE]:
        kit.buy_upgrade(me)
