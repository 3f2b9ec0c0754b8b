"""What a tab can do to a draft. Each public method answers one address, with the draft as it then stands."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress

from odyssey_sim.app import requests
from odyssey_sim.app.changes import EFFECTS, setting, value_at
from odyssey_sim.app.designs import MOVED_ON, Designs, saved_run
from odyssey_sim.app.drafts import Draft, Drafts, Edit, Revision, Step
from odyssey_sim.app.effect_forms import EffectForm
from odyssey_sim.app.entries import Entries
from odyssey_sim.app.fields import Fields
from odyssey_sim.app.forms import Form
from odyssey_sim.app.workspace import Conflict, Workspace, named
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import counted
from odyssey_sim.play.steps import Json
from odyssey_sim.rules.drafts import KeyPath
from odyssey_sim.rules.player_counts import split_key
from odyssey_sim.rules.shapes import kind_at
from odyssey_sim.studies.errata import errata

_CHANGES_DESCRIBED = 2


class Editor:
    def __init__(self, workspace: Workspace, drafts: Drafts, designs: Designs) -> None:
        self._workspace, self._drafts, self._designs = workspace, drafts, designs

    def show(self, body: requests.Editing) -> Json:
        return self._shown(self._drafts.read(self._workspace.game(body.view.game)), body.view)

    def set(self, body: requests.ValueWanted) -> Json:
        with self._editing(body) as draft:
            edits = self._setting(draft, body)
            if body.is_amended and draft.steps and _places(draft.steps[-1].edits[:1]) == _places(edits[:1]):
                draft.undo()  # with all that a half-typed value took away
                edits = self._setting(draft, body)
            draft.take(Step(edits=edits))
        return self._shown(draft, body.view)

    def _setting(self, draft: Draft, body: requests.ValueWanted) -> list[Edit]:
        revision, players = draft.revision, _only_for(body)
        path, value = self._path(revision, body.key), body.value.strip()
        fields = Fields(revision, body.view.players)
        if path[0] in fields.open_branches and value_at(fields.tree, path[:2]) is None:
            raise Conflict(MOVED_ON)
        if path[0] != EFFECTS or not path[2:]:
            return self._entries(draft, body).changing(path, value)
        form = EffectForm(revision.game, fields, path[1])
        before, after = dict(form.effect), form.choose(".".join(path[2:]), value)
        keys = [key for key, each in after.items() if (each or "") != before.get(key, "") or key == path[2]]
        return [Edit(key=f"{EFFECTS}.{path[1]}.{key}", value=after[key], players=players) for key in keys]

    def add(self, body: requests.EntryWanted) -> Json:
        with self._editing(body) as draft:
            key, edits = self._entries(draft, body).adding(body.branch, body.name, body.point)
            draft.take(Step(edits=edits))
        return self._shown(draft, body.view.model_copy(update={"entry": key, "search": ""}))

    def place(self, body: requests.PlaceWanted) -> Json:
        with self._editing(body) as draft:
            self._path(draft.revision, body.key)
            draft.take(Step(edits=self._entries(draft, body).moving(body.key, body.point)))
        return self._shown(draft, body.view)

    def remove(self, body: requests.KeyWanted) -> Json:
        with self._editing(body) as draft:
            self._path(draft.revision, body.key)
            draft.take(Step(edits=self._entries(draft, body).removing(body.key)))
        return self._shown(draft, body.view)

    def revert(self, body: requests.KeyWanted) -> Json:
        with self._editing(body) as draft:
            entries = Entries(draft.revision, body.view.players, None)
            draft.take(Step(edits=entries.reverting(self._path(draft.revision, body.key))))
        return self._shown(draft, body.view)

    def undo(self, body: requests.StepWanted) -> Json:
        with self._editing(body) as draft:
            _require_seen(draft, body.version)
            draft.undo()
        return self._shown(draft, body.view)

    def redo(self, body: requests.StepWanted) -> Json:
        with self._editing(body) as draft:
            _require_seen(draft, body.version)
            draft.redo()
        return self._shown(draft, body.view)

    def start(self, body: requests.StartWanted) -> Json:
        step = Step(start=self._designs.start(body.rules))
        with self._drafts.editing(self._workspace.game(body.rules.game), starts_afresh=True) as draft:
            draft.take(step)
        return self._shown(draft, body.view)

    def adopt(self, body: requests.OlderDraft) -> Json:
        """One that version 0.1 kept in the browser. If its variant is gone, the edits still stand."""
        with self._editing(body) as draft:
            with suppress(InputError):
                rules = requests.Rules(game=body.view.game, name=body.variant, players=body.view.players)
                draft.take(Step(start=self._designs.start(rules)))
            for edit in body.edits:
                pairs: list[tuple[str, str | None]] = [*edit.values.items()] or [(edit.key, None)]
                edits = [
                    Edit(key=split_key(key)[1], value=value, players=split_key(key)[0])
                    for key, value in pairs
                ]
                draft.take(Step(edits=edits))
        return self._shown(draft, body.view)

    def load_fix(self, body: requests.FixWanted) -> Json:
        """Over the draft as it is now. A rule that is no longer what the search began with is left alone."""
        result = saved_run(named(body.run, self._workspace.runs(), "run"))
        with self._editing(body) as draft:
            edits, kept = list[Edit](), 0
            for change in result.summary.get("changes", ()):
                players, key = split_key(change["key"])
                path, ruleset = self._path(draft.revision, key), draft.revision.ruleset
                tree = ruleset.at(players or body.view.players).rules.model_dump()
                is_gone = path[0] != "seats" and len(path) > 2 and value_at(tree, path[:2]) is None
                if (value_at(tree, path) or None) == (change["before"] or None) and not is_gone:
                    edits += setting(path, change["after"], players)
                else:
                    kept += value_at(tree, path) != change["after"]
            if edits:
                draft.take(Step(edits=edits))
        note = f"Loaded {counted(len(edits), 'change')}." if edits else "The fix has nothing more to change."
        note += f" It leaves alone {counted(kept, 'rule')} that you have changed since the search." * bool(
            kept
        )
        return self._shown(draft, body.view) | {"note": note}

    def save(self, body: requests.VariantWanted) -> Json:
        game, design = self._workspace.game(body.rules.game), self._designs.of(body.rules)
        told = errata(self._workspace.printed(game), design.ruleset)
        more = f" And {len(told) - _CHANGES_DESCRIBED} more." * (len(told) > _CHANGES_DESCRIBED)
        text = self._workspace.text_of(design.ruleset, " ".join(told[:_CHANGES_DESCRIBED]) + more)
        path = self._workspace.save_variant(game, text, body.name, body.replaces)
        return {"name": path.stem, "path": str(path)}

    def _editing(self, body: requests.Editing) -> AbstractContextManager[Draft]:
        game = self._workspace.game(body.view.game)
        if body.view.players not in game.player_counts:
            raise InputError(f"{game.title} is not for {body.view.players} players.")
        return self._drafts.editing(game)

    def _entries(self, draft: Draft, body: requests.Editing) -> Entries:
        return Entries(draft.revision, body.view.players, _only_for(body))

    def _path(self, revision: Revision, key: str) -> KeyPath:
        path = tuple(key.split("."))
        checked = path[:3] if path[0] == EFFECTS else path
        if kind_at(revision.game.schema, checked) is None or any(each in key for each in "*?["):
            raise InputError("There is no such rule.")
        return path

    def _shown(self, draft: Draft, view: requests.View) -> Json:
        revision = draft.revision
        return Form(revision, view).as_json() | {
            "version": revision.version,
            "start": revision.origin.name,
            "saved_as": self._designs.saved_as(revision),
            "can_undo": bool(draft.steps),
            "can_redo": bool(draft.undone),
        }


def _only_for(body: requests.Editing) -> int | None:
    return body.view.players if body.is_for_one_count else None


def _places(edits: Iterable[Edit]) -> list[tuple[str, int | None]]:
    return [(each.key, each.players) for each in edits]


def _require_seen(draft: Draft, version: str) -> None:
    if draft.revision.version != version:
        raise Conflict(MOVED_ON)
