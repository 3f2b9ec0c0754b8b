"""The characters, credit cards, tickets, events and achievements, as they are printed."""

from collections.abc import Iterator
from math import dist

from markupsafe import Markup

from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.games.points_odyssey.rules import wording
from odyssey_sim.games.points_odyssey.rules.errata import facts_of, goal_in_words, skills_in_words
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.present.printing.components import Card, hue
from odyssey_sim.present.web import geography

_TICKET, _EVENT, _ACHIEVEMENT = "#0c6470", "#9c3d12", "#6b5a0c"
_KM_IN_A_UNIT, _OUTLINE_STEP = 10, 7


def cards(rules: Rules) -> list[Card]:
    kinds = (_characters, _credit_cards, _tickets, _events, _achievements)
    return [card for kind in kinds for card in kind(rules)]


def _characters(rules: Rules) -> Iterator[Card]:
    for number, (key, title) in enumerate(wording.names_of(rules, "characters").items()):
        own, facts = rules.characters[key], facts_of(rules, "characters", key)
        yield Card(
            f"characters.{key}",
            "Character",
            title,
            hue(number),
            f"Starts in {'a random home' if rules.random_homes else facts['home']}, with {facts['card']}.",
            lines=skills_in_words(rules, key),
            caption=f"Spending: roll 1 to {sum(own.spend.values())}",
            facts=list(_spend_roll({each: own.spend.get(each, 0) for each in rules.categories})),
        )


def _spend_roll(weights: dict[str, int]) -> Iterator[tuple[str, str]]:
    last = 0
    for category, weight in weights.items():
        first, last = last + 1, last + weight
        if weight:
            yield capitalised(spoken(category)), f"{first}\N{EN DASH}{last}" if weight > 1 else str(last)


def _credit_cards(rules: Rules) -> Iterator[Card]:
    name, titles = wording.printed_names(rules), wording.names_of(rules, "cards")
    for key, card in rules.cards.items():
        when = f"once you have spent ${card.min_spend:,} on it" if card.min_spend else "at once"
        yield Card(
            f"cards.{key}",
            f"{name(card.bank)} credit card{', premium' * card.premium}",
            titles[key],
            hue(list(rules.banks).index(card.bank)),
            figure=f"{card.signup_bonus:,}",
            unit=f"{name(card.bank)} points {when}",
            lines=wording.owned_by(rules, f"cards.{key}"),
            caption=f"{name(card.earns_into)} points a dollar",
            facts=[(capitalised(category), rate) for category, rate in wording.rates_of(card)],
        )


def _tickets(rules: Rules) -> Iterator[Card]:
    titles, thumbnail = wording.names_of(rules, "tickets"), _Thumbnail(rules)
    for key, ticket in rules.tickets.items():
        yield Card(
            f"tickets.{key}",
            f"Ticket {' → '.join(ends(key))}",
            titles[key],
            _TICKET,
            figure=f"{ticket.vp:,}",
            unit="VP",
            lines=[f"Lose {ticket.penalty:,} VP if unfinished."] if ticket.penalty else [],
            drawing=thumbnail.of(*ends(key)),
            copies=ticket.copies,
        )


class _Thumbnail:
    """A ticket's two cities on an outline of the country."""

    def __init__(self, rules: Rules) -> None:
        def placed(point: geography.Point) -> tuple[int, int]:
            return round(point[0] / _KM_IN_A_UNIT), round(-point[1] / _KM_IN_A_UNIT)

        self.cities = {
            key: placed(geography.project(city.longitude, city.latitude))
            for key, city in rules.cities.items()
        }
        coast: list[tuple[int, int]] = []
        for point in map(placed, geography.land()[0]):
            if not coast or dist(point, coast[-1]) >= _OUTLINE_STEP:
                coast.append(point)
        self.outline = " ".join(f"{x},{y}" for x, y in coast)
        xs, ys = zip(*coast, *self.cities.values(), strict=True)
        self.view_box = f"{min(xs) - 15} {min(ys) - 15} {max(xs) - min(xs) + 30} {max(ys) - min(ys) + 30}"

    def of(self, origin: str, destination: str) -> Markup:
        return Markup(
            '<svg viewBox="{}" aria-hidden="true"><polygon points="{}" fill="#e3e9ee"/>'
            '<g stroke="var(--hue)" stroke-width="6"><path d="M{x},{y} {to_x},{to_y}"/>'
            '<circle cx="{x}" cy="{y}" r="11" fill="#fff"/>'
            '<circle cx="{to_x}" cy="{to_y}" r="11" fill="var(--hue)"/></g></svg>'
        ).format(
            self.view_box,
            self.outline,
            **dict(
                zip(("x", "y", "to_x", "to_y"), self.cities[origin] + self.cities[destination], strict=True)
            ),
        )


def _events(rules: Rules) -> Iterator[Card]:
    for key, title in wording.names_of(rules, "events").items():
        lines = wording.event_text(rules, key)
        yield Card(f"events.{key}", "Event", title, _EVENT, lines=lines, copies=rules.events[key].copies)


def _achievements(rules: Rules) -> Iterator[Card]:
    percent = rules.achievement_vp_percent
    for key, title in wording.names_of(rules, "achievements").items():
        vp = rules.achievements[key].vp
        scaled = [f"The VP above are already {percent}% of the usual {vp:,}."] if percent != 100 else []
        yield Card(
            f"achievements.{key}",
            "Achievement",
            title,
            _ACHIEVEMENT,
            figure=f"{vp * percent // 100:,}",
            unit="VP",
            lines=[f"Needs {goal_in_words(rules, key)}.", *scaled],
        )
