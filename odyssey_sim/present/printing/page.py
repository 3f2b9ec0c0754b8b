"""`rules print`: the sheets, and the cards nine to a page, on one page that prints on A4 and Letter."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

from markupsafe import Markup

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import in_words
from odyssey_sim.engine.game import Game
from odyssey_sim.present.markup import template_environment
from odyssey_sim.present.printing.cards import STYLE, card_html
from odyssey_sim.present.printing.components import Card, Passage, Sheet, cards_of, sheets_of
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.errata import errata, with_seats

Part = TypeVar("Part", Card, Sheet)
_CARDS_ON_A_PAGE = 9


class Printout(NamedTuple):
    html: str
    cards: int
    sheets: int


def printed_page(ruleset: Ruleset, counts: Sequence[int] = (), against: Ruleset | None = None) -> Printout:
    """A part that differs between these player counts is there in each version, and says whom it is for.

    What the rules `against` already have is left out, and a sheet lists the changes from them.
    """
    game, counts = cast(Game, ruleset.game), sorted(counts or ruleset.game.player_counts)
    ruleset, against = with_seats(ruleset, counts[-1]), against and with_seats(against, counts[-1])
    name = ruleset.name + ", changed" * bool({"--set", "--data"} & {*ruleset.arguments})
    sheets = _versions(
        counts, lambda players: _new_sheets(ruleset.at(players), against and against.at(players))
    )
    cards = _versions(
        counts, lambda players: _new_cards(ruleset.at(players), against and against.at(players))
    )
    if against:
        if not (changes := errata(against, ruleset, counts)):
            raise InputError("--changed: these rules are those of the printed game. Add --variant or --set.")
        sheets.insert(0, (Sheet("The changes", [Passage("", changes)], columns=1 + (len(changes) > 20)), ""))
    drawn = [each for card, note in cards for each in [card_html(card, note)] * card.copies]
    html = (
        template_environment()
        .get_template("print.html")
        .render(
            game=game,
            rules=name + f" · {in_words(counts)} players" * (len(counts) < len(game.player_counts)),
            title=ruleset.title,
            sheets=sheets,
            pages=[drawn[at : at + _CARDS_ON_A_PAGE] for at in range(0, len(drawn), _CARDS_ON_A_PAGE)],
            card_style=Markup(STYLE.read_text("utf-8")),
        )
    )
    return Printout(html, len(drawn), len(sheets))


def _new_sheets(ruleset: Ruleset, against: Ruleset | None) -> list[Sheet]:
    owned = sheets_of(against) if against else ()
    return [sheet for sheet in sheets_of(ruleset) if sheet not in owned]


def _new_cards(ruleset: Ruleset, against: Ruleset | None) -> Iterable[Card]:
    """Of a card that reads as it did, only the extra copies."""

    def text(card: Card) -> Card:
        return card._replace(colour="", drawing=Markup(), copies=0)

    owned = cards_of(against) if against else {}
    for key, card in cards_of(ruleset).items():
        has = owned[key].copies if key in owned and text(owned[key]) == text(card) else 0
        if card.copies > has:
            yield card._replace(copies=card.copies - has)


def _versions(counts: Sequence[int], parts_at: Callable[[int], Iterable[Part]]) -> list[tuple[Part, str]]:
    """Each with the player counts that it is for, unless that is all of them. Versions stand together."""
    found: dict[str, list[tuple[Part, list[int]]]] = {}
    for players in counts:
        for part in parts_at(players):
            versions = found.setdefault(part.key if isinstance(part, Card) else part.title, [])
            if not any(part == known for known, _ in versions):
                versions.append((part, []))
            next(own for known, own in versions if known == part).append(players)
    return [
        (part, "" if len(own) == len(counts) else f"{in_words(own)} players")
        for versions in found.values()
        for part, own in versions
    ]
