"""What flights, stays and transfers come to. Percentages apply in the rulings' order, each rounding down."""

from odyssey_sim.compiler.jit import inline, optional
from odyssey_sim.compiler.native import each_bit, hundredth, rarely, widened
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers, stay_modifiers, with_modifiers
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, Table


@inline
def percent_of(amount: int, percent: int) -> int:
    """Rounded down. Neither is ever negative."""
    return hundredth(amount * percent)


@inline
def _changed_by(price: int, change: int) -> int:
    """By a percentage that is nearly always 0, so that the test costs less than the arithmetic."""
    return percent_of(price, 100 + change) if rarely(change) else price


@inline
def _with_surcharge(rules: Rules, table: Table, price: int) -> int:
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
    if rarely(table.turn.modifiers):
        return _with_flight_modifiers(rules, table, player, price, via, to, airline)
    return price


@inline
def airlines_on(rules: Rules, player: Player, via: int, to: int) -> int:
    """The set that fly the whole way."""
    if via == NONE:
        return widened(rules.legs[player.city, to].airlines)
    return rules.legs[player.city, via].airlines & rules.legs[via, to].airlines


@optional
def _with_flight_modifiers(
    rules: Rules, table: Table, player: Player, price: int, via: int, to: int, airline: int
) -> int:
    dearest = 0
    for each in each_bit(airlines_on(rules, player, via, to) if airline == NONE else 1 << airline):
        dearest = max(dearest, with_modifiers(rules, price, flight_modifiers(rules, table, each, via, to)))
    return dearest


@inline
def standing_stay_price(rules: Rules, table: Table, player: Player, price: int) -> int:
    """With what outlasts this turn: the skills and the surcharge."""
    price = percent_of(price, rules.characters[player.character].stay_price_percent)
    return _with_surcharge(rules, table, price)


@inline
def stay_price(rules: Rules, table: Table, player: Player, hotel: int) -> int:
    price = rules.hotels[hotel].price
    if rarely(rules.hotels[hotel].brand == table.devalued_brand):
        price = percent_of(price, 100 + table.devaluation)
    price = standing_stay_price(rules, table, player, _changed_by(price, -table.turn.stay_discount))
    if rarely(table.turn.modifiers):
        return with_modifiers(rules, price, stay_modifiers(rules, table, hotel))
    return price


@inline
def transfer_yield(rules: Rules, player: Player, bank: int, partner: int, amount: int) -> int:
    converted = percent_of(amount, rules.programmes[partner].ratio_percent[bank])
    return percent_of(converted, 100 + player.transfer_bonus[partner])
