"""The win rates of one set of rules, or of two. A public function gives them, so a command can too."""

from contextlib import suppress
from functools import partial

import odyssey_sim
from odyssey_sim.app.catalogue import cast_of
from odyssey_sim.app.changes import changed_paths
from odyssey_sim.app.jobs import Job
from odyssey_sim.app.messages import conclusion_of
from odyssey_sim.app.workspace import Design, Workspace
from odyssey_sim.bots.specs import LEARNER
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.trees import changes
from odyssey_sim.engine.abilities import QUICK, bot_families
from odyssey_sim.learning.ability import Learns
from odyssey_sim.play.steps import Json
from odyssey_sim.results.result import Result
from odyssey_sim.results.rows import FIRST_LOOK, keyed
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.stats.intervals import fair_band
from odyssey_sim.studies.compare import Compare

ESTIMATE = "estimate"
_STAGES = (2_000, 10_000, 50_000, 250_000)


def estimate(workspace: Workspace, before: Design, after: Design, options: Json, job: Job) -> None:
    """Rough figures come first, and better ones replace them. `options` are those of `before`."""
    game, bots = workspace.game(after.ruleset.game.id), options["bots"]
    is_changed = bool(changed_paths(before.ruleset, after.ruleset, [options["players"]]))
    play = partial(odyssey_sim.simulate, **options, **job.callbacks)
    if is_changed:
        changed = _as_settings(before, after) or {"variants": after.variant}
        play = partial(odyssey_sim.compare, against=before.variant, **options | changed, **job.callbacks)
    names = cast_of(game, before.ruleset.at(options["players"])) | cast_of(
        game, after.ruleset.at(options["players"])
    )

    def show(result: Result, *, is_first_look: bool = False) -> None:
        if not job.is_cancelled():
            job.answer = _figures(result) | {
                "is_first_look": is_first_look,
                "is_changed": is_changed,
                "cast": names,
            }

    if bots or not isinstance(game, Learns):
        alike = LEARNER if bots == ["casual"] else "".join(bots)
        slowness = next(
            (each.slowness for each in bot_families(game, before.ruleset) if each.name == alike), 1
        )
        for games in _STAGES:  # each starts again from game 0, so that its own command repeats it
            show(play(games=max(games // slowness, 20)))
    elif is_changed:
        show(play(first_look=partial(show, is_first_look=True)))
    else:
        if game.has_quick_bots:
            show(play(bots=QUICK, games=_STAGES[0]), is_first_look=True)
        show(play(bots=LEARNER, games=Compare.learner_games))


def _as_settings(before: Design, after: Design) -> Json | None:
    """Where `--set` can say it, the command is plainer for it."""
    found = list(changes(before.ruleset.rules.model_dump(), after.ruleset.rules.model_dump()))
    if found and not any(each.after is None or isinstance(each.after, dict) for each in found):
        settings = {each.key: as_typed(each.after) for each in found}
        with suppress(InputError):
            if not changed_paths(before.ruleset.with_settings(settings), after.ruleset):
                return {"settings": settings}
    return None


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
        "conclusion": conclusion_of(result),
        "before": side(rates[0].variant),
        "after": side(cell["variant"])
        | {
            "games": cell["games"],
            "band": rates[-1].fair_share and fair_band(cell["players"], result.manifest["band"]),
            "command": result.manifest["command"],
        },
        FIRST_LOOK: {key: look.get(key, {}) for key in ("characters", "seats")},
    }
