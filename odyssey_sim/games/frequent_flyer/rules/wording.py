"""Cards in words."""

from odyssey_sim.core.words import capitalised
from odyssey_sim.games.frequent_flyer.rules.schema import Card, Rules

_EFFECT_WORDS = {
    "gain_miles": "gain {amount:,} miles",
    "lose_miles": "lose up to {amount:,} miles",
    "move_forward": "move forward {amount}",
    "lose_turn": "lose {amount} turn{s}",
    "roll_again": "roll again",
    "go_to_city": "go to {city}",
    "upgrade": "upgrade to first class",
    "none": "no effect of its own",
    "city_bonus": "gain {amount:,} miles if {city} is checked off",
}


def describe_card(rules: Rules, card: Card) -> str:
    plural = "" if card.amount == 1 else "s"
    return _EFFECT_WORDS[card.effect].format(amount=card.amount, city=rules.printed_name(card.city), s=plural)


def owned_by(rules: Rules, owner: str) -> list[str]:
    """The effects of a card or a home, such as `cities.boston`."""
    texts = rules.wordings
    return [texts[key] for key, each in rules.effects.items() if each.enabled and each.owner == owner]


def card_text(rules: Rules, deck: str, key: str) -> list[str]:
    """All that is printed on it."""
    card, owned = getattr(rules, deck)[key], owned_by(rules, f"{deck}.{key}")
    return (
        owned if owned and card.effect == "none" else [f"{capitalised(describe_card(rules, card))}.", *owned]
    )
