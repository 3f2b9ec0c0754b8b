"""A table's columns, declared once as a class. Frames, CSV, JSON, charts and pages all follow from it.

A field is a column, and a text in its annotation is its format. An `Estimate` is three columns: itself, `low`
and `high`. A `Mapping` is a column for each of its keys.
"""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields
from enum import Enum
from math import nan
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
)

from odyssey_sim.stats.intervals import Estimate

PERCENT, POINTS, COUNT, DECIMAL, SIGNED = ".1%", "+.2%", ",", ".1f", "+.1f"


FIRST_LOOK = "first_look"
"""A column that any table may have: its main figure, as the quick bots gave it."""


class Mark(Enum):
    KEY = "says which row this is, so it is left out while unset, and out of the row's own JSON"
    HIDDEN = "is left out of printed tables"
    VP = "is a second estimate, whose ends are vp_low and vp_high"
    WINS = "is a second estimate, whose ends are wins_low and wins_high"


KEY, HIDDEN, VP, WINS = Mark


class _Column(NamedTuple):
    name: str
    kind: Any
    form: str
    marks: tuple[Any, ...]
    default: Any

    @property
    def prefix(self) -> str:
        return "vp_" if VP in self.marks else "wins_" if WINS in self.marks else ""


def _column(declared: Field[Any]) -> _Column:
    kind, *marks = get_args(declared.type) if get_origin(declared.type) is Annotated else (declared.type,)
    kind = Estimate if kind == Estimate | None else get_origin(kind) or kind
    form = next((mark for mark in marks if isinstance(mark, str)), "")
    return _Column(declared.name, kind, form, tuple(marks), declared.default)


@dataclass_transform(kw_only_default=True)
class _Declared:
    _columns: ClassVar[list[_Column]]

    def __init_subclass__(cls) -> None:
        declared: Any = dataclass(kw_only=True, eq=False, repr=False)(cls)  # each method takes time to make
        cls._columns = [_column(each) for each in fields(declared)]


class Row(_Declared):
    """Any row may have these keys, in this order."""

    variant: Annotated[str, KEY] = ""
    players: Annotated[int, KEY] = 0
    settings: Annotated[Mapping[str, Any], KEY] = field(default_factory=dict)
    rank: Annotated[int, KEY] = 0
    rung: Annotated[str, KEY] = ""
    bots: Annotated[str, KEY] = ""
    reading: Annotated[str, KEY] = ""
    round: Annotated[int, KEY] = 0
    character: Annotated[str, KEY] = ""
    seat: Annotated[int, KEY] = 0
    bot: Annotated[str, KEY] = ""

    def key_value(self, key: str) -> Any:
        """Of a field, or of one of the settings."""
        return self.settings[key] if key in self.settings else getattr(self, key)

    def columns(self) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for column in self._columns:
            value = getattr(self, column.name)
            if column.kind is Mapping:
                flat |= value
            elif column.kind is Estimate:
                names = (column.name, f"{column.prefix}low", f"{column.prefix}high")
                flat |= zip(names, value or (None, None, None), strict=False)
            elif KEY not in column.marks or value != column.default:
                flat[column.name] = value
        return flat

    def formats(self) -> dict[str, str | None]:
        """By column; None for one that is not printed."""
        formats: dict[str, str | None] = {}
        for column in self._columns:
            if column.form or HIDDEN in column.marks:
                names = getattr(self, column.name) if column.kind is Mapping else [column.name]
                formats |= dict.fromkeys(names, column.form or None)
            if column.prefix:
                formats |= dict.fromkeys((f"{column.prefix}low", f"{column.prefix}high"))
        return formats

    def as_json(self) -> dict[str, Any]:
        entry: dict[str, Any] = {}
        for column in self._columns:
            value = getattr(self, column.name)
            if column.kind is Estimate:
                entry |= {
                    column.name: value and value.value,
                    f"{column.prefix}interval": value and value.interval,
                }
            elif KEY not in column.marks:
                entry |= value if column.kind is Mapping else {column.name: value}
        return entry

    @classmethod
    def read(cls, flat: Mapping[str, Any]) -> Self:
        """The reverse of `columns`. Those that the class does not name go to its last mapping."""
        left, values = {name: value for name, value in flat.items() if name != FIRST_LOOK}, {}
        for column in cls._columns:
            if column.kind is Mapping:
                spread = column.name
                continue
            value = left.pop(column.name, None if column.default is MISSING else column.default)
            if column.kind is Estimate:
                low, high = (left.pop(column.prefix + end, nan) for end in ("low", "high"))
                value = Estimate(value, low, high, nan)
            values[column.name] = value
        return cls(**values, **{spread: left})  # type: ignore[arg-type]


R = TypeVar("R", bound=Row)


def keyed(rows: Iterable[Row], key: str) -> dict[str, dict[str, Any]]:
    """As JSON, by one of their keys."""
    return {str(getattr(row, key)): row.as_json() for row in rows}


def grouped(rows: Iterable[R], key: str) -> dict[Any, list[R]]:
    groups: dict[Any, list[R]] = {}
    for row in rows:
        groups.setdefault(row.key_value(key), []).append(row)
    return groups
