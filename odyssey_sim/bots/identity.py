"""Digests that tell whether two processes would play the same games: of the code, and of a task."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from importlib.metadata import version
from types import FunctionType
from typing import Any

import numpy as np

from odyssey_sim.bots.bot import Bot
from odyssey_sim.core.paths import PACKAGE
from odyssey_sim.engine.game import Game
from odyssey_sim.learning.networks import Networks
from odyssey_sim.rules.rulesets import Ruleset


@cache
def code_version() -> str:
    """Such as `0.1.0 (source 1a2b3c4d5e6f)`: two checkouts can differ under one version number."""
    sources = sorted(
        (path.relative_to(PACKAGE).as_posix(), path.read_text(encoding="utf-8"))
        for path in PACKAGE.rglob("[!.]*.py")
        if not path.relative_to(PACKAGE)
        .parts[0]
        .startswith("_")  # a wheel's bots, which a checkout has outside
    )
    return f"{version('odyssey-sim')} (source {_hash(sources)[:12]})"


def digest(value: object) -> str:
    """The same in any process, wherever the rule and bot files are."""
    return _hash([_described(part) for part in parts_of(value)])


def parts_of(value: Any) -> Iterator[Any]:
    """The rulesets, bots, arrays and plain values in a task, with the names and sizes of what holds them."""
    inner: Any
    if isinstance(value, Ruleset | Bot | Networks | Game | np.ndarray | FunctionType | type):
        yield value
        return
    if is_dataclass(value):
        inner = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping):
        inner = list(value.items())
    elif isinstance(value, list | tuple):
        inner = value
    elif isinstance(value, set | frozenset):
        inner = sorted(value)
    elif isinstance(value, partial):
        inner = [value.func, value.args, value.keywords]
    elif hasattr(value, "__dict__"):
        inner = [entry for entry in vars(value).items() if not entry[0].startswith("__")]
    else:
        yield value
        return
    yield f"{type(value).__qualname__} of {len(inner)}"
    for each in inner:
        yield from parts_of(each)


def _described(part: Any) -> object:
    if isinstance(part, Ruleset):
        return _described(part.game), part.digest
    if isinstance(part, Bot):
        weights = digest([part.weights, part.character_weights, part.stand_ins])
        return part.name, part.source.digest, weights, *([part.networks.digest] if part.networks else [])
    if isinstance(part, Networks):
        return part.digest
    if isinstance(part, Game):
        return part.id, part.digest
    if isinstance(part, np.ndarray):
        return part.tolist()
    return part.__qualname__ if isinstance(part, FunctionType | type) else part


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
