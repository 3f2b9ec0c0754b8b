"""Packing the rules, with the tables that bots rate their moves by."""

from statistics import median
from typing import Any

import numpy as np

from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.compiler.records import new_sparse
from odyssey_sim.effects.packing import as_set
from odyssey_sim.games.points_odyssey.bots.pages import map_tables
from odyssey_sim.games.points_odyssey.bots.records import (
    FARES_PER_TRIP,
    FIRST_STEP_ROW,
    LONGEST_REACH,
    VP_PER_FARE,
    Rules,
)
from odyssey_sim.games.points_odyssey.engine.pack import fill
from odyssey_sim.games.points_odyssey.engine.rules import Achievement
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CATEGORIES
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter

_TYPICAL_STAY = 2  # usual fares; it scales a brand's appeal to about that of an airline
_TYPICAL_RIVALS = 4
_SET_OFF_BY_TRIPS = ("landing", "flight", "stay", "ticket", "race_goal")
_RAISED_BY = {  # as `perks.py` prices them
    vocabulary.LANDING: [Counter.CITIES, Counter.ROUTES, Counter.HUBS, Counter.SEGMENTS],
    vocabulary.FLIGHT: [Counter.FLIGHTS],
    vocabulary.STAY: [Counter.STAYS, Counter.NIGHTS, Counter.STAY_CITIES, Counter.BRANDS],
    vocabulary.TICKET: [Counter.TICKETS],
    vocabulary.RACE_GOAL: [Counter.RACE_GOALS],
    vocabulary.TRANSFER: [Counter.TRANSFERS],
    vocabulary.CARD: [Counter.CARDS],
}


def pack(given: schema.Rules) -> Rules:
    rules: Any = new_sparse(Rules)  # `explain` holds hundreds at once
    fill(rules, given)
    rules.usual_fare = max(median(route.miles for route in given.routes.values()), 1)
    legs = rules.legs[: rules.city_count, : rules.city_count]
    airlines = range(rules.bank_count, rules.first_brand)
    for name, table in map_tables(legs.tobytes(), len(legs), airlines, given.connections_count).items():
        rules[name][tuple(map(slice, table.shape))] = table
    for ticket in rules.tickets[: rules.ticket_count]:
        rules.tickets_from[ticket.origin] += 1
        rules.mean_ticket_vp += ticket.vp / rules.ticket_count
        rules.mean_ticket_penalty += ticket.penalty / rules.ticket_count
    for achievement in rules.achievements[: rules.achievement_count]:
        if achievement.counts < EARLY_COUNTERS:
            _add_step_worths(rules, achievement)
    for character in rules.characters[: rules.character_count]:
        _note_character(rules, character)
    _note_programmes(rules, legs["airlines"])
    _note_hotels(rules)
    _note_effects(rules, given)
    packed: Rules = rules
    return packed


def _add_step_worths(rules: Rules, achievement: Achievement) -> None:
    is_by_brand = achievement.counts == Counter.BRAND_NIGHTS
    place = EARLY_COUNTERS + achievement.brand - rules.first_brand if is_by_brand else achievement.counts
    first, end = FIRST_STEP_ROW[place : place + 2]
    rows = np.asarray(rules.step_worths)[first : min(first + achievement.needs, end)]
    missing = achievement.needs - np.arange(len(rows))[:, np.newaxis]
    rows += achievement.vp / missing * (missing <= np.arange(LONGEST_REACH + 1))


def _note_character(rules: Any, character: Any) -> None:
    character.spent_categories = as_set(np.flatnonzero(character.spend).tolist())
    character.spend_share = character.spend / character.spend_total
    percents = character.rate_percent.astype(int) * character.category_percent * 1e-8 * character.earn_percent
    by_card = character.programme_percent[rules.cards["earns_into"], np.newaxis]
    character.card_points["values"][:, :MAX_CATEGORIES] = percents * by_card
    character.category_points["values"] = (percents * by_card).T
    penalties = rules.tickets["penalty"] * character.penalty_percent * 0.01
    character.ticket_stakes = rules.tickets["vp"] + character.ticket_vp + penalties


