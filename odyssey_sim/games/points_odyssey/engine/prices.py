"""What flights, stays and transfers come to. Percentages apply in the rulings' order, each rounding down."""

import numpy as np

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import Whole, hundredth, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import Vector, convert, load, positions
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.limits import PARTNERS_AT_ONCE


@inline
def percent_of(amount: Whole, percent: Whole | int) -> Whole:
    """Rounded down. Neither is ever negative."""
    return hundredth(amount * percent)


@inline
def _changed_by(price: Whole, change: int) -> Whole:
    """By a percentage that is nearly always 0, so that the test costs less than the arithmetic."""
    return percent_of(price, 100 + change) if rarely(change) else price


@inline
def is_first_flight(rules: Rules, player: Player) -> bool:
    """A turn has one Travel, so every flight is the first of its turn."""
    return player.flights * rules.first_flight_once == 0


@inline
def fare(rules: Rules, table: Table, player: Player, miles: int, dearest_leg: int) -> int:
    character = rules.characters[player.character]
    price = miles - dearest_leg + _changed_by(dearest_leg, -table.turn.leg_discount)
    price = _changed_by(price, -player.flight_discount)
    price = percent_of(price, character.flight_price_percent)
    if is_first_flight(rules, player):
        price = percent_of(price, character.first_flight_price_percent)
    return _changed_by(price, rules.meter_price_step * table.meter)


@inline
def flight_price(rules: Rules, table: Table, player: Player, via: int, to: int) -> int:
    """From the player's city; `via` is NONE for a nonstop."""
    first = rules.legs[player.city, to if via == NONE else via].miles
    second = 0 if via == NONE else rules.legs[via, to].miles
    return fare(rules, table, player, first + second, max(first, second))


@inline
def _stay_fare(rules: Rules, table: Table, player: Player, price: Whole, devaluation: Whole) -> Whole:
    """For one hotel, or for a vector of them."""
    if rarely(table.devalued_brand != NONE):
        price = percent_of(price, 100 + devaluation)
    price = _changed_by(price, -table.turn.stay_discount)
    price = percent_of(price, rules.characters[player.character].stay_price_percent)
    return _changed_by(price, rules.meter_price_step * table.meter)


@inline
def stay_price(rules: Rules, table: Table, player: Player, hotel: int) -> int:
    devaluation = table.devaluation * (rules.hotels[hotel].brand == table.devalued_brand)
    return _stay_fare(rules, table, player, rules.hotels[hotel].price, devaluation)


@inline
def stay_prices(rules: Rules, table: Table, player: Player, first: int) -> Vector:
    """In the player's city, for a few brands from this one on."""
    prices = load(rules.city_hotels[player.city].prices, first, PARTNERS_AT_ONCE)
    is_devalued = positions(PARTNERS_AT_ONCE, np.int64) == table.devalued_brand - first
    return _stay_fare(rules, table, player, prices, table.devaluation * convert(is_devalued, np.float64))


@inline
def transfer_yield(rules: Rules, player: Player, bank: int, partner: int, amount: int) -> int:
    converted = percent_of(amount, rules.programmes[partner].ratio_percent[bank])
    return percent_of(converted, 100 + player.transfer_bonus[partner])
