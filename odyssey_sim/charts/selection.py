"""The part of a result that one chart shows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from matplotlib.axes import Axes

from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.results.colours import character_colours
from odyssey_sim.results.result import Result
from odyssey_sim.results.rows import R, grouped
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.stats.intervals import fair_band

Chart = TypeVar("Chart", bound=Callable[..., Any])


class UsualChart(Protocol):
    def __call__(
        self, result: Result, ax: Axes | None = ..., *, variant: str | None = ..., players: int | None = ...
    ) -> Axes: ...


class Subject(NamedTuple):
    table: str
    one_per: tuple[str, ...]
    """Showing the whole table takes one chart for each value of these columns."""
    compares: str | None
    """A column that needs two values or more for the chart to say anything."""


SUBJECTS: dict[Callable[..., Any], Subject] = {}


def draws(
    table: str, *, one_per: tuple[str, ...] = ("variant", "players"), compares: str | None = None
) -> Callable[[Chart], Chart]:
    """Declare what a chart shows, so that `chart` and `report` know which results have it."""

    def declare(chart: Chart) -> Chart:
        SUBJECTS[chart] = Subject(table, one_per, compares)
        return chart

    return declare


def chart_of(
    table: str, kind: type[R], *, one_per: tuple[str, ...] = ("variant", "players")
) -> Callable[[Callable[[Axes | None, "Selection[R]"], Axes]], UsualChart]:
    """As `draws`, for a chart with no options of its own. Its function is given the rows to show."""
    select = Selection.of_one_cell if "variant" in one_per else Selection.of

    def declare(draw: Callable[[Axes | None, Selection[R]], Axes]) -> UsualChart:
        def chart(
            result: Result, ax: Axes | None = None, *, variant: str | None = None, players: int | None = None
        ) -> Axes:
            return draw(ax, select(result, table, kind, variant, players))

        chart.__name__ = chart.__qualname__ = draw.__name__
        chart.__module__, chart.__doc__ = draw.__module__, draw.__doc__
        return draws(table, one_per=one_per)(chart)

    return declare


def is_same(held: object, typed: object) -> bool:
    return str(held).casefold() == str(typed).casefold()


@dataclass(frozen=True)
class Selection(Generic[R]):
    result: Result
    rows: list[R]
    games: Sequence[int] = ()
    """The size of each match shown, where the summary's cells do not give it."""

    @staticmethod
    def of(
        result: Result, table: str, kind: type[R], variant: str | None, players: int | None
    ) -> "Selection[R]":
        """Every variant and player count that is not ruled out."""
        if not isinstance(result, Result):
            raise InputError(f"a chart takes a Result, such as simulate() gives; not {type(result).__name__}")
        if table not in result.tables or not result.tables[table].rows:
            raise InputError(
                f"this chart needs a '{table}' table, which this {result.kind} result lacks. "
                "'chart RUN --list' names the charts that it has."
            )
        rows = result.tables[table].rows
        if result.tables[table].formats.get("verdict", "") is None:  # the study passes no verdict on these
            rows = [row | {"verdict": None} for row in rows]
        whole = Selection(result, [kind.read(row) for row in rows])
        return whole.where("variant", variant).where("players", players)

    @staticmethod
    def of_one_cell(
        result: Result, table: str, kind: type[R], variant: str | None, players: int | None
    ) -> "Selection[R]":
        shown = Selection.of(result, table, kind, variant, players).one_variant()
        return shown.where("players", max(shown.values("players")))

    def where(self, column: str, value: Any, noun: str = "") -> "Selection[R]":
        if value is None:
            return self
        if rows := [row for row in self.rows if is_same(row.key_value(column), value)]:
            exact = [row for row in rows if row.key_value(column) == value]
            return replace(self, rows=exact or rows)
        known = [str(each) for each in self.values(column)]
        if column == "players":
            raise InputError(f"this chart has no games of {value} players, only of {', '.join(known)}")
        raise InputError(unknown(noun or column, str(value), known))

    def one_variant(self) -> "Selection[R]":
        return self.where("variant", self.rows[0].variant)

    def with_a_match_per(self: "Selection[Rate]", *columns: str) -> "Selection[Rate]":
        """Count the games of each from its characters' appearances."""
        seats: Counter[tuple[Any, ...]] = Counter()
        for row in self.rows:
            seats[row.players, *(row.key_value(column) for column in columns)] += row.appearances
        return replace(self, games=[count // players for (players, *_), count in seats.items()])

    def values(self, column: str) -> list[Any]:
        return list(grouped(self.rows, column))

    @property
    def noun(self) -> str:
        return self.result.manifest["character_noun"]

    def win_rate_by(self, what: str) -> str:
        is_shared = all(getattr(row, "fair_share", None) is None for row in self.rows)
        return f"{'Team win' if is_shared else 'Win'} rate by {what}"

    @property
    def unit(self) -> str:
        return self.result.manifest["score_unit"]

    @property
    def focus(self) -> str | None:
        """The character that the study asks about."""
        return self.result.summary.get("character")

    @property
    def colours(self) -> dict[str, str]:
        shown = [row.character for row in self.rows if row.character]
        return character_colours([*self.result.manifest.get("characters", ()), *shown])

    def band(self, row: R) -> tuple[float, float] | None:
        """None in a cooperative game."""
        if getattr(row, "fair_share", None) is None:
            return None
        return fair_band(row.players, self.result.manifest["band"])

    @property
    def setting(self) -> str:
        """The game, rules, players and number of games, in a line."""
        manifest, variants, counts = self.result.manifest, self.values("variant"), self.values("players")
        parts = [manifest["title"]]
        if len(variants) == 1:
            parts += filter(None, variants)
        if settings := ", ".join(f"{key}={value}" for key, value in manifest["settings"].items()):
            parts.append(f"{'the change:' if 'against' in self.result.summary else 'with'} {settings}")
        if len(counts) == 1 and counts[0]:
            parts.append(f"{counts[0]} players")
        played = self.games or [
            point["games"]
            for cell in self.result.summary.get("cells", ())
            if cell.get("variant") in variants and cell.get("players") in counts
            for point in cell.get("points", [cell])
            if "games" in point
        ]
        if played:
            number = f"{min(played):,}" + f" to {max(played):,}" * (min(played) < max(played))
            parts.append(f"{number} game{'s' * (max(played) > 1)}{' each' * (len(played) > 1)}")
        return " · ".join(parts)