def _note_programmes(rules: Any, flown_by: np.ndarray) -> None:
    programmes, banks = rules.programmes, rules.programmes[: rules.bank_count]
    for partner in programmes:
        partner.funders = as_set(np.flatnonzero(partner.ratio_percent).tolist())
    for number, card in enumerate(rules.cards[: rules.card_count]):
        banks[card.bank].cards |= 1 << number
    for airline in range(rules.bank_count, rules.first_brand):
        is_flown = flown_by >> airline & 1
        programmes[airline].route_share = is_flown.sum() / np.count_nonzero(flown_by)
        cities = as_set(np.flatnonzero(is_flown.any(axis=0)).tolist())
        banks["cities"] |= cities * (programmes[airline].ratio_percent[: len(banks)] > 0)
    for members in range(1, 1 << len(banks)):
        first, others = lowest_bit(members), rules.bank_sets[members & members - 1]
        own = rules.bank_sets[members]
        own.cities = banks[first].cities | others.cities
        own.best_percent = np.maximum(programmes["ratio_percent"][:, first], others.best_percent)


def _note_hotels(rules: Any) -> None:
    hotels, banks = rules.hotels[: rules.hotel_count], rules.programmes[: rules.bank_count]
    rules.brand_hotels["prices"][hotels["brand"], hotels["city"]] = hotels["price"]
    rules.brand_hotels["vp"][hotels["brand"], hotels["city"]] = hotels["vp"]
    for brand in set(hotels["brand"]):
        mean_price = hotels["price"][hotels["brand"] == brand].mean()
        cheapness = _TYPICAL_STAY * rules.usual_fare / max(mean_price, 1)
        appeal = rules.programmes[brand].ratio_percent[: len(banks)] / 100 * cheapness
        banks["hotel_appeal"] = np.maximum(banks["hotel_appeal"], appeal)


def _note_effects(rules: Rules, given: schema.Rules) -> None:
    for number, effect in enumerate(given.effects.values()):
        rule, (branch, _, name) = rules.effects.rules[number], effect.owner.partition(".")
        if effect.action.is_modifier:
            for partner in range(rules.bank_count, rules.programme_count):
                rules.modifiers_on_partner[partner] |= (~rule.aim_forbidden >> partner & 1) << number
        costs_points = effect.do == "take_points" or (effect.do == "gain_points" and rule.amount < 0)
        rules.trips_can_empty_banks |= costs_points and effect.enabled and effect.when in _SET_OFF_BY_TRIPS
        if branch == "cards" and effect.enabled:
            _weigh(rules, list(given.cards).index(name), effect)
        counts = effect.per or any(test.word == "holds" for test in effect.tests)
        if counts and effect.do == "gain_vp" and effect.to in ("owner", "actor"):
            rules.counting_effects |= 1 << number
            if rule.per_size and rule.per >= vocabulary.BRAND_NIGHTS:
                rules.paid_brands |= 1 << rule.per - vocabulary.BRAND_NIGHTS
            elif rule.per_size and 0 <= rule.per < len(Counter):
                rules.paid_counters |= 1 << rule.per
            rules.counted_triggers |= any(test.word == "holds" for test in effect.tests) << vocabulary.CARD
    rules.paid_counters |= rules.late_counters
    rules.counted_triggers |= bool(rules.paid_brands) << vocabulary.STAY
    for trigger, counters in _RAISED_BY.items():
        rules.counted_triggers |= bool(rules.paid_counters & as_set(counters)) << trigger


def _weigh(rules: Rules, card: int, effect: schema.Effect) -> None:
    """Roughly, in points, for a bot that chooses a card. Each condition is taken to hold half the time."""
    amount, action = effect.amount or 0, effect.action
    if action.is_modifier:
        points = -FARES_PER_TRIP * rules.usual_fare * (0.5 if effect.do == "block" else amount / 100)
    else:
        points = amount * {"score": rules.usual_fare / VP_PER_FARE, "points": 1}.get(action.purse, 0)
    helps_others = effect.to != "owner" or effect.is_standing
    if effect.to == "rivals" or (helps_others and effect.by == "rival"):
        points = -points / _TYPICAL_RIVALS
    elif effect.to not in ("owner", "actor"):
        return
    points *= 0.5 ** len(effect.conditions) * (2 if effect.per else 1)
    times = effect.trigger.per_turn * (1 if effect.by == "owner" else _TYPICAL_RIVALS)
    if effect.limit == "once_per_game" or (not times and effect.when != "setup"):
        rules.card_windfalls[card] += points
    else:
        rules.card_earnings[card] += points * (times if effect.limit == "none" else min(times, 1))
