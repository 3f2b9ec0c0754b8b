"""What is in a game's box, in terms that fit any game. The printed page and the app draw the same cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.engine.abilities import levers_of
from odyssey_sim.engine.game import Game
from odyssey_sim.rules.keys import as_text, list_keys
from odyssey_sim.rules.rulesets import Ruleset

HUES = ("#14538c", "#0b6b4b", "#9c3d12", "#5b3d8f", "#8c1f45", "#0c6470", "#6b5a0c", "#3d4652")
"""Dark enough to carry white text."""


def hue(number: int) -> str:
    return HUES[number % len(HUES)]


class Card(NamedTuple):
    key: str
    """Its entry in the rules, such as `cards.bilt`."""
    kind: str
    title: str
    colour: str = HUES[0]
    subtitle: str = ""
    figure: str = ""
    """The number that matters most, printed large over `unit`."""
    unit: str = ""
    lines: Sequence[str] = ()
    """What it does, in sentences."""
    caption: str = ""
    """Of `facts`."""
    facts: Sequence[tuple[str, str]] = ()
    drawing: Markup = Markup()
    copies: int = 1


class Passage(NamedTuple):
    """A part of a sheet: sentences, a table, or both. A row's first `labels` cells are words."""

    title: str
    lines: Sequence[str] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    labels: int = 1


class Sheet(NamedTuple):
    """A page that is not cut up, such as the map or the summary of the rules."""

    title: str
    passages: Sequence[Passage] = ()
    drawing: Markup = Markup()
    """It fills the page, turned on its side."""
    columns: int = 1


class Prints(ABC):
    @abstractmethod
    def cards(self, rules: Any) -> Sequence[Card]: ...

    @abstractmethod
    def sheets(self, rules: Any) -> Sequence[Sheet]:
        """The summary of the rules comes first."""


def cards_of(ruleset: Ruleset) -> dict[str, Card]:
    """By key. A game that describes no cards gets one for each character that has skills."""
    game = ruleset.game
    if isinstance(game, Prints):
        return {card.key: card for card in game.cards(ruleset.rules)}
    assert isinstance(game, Game)
    found, factors = [], levers_of(ruleset).factors
    for number, (key, own) in enumerate(ruleset.rules.model_dump().get("characters", {}).items()):
        skills = [(capitalised(each.meaning), as_text(each.value)) for each in factors(key)]
        title, kind = own.get("name") or spoken(key).title(), capitalised(game.character_noun)
        found.append(Card(f"characters.{key}", kind, title, hue(number), facts=skills))
    return {card.key: card for card in found}


def sheets_of(ruleset: Ruleset) -> Sequence[Sheet]:
    """A game that describes no sheets gets a list of its numbers."""
    if isinstance(ruleset.game, Prints):
        return ruleset.game.sheets(ruleset.rules)
    rows = [
        (capitalised(key.meaning), spoken(key.key.partition(".")[2]), as_text(key.value))
        for key in list_keys(ruleset.rules)
        if key.value is not None and not key.key.startswith("characters.")
    ]
    return [Sheet("The numbers to play by", [Passage("", rows=rows, labels=2)])]
