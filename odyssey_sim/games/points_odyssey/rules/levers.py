"""What studies may change: a character's factors, the other readings, and printable numbers."""

from collections.abc import Iterator
from typing import Any

from odyssey_sim.core.trees import flatten
from odyssey_sim.effects.levers import effect_factors, effect_knobs
from odyssey_sim.effects.notation import SEATS
from odyssey_sim.engine.abilities import Factor, Knob, Reading, recognisable
from odyssey_sim.games.points_odyssey.rules.errata import skill_in_words
from odyssey_sim.games.points_odyssey.rules.schema import BORROWED, Character, Rules
from odyssey_sim.games.points_odyssey.rules.skills import SKILLS
from odyssey_sim.games.points_odyssey.rules.wording import printed_names

_MOST_SEAT_VP = 20
_TABLE_RANGES = {"award_tickets": (1, 6), "race_goals": (1, 5), "race_goal_vp": (0, 5)}
"""What the early seats reach first."""


def factors(rules: Rules, character: str) -> Iterator[Factor]:
    own = rules.characters[character]
    prefix = f"characters.{character}."
    for name, value in _skills(own).items():
        if value:
            yield Factor(name, prefix + name, value, 0, skill_in_words(rules, name.split("."), value))
    yield from effect_factors(rules.effects, f"characters.{character}", printed_names(rules))
    for name, meaning in (("home", "home city"), ("starter_card", "starter card")):
        lenders = [each for each in rules.characters.values() if getattr(each, name) != BORROWED]
        if getattr(own, name) != BORROWED and len(lenders) > 1:
            meaning = f"its {meaning}, against another character's"
            yield Factor(name, prefix + name, getattr(own, name), BORROWED, meaning)


def readings(rules: Rules) -> Iterator[Reading]:
    others: dict[str, tuple[Any, str]] = {
        "random_homes": (True, "homes are dealt at random"),
        "opening_pool": (rules.opening_deal, "opening tickets are not chosen for being near home"),
        "card_limit": (3, "the card limit is 3, as the rulebook's section on cards has it"),
        "bonuses_expire": (True, "event bonuses last only for the turn"),
        "approval_percent": (50, "half of the approval rolls fail"),
        "award_seats": ("per_player", "each player has their own award tickets"),
        "connections_count": (False, "a connection is no visit"),
        "tickets_count_past_landings": (False, "only landings after a ticket is drawn count"),
        "first_flight_once": (True, "first-flight skills work once a game"),
    }
    if rules.apply_needs_spend:
        others["apply_needs_travel"] = (True, "applying needs travel on the previous turn")
    for key, (value, meaning) in others.items():
        if getattr(rules, key) != value:
            yield Reading(key, meaning, {key: value})


def knobs(rules: Rules) -> Iterator[Knob]:
    for character, own in rules.characters.items():
        card = rules.cards.get(own.starter_card)
        points = f"start_points.{card.bank if card else next(iter(rules.banks))}"
        for name, value in (_skills(own) | {points: _skills(own).get(points, 0)}).items():
            key, skill = f"characters.{character}.{name}", SKILLS[name.partition(".")[0]]
            if skill.most:
                low, high = recognisable(value, min(value, 0), max(value, skill.most), skill.step)
                by_default = bool(value) or skill.for_anyone or name == points
                yield Knob(key, value, low, high, skill.step, character, by_default)
    for key, (low, high) in _TABLE_RANGES.items():
        value = getattr(rules, key)
        yield Knob(key, value, min(low, value), max(high, value), 1)
    yield from effect_knobs(rules.effects, "characters")
    for seat in SEATS:
        vp = rules.seats[seat].start_vp if seat in rules.seats else 0
        yield Knob(f"seats.{seat}.start_vp", vp, min(vp, 0), max(vp, _MOST_SEAT_VP), 1, by_default=False)
    yield from _component_knobs(rules)


def _component_knobs(rules: Rules) -> Iterator[Knob]:
    def figure(key: str, value: int, step: int, most: int, *serves: str) -> Knob:
        low, high = recognisable(value, 0, max(value, min(max(3 * value, 4 * step), most)), step)
        return Knob(key, value, low, high, step, by_default=False, serves=serves)

    hotels, achievements = "sources.hotels.share", "sources.achievements.share"
    yield figure("stay_price_percent", rules.stay_price_percent, 5, 100, hotels)
    yield figure("stay_vp_multiplier", rules.stay_vp_multiplier, 1, 10, hotels)
    yield figure("first_stay_vp", rules.first_stay_vp, 1, 500, hotels)
    yield figure("achievement_vp_percent", rules.achievement_vp_percent, 25, 500, achievements)
    yield figure("most_cities_vp", rules.most_cities_vp, 1, 500, "sources.most_cities.share")
    yield figure("longest_route_vp", rules.longest_route_vp, 1, 500, "sources.longest_route.share")
    for key, card in rules.cards.items():
        yield figure(f"cards.{key}.signup_bonus", card.signup_bonus, 1000, 100_000, f"cards.{key}.use")
        yield figure(f"cards.{key}.min_spend", card.min_spend, 500, 10_000)
    for key, each in rules.achievements.items():
        metrics, step = (f"achievements.{key}", f"achievements.{key}.use"), 1000 if each.needs >= 1000 else 1
        yield figure(f"achievements.{key}.needs", each.needs, step, 2 * each.needs, *metrics)
        yield figure(f"achievements.{key}.vp", each.vp, 1, 500, *metrics)
    for key, event in rules.events.items():
        if event.amount:
            step = 1000 if event.amount >= 1000 else 5 if event.amount >= 10 else 1
            yield figure(f"events.{key}.amount", event.amount, step, 100 if step == 5 else 2 * event.amount)
    for key, ticket in rules.tickets.items():
        yield figure(f"tickets.{key}.vp", ticket.vp, 1, 500)
    for key, hotel in rules.hotels.items():
        yield figure(f"hotels.{key}.points", hotel.points, 1000, 100_000)
        yield figure(f"hotels.{key}.vp", hotel.vp, 1, 500)
    for key, route in rules.routes.items():
        yield figure(f"routes.{key}.miles", route.miles, 500, 100_000)


def _skills(character: Character) -> dict[str, Any]:
    return flatten(character.model_dump(include=set(SKILLS)))
