"""The learner's features in a one-file game, worked out from what it declares."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.learning.mind import MOST_MARKS
from odyssey_sim.learning.network import MAX_INPUTS
from odyssey_sim.tabletop import learner
from odyssey_sim.tabletop.design import Family, Field, Values, as_id
from odyssey_sim.tabletop.layout import Layout
from odyssey_sim.tabletop.records import Rules

_KNOTS = (13, 7, 4, 2, 1)  # the most for a number: fewer, if the features would not fit
_OPTION_KNOTS = 4  # times as many for an option's own value
_MOST_SENSES = (MOST_MARKS - 1) // 3  # of one option
_USUAL_PILE = 12


class _Sense(NamedTuple):
    name: str
    holds: Values
    cell: Callable[[int], int] = lambda seat: 0
    """Takes the seat that looks."""
    length: int = 1
    fineness: int = 1


class Features:
    """A name says whose a value is by counting round from the seat that looks: +0 is its own."""

    def __init__(self, layout: Layout, packed: Rules, characters: Sequence[str]) -> None:
        self._layout, self._packed, design = layout, packed, layout.design
        low, high = layout.ends(design.fields["scores"].holds, packed)
        self.span = high - low
        self._fields = list(design.fields.values())
        if design.characters:
            self._fields.append(Field("characters", Values(names=tuple(characters)), per_seat=True))
        options = (as_id(label) for family in design.families for label in family.options().values())
        self._of_table = [
            _Sense("seat", Values(names=tuple(map(str, range(layout.players))))),
            _Sense("lead", Values(-self.span // 2, self.span // 2)),
            _Sense("last", Values(names=tuple(options))),
            *(sense for field in self._fields for sense in self._senses_of(field)),
        ]
        self._of_families = [list(self._senses_for(each))[:_MOST_SENSES] for each in design.families]
        self._senses = [*self._of_table, *(sense for own in self._of_families for sense in own)]
        for self._knots in _KNOTS:
            names = ["bias", *(f"option.{each.name}" for each in design.families)]
            names += [f"{sense.name}.{part}" for sense in self._senses for part in self._parts(sense)]
            if len(names) <= MAX_INPUTS:
                self.numbers = {name: number for number, name in enumerate(names)}
                return
        raise InputError(
            f"{design.title} has too much on its table for the learner: {len(names):,} features, against a "
            f"limit of {MAX_INPUTS:,}. Declare fewer kinds or places, or name other bots in --bots."
        )

    def _rows(self, field: Field) -> Iterator[tuple[str, Callable[[int], int], bool]]:
        """For each seat's part of a field: its name, its first cell, and whether it is seen."""
        layout = self._layout
        for turn in range(layout.players if field.per_seat else 1):

            def cell(seat: int, turn: int = turn) -> int:
                return layout.cell(field.name, (seat + turn) % layout.players * field.per_seat)

            yield f"{field.name}+{turn}", cell, not field.secret or (field.per_seat and turn == 0)

    def _senses_of(self, field: Field) -> Iterator[_Sense]:
        players = self._layout.players
        labels = field.each.labels(players) if field.each else {0: ""}
        is_by_seat = bool(field.each and field.each.are_seats)
        for name, first, is_seen in self._rows(field):
            if field.is_pile:
                held = sum(self._packed.start[first(0) + at] for at in labels)
                yield _Sense(f"{name}.size", Values(0, int(held) or _USUAL_PILE), first, max(labels) + 1)
            for at, label in labels.items() if is_seen else ():

                def cell(seat: int, at: int = at, first: Callable[[int], int] = first) -> int:
                    return first(seat) + ((seat + at) % players if is_by_seat else at)

                yield _Sense(f"{name}.{label}", field.holds, cell)

    def _senses_for(self, family: Family) -> Iterator[_Sense]:
        """An option for a card also shows what each field says of that card; and so for a seat."""
        if not family.each:
            return
        yield _Sense(f"option.{family.name}.value", family.each, fineness=_OPTION_KNOTS)
        for field in self._fields:
            if field.each == family.each:
                rows = (each for each in self._rows(field) if each[2])
                yield from (
                    _Sense(f"option.{family.name}.{name}", field.holds, cell) for name, cell, _ in rows
                )
            elif family.each.are_seats and field.per_seat and not (field.each or field.secret):
                first = self._layout.cell(field.name)
                yield _Sense(f"option.{family.name}.{field.name}", field.holds, lambda _, at=first: at)  # type: ignore[misc]

    def _parts(self, sense: _Sense) -> Sequence[object]:
        if not sense.holds.are_numbers:
            return sense.holds.names or range(self._layout.players)
        low, high = self._layout.ends(sense.holds, self._packed)
        return range(min(high - low + 1, self._knots * sense.fineness) if high - low > 1 else 1)

    def fill(self, knowledge: Any) -> None:
        layout, families = self._layout, self._layout.design.families
        knowledge.sense_count, feature = len(self._of_table), 1 + len(families)
        for sense, record in zip(self._senses, knowledge.senses, strict=False):
            record.kind = learner.SEAT if sense.holds.are_seats else learner.NAME
            record.first, record.width, record.length = feature, len(self._parts(sense)), sense.length
            record.cells[: layout.players] = list(map(sense.cell, range(layout.players)))
            feature += record.width
            if sense.holds.are_numbers:
                record.kind, (record.low, high) = learner.NUMBER, layout.ends(sense.holds, self._packed)
                record.per_unit = max(record.width - 1, 1) / (high - record.low)
        first, knowledge.option_count = len(self._of_table), max(layout.options) + 1
        for number, (family, senses) in enumerate(zip(families, self._of_families, strict=True)):
            for option in family.options(layout.players):
                knowledge.options[option] = (
                    number,
                    option - family.base,
                    1 + number,
                    first,
                    first + len(senses),
                )
            first += len(senses)
