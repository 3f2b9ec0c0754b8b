"""A measured figure and its target."""

from typing import NamedTuple

NO_WORSE = 0.95
"""The least ratio to a release's speed that noise could explain."""


class Figure(NamedTuple):
    key: str
    meaning: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}"
        return "" if self.at_most is None else f"at most {self.at_most:g}"

    @property
    def is_met(self) -> bool | None:
        """None without a target."""
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most

    @property
    def rounded(self) -> str:
        return f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:#.3g}"
