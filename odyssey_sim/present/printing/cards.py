"""One card as HTML, for `cards.css`. Its text is escaped, so a page can take it as it is."""

from math import ceil
from pathlib import Path

from markupsafe import Markup

from odyssey_sim.present.markup import template_environment
from odyssey_sim.present.printing.components import Card

STYLE = Path(__file__).with_name("cards.css")

# The room under a card's title, in ems of unshrunk text, as cards.css lays it out.
_WIDTH, _HEIGHT, _LETTER, _LINE = 18.4, 21.6, 0.56, 1.3
_FIGURE, _DRAWING = 5.2, 11.5


def card_html(card: Card, note: str = "") -> Markup:
    """`note` goes at its foot, as "6 players" does."""
    template = template_environment().get_template("card.html")
    sizes = f"--scale:{_scale(card)};--title-scale:{_title_scale(card)};--columns:{_fact_columns(card)}"
    return Markup(template.render(card=card, note=note, sizes=sizes))


def _scale(card: Card) -> float:
    """The largest text at which everything fits: a card grows no taller, and loses no word."""
    scale = 1.2 if _fact_columns(card) == 1 else 0.96
    while scale > 0.3 and _height(card, _WIDTH / scale) * scale > _HEIGHT:
        scale -= 0.04
    return round(scale, 2)


def _height(card: Card, width: float) -> float:
    def wrapped(text: str, spare: int) -> float:
        return ceil(len(text) / (width / _LETTER - spare)) * _LINE

    sentences = sum(wrapped(line, 4) + 0.45 for line in card.lines)
    facts = sum(wrapped(label + value, 4) + 0.15 for label, value in card.facts) / _fact_columns(card)
    pictures = _FIGURE * bool(card.figure) + _DRAWING * bool(card.drawing)
    return sentences + facts + wrapped(card.caption, 0) + wrapped(card.subtitle, 4) + pictures + 1


def _fact_columns(card: Card) -> int:
    """Short facts stand in pairs, where they would crowd out the sentences."""
    return 2 if len(card.lines) > 2 and all(len("".join(fact)) <= 15 for fact in card.facts) else 1


def _title_scale(card: Card) -> float:
    """A title has two lines."""
    return round(min(1.0, (30 / max(len(card.title), 1)) ** 0.5), 2)
