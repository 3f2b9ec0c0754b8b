"""The printed sheets: a summary of the rules with their figures, the mileage chart and the checklist."""

from collections.abc import Callable, Iterator

from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.effects.wording import owner_in_words
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.frequent_flyer.rules.errata import REDEMPTIONS, TABLE, phrasebook
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_PLAYERS
from odyssey_sim.games.frequent_flyer.rules.schema import Flight, Rules, board_length
from odyssey_sim.present.printing.components import Passage, Sheet
from odyssey_sim.rules.fields import ends

_BUYS = {
    "choose_city": "in place of the destination roll",
    "upgrade": "before any movement roll. It lasts until you land",
    "automatic_flight": "as your whole turn, even in mid-flight. Land in any city, and earn no miles",
}
_CITIES_ACROSS = 20


def sheets(rules: Rules) -> list[Sheet]:
    miles = _chart(rules, "Miles", lambda flight: flight.miles)
    spaces = _chart(rules, "Spaces", lambda flight: board_length(flight.miles, flight.spaces, rules.board))
    return [
        Sheet("The rules", [*(each for each in _summary(rules) if each.lines), _checklist(rules)], columns=2),
        Sheet("The flights", [*miles, *spaces, *_icons(rules)]),
    ]


def _summary(rules: Rules) -> Iterator[Passage]:
    book = phrasebook(rules)

    def said(*keys: str) -> str:
        return " ".join(f"{book.filled(TABLE[key], getattr(rules, key), (), {})}." for key in keys)

    seats = [
        f"Seat {seat} starts with {own.extra_miles:,} extra miles."
        for seat, own in sorted(rules.seats.items())
        if own.extra_miles
    ]
    yield Passage(
        "Setup", ["Each player takes a different home, and checks it off.", said("start_miles"), *seats]
    )
    spacing = rules.board.icon_spacing
    icons = f" Icons are {counted(spacing, 'space')} apart, counted from where the flight began." * bool(
        spacing
    )
    turn = [
        RULE_TEXTS[rules.turn_order],
        f"1. On the ground, roll 1 to {len(rules.cities)} for a destination. If you have checked that "
        "city off, pick any but the one that you are in.",
        f"2. Roll, and move that many spaces. {said('die_sides', 'first_class_multiplier')}",
        f"3. If you stop on an icon, draw a card from your cabin's deck.{icons}",
        "4. When you reach or pass the last space, land. Mark the city, and earn the flight's miles. "
        + said("minimum_miles", "visits_per_city"),
    ]
    yield Passage("Each turn", turn)
    offered = [(key, own.price) for key, own in rules.redemptions if own.enabled]
    yield Passage(
        "Spending miles",
        [f"{REDEMPTIONS[key]} costs {price:,} miles. Buy it {_BUYS[key]}." for key, price in offered],
    )
    yield Passage(
        "The end",
        [f"{said('cities_to_visit', 'straight_home')} The first to get home wins.", said("turn_limit")],
    )
    special = [
        f"{capitalised(owner_in_words(effect))}: {rules.wordings[key]}"
        for key, effect in rules.effects.items()
        if effect.enabled and effect.owner.partition(".")[0] not in effect.vocabulary.owners
    ]
    yield Passage("Special rules", special)


def _checklist(rules: Rules) -> Passage:
    boxes = ["\N{BALLOT BOX}" * rules.visits_per_city] * MAX_PLAYERS
    rows = [[str(rules.cities[key].number), rules.printed_name(key), *boxes] for key in rules.city_order]
    return Passage(
        "Checklist", (), ["Roll", "City", *(f"Seat {at + 1}" for at in range(MAX_PLAYERS))], rows, 2
    )


def _chart(rules: Rules, title: str, figure: Callable[[Flight], int]) -> Iterator[Passage]:
    """From each city to each, by their numbers on the die."""
    cells = {frozenset(ends(key)): str(figure(flight)) for key, flight in rules.flights.items()}
    order = rules.city_order
    for first in range(0, len(order), _CITIES_ACROSS):
        across = order[first : first + _CITIES_ACROSS]
        rows = [
            [
                f"{rules.cities[key].number} {rules.printed_name(key)}",
                *(cells.get(frozenset((key, to)), "") for to in across),
            ]
            for key in order
        ]
        yield Passage(title, (), ["", *(str(rules.cities[key].number) for key in across)], rows)


def _icons(rules: Rules) -> Iterator[Passage]:
    rows = [
        [*map(rules.printed_name, ends(key)), ", ".join(str(each) for each in flight.icons if each) or "none"]
        for key, flight in rules.flights.items()
        if flight.icons
    ]
    if rows:
        yield Passage("Flights with icons of their own", (), ("Counted from", "To", "Spaces"), rows, 2)
