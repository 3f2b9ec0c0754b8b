"""Odyssey Sim: a Monte Carlo balance simulator with AI players.

The names in `__all__`, and each game's `kit`, are the public API. They load on first use, so that importing
the package, and `odyssey-sim --help`, are instant.
"""

import importlib
from typing import TYPE_CHECKING, Any

from odyssey_sim.errors import BotError, InputError, OdysseyError, WorkerError

if TYPE_CHECKING:
    from odyssey_sim.analysis.replay import replay as replay
    from odyssey_sim.analysis.result import Result as Result
    from odyssey_sim.analysis.simulate import simulate as simulate

_HOMES = {
    "Result": "analysis.result",
    "replay": "analysis.replay",
    "simulate": "analysis.simulate",
}

__all__ = ["BotError", "InputError", "OdysseyError", "WorkerError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
