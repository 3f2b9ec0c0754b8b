"""A changed figure in the words of the game."""

from functools import partial

from odyssey_sim.core.trees import Change
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.wording import card_text
from odyssey_sim.rules.fields import ends
from odyssey_sim.rules.phrasebook import Kind, Phrasebook, Phrases

REDEMPTIONS = {
    "choose_city": "Choosing your destination",
    "upgrade": "An upgrade to first class",
    "automatic_flight": "An automatic flight",
}
_NAME = {"name": "has a new name, “{title}”"}
_CARD = {
    **_NAME,
    **dict.fromkeys(("effect", "amount", "city"), "reads “{text}”"),
    "copies": "is in the deck {0} time{s}",
}
_CITY = {
    **_NAME,
    "number": "is number {0} on the die",
    "extra_miles": "gives whoever lives there {0} extra mile{s}",
}
_FLIGHT = {"miles": "is {0} miles long", "spaces": "has {0} space{s}", "icons": "has icons on spaces {0}"}
_KINDS = {
    "cities": Kind("the city {}", _CITY, "{}", fading=["extra_miles"]),
    "flights": Kind("the flight {}", _FLIGHT, fading=["spaces", "icons"]),
    "coach_cards": Kind("the coach card {}", _CARD),
    "first_class_cards": Kind("the first-class card {}", _CARD),
    "seats": Kind("seat {}", {"extra_miles": "starts with {0} extra mile{s}"}, fading=["extra_miles"]),
}
TABLE: Phrases = {
    "cities_to_visit": "Check off {0} cities, home included, before you fly home",
    "visits_per_city": "A city is checked off with {0} mark{s}",
    "straight_home": {
        True: "With enough cities, you fly home without a destination roll",
        False: "With enough cities, you still roll for a destination",
    },
    "start_miles": "Everyone starts with {0} miles",
    "minimum_miles": "A flight earns at least {0} miles",
    "die_sides": "The movement die has {0} side{s}",
    "first_class_multiplier": "First class moves {0} space{s} for each pip",
    "turn_limit": "After {0} turn{s} each, those with the most marks share the win",
    "board.miles_per_space": "A flight has a space for every {0} miles",
    "board.fewest_spaces": "A flight has at least {0} space{s}",
    "board.icon_spacing": "Card icons are {0} space{s} apart",
    **{f"redemptions.{key}.price": f"{name} costs {{0}} miles" for key, name in REDEMPTIONS.items()},
    **{
        f"redemptions.{key}.enabled": {True: f"{name} can be bought", False: f"{name} cannot be bought"}
        for key, name in REDEMPTIONS.items()
    },
}


def phrasebook(rules: Rules) -> Phrasebook:
    return Phrasebook(TABLE, _KINDS, rules.printed_name, partial(_facts, rules))


def erratum(rules: Rules, change: Change) -> str | None:
    if change.key == "board.icon_spacing" and not change.after:
        return "The board has no card icons."
    return phrasebook(rules).erratum(change)


def _title(rules: Rules, branch: str, key: str) -> str:
    if branch == "flights":
        return "\N{EN DASH}".join(map(rules.printed_name, ends(key)))
    return getattr(getattr(rules, branch).get(key), "name", "") or key.replace("_", " ").title()


def _facts(rules: Rules, branch: str, key: str) -> dict[str, str]:
    text = " ".join(card_text(rules, branch, key)) if branch.endswith("_cards") else ""
    return {"title": _title(rules, branch, key), "text": text.removesuffix(".")}
