"""Odyssey Sim: a Monte Carlo balance simulator with AI players.

The names in `__all__`, and each game's `kit`, are the public API. They load on first use, so that importing
the package, and `odyssey-sim --help`, are instant.
"""

import importlib
from typing import TYPE_CHECKING, Any

from odyssey_sim.errors import BotError, InputError, OdysseyError, WorkerError

if TYPE_CHECKING:
    from odyssey_sim.analysis.bot_check import check_bot as check_bot
    from odyssey_sim.analysis.check import check as check
    from odyssey_sim.analysis.compare import compare as compare
    from odyssey_sim.analysis.experiment import experiment as experiment
    from odyssey_sim.analysis.explain import explain as explain
    from odyssey_sim.analysis.rebalance import rebalance as rebalance
    from odyssey_sim.analysis.replay import replay as replay
    from odyssey_sim.analysis.result import Result as Result
    from odyssey_sim.analysis.simulate import simulate as simulate
    from odyssey_sim.analysis.sweep import sweep as sweep
    from odyssey_sim.analysis.tournament import tournament as tournament
    from odyssey_sim.analysis.tune import tune as tune
    from odyssey_sim.analysis.verdict import verdict as verdict
    from odyssey_sim.report.page import save_report as save_report
    from odyssey_sim.storage.saved_runs import load as load

_HOMES = {
    "Result": "analysis.result",
    "check_bot": "analysis.bot_check",
    "check": "analysis.check",
    "compare": "analysis.compare",
    "experiment": "analysis.experiment",
    "explain": "analysis.explain",
    "load": "storage.saved_runs",
    "rebalance": "analysis.rebalance",
    "replay": "analysis.replay",
    "save_report": "report.page",
    "simulate": "analysis.simulate",
    "sweep": "analysis.sweep",
    "tournament": "analysis.tournament",
    "tune": "analysis.tune",
    "verdict": "analysis.verdict",
}

__all__ = ["BotError", "InputError", "OdysseyError", "WorkerError"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
