"""The workbench's runs. Each is a call of a public function, so a command gives the same figures."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import odyssey_sim
from odyssey_sim.app.jobs import Job
from odyssey_sim.app.requests import JobWanted
from odyssey_sim.app.workspace import Workspace
from odyssey_sim.contract.abilities import bot_families
from odyssey_sim.contract.steps import Json
from odyssey_sim.inputs.keys import as_typed
from odyssey_sim.report.spoken import speaker
from odyssey_sim.result.result import Result
from odyssey_sim.stats.intervals import fair_band

_STAGES = (2_000, 10_000, 50_000, 250_000)
_QUICK: dict[str, dict[str, Any]] = {
    "explain": {"games": 3_000},
    "audit": {"games": 3_000},
    "exploits": {"games": 2_000, "attempts": 2, "budget": 2_000},
    "rebalance": {"games": 30_000},
}
_MOST_REMEMBERED = 200


class Bench:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._known: dict[str, Json] = {}

    def work(self, wanted: JobWanted) -> Callable[[Job], None]:
        """What can be refused at once is."""
        workspace = self._workspace
        bots = [workspace.bot(workspace.game(wanted.rules.game), wanted.bots)] if wanted.bots else []
        options = workspace.options(wanted.rules) | {"bots": bots}
        return partial(self._estimate if wanted.kind == "estimate" else self._study, wanted, options)

    def _estimate(self, wanted: JobWanted, options: Json, job: Job) -> None:
        """Ever longer runs. Each starts again from game 0, so that its own command repeats it."""
        rulesets = self._workspace.start(wanted.rules), self._workspace.ruleset(wanted.rules)
        before = self._workspace.starting_options(wanted.rules) | {"bots": options["bots"]}
        families = bot_families(self._workspace.game(wanted.rules.game), rulesets[0])
        alike = "learner" if wanted.bots == "casual" else wanted.bots
        slowness = next((each.slowness for each in families if each.name == alike), 1)
        for games in _STAGES:
            sides = [
                self._figures(each | {"games": max(games // slowness, 20)}, ruleset.digest, job)
                for each, ruleset in zip((before, options), rulesets, strict=True)
            ]
            if job.is_cancelled():
                return
            job.answer = {"before": sides[0], "after": sides[1]}

    def _figures(self, options: Json, rules_digest: str, job: Job) -> Json:
        key = json.dumps([options | {"settings": options.get("settings", {})}, rules_digest], default=str)
        if not (figures := self._known.get(key)):
            figures = _figures(result := odyssey_sim.simulate(**options, **job.callbacks))
            if len(self._known) >= _MOST_REMEMBERED:
                self._known = {}
            if not result.partial:
                self._known[key] = figures
        return figures

    def _study(self, wanted: JobWanted, options: Json, job: Job) -> None:
        options |= _QUICK[wanted.kind] if wanted.is_quick else {}
        options |= {"character": wanted.character} if wanted.kind == "explain" else {}
        options |= {"seats": True} if wanted.kind == "rebalance" else {}
        folder = self._workspace.new_run_folder(wanted.kind)
        result: Result = getattr(odyssey_sim, wanted.kind)(**options, out=folder, **job.callbacks)
        job.answer = {
            "run": folder.name,
            "findings": list(map(speaker(result), result.findings)),
            "fix": {each["key"]: as_typed(each["after"]) for each in result.summary.get("changes", ())},
            "errata": result.summary.get("errata", []),
        }


def _figures(result: Result) -> Json:
    cell = result.to_json()["cells"][0]
    return {
        **{key: cell[key] for key in ("games", "characters", "seats")},
        "band": None if "team" in cell else fair_band(cell["players"], result.manifest["band"]),
        "command": result.manifest["command"],
    }
