"""Odyssey Sim: a Monte Carlo balance simulator with AI players.

The names in `__all__`, `charts`, `sdk` and each game's `kit` are the public API. They load on first use, so
that importing the package, and `odyssey-sim --help`, are instant.
"""

import importlib
from typing import TYPE_CHECKING, Any

from odyssey_sim.core.errors import BotError, Cancelled, InputError, OdysseyError, WorkerError

if TYPE_CHECKING:
    from odyssey_sim.api.bots import check_bot as check_bot
    from odyssey_sim.api.bots import tournament as tournament
    from odyssey_sim.api.bots import tune as tune
    from odyssey_sim.api.experiment import experiment as experiment
    from odyssey_sim.api.learning import exploits as exploits
    from odyssey_sim.api.learning import train as train
    from odyssey_sim.api.recordings import load_games as load_games
    from odyssey_sim.api.replay import replay as replay
    from odyssey_sim.api.stepping import load_game as load_game
    from odyssey_sim.api.stepping import new_game as new_game
    from odyssey_sim.api.studies import audit as audit
    from odyssey_sim.api.studies import check as check
    from odyssey_sim.api.studies import compare as compare
    from odyssey_sim.api.studies import explain as explain
    from odyssey_sim.api.studies import rebalance as rebalance
    from odyssey_sim.api.studies import simulate as simulate
    from odyssey_sim.api.studies import sweep as sweep
    from odyssey_sim.api.studies import verdict as verdict
    from odyssey_sim.present.page import save_report as save_report
    from odyssey_sim.results.result import Result as Result
    from odyssey_sim.results.saved_runs import load as load

_HOMES = {
    **dict.fromkeys(("check_bot", "tournament", "tune"), "api.bots"),
    "experiment": "api.experiment",
    **dict.fromkeys(("exploits", "train"), "api.learning"),
    "load_games": "api.recordings",
    "replay": "api.replay",
    **dict.fromkeys(("load_game", "new_game"), "api.stepping"),
    **dict.fromkeys(
        ("audit", "check", "compare", "explain", "rebalance", "simulate", "sweep", "verdict"), "api.studies"
    ),
    "save_report": "present.page",
    "Result": "results.result",
    "load": "results.saved_runs",
}

__all__ = ["BotError", "Cancelled", "InputError", "OdysseyError", "WorkerError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
