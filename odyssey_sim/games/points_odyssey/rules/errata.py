"""Figures in the words of the cards: a changed one for the errata, and a character's skills."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from odyssey_sim.core.trees import Change, leaves
from odyssey_sim.core.words import capitalised, counted, in_words
from odyssey_sim.games.points_odyssey.rules.schema import BORROWED, Rules
from odyssey_sim.games.points_odyssey.rules.skills import SKILLS
from odyssey_sim.games.points_odyssey.rules.vocabulary import WORDS
from odyssey_sim.games.points_odyssey.rules.wording import (
    event_text,
    names_of,
    owned_by,
    printed_names,
    rates_of,
)
from odyssey_sim.rules.phrasebook import Kind, Phrasebook, Phrases

_NAME = {"name": "has a new name, “{title}”"}
_COPIES = {"copies": "is in the deck {0} time{s}"}
_CHARACTER: Phrases = {
    **_NAME,
    "home": "starts in {home}",
    "starter_card": "starts with {card}",
    **{name: skill.printed for name, skill in SKILLS.items()},
    "spend": "has a spending weight of {0} for {1}",
    "spend.*": "has spending weights of {0}",
}
_CARD: Phrases = {
    **_NAME,
    "bank": "is issued by {0}",
    "premium": {True: "is a premium card", False: "is not a premium card"},
    "signup_bonus": "has a signup bonus of {0} points",
    "min_spend": "pays its bonus after ${0} of spend",
    "earns_into": "earns {0} points",
    "rates": "earns {0} point{s} a dollar on {1}",
    "rates.*": "has a rate of {rates}",
}
_ACHIEVEMENT: Phrases = {
    **_NAME,
    **dict.fromkeys(("needs", "counts", "brand", "balance"), "needs {goal}"),
    "vp": "scores {0} VP",
}
_CITY: Phrases = {
    **_NAME,
    "latitude": "lies at latitude {0}",
    "longitude": "lies at longitude {0}",
    "coast": {"east": "is on the east coast", "west": "is on the west coast", "none": "is on neither coast"},
    "hub": {True: "is a hub", False: "is not a hub"},
}
_EVENT = {**_NAME, **dict.fromkeys(("effect", "target", "amount"), "reads “{text}”"), **_COPIES}
_TICKET = {"vp": "scores {0} VP", "penalty": "costs {0} VP if unfinished", **_COPIES}
_HOTEL = {**_NAME, "points": "has a printed price of {0} points", "vp": "has {0} printed VP"}
_SEAT = {"start_vp": "starts with {0} VP", "start_points": "starts with {0} extra {1} points"}
_BANK = {**_NAME, "partners": "gives {0} {1} point{s} for each of its own"}
_KINDS = {
    "characters": Kind("the character {}", _CHARACTER, "The {}", fading=list(SKILLS)),
    "cards": Kind("the card {}", _CARD, "The {}"),
    "achievements": Kind("the achievement {}", _ACHIEVEMENT, "{}"),
    "events": Kind("the event {}", _EVENT),
    "tickets": Kind("the ticket from {}", _TICKET),
    "hotels": Kind("the hotel {}", _HOTEL, "{}"),
    "routes": Kind("the route {}", {"miles": "costs {0} miles", "airlines": "is flown by {0}"}),
    "cities": Kind("the city {}", _CITY, "{}"),
    "banks": Kind("the bank {}", _BANK, "{}", fading=["partners"]),
    "airlines": Kind("the airline {}", _NAME),
    "brands": Kind("the hotel brand {}", _NAME),
    "seats": Kind("seat {}", _SEAT, fading=list(_SEAT)),
}
TABLE: Phrases = {
    "rounds": "A game has {0} round{s}",
    "categories": "The kinds of spend are {0}",
    "start_points": "Everyone starts with {0} {1} points",
    "random_homes": {
        True: "Deal each player a different home at random",
        False: "Start in your printed home",
    },
    "draft_characters": {
        True: "Pick characters face up, in seat order",
        False: "Deal the characters at random",
    },
    "opening_pool": "Opening tickets are those nearest home among the top {0} of the deck",
    "opening_deal": "Deal each player {0} opening ticket{s}",
    "opening_keep": "Each player keeps {0} opening ticket{s}",
    "income": "Each income is ${0} of spend",
    "income_chunks": "An income is rolled in {0} equal part{s}",
    "card_limit": "A player may hold {0} card{s}",
    "sure_approval_below": "A player with fewer than {0} card{s} is always approved",
    "approval_percent": "An approval roll for a premium card succeeds {0}% of the time",
    "apply_needs_spend": {
        True: "To apply for a card, you must have spent on a card on your previous turn",
        False: "You may apply for a card without having spent on one",
    },
    "apply_needs_travel": {
        True: "To apply for a card, you must have flown or stayed on your previous turn",
        False: "You may apply for a card without having travelled",
    },
    "rest_points": "Resting gains {0} points",
    "minimum_transfer": "A transfer is of at least {0} point{s}",
    "bonuses_expire": {
        True: "An event's bonus is lost at the end of the turn",
        False: "An event's bonus on your next transfer, flight or stay waits until you use it",
    },
    "award_tickets": "Each airline has {0} award ticket{s} a round",
    "award_seats": {
        "shared": "The table shares the award tickets",
        "per_player": "Each player has award tickets of their own",
    },
    "connections_count": {
        True: "A connection counts as a landing and a visit",
        False: "A connection is neither a landing nor a visit",
    },
    "first_flight_once": {
        True: "First-flight skills work only once a game",
        False: "First-flight skills work once a turn",
    },
    "stay_price_percent": "A stay costs {0}% of the hotel's printed price",
    "stay_vp_multiplier": "A stay scores {0} time{s} the hotel's printed VP",
    "first_stay_vp": "A first stay in a city scores {0} extra VP",
    "ticket_draw": "Drawing tickets gives you {0} to choose from",
    "ticket_limit": "A player may hold {0} open ticket{s}",
    "race_goals": "Lay out {0} race goal{s}",
    "race_goal_vp": "A race goal scores {0} VP on top of its ticket",
    "tickets_count_past_landings": {
        True: "Landings from before a ticket or goal appeared count for it",
        False: "A ticket or goal counts only the city where you stood when it appeared, and later landings",
    },
    "achievement_vp_percent": "Achievements score {0}% of their usual VP",
    "bank_points_per_vp": "Every {0} points left in a bank score 1 VP",
    "airline_miles_per_vp": "Every {0} miles left with an airline score 1 VP",
    "hotel_points_per_vp": "Every {0} points left with a hotel brand score 1 VP",
    "most_cities_vp": "Visiting the most cities scores {0} VP",
    "most_cities_tied_vp": "A tie for the most cities scores {0} VP each",
    "longest_route_vp": "The longest route scores {0} VP",
    "co_op.enabled": {True: "Everyone plays as one team", False: "Everyone plays for themselves"},
    "co_op.target_vp": "A team of six needs {0} VP for each player",
    "co_op.target_vp_per_empty_seat": "The target for each player rises by {0} VP for each empty seat",
    "co_op.meter_limit": "The team loses when the meter reaches {0}",
    "co_op.price_percent": "Each step of the meter adds {0}% to the price of flights and stays",
}
_COUNTED = {
    "brand_nights": "nights with {brand}",
    "funded_banks": "banks with {balance:,} points each",
    "card_banks": "cards from different banks",
    "coast_trips": "coast-to-coast trips",
}


def phrasebook(rules: Rules) -> Phrasebook:
    return Phrasebook(TABLE, _KINDS, printed_names(rules), partial(facts_of, rules))


def erratum(rules: Rules, change: Change) -> str | None:
    if change.path[2:3] in (("rates",), ("spend",)) and change.path[-1] not in rules.categories:
        return ""  # it went with its kind of spend
    return phrasebook(rules).erratum(change)


def facts_of(rules: Rules, branch: str, key: str) -> dict[str, str]:
    """What the phrases of one entry name in braces."""
    facts = {"title": key if branch == "seats" else names_of(rules, branch)[key]}
    if branch == "characters":
        own = rules.characters[key]
        cities, cards = names_of(rules, "cities"), names_of(rules, "cards")
        return facts | {
            "home": "another character's home" if own.home == BORROWED else cities[own.home],
            "card": "another character's card" if own.starter_card == BORROWED else cards[own.starter_card],
        }
    if branch == "cards":
        return facts | {"rates": in_words([f"{rate} on {each}" for each, rate in rates_of(rules.cards[key])])}
    if branch == "events":
        return facts | {"text": " ".join(event_text(rules, key)).removesuffix(".")}
    return facts | ({"goal": goal_in_words(rules, key)} if branch == "achievements" else {})


def skill_in_words(rules: Rules, path: Sequence[str], value: Any) -> str:
    return f"{capitalised(phrasebook(rules).filled(_CHARACTER[path[0]], value, path[1:], {}))}."


def skills_in_words(rules: Rules, character: str) -> list[str]:
    """With the effects that it owns."""
    skills = leaves(rules.characters[character].model_dump(include=set(SKILLS)))
    own = [skill_in_words(rules, path, value) for path, value in skills if value]
    return own + owned_by(rules, f"characters.{character}")


def goal_in_words(rules: Rules, achievement: str) -> str:
    """What earns it, such as "5 nights with Hyatt"."""
    own = rules.achievements[achievement]
    if own.counts == "funded_banks":
        return f"{counted(own.needs, 'bank')} with {own.balance:,} points each at once"
    if own.counts == "card_banks":
        return f"cards from {counted(own.needs, 'bank')}"
    noun = WORDS.readings[own.counts].nouns[own.needs != 1]
    return f"{own.needs:,} {noun.format(of=printed_names(rules)(own.brand or ''))}"


def aim_in_words(rules: Rules, achievement: str) -> str:
    """What it counts, such as "nights with Hyatt"."""
    own = rules.achievements[achievement]
    phrase = _COUNTED.get(own.counts, own.counts.replace("_", " "))
    return phrase.format(brand=printed_names(rules)(own.brand or ""), balance=own.balance or 0)
