"""What every study returns: findings in words, tables, a JSON summary, and how to run it again."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NotRequired, Protocol, Self, TypedDict

from odyssey_sim.core.errors import InputError
from odyssey_sim.results.findings import Finding, as_findings

if TYPE_CHECKING:
    import pandas as pd

    from odyssey_sim.results.rows import R, Row

PARTIAL = "PARTIAL: interrupted, so these figures cover only the games finished."
Shown = Literal["always", "details", "never"]


class Manifest(TypedDict):
    package_version: str
    game: str
    title: str
    character_noun: str
    characters: list[str]
    called: NotRequired[dict[str, str]]
    """By character, its name within a sentence."""
    score_unit: str
    caveats: list[str]
    command: str
    seed: int
    games: int
    band: float
    data: str | None
    settings: dict[str, str]
    rules: dict[str, Any]
    """By variant, at the largest player count that it was played at."""
    rules_by_players: NotRequired[dict[str, dict[str, Any]]]
    """By variant and player count, the rules of the counts that played others."""
    wordings: NotRequired[dict[str, dict[str, str]]]
    """By variant and key, what its effects say."""
    bots: dict[str, Any]
    pinned: dict[str, str]
    networks: NotRequired[list[dict[str, Any]]]
    """Those that learners played with: each set's digest, and how it was trained."""


@dataclass(frozen=True)
class Table:
    """Typed rows laid flat, as they are saved and shown. `variant` and `players` split it for display."""

    title: str
    rows: list[dict[str, Any]]
    formats: dict[str, str | None] = field(default_factory=dict)
    """By column. None keeps one out of printed tables."""
    note: str = ""
    shown: Shown = "always"
    """When the terminal prints it; "never" is for data that only makes sense as a chart."""
    method: str = ""
    """How its figures are made, for a reader who wants the statistics."""

    @classmethod
    def of(
        cls,
        title: str,
        rows: Iterable["Row"],
        note: str = "",
        shown: Shown = "always",
        hidden: Iterable[str] = (),
        method: str = "",
    ) -> Self:
        rows = list(rows)
        formats = {column: form for row in rows for column, form in row.formats().items()}
        return cls(
            title, [row.columns() for row in rows], formats | dict.fromkeys(hidden), note, shown, method
        )

    def typed(self, kind: type["R"]) -> list["R"]:
        return [kind.read(row) for row in self.rows]


def filled(tables: dict[str, Table]) -> dict[str, Table]:
    return {name: table for name, table in tables.items() if table.rows}


class Frames(Protocol):
    def per_game(self, games: int | str | None) -> "pd.DataFrame": ...
    def per_turn(self, games: int | str | None) -> "pd.DataFrame": ...


@dataclass(frozen=True, repr=False)
class Result:
    """Each table is an attribute that gives a pandas frame, such as `result.characters`."""

    kind: str
    """The command that made it."""
    findings: list[Finding]
    """The answer in plain words, most important first."""
    tables: dict[str, Table]
    summary: dict[str, Any]
    manifest: Manifest
    partial: bool = False
    """Interrupted before all its games were played."""
    files: dict[str, str] = field(default_factory=dict)
    """Texts that are saved beside the tables, by file name, such as a variant that a search found."""
    conclusions: list[Finding] = field(default_factory=list)
    """That of the whole first. Where there are several player counts, each has one of its own too."""
    frames: Frames | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "findings", as_findings(self.findings))

    @property
    def conclusion(self) -> str:
        """The answer in a sentence or two. Where a study draws none, its first finding."""
        return str(next(iter([*self.conclusions, *self.findings]), ""))

    def __getattr__(self, name: str) -> "pd.DataFrame":
        tables = self.__dict__.get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table '{name}'; it has {', '.join(tables)}")
        import pandas as pd

        return pd.DataFrame(tables[name].rows)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        from odyssey_sim.present.terminal import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from odyssey_sim.present.markup import notebook_html

        return notebook_html(self)

    def per_game(self, games: int | str | None = None) -> "pd.DataFrame":
        """Of `simulate`: a row for each player of each game, or of the first so many at each table.

        The games are played again, which takes about as long as the run did.
        """
        return self._frames().per_game(games)

    def per_turn(self, games: int | str | None = 200) -> "pd.DataFrame":
        """Of `simulate`: a row for each turn of the first so many games at each table. None is all."""
        return self._frames().per_turn(games)

    def _frames(self) -> Frames:
        if not self.frames:
            raise InputError(
                "only a result that comes straight from simulate() has its games. For a run that was saved "
                "with --per-game, use pandas.read_parquet on its folder 'games'."
            )
        return self.frames

    def rules_at(self, variant: str, players: int) -> dict[str, Any]:
        """The rules that this many played."""
        others = self.manifest.get("rules_by_players", {}).get(variant, {})
        rules: dict[str, Any] = others.get(str(players), self.manifest["rules"][variant])
        return rules

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        about = {key: dict(self.manifest)[key] for key in ("game", "seed", "command", "caveats")}
        document = {
            "kind": self.kind,
            **about,
            "partial": self.partial,
            "conclusion": self.conclusion,
            "findings": list(map(str, self.findings)),
        }
        finite: dict[str, Any] = without_infinities(document | self.summary)
        return finite


def without_infinities(value: Any) -> Any:
    """JSON has none, so an unbounded end of an interval is null."""
    if isinstance(value, dict):
        return {key: without_infinities(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [without_infinities(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
