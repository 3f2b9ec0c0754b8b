"""The longer studies. Each is a call of a public function, and saves its run in the work folder."""

import os
from collections.abc import Callable
from dataclasses import fields

from odyssey_sim.api.studies import function_for
from odyssey_sim.app.jobs import Job
from odyssey_sim.app.requests import JobWanted
from odyssey_sim.app.workspace import Workspace, named
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.play.steps import Json
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.catalogue import STUDIES
from odyssey_sim.studies.playtests import Playtests
from odyssey_sim.studies.rules_check.review import rule_changes

BUTTONS = {name: study.button for name, study in STUDIES.items() if study.button}


def studies_offered() -> list[Json]:
    return [
        {"kind": name, "label": button.label, "line": STUDIES[name].summary, "takes": _takes(name)}
        for name, button in BUTTONS.items()
    ]


def study(workspace: Workspace, wanted: JobWanted, ruleset: Ruleset, options: Json) -> Callable[[Job], None]:
    kind = choose("study", wanted.kind, [*BUTTONS, Playtests.name])
    if kind == Playtests.name:
        options = _of_playtests(workspace, wanted.log, options)
    else:
        made = len(rule_changes(workspace.printed(ruleset.game), ruleset))  # the search counts these too
        given = {
            "character": wanted.character,
            "max_changes": wanted.most_changes and wanted.most_changes + made,
        }
        options = options | {name: given[name] for name in _takes(kind)}
        options |= BUTTONS[kind].rough if wanted.is_quick else {}

    def work(job: Job) -> None:
        folder = workspace.new_run_folder(kind)
        try:
            function_for(STUDIES[kind])(**options, out=folder, **job.callbacks)
        except InputError as error:  # the page knows a sheet by its name alone
            said = str(error).removeprefix(f"{workspace.logs_folder}{os.sep}")
            raise InputError(said.replace(f"{workspace.folder}: ", "The games played here: ")) from None
        job.answer = {"run": folder.name}

    return work


def _of_playtests(workspace: Workspace, log: str, options: Json) -> Json:
    """A log has its own player counts, and saved games their own rules too."""
    if not (log or workspace.games()):
        raise InputError("No game has been played here yet. Finish one, or add a sheet.")
    unwanted = ("players",) if log else ("players", "variants")
    path = named(log, workspace.logs(), "log of games") if log else workspace.folder
    return {key: value for key, value in options.items() if key not in unwanted} | {"log": str(path)}


def _takes(kind: str) -> list[str]:
    """The arguments that the page asks for."""
    return [
        each.name
        for each in fields(STUDIES[kind])
        if each.name == "max_changes" or (each.name == "character" and not each.kw_only)
    ]
