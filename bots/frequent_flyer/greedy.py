"""Buys whatever saves the most expected turns, after what its miles would save later."""

from odyssey_sim.games.frequent_flyer import kit
from odyssey_sim.games.frequent_flyer.kit import (
    AUTOMATIC_FLIGHT,
    CHOOSE_CITY,
    NONE,
    UPGRADE,
    Rules,
    Seat,
    Table,
    jit,
)

WEIGHTS = kit.Weights()
THRIFT = WEIGHTS.add("thrift", 2.2, 0, 6, "turns that 10,000 saved miles are worth")
HORIZON = WEIGHTS.add(
    "horizon", 2.0, 0.1, 20, "flights from the end at which saved miles start to lose worth"
)
PLENTY = WEIGHTS.add("plenty", 0.35, 0, 2, "how fast miles lose worth as the balance grows")
REMOTENESS = WEIGHTS.add("remoteness", 1.9, 0, 4, "taste for getting remote cities done")
ONWARD = WEIGHTS.add("onward", 1.2, 0, 3, "taste for cities near the open ones")
HOMEWARD = WEIGHTS.add("homeward", 1.5, 0, 4, "care for ending the tour near home")
CHOICE = WEIGHTS.add("choice", 1.0, 0, 3, "weight of turns saved by choosing a city; 0 never buys it")
FIRST = WEIGHTS.add("upgrade", 1.4, 0, 3, "weight of turns saved by an upgrade; 0 never buys it")
JET = WEIGHTS.add("jet", 1.0, 0, 3, "weight of turns saved by an automatic flight; 0 never buys it")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    player = table.players[me.number]
    can_choose = kit.can_buy(rules, player, CHOOSE_CITY)
    can_jet = kit.can_buy(rules, player, AUTOMATIC_FLIGHT)
    if not (can_choose or can_jet):
        return
    rate_cities(rules, table, me)
    city, choice_gain = NONE, 0.0
    if player.destination == NONE:
        city, chosen_cost = kit.best_city(rules, table, me, False)
        cost = kit.rolling_cost(rules, table, me, chosen_cost)
        if can_choose:
            choice_gain = me.weights[CHOICE] * (cost - chosen_cost) - price(rules, table, me, CHOOSE_CITY)
    else:
        cost = kit.turns_to_land(rules, player) + me.scratch.city_costs[player.destination]
    if can_jet:
        target, jet_cost = kit.best_city(rules, table, me, True)
        jet_gain = me.weights[JET] * (cost - jet_cost) - price(rules, table, me, AUTOMATIC_FLIGHT)
        if jet_gain > max(choice_gain, upgrade_gain(rules, table, me), 0.0):
            kit.buy_automatic_flight(me, target)
            return
    if choice_gain > 0:
        kit.buy_destination(me, city)


@jit
def pick_city(rules: Rules, table: Table, me: Seat) -> None:
    rate_cities(rules, table, me)
    kit.pick(me, kit.best_city(rules, table, me, False)[0])


@jit
def consider_upgrade(rules: Rules, table: Table, me: Seat) -> None:
    if upgrade_gain(rules, table, me) > 0:
        kit.buy_upgrade(me)


@jit
def rate_cities(rules: Rules, table: Table, me: Seat) -> None:
    kit.rate_cities(rules, table, me, me.weights[REMOTENESS], me.weights[ONWARD], me.weights[HOMEWARD])


@jit
def upgrade_gain(rules: Rules, table: Table, me: Seat) -> float:
    player = table.players[me.number]
    if not kit.can_buy(rules, player, UPGRADE):
        return 0.0
    return me.weights[FIRST] * kit.upgrade_saving(rules, player) - price(rules, table, me, UPGRADE)


@jit
def price(rules: Rules, table: Table, me: Seat, redemption: int) -> float:
    """In turns. Miles are worth nothing on the flight home, as there is no later use for them."""
    player = table.players[me.number]
    later_use = min((kit.flights_needed(rules, player) - 1) / me.weights[HORIZON], 1.0)
    scarcity = 1 / (1 + me.weights[PLENTY] * player.miles / 10_000)
    return rules.prices[redemption] / 10_000 * me.weights[THRIFT] * later_use * scarcity
