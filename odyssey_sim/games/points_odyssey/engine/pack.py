"""From validated rules to the record that compiled code reads."""

from collections.abc import Iterable
from statistics import median
from typing import Any

import numpy as np

from odyssey_sim.compiler.records import NONE, copy_namesakes, new
from odyssey_sim.effects.packing import as_set
from odyssey_sim.engine.turn_order import TurnOrder
from odyssey_sim.games.points_odyssey.engine.lookups import FIRST_STEP_ROW, LONGEST_REACH, UNREACHABLE
from odyssey_sim.games.points_odyssey.engine.map_tables import map_tables
from odyssey_sim.games.points_odyssey.engine.pack_effects import pack_mechanics
from odyssey_sim.games.points_odyssey.engine.rules import Achievement, Character, Rules
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.schema import ends
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter

_TYPICAL_STAY = 2  # usual fares; it scales a brand's appeal to about that of an airline

Numbers = dict[str, int]


def pack(given: schema.Rules) -> Rules:
    rules = new(Rules)
    programme, category, city = map(_numbered, (given.programmes, given.categories, given.cities))
    _pack_settings(rules, given)
    _pack_programmes(rules, given, programme)
    _pack_cards(rules, given, programme, category)
    _pack_achievements(rules, given, programme)
    pack_mechanics(rules, given)
    _pack_hotels(rules, given, programme, city)
    _pack_tickets(rules, given, city)
    _pack_routes(rules, given, programme, city)
    for packed, character in zip(rules.characters, given.characters.values(), strict=False):
        packed.home = city.get(character.home, NONE)
        packed.starter_card = _numbered(given.cards).get(character.starter_card, NONE)
        _pack_skills(packed, character, given)
        _pack_earning(packed, character, given, programme, category)
    return rules


def _numbered(ids: Iterable[str]) -> Numbers:
    return {name: number for number, name in enumerate(ids)}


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
    rules.usual_fare = max(median(route.miles for route in given.routes.values()), 1)
    rules.turn_order = TurnOrder[given.turn_order.upper()]


def _pack_programmes(rules: Rules, given: schema.Rules, programme: Numbers) -> None:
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
            partner = rules.programmes[programme[name]]
            partner.ratio_percent[number] = _percent(ratio)
            rules.programmes[number].partner_percent[programme[name]] = _percent(ratio)
            partner.funders |= (ratio > 0) << number


def _pack_cards(rules: Rules, given: schema.Rules, programme: Numbers, category: Numbers) -> None:
    rules.card_count = len(given.cards)
    for number, card in enumerate(given.cards.values()):
        packed = rules.cards[number]
        packed.bank, packed.earns_into = programme[card.bank], programme[card.earns_into]
        packed.premium, packed.signup_bonus = card.premium, card.signup_bonus
        packed.min_spend = rules.min_spends[number] = card.min_spend
        rules.premium_cards |= card.premium << number
        rules.programmes[packed.bank].cards |= 1 << number
        rates: Any = packed.rate_percent
        rates[: len(category)] = [_percent(card.rates[name]) for name in category]


def _pack_achievements(rules: Rules, given: schema.Rules, programme: Numbers) -> None:
    rules.achievement_count = len(given.achievements)
    for number, achievement in enumerate(given.achievements.values()):
        packed = rules.achievements[number]
        packed.counts, packed.needs = Counter[achievement.counts.upper()], achievement.needs
        packed.vp = achievement.vp * given.achievement_vp_percent // 100
        packed.brand = programme[achievement.brand] if achievement.brand else NONE
        packed.balance = achievement.balance or 0
        if packed.counts < EARLY_COUNTERS:
            _add_step_worths(rules, packed)
        else:
            rules.late_counters |= 1 << packed.counts
        rules.counted_brands |= 1 << packed.brand if achievement.brand else 0
        rules.achievements_by_counter[packed.counts] |= 1 << number
    every = np.asarray(rules.achievements)[: rules.achievement_count]
    for counter in range(EARLY_COUNTERS):
        rules.least_needs[counter] = every["needs"][every["counts"] == counter].min(initial=UNREACHABLE)


def _add_step_worths(rules: Rules, achievement: Achievement) -> None:
    is_by_brand = achievement.counts == Counter.BRAND_NIGHTS
    place = EARLY_COUNTERS + achievement.brand - rules.first_brand if is_by_brand else achievement.counts
    first, end = FIRST_STEP_ROW[place : place + 2]
    rows = np.asarray(rules.step_worths)[first : min(first + achievement.needs, end)]
    missing = achievement.needs - np.arange(len(rows))[:, np.newaxis]
    rows += achievement.vp / missing * (missing <= np.arange(LONGEST_REACH + 1))


