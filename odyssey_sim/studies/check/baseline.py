"""The stored figures from which drift is measured."""

import json
from math import isfinite
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.text import read_text
from odyssey_sim.rules.documents import validate_document
from odyssey_sim.rules.fields import FormatVersion
from odyssey_sim.stats.intervals import Estimate, share_estimate, t_interval, with_rare_changes

RECORD_IT = "--update-baseline records one."
_PLACES = 7


class Figure(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    value: float
    standard_error: float = Field(ge=0)
    games: int = Field(ge=1)

    @classmethod
    def of(cls, estimate: Estimate | None, games: int) -> Self | None:
        if estimate is None or not isfinite(estimate.standard_error):
            return None
        value, error = (round(each, _PLACES) for each in (estimate.value, estimate.standard_error))
        return cls(value=value, standard_error=error, games=games)

    def estimate(self, is_rate: bool, simultaneous: int) -> Estimate:
        value, variance = self.value, self.standard_error**2
        if is_rate and value in (0, 1):
            return share_estimate(value, self.games, simultaneous)
        if is_rate and variance and 0 < value < 1:
            return share_estimate(value, value * (1 - value) / variance, simultaneous)
        estimate = t_interval(value, variance, self.games, simultaneous)
        return with_rare_changes(estimate, self.games, simultaneous) if is_rate else estimate


class Baseline(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: FormatVersion = 1
    game: str
    seed: int
    games: int = Field(ge=1)
    settings: dict[str, str] = {}
    """What --set changed when it was recorded."""
    checks: dict[str, dict[int, dict[str, Figure]]]
    """By check, player count and metric."""
    networks: list[str] = []
    """The digests of those that learners played with."""
    rules: list[str] = []
    """Each set of rules that was played, as one line of JSON."""
    played: dict[str, dict[int, int]] = {}
    """By check and player count, a place in `rules`."""

    def rules_of(self, check: str, players: int) -> Any:
        """None if they were not recorded."""
        place = self.played.get(check, {}).get(players)
        return None if place is None else json.loads(self.rules[place])

    @model_validator(mode="after")
    def _has_its_rules(self) -> Self:
        places = {place for by_players in self.played.values() for place in by_players.values()}
        if not places <= set(range(len(self.rules))):
            raise ValueError("played names rules that are not there")
        for text in self.rules:
            json.loads(text)
        return self

    @classmethod
    def read(cls, path: Path, game: str) -> Self:
        if not path.exists():
            raise InputError(f"{path}: there is no baseline here. {RECORD_IT}")
        try:
            baseline = validate_document(json.loads(read_text(path)), cls, str(path))
        except json.JSONDecodeError as error:
            raise InputError(f"{path}: not valid JSON: {error}") from None
        if baseline.game != game:
            raise InputError(
                f"{path}: this is a baseline for {baseline.game}, not {game}. "
                "Name another in the spec's 'baseline'."
            )
        return baseline

    def as_text(self) -> str:
        return self.model_dump_json(indent=1, exclude=set() if self.networks else {"networks"}) + "\n"
