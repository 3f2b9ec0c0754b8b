"""What flights, stays and transfers come to. Percentages apply in the rulings' order, each rounding down."""

import numpy as np

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import Whole, hundredth, lowest_bit, rarely, widened
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import Vector, convert, load, positions
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers, stay_modifiers, with_modifiers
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
def _with_surcharge(rules: Rules, table: Table, price: Whole) -> Whole:
    """Co-op's, which comes after every change but those of effects."""
    return _changed_by(price, rules.meter_price_step * table.meter)


@inline
def is_first_flight(rules: Rules, player: Player, planned: int) -> bool:
    """After `planned` more. A turn has one Travel, so every flight is the first of its turn."""
    return (player.flights + planned) * rules.first_flight_once == 0


@inline
def standing_fare(rules: Rules, table: Table, player: Player, price: int, planned: int) -> int:
    """With what outlasts this turn, the skills and the surcharge, for a flight after `planned` more."""
    character = rules.characters[player.character]
    price = percent_of(price, character.flight_price_percent)
    if is_first_flight(rules, player, planned):
        price = percent_of(price, character.first_flight_price_percent)
    return _with_surcharge(rules, table, price)


@inline
def fare(rules: Rules, table: Table, player: Player, miles: int, dearest_leg: int) -> int:
    price = miles - dearest_leg + _changed_by(dearest_leg, -table.turn.leg_discount)
    return standing_fare(rules, table, player, _changed_by(price, -player.flight_discount), 0)


@inline
def flight_price(rules: Rules, table: Table, player: Player, via: int, to: int, airline: int = NONE) -> int:
    """From the player's city; `via` is NONE for a nonstop. Without an airline, the most that any charges."""
    first = rules.legs[player.city, to if via == NONE else via].miles
    second = 0 if via == NONE else rules.legs[via, to].miles
    price = fare(rules, table, player, first + second, max(first, second))
    return (
        _with_flight_modifiers(rules, table, player, price, via, to, airline)
        if rarely(table.turn.modifiers)
        else price
    )


@inline
def airlines_on(rules: Rules, player: Player, via: int, to: int) -> int:
    """The set that fly the whole way."""
    if via == NONE:
        return widened(rules.legs[player.city, to].airlines)
    return rules.legs[player.city, via].airlines & rules.legs[via, to].airlines


@jit
def _with_flight_modifiers(
    rules: Rules, table: Table, player: Player, price: int, via: int, to: int, airline: int
) -> int:
    airlines, dearest = airlines_on(rules, player, via, to) if airline == NONE else 1 << airline, 0
    while airlines:
        dearest = max(
            dearest,
            with_modifiers(rules, price, flight_modifiers(rules, table, lowest_bit(airlines), via, to)),
        )
        airlines &= airlines - 1
    return dearest


@inline
def skilled_stay_price(rules: Rules, player: Player, price: Whole) -> Whole:
    return percent_of(price, rules.characters[player.character].stay_price_percent)


@inline
def standing_stay_price(rules: Rules, table: Table, player: Player, price: Whole) -> Whole:
    """With what outlasts this turn: the skills and the surcharge."""
    return _with_surcharge(rules, table, skilled_stay_price(rules, player, price))


@inline
def _stay_fare(rules: Rules, table: Table, player: Player, price: Whole, devaluation: Whole) -> Whole:
    """For one hotel, or for a vector of them."""
    if rarely(table.devalued_brand != NONE):
        price = percent_of(price, 100 + devaluation)
    return standing_stay_price(rules, table, player, _changed_by(price, -table.turn.stay_discount))


@inline
def stay_price(rules: Rules, table: Table, player: Player, hotel: int) -> int:
    devaluation = table.devaluation * (rules.hotels[hotel].brand == table.devalued_brand)
    price = _stay_fare(rules, table, player, rules.hotels[hotel].price, devaluation)
    return (
        with_modifiers(rules, price, stay_modifiers(rules, table, hotel))
        if rarely(table.turn.modifiers)
        else price
    )


@inline
def stay_prices(rules: Rules, table: Table, player: Player, first: int) -> Vector:
    """In the player's city, for a few brands from this one on, before any modifiers."""
    prices = load(rules.city_hotels[player.city].prices, first, PARTNERS_AT_ONCE)
    is_devalued = positions(PARTNERS_AT_ONCE, np.int64) == table.devalued_brand - first
    return _stay_fare(rules, table, player, prices, table.devaluation * convert(is_devalued, np.float64))


@inline
def transfer_yield(rules: Rules, player: Player, bank: int, partner: int, amount: int) -> int:
    converted = percent_of(amount, rules.programmes[partner].ratio_percent[bank])
    return percent_of(converted, 100 + player.transfer_bonus[partner])