def _pack_hotels(rules: Rules, given: schema.Rules, programme: Numbers, city: Numbers) -> None:
    rules.hotel_count = len(given.hotels)
    np.asarray(rules.hotel_at).fill(NONE)
    for number, (name, hotel) in enumerate(given.hotels.items()):
        packed = rules.hotels[number]
        packed.city, packed.brand = city[ends(name)[0]], programme[ends(name)[1]]
        packed.price = hotel.points * given.stay_price_percent // 100
        packed.vp = hotel.vp * given.stay_vp_multiplier
        rules.hotel_at[packed.city, packed.brand] = number
        by_city = rules.brand_hotels[packed.brand]
        by_city.prices[packed.city], by_city.vp[packed.city] = packed.price, packed.vp
        rules.brands_in[packed.city] |= 1 << packed.brand
        by_brand = rules.city_hotels[packed.city]
        by_brand.prices[packed.brand], by_brand.vp[packed.brand] = packed.price, packed.vp
    hotels = np.asarray(rules.hotels)[: rules.hotel_count]
    for brand in set(hotels["brand"]):
        cheapness = (
            _TYPICAL_STAY * rules.usual_fare / max(hotels["price"][hotels["brand"] == brand].mean(), 1)
        )
        for number in range(rules.bank_count):
            bank, ratio = rules.programmes[number], rules.programmes[brand].ratio_percent[number] / 100
            bank.hotel_appeal = max(bank.hotel_appeal, ratio * cheapness)


def _pack_tickets(rules: Rules, given: schema.Rules, city: Numbers) -> None:
    deck = given.ticket_deck
    rules.ticket_count = len(deck)
    for packed, (name, ticket) in zip(rules.tickets, deck.items(), strict=False):
        origin, destination = (city[end] for end in ends(name))
        packed.origin, packed.destination = origin, destination
        packed.vp, packed.penalty = ticket.vp, ticket.penalty
        packed.coast_to_coast = {given.cities[end].coast for end in ends(name)} == {"east", "west"}
        rules.ticket_ends[origin].values[destination] += 1
        rules.tickets_from[origin] += 1
        rules.mean_ticket_vp += ticket.vp / len(deck)
        rules.mean_ticket_penalty += ticket.penalty / len(deck)


def _pack_routes(rules: Rules, given: schema.Rules, programme: Numbers, city: Numbers) -> None:
    routes = tuple(
        (
            city[ends(name)[0]],
            city[ends(name)[1]],
            route.miles,
            as_set(map(programme.__getitem__, route.airlines)),
        )
        for name, route in given.routes.items()
    )
    airlines = range(rules.bank_count, rules.first_brand)
    for airline in airlines:
        rules.programmes[airline].route_share = sum(route[3] >> airline & 1 for route in routes) / len(routes)
        cities = as_set(end for route in routes if route[3] >> airline & 1 for end in route[:2])
        for bank in range(rules.bank_count):
            rules.programmes[bank].cities |= cities * (rules.programmes[airline].funders >> bank & 1)
    for name, table in map_tables(routes, len(city), airlines, given.connections_count).items():
        getattr(rules, name)[tuple(map(slice, table.shape))] = table


def _pack_skills(packed: Character, character: schema.Character, given: schema.Rules) -> None:
    copy_namesakes(packed, character)
    packed.card_limit = given.card_limit + character.extra_cards
    packed.signup_percent = 100 + character.signup_bonus_percent
    packed.earn_percent = 100 + character.earn_percent
    packed.earns_plainly = not (
        character.earn_percent or character.category_earn_percent or character.bank_earn_percent
    )
    packed.flight_price_percent = 100 - character.flight_discount_percent
    packed.first_flight_price_percent = 100 - character.first_flight_discount_percent
    packed.stay_price_percent = 100 - character.stay_discount_percent
    packed.penalty_percent = 100 - character.penalty_discount_percent
    np.asarray(packed.ticket_stakes)[: len(given.ticket_deck)] = [
        ticket.vp + character.ticket_vp + ticket.penalty * int(packed.penalty_percent) * 0.01
        for ticket in given.ticket_deck.values()
    ]


def _pack_earning(
    packed: Any, character: schema.Character, given: schema.Rules, programme: Numbers, category: Numbers
) -> None:
    def fill(row: Any, names: Numbers, values: dict[str, int], base: int = 0) -> None:
        row[: len(names)] += [base + values.get(name, 0) for name in names]

    fill(packed.spend, category, character.spend)
    fill(packed.category_vp, category, character.category_vp)
    fill(packed.category_percent, category, character.category_earn_percent, 100)
    fill(packed.programme_percent, programme, character.bank_earn_percent, 100)
    fill(packed.start_points, programme, given.start_points)
    fill(packed.start_points, programme, character.start_points)
    is_any_balance_enough = any(each.balance == 0 for each in given.achievements.values())
    packed.starting_banks = as_set(
        bank for bank in range(len(given.banks)) if packed.start_points[bank] or is_any_balance_enough
    )
    packed.spend_total = sum(character.spend.values())
    packed.spent_categories = as_set(np.flatnonzero(packed.spend).tolist())
    packed.category_of_roll[: packed.spend_total] = np.repeat(np.arange(len(packed.spend)), packed.spend)
    packed.rate_percent[: len(given.cards), : len(category)] = [
        [
            _percent(max(card.rates[name], character.minimum_rate.get(card.bank, {}).get(name, 0)))
            for name in category
        ]
        for card in given.cards.values()
    ]
    earns_into = [programme[card.earns_into] for card in given.cards.values()]
    rates = packed.rate_percent[: len(given.cards)].astype(int)
    percents = rates * packed.category_percent * 1e-8 * packed.earn_percent
    points = packed.card_points["values"]
    points[: len(given.cards)] = percents * packed.programme_percent[earns_into, np.newaxis]
    packed.category_points["values"] = points.T
    packed.spend_share[:] = packed.spend / packed.spend_total
