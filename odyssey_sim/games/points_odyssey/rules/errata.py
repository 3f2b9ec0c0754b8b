"""Figures in the words of the cards: a changed one for the errata, and a character's skills."""

from collections.abc import Sequence
from typing import Any

from odyssey_sim.core.trees import Change, leaves
from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.games.points_odyssey.rules.schema import Rules
from odyssey_sim.games.points_odyssey.rules.skills import SKILLS
from odyssey_sim.games.points_odyssey.rules.vocabulary import WORDS
from odyssey_sim.games.points_odyssey.rules.wording import event_in_words, names_of, owned_by, printed_names

# By a key's last fixed part. {0} is its value, and {1} and {2} are the names that follow that part.
_SKILLS = {name: skill.printed for name, skill in SKILLS.items()} | {
    "home": "starts in {0}",
    "starter_card": "starts with the {0}",
}
_COMPONENTS = {
    "characters": ("The {}", _SKILLS),
    "cards": (
        "The {}",
        {
            "signup_bonus": "has a signup bonus of {0} points",
            "min_spend": "pays its bonus after ${0} of spend",
            "rates": "earns {0} point{s} a dollar on {1}",
            "earns_into": "earns {0} points",
        },
    ),
    "achievements": (
        "{}",
        {"needs": "takes {0} {counted}", "vp": "scores {0} VP", "balance": "needs {0} points in each bank"},
    ),
    "tickets": (
        "The ticket from {}",
        {
            "vp": "scores {0} VP",
            "penalty": "costs {0} VP if unfinished",
            "copies": "is in the deck {0} time{s}",
        },
    ),
    "hotels": ("{}", {"points": "has a printed price of {0} points", "vp": "has {0} printed VP"}),
    "routes": ("The route {}", {"miles": "costs {0} miles"}),
    "seats": (
        "Seat {}",
        {"start_vp": "starts with {0} VP", "start_points": "starts with {0} extra {1} points"},
    ),
}
_TABLE = {
    "rounds": "A game has {0} round{s}",
    "start_points": "Everyone starts with {0} {1} points",
    "income": "Each income is ${0} of spend",
    "card_limit": "A player may hold {0} card{s}",
    "rest_points": "Resting gains {0} points",
    "award_tickets": "Each airline has {0} award ticket{s} a round",
    "stay_price_percent": "A stay costs {0}% of the hotel's printed price",
    "stay_vp_multiplier": "A stay scores {0} time{s} the hotel's printed VP",
    "first_stay_vp": "A first stay in a city scores {0} extra VP",
    "race_goals": "Lay out {0} race goal{s}",
    "race_goal_vp": "A race goal scores {0} VP on top of its ticket",
    "achievement_vp_percent": "Achievements score {0}% of their printed VP",
    "most_cities_vp": "Visiting the most cities scores {0} VP",
    "longest_route_vp": "The longest route scores {0} VP",
}
_COUNTED = {
    "brand_nights": "nights with {brand}",
    "funded_banks": "banks with {balance:,} points each",
    "card_banks": "cards from different banks",
    "coast_trips": "coast-to-coast trips",
}


def erratum(rules: Rules, change: Change) -> str | None:
    """None where the cards have no words of their own for it."""
    branch, *rest = change.path
    if branch == "events" and rest[1:] == ["amount"]:
        name = printed_names(rules)
        deeds = "; ".join(event_in_words(rules, rest[0], name))
        return f"The event {name(rest[0])}: {deeds} (was {change.before:,})."
    if branch == "random_homes":
        return (
            "Deal each player a different home at random." if change.after else "Start in your printed home."
        )
    if len(rest) > 1 and branch != "seats" and rest[0] not in getattr(rules, branch):
        return None
    subject, phrases, aim = "", _TABLE, ""
    if branch in _COMPONENTS and len(rest) > 1:
        (form, phrases), key = _COMPONENTS[branch], rest[0]
        subject = form.format(key if branch == "seats" else names_of(rules, branch)[key]).replace(
            "The The ", "The "
        )
        if branch == "achievements":
            aim = aim_in_words(rules, key)
        branch, *rest = rest[1:]
    if branch not in phrases or isinstance(change.after, dict | list):
        return None
    phrase = phrases[branch]
    now = _filled(rules, phrase, change.after or 0, rest, aim)
    was = f"was {_said(rules, change.before)}{'%' * ('{0}%' in phrase)}" if change.before else "new"
    if "{more}" in phrase and change.before:
        was = f"was {abs(change.before)}% {'fewer' if change.before < 0 else 'more'}"
    return f"{subject} {now} ({was}).".strip()


def skills_in_words(rules: Rules, character: str) -> list[str]:
    """With the effects that it owns."""
    skills = leaves(rules.characters[character].model_dump(include=set(SKILLS)))
    own = [
        f"{capitalised(_filled(rules, _SKILLS[name], value, rest))}."
        for (name, *rest), value in skills
        if value
    ]
    return own + owned_by(rules, f"characters.{character}")


def goal_in_words(rules: Rules, achievement: str) -> str:
    """What earns it, such as "5 nights with Hyatt"."""
    own = rules.achievements[achievement]
    if own.counts == "funded_banks":
        return f"{counted(own.needs, 'bank')} with {own.balance:,} points each, at the same time"
    noun = WORDS.readings[own.counts].nouns[own.needs != 1]
    return f"{own.needs:,} {noun.format(of=printed_names(rules)(own.brand or ''))}"


def aim_in_words(rules: Rules, achievement: str) -> str:
    """What it counts, such as "nights with Hyatt"."""
    own = rules.achievements[achievement]
    phrase = _COUNTED.get(own.counts, own.counts.replace("_", " "))
    return phrase.format(brand=printed_names(rules)(own.brand or ""), balance=own.balance or 0)


def _said(rules: Rules, value: Any) -> str:
    return printed_names(rules)(value) if isinstance(value, str) else f"{value or 0:,.10g}"


def _filled(rules: Rules, phrase: str, value: Any, names: Sequence[str], aim: str = "") -> str:
    is_fewer = "{more}" in phrase and value < 0
    return phrase.format(
        _said(rules, -value if is_fewer else value),
        *map(printed_names(rules), names),
        s="s" * (value != 1),
        more="fewer" if is_fewer else "more",
        counted=aim,
    )
