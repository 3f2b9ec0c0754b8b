"""From validated rules to the record that compiled code reads."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from odyssey_sim.compiler.records import NONE, copy_namesakes
from odyssey_sim.effects.packing import Numbers, as_set
from odyssey_sim.engine.turn_order import TurnOrder
from odyssey_sim.games.points_odyssey.engine.pack_effects import pack_mechanics
from odyssey_sim.games.points_odyssey.engine.rules import UNREACHABLE, Rules
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary
from odyssey_sim.games.points_odyssey.rules.schema import ends
from odyssey_sim.games.points_odyssey.rules.skills import SKILLS
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter


def fill(rules: Rules, given: schema.Rules) -> None:
    """The record starts as zeros. `bots/tables.py` makes it, and adds the bots' part."""
    numbers = _numbers(given)
    _pack_settings(rules, given)
    _pack_programmes(rules, given, numbers["programme"])
    _pack_cards(rules, given, numbers["programme"])
    _pack_achievements(rules, given, numbers["programme"])
    pack_mechanics(rules, given, numbers)
    _pack_hotels(rules, given, numbers["programme"], numbers["city"])
    _pack_tickets(rules, given, numbers["city"])
    _pack_routes(rules, given, numbers["programme"], numbers["city"])
    for packed, character in zip(rules.characters, given.characters.values(), strict=False):
        _pack_skills(packed, character, numbers)
        _pack_character(packed, character, given, numbers)


def _numbers(given: schema.Rules) -> Numbers:
    def numbered(ids: Iterable[str], first: int = 0) -> dict[str, int]:
        return {name: number for number, name in enumerate(ids, first)}

    airlines = numbered(given.airlines, len(given.banks))
    brands = numbered(given.brands, len(given.banks) + len(given.airlines))
    return {
        "programme": numbered(given.programmes),
        "airline": airlines,
        "hotel brand": brands,
        "airline or hotel brand": airlines | brands,
        "kind of route": vocabulary.ROUTES,
        "card": numbered(given.cards),
        "new card": numbered(given.cards, vocabulary.FIRST_CARD_TAG),
        "category": numbered(given.categories),
        "character": numbered(given.characters),
        "city": numbered(given.cities),
        "event": numbered(given.events),
    }


def _percent(rate: float) -> int:
    return round(rate * 100)


def _pack_settings(rules: Rules, given: schema.Rules) -> None:
    copy_namesakes(rules, given)
    rules.chunk_dollars = given.income // given.income_chunks
    rules.award_tickets_shared = given.award_seats == "shared"
    rules.co_op = given.co_op.enabled
    rules.co_op_target_vp = given.co_op.target_vp
    rules.co_op_vp_per_empty_seat = given.co_op.target_vp_per_empty_seat
    rules.meter_limit = given.co_op.meter_limit
    rules.meter_price_step = given.co_op.price_percent
    rules.character_count = len(given.characters)
    rules.category_count = len(given.categories)
    rules.city_count = len(given.cities)
    rules.hubs = as_set(number for number, city in enumerate(given.cities.values()) if city.hub)
    rules.east_coast, rules.west_coast = (
        as_set(number for number, city in enumerate(given.cities.values()) if city.coast == coast)
        for coast in ("east", "west")
    )
    rules.turn_order = TurnOrder[given.turn_order.upper()]


def _pack_programmes(rules: Rules, given: schema.Rules, programme: Mapping[str, int]) -> None:
    rules.bank_count = len(given.banks)
    rules.first_brand = len(given.banks) + len(given.airlines)
    rules.programme_count = len(programme)
    for names, points_per_vp in (
        (given.banks, given.bank_points_per_vp),
        (given.airlines, given.airline_miles_per_vp),
        (given.brands, given.hotel_points_per_vp),
    ):
        for name in names:
            rules.programmes[programme[name]].points_per_vp = points_per_vp
    for number, bank in enumerate(given.banks.values()):
        for name, ratio in bank.partners.items():
            rules.programmes[programme[name]].ratio_percent[number] = _percent(ratio)


def _pack_cards(rules: Rules, given: schema.Rules, programme: Mapping[str, int]) -> None:
    rules.card_count = len(given.cards)
    for packed, card in zip(rules.cards, given.cards.values(), strict=False):
        copy_namesakes(packed, card)
        packed.bank, packed.earns_into = programme[card.bank], programme[card.earns_into]
        for number, name in enumerate(given.categories):
            packed.rate_percent[number] = _percent(card.rates[name])


