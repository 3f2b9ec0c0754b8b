"""The workbench's runs. Each is a call of a public function, so a command gives the same figures."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

import odyssey_sim
from odyssey_sim.api.studies import function_for
from odyssey_sim.app.jobs import Job
from odyssey_sim.app.requests import JobWanted
from odyssey_sim.app.workspace import Workspace
from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.core.errors import choose
from odyssey_sim.engine.abilities import QUICK, bot_families
from odyssey_sim.learning.ability import Learns
from odyssey_sim.play.steps import Json
from odyssey_sim.present.spoken import speaker
from odyssey_sim.results.result import Result
from odyssey_sim.results.rows import FIRST_LOOK, keyed
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.stats.intervals import fair_band
from odyssey_sim.studies.catalogue import STUDIES
from odyssey_sim.studies.compare import Compare

_STAGES = (2_000, 10_000, 50_000, 250_000)
BUTTONS = {name: study.button for name, study in STUDIES.items() if study.button}
ESTIMATE = "estimate"
_FIRST_LOOK = "This first look is from the quick bots. The learner's answer follows."


class Workbench:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def work(self, wanted: JobWanted) -> Callable[[Job], None]:
        """What can be refused at once is."""
        workspace = self._workspace
        wanted.kind = choose("study", wanted.kind, [ESTIMATE, *BUTTONS])
        game, is_mix = workspace.game(wanted.rules.game), wanted.bots == QUICK
        bots = [QUICK if is_mix else workspace.bot(game, wanted.bots)] if wanted.bots else []
        options = workspace.options(wanted.rules) | {"bots": bots}
        return partial(self._estimate if wanted.kind == ESTIMATE else self._study, wanted, options)

    def _estimate(self, wanted: JobWanted, options: Json, job: Job) -> None:
        """Edited rules are compared with the starting ones, on the same games."""
        game, start = self._workspace.game(wanted.rules.game), self._workspace.start(wanted.rules)
        self._workspace.ruleset(wanted.rules)  # a mistake is found here, before any game
        play = partial(odyssey_sim.simulate, **options, **job.callbacks)
        if wanted.rules.edits:
            against = self._workspace.starting_options(wanted.rules)["variants"]
            play = partial(odyssey_sim.compare, against=against, **options, **job.callbacks)

        def show(result: Result, note: str = "") -> None:
            if not job.is_cancelled():
                job.answer = _figures(result) | {"note": note}

        if wanted.bots or not isinstance(game, Learns):
            alike = LEARNER if wanted.bots == "casual" else wanted.bots
            slowness = next((each.slowness for each in bot_families(game, start) if each.name == alike), 1)
            for games in _STAGES:  # each starts again from game 0, so that its own command repeats it
                show(play(games=max(games // slowness, 20)))
        elif wanted.rules.edits:
            show(play(first_look=lambda look: show(look, look.findings[0])))
        else:
            if game.has_quick_bots:
                show(play(bots=QUICK, games=_STAGES[0]), _FIRST_LOOK)
            show(play(bots=LEARNER, games=Compare.learner_games))

    def _study(self, wanted: JobWanted, options: Json, job: Job) -> None:
        options |= BUTTONS[wanted.kind].rough if wanted.is_quick else {}
        options |= {"character": wanted.character} if _needs_character(wanted.kind) else {}
        folder = self._workspace.new_run_folder(wanted.kind)
        result = function_for(STUDIES[wanted.kind])(**options, out=folder, **job.callbacks)
        job.answer = {
            "run": folder.name,
            "findings": list(map(speaker(result), result.findings)),
            "fix": {each["key"]: as_typed(each["after"]) for each in result.summary.get("changes", ())},
            "errata": result.summary.get("errata", []),
        }


def studies_offered() -> list[Json]:
    return [
        {"kind": name, "label": button.label, "needs_character": _needs_character(name)}
        for name, button in BUTTONS.items()
    ]


def _needs_character(kind: str) -> bool:
    return any(each.name == "character" and not each.kw_only for each in fields(STUDIES[kind]))


def _figures(result: Result) -> Json:
    """From a run or a comparison. Its first variant is the one before, and its last the one after."""
    cell = result.summary["cells"][0]

    def side(variant: str) -> Json:
        figures = {}
        for key in ("character", "seat"):
            rows = result.tables[f"{key}s"].typed(Rate)
            figures[f"{key}s"] = keyed((row for row in rows if row.variant == variant), key)
        return figures

    rates = result.tables["seats"].typed(Rate)
    look = result.summary.get(FIRST_LOOK, {})
    return {
        "before": side(rates[0].variant),
        "after": side(cell["variant"])
        | {
            "games": cell["games"],
            "band": rates[-1].fair_share and fair_band(cell["players"], result.manifest["band"]),
            "command": result.manifest["command"],
        },
        FIRST_LOOK: {key: look.get(key, {}) for key in ("characters", "seats")},
    }
