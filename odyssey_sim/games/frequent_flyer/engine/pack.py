"""From validated rules to the record that compiled code reads."""

from collections.abc import Iterable, Mapping

from odyssey_sim.compiler.records import NONE, copy_namesakes
from odyssey_sim.effects.packing import pack_effects
from odyssey_sim.engine.turn_order import TurnOrder
from odyssey_sim.games.frequent_flyer.engine.rules import Deck, Rules
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import EFFECTS, REDEMPTIONS
from odyssey_sim.rules.fields import ends


def fill(rules: Rules, given: schema.Rules) -> None:
    """The record starts as zeros. `bots/records.py` makes it, and adds the bots' part."""
    numbers = {city: number for number, city in enumerate(given.city_order)}
    copy_namesakes(rules, given)
    rules.city_count = len(numbers)
    for city, number in numbers.items():
        rules.start_miles[number] = given.start_miles + given.cities[city].extra_miles
    for number, name in enumerate(REDEMPTIONS):
        redemption: schema.Redemption = getattr(given.redemptions, name)
        rules.offered[number], rules.prices[number] = redemption.enabled, redemption.price
    for cabin, speed in enumerate((1, given.first_class_multiplier)):
        rules.speed[cabin] = speed
        _pack_deck(rules.decks[cabin], given.decks[cabin].values(), numbers)
    for key, flight in given.flights.items():
        first, second = (numbers[city] for city in ends(key))
        _pack_flight(rules, given, flight, first, second)
    rules.turn_order = TurnOrder[given.turn_order.upper()]
    for seat, bonus in given.seats.items():
        rules.seat_miles[int(seat) - 1] = bonus.extra_miles
    coach, first_class = ({card: number for number, card in enumerate(deck)} for deck in given.decks)
    pack_effects(
        rules.effects, given.effects, {"city": numbers, "coach card": coach, "first-class card": first_class}
    )


def _pack_deck(deck: Deck, cards: Iterable[schema.Card], numbers: Mapping[str, int]) -> None:
    for position, card in enumerate(cards):
        kind = deck.kinds[position]
        kind.effect, kind.amount = EFFECTS.index(card.effect), card.amount
        kind.city = numbers.get(card.city, NONE)
        for _ in range(card.copies):
            deck.cards[deck.card_count] = position
            deck.card_count += 1


def _pack_flight(rules: Rules, given: schema.Rules, flight: schema.Flight, first: int, second: int) -> None:
    spaces, spacing = schema.board_length(flight.miles, flight.spaces, given.board), given.board.icon_spacing
    if flight.icons:  # printed squares, so the way back meets them in reverse
        out = [space for space in flight.icons if space]
        back = [spaces - space for space in out]
    else:
        out = back = list(range(spacing, spaces, spacing)) if spacing else []
    for way, icons in (((first, second), out), ((second, first), back)):
        packed = rules.flights[way]
        packed.spaces, packed.miles = spaces, max(flight.miles, given.minimum_miles)
        for space in icons:
            packed.icons[space] = True
