"""Pays to choose a near city when it has miles to spare, and upgrades when that saves enough."""

from odyssey_sim.games.frequent_flyer import kit
from odyssey_sim.games.frequent_flyer.kit import Rules, Seat, Table, jit

# Numbers that `odyssey-sim tune` can improve: name, default, lowest, highest, meaning.
WEIGHTS = kit.Weights()
RESERVE = WEIGHTS.add("reserve", 5000, 0, 30_000, "miles kept back when paying to choose a city")
UPGRADE_ABOVE = WEIGHTS.add("upgrade_above", 0.8, 0, 3, "turns that an upgrade must save")


@jit  # remove @jit to use print() or a debugger
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    """Called as each turn starts. With no purchase, the turn goes on with the dice."""
    player = table.players[me.number]
    spare_miles = player.miles - me.weights[RESERVE]
    if kit.can_buy(rules, player, kit.CHOOSE_CITY) and spare_miles >= rules.prices[kit.CHOOSE_CITY]:
        kit.buy_destination(me, kit.nearest_city(rules, player))


@jit
def pick_city(rules: Rules, table: Table, me: Seat) -> None:
    """Called when the destination roll names a city that is already checked off."""
    kit.pick(me, kit.nearest_city(rules, table.players[me.number]))


@jit
def consider_upgrade(rules: Rules, table: Table, me: Seat) -> None:
    """Called before each movement roll in coach, if the player can afford first class."""
    if kit.upgrade_saving(rules, table.players[me.number]) > me.weights[UPGRADE_ABOVE]:
        kit.buy_upgrade(me)
