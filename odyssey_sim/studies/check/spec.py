"""The format of a balance check. See docs/balance-gate.md."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, model_validator

from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.rules.fields import FormatVersion, Text, whole
from odyssey_sim.rules.numbers import MAX_GAMES
from odyssey_sim.rules.rulesets import BASE
from odyssey_sim.studies.request import LARGEST_SEED

_ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_Number = Annotated[float, Field(strict=True)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Check(_Strict):
    name: Text = Field(min_length=1)
    metrics: Annotated[list[str], _ONE_OR_MORE] = Field(min_length=1)
    variant: str = BASE
    settings: dict[str, Any] = {}
    players: Annotated[list[Text], _ONE_OR_MORE] = []
    """Counts or ranges, which are read once the game is known."""
    bots: Annotated[list[str], _ONE_OR_MORE] = []
    games: Annotated[int, whole(1, MAX_GAMES)] | None = None
    fair: StrictBool = False
    band: _Number | None = Field(None, gt=0, lt=1)
    min: _Number | None = None
    max: _Number | None = None
    drift: _Number | None = Field(None, gt=0)

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if not self.fair and self.min is None and self.max is None and self.drift is None:
            raise ValueError("needs a limit: fair, min, max or drift")
        if self.band and not self.fair:
            raise ValueError("band goes with fair = true")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        return self


class CheckSpec(_Strict):
    format: FormatVersion = 1
    command: Literal["check"] = "check"
    description: Text = ""
    game: str = DEFAULT_GAME
    data: str | None = None
    characters: Annotated[list[str], _ONE_OR_MORE] = []
    seed: Annotated[int, whole(0, LARGEST_SEED)] = 1
    games: Annotated[int, whole(1, MAX_GAMES)] | None = None
    band: _Number | None = Field(None, gt=0, lt=1)
    baseline: str | None = None
    checks: list[Check] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for name, count in Counter(check.name for check in self.checks).items():
            if count > 1:
                raise ValueError(f"{count} checks are named '{name}'; the baseline tells them apart by name")
        return self
