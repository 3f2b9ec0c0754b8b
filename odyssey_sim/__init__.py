"""Odyssey Sim: a Monte Carlo balance simulator with AI players.

The names in `__all__`, and each game's `kit`, are the public API. They load on first use, so that importing
the package, and `odyssey-sim --help`, are instant.
"""

import importlib
from typing import TYPE_CHECKING, Any

from odyssey_sim.core.errors import BotError, InputError, OdysseyError, WorkerError

if TYPE_CHECKING:
    from odyssey_sim.api.stepping import load_game as load_game
    from odyssey_sim.api.stepping import new_game as new_game
    from odyssey_sim.report.page import save_report as save_report
    from odyssey_sim.result.result import Result as Result
    from odyssey_sim.storage.saved_runs import load as load
    from odyssey_sim.studies.bot_check import check_bot as check_bot
    from odyssey_sim.studies.check import check as check
    from odyssey_sim.studies.compare import compare as compare
    from odyssey_sim.studies.experiment import experiment as experiment
    from odyssey_sim.studies.explain import explain as explain
    from odyssey_sim.studies.rebalance import rebalance as rebalance
    from odyssey_sim.studies.replay import replay as replay
    from odyssey_sim.studies.run import simulate as simulate
    from odyssey_sim.studies.sweep import sweep as sweep
    from odyssey_sim.studies.tournament import tournament as tournament
    from odyssey_sim.studies.tune import tune as tune
    from odyssey_sim.studies.verdict import verdict as verdict

_HOMES = {
    "Result": "result.result",
    "check_bot": "studies.bot_check",
    "check": "studies.check",
    "compare": "studies.compare",
    "experiment": "studies.experiment",
    "explain": "studies.explain",
    "load": "storage.saved_runs",
    "load_game": "api.stepping",
    "new_game": "api.stepping",
    "rebalance": "studies.rebalance",
    "replay": "studies.replay",
    "save_report": "report.page",
    "simulate": "studies.run",
    "sweep": "studies.sweep",
    "tournament": "studies.tournament",
    "tune": "studies.tune",
    "verdict": "studies.verdict",
}

__all__ = ["BotError", "InputError", "OdysseyError", "WorkerError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