def _pack_achievements(rules: Rules, given: schema.Rules, programme: Mapping[str, int]) -> None:
    rules.achievement_count = len(given.achievements)
    for number, achievement in enumerate(given.achievements.values()):
        packed = rules.achievements[number]
        packed.counts, packed.needs = Counter[achievement.counts.upper()], achievement.needs
        packed.vp = achievement.vp * given.achievement_vp_percent // 100
        packed.brand = programme[achievement.brand] if achievement.brand else NONE
        packed.balance = achievement.balance or 0
        if packed.counts >= EARLY_COUNTERS:
            rules.late_counters |= 1 << packed.counts
        rules.achievements_by_counter[packed.counts] |= 1 << number
    every = np.asarray(rules.achievements)[: rules.achievement_count]
    for counter in range(EARLY_COUNTERS):
        rules.least_needs[counter] = every["needs"][every["counts"] == counter].min(initial=UNREACHABLE)


def _pack_hotels(
    rules: Rules, given: schema.Rules, programme: Mapping[str, int], city: Mapping[str, int]
) -> None:
    rules.hotel_count = len(given.hotels)
    np.asarray(rules.hotel_at).fill(NONE)
    for number, (name, hotel) in enumerate(given.hotels.items()):
        packed = rules.hotels[number]
        packed.city, packed.brand = city[ends(name)[0]], programme[ends(name)[1]]
        packed.price = hotel.points * given.stay_price_percent // 100
        packed.vp = hotel.vp * given.stay_vp_multiplier
        rules.hotel_at[packed.city, packed.brand] = number
        rules.brands_in[packed.city] |= 1 << packed.brand


def _pack_tickets(rules: Rules, given: schema.Rules, city: Mapping[str, int]) -> None:
    deck = given.ticket_deck
    rules.ticket_count = len(deck)
    for packed, (name, ticket) in zip(rules.tickets, deck.items(), strict=False):
        origin, destination = (city[end] for end in ends(name))
        packed.origin, packed.destination = origin, destination
        packed.vp, packed.penalty = ticket.vp, ticket.penalty
        packed.coast_to_coast = {given.cities[end].coast for end in ends(name)} == {"east", "west"}
        rules.ticket_ends[origin].values[destination] += 1


def _pack_routes(
    rules: Rules, given: schema.Rules, programme: Mapping[str, int], city: Mapping[str, int]
) -> None:
    legs = np.asarray(rules.legs)[: len(city), : len(city)]
    for number, (name, route) in enumerate(given.routes.items()):
        a, b = (city[end] for end in ends(name))
        legs[a, b] = legs[b, a] = (route.miles, number, as_set(programme[each] for each in route.airlines))
    joined = legs["airlines"] != 0
    np.asarray(rules.hops)[: len(city), : len(city)] = shortest_paths(joined, 1)
    np.asarray(rules.shortest_route)[: len(city)] = legs["miles"].min(1, where=joined, initial=UNREACHABLE)


def shortest_paths(joined: np.ndarray, lengths: np.ndarray | int) -> np.ndarray:
    distance = np.where(joined, lengths, 2**40)
    np.fill_diagonal(distance, 0)
    for via in range(len(distance)):
        distance = np.minimum(distance, distance[:, [via]] + distance[[via]])
    return distance


def _pack_skills(packed: Any, character: schema.Character, numbers: Numbers) -> None:
    """Those that have a field. The others go into the card limit and the rates."""
    for name, skill in SKILLS.items():
        if (field := skill.raises or skill.lowers or name) in packed.dtype.names:
            value = getattr(character, name)
            if skill.keys:
                value = _row(value, numbers[skill.keys.strip("<>")], len(packed[field]))
            packed[field] = 100 + value if skill.raises else 100 - value if skill.lowers else value


def _row(values: Mapping[str, int], places: Mapping[str, int], length: int) -> np.ndarray:
    row = np.zeros(length, int)
    row[[places[name] for name in values]] = list(values.values())
    return row


def _pack_character(packed: Any, character: schema.Character, given: schema.Rules, numbers: Numbers) -> None:
    packed.home = numbers["city"].get(character.home, NONE)
    packed.starter_card = numbers["card"].get(character.starter_card, NONE)
    packed.card_limit = given.card_limit + character.extra_cards
    packed.earns_plainly = not (
        character.earn_percent or character.category_earn_percent or character.bank_earn_percent
    )
    packed.start_points += _row(given.start_points, numbers["programme"], len(packed.start_points))
    is_any_balance_enough = any(each.balance == 0 for each in given.achievements.values())
    packed.starting_banks = as_set(
        bank for bank in range(len(given.banks)) if packed.start_points[bank] or is_any_balance_enough
    )
    packed.spend = _row(character.spend, numbers["category"], len(packed.spend))
    packed.spend_total = sum(character.spend.values())
    packed.category_of_roll[: packed.spend_total] = np.repeat(np.arange(len(packed.spend)), packed.spend)
    for rates, card in zip(packed.rate_percent, given.cards.values(), strict=False):
        least = character.minimum_rate.get(card.bank, {})
        rates[: len(given.categories)] = [
            _percent(max(card.rates[name], least.get(name, 0))) for name in given.categories
        ]
