"""The two decks, and the homes that have a house rule, as they are printed."""

from collections.abc import Iterator

from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS
from odyssey_sim.games.frequent_flyer.rules.wording import card_text, owned_by
from odyssey_sim.present.printing.components import Card

_DECKS = (("Coach", "#14538c"), ("First class", "#6b5a0c"))
_HOME = "#0b6b4b"
_FIGURES = {
    "gain_miles": ("+", "miles"),
    "city_bonus": ("+", "miles"),
    "lose_miles": ("\N{MINUS SIGN}", "miles"),
    "move_forward": ("+", "spaces"),
}


def cards(rules: Rules) -> Iterator[Card]:
    for cabin, deck, (kind, colour) in zip(CABINS, rules.decks, _DECKS, strict=True):
        for key, card in deck.items():
            sign, unit = _FIGURES.get(card.effect, ("", ""))
            yield Card(
                f"{cabin}_cards.{key}",
                kind,
                card.name or capitalised(spoken(key)),
                colour,
                figure=f"{sign}{card.amount:,}" if unit else "",
                unit=unit,
                lines=card_text(rules, f"{cabin}_cards", key),
                copies=card.copies,
            )
    for key, city in rules.cities.items():
        miles = [f"Start with {city.extra_miles:,} extra miles."] if city.extra_miles else []
        if lines := miles + owned_by(rules, f"cities.{key}"):
            yield Card(f"cities.{key}", "Home city", rules.printed_name(key), _HOME, lines=lines)
