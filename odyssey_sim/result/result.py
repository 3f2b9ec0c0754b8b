"""What every study returns: findings in words, tables, a JSON summary, and how to run it again."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import pandas as pd

PARTIAL = "PARTIAL: interrupted, so these figures cover only the games finished."
PERCENT, CHANGE, COUNT, DECIMAL, SIGNED = ".1%", "+.1%", ",", ".1f", "+.1f"


@dataclass(frozen=True)
class Table:
    """Tidy rows. Columns `variant` and `players` split it for display; `low` and `high` are an interval."""

    title: str
    rows: list[dict[str, Any]]
    formats: dict[str, str | None] = field(default_factory=dict)
    """By column, a format such as PERCENT. None keeps a column out of printed tables."""
    note: str = ""
    shown: Literal["always", "details", "never"] = "always"
    """When the terminal prints it; "never" is for data that only makes sense as a chart."""


@dataclass(frozen=True, repr=False)
class Result:
    """Each table is an attribute that gives a pandas frame, such as `result.characters`."""

    kind: str
    """The command that made it."""
    findings: list[str]
    """The answer in plain words, most important first."""
    tables: dict[str, Table]
    summary: dict[str, Any]
    manifest: dict[str, Any]
    """The game, seed, rules, bots, package version and command."""
    partial: bool = False
    """Interrupted before all its games were played."""
    files: dict[str, str] = field(default_factory=dict)
    """Texts that are saved beside the tables, by file name, such as a variant that a search found."""

    def __getattr__(self, name: str) -> "pd.DataFrame":
        tables = self.__dict__.get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table '{name}'; it has {', '.join(tables)}")
        import pandas as pd

        return pd.DataFrame(tables[name].rows)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        from odyssey_sim.report.terminal import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from odyssey_sim.report.markup import notebook_html

        return notebook_html(self)

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        about = {key: self.manifest[key] for key in ("game", "seed", "command", "caveats")}
        document = {"kind": self.kind, **about, "partial": self.partial, "findings": self.findings}
        finite: dict[str, Any] = without_infinities(document | self.summary)
        return finite


def without_infinities(value: Any) -> Any:
    """JSON has none, so an unbounded end of an interval is null."""
    if isinstance(value, dict):
        return {key: without_infinities(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [without_infinities(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
