"""A designer's work in hand on one game: a list of steps, kept in the work folder after every one.

A tab sends a step, never the whole draft, so no tab can write over what another has done.
"""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from odyssey_sim.app.workspace import Design, Workspace
from odyssey_sim.bots.identity import digest
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.engine.game import Game
from odyssey_sim.rules.documents import read_json, validate_document
from odyssey_sim.rules.layers import Layers
from odyssey_sim.rules.mistakes import Mistake, Mistaken
from odyssey_sim.rules.player_counts import key_at
from odyssey_sim.rules.rulesets import BASE, Ruleset, find_stack, read_layers
from odyssey_sim.rules.validation import validate_layers

KIND, FORMAT = "odyssey-sim draft", 1
EDITED = " (edited)"
_MOST_MEGABYTES = 32


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Edit(_Part):
    key: str
    value: str | None = None
    """None removes it."""
    players: int | None = None
    """The one count that it is for, if it is not for all."""


class Start(_Part):
    name: str
    text: str = ""
    """The rules as a variant, so that they outlive their file. Empty for the printed ones."""
    is_variant: bool = True
    """While a variant of this name can be read, it is used in place of `text`."""


class Step(_Part):
    """One thing to undo. A start sets aside all the steps before it."""

    start: Start | None = None
    edits: list[Edit] = []


class _Stored(_Part):
    kind: str = KIND
    format: Annotated[int, Field(ge=1)] = FORMAT
    steps: list[Step] = []
    undone: list[Step] = []


class Revision:
    """The rules that some steps come to. They may have mistakes, since some changes take several edits."""

    def __init__(self, workspace: Workspace, game: Game, steps: Sequence[Step]) -> None:
        self.workspace, self.game, self.steps = workspace, game, list(steps)
        first = max((at for at, each in enumerate(steps) if each.start), default=0)
        self.origin = (steps[first].start if steps else None) or Start(name=BASE)
        self._edits = [each.edits for each in steps[first:] if each.edits]

    @property
    def version(self) -> str:
        return digest([self.start.ruleset.digest, repr(self._edits), len(self.steps)])[:16]

    @cached_property
    def start(self) -> Design:
        if not self.origin.text:
            return self.workspace.variant(self.game, BASE)
        if self.origin.is_variant:
            with suppress(InputError):
                return self.workspace.variant(self.game, self.origin.name)
        path = str(self.workspace.kept(self.origin.name, self.origin.text))
        return Design(self.workspace.loaded(self.game, path), path)

    @cached_property
    def layers(self) -> Layers:
        data = self.workspace.data_of(self.game)
        layers = read_layers(self.game, find_stack(self.game, self.start.variant, data), data)
        for edits in self._edits:
            _lay(layers, edits)
        return layers

    @cached_property
    def _outcome(self) -> Ruleset | Sequence[Mistake]:
        try:
            rules, by_players = validate_layers(self.layers)
        except Mistaken as error:
            return error.mistakes
        return Ruleset(self.game, self.origin.name, rules, by_players=by_players)

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return () if isinstance(self._outcome, Ruleset) else self._outcome

    @cached_property
    def ruleset(self) -> Ruleset:
        """As it was before the first of its mistakes, if it has any."""
        for count in range(len(self.steps), -1, -1):
            earlier = self if count == len(self.steps) else self.with_steps(self.steps[:count])
            if isinstance(earlier._outcome, Ruleset):
                return earlier._outcome
        return self.start.ruleset

    def tree(self, players: int) -> dict[str, Any]:
        """As it was typed, if it has mistakes."""
        if self.mistakes:
            return self.layers.at(players).tree
        return dict(self.ruleset.at(players).rules.model_dump())

    def after(self, edits: Sequence[Edit]) -> "Revision":
        return self.with_steps([*self.steps, Step(edits=list(edits))])

    def with_steps(self, steps: Sequence[Step]) -> "Revision":
        return Revision(self.workspace, self.game, steps)


def _lay(layers: Layers, edits: Sequence[Edit]) -> None:
    """Removals first. One that finds nothing is no mistake, since another tab may have made it."""
    for players in dict.fromkeys(each.players for each in edits):
        own = [each for each in edits if each.players == players]
        holders = [layers.at(players)] if players else [layers.common, *layers.by_players.values()]
        gone = [each.key for each in own if each.value is None and any(at.has(each.key) for at in holders)]
        values: dict[str, Any] = {each.key: each.value for each in own if each.value is not None}
        if players:
            values |= {"remove": gone} if gone else {}
            layers.lay({key_at(players, key): value for key, value in values.items()}, "the draft")
        else:
            layers.lay(values, "the draft", gone)


class Draft:
    def __init__(self, revision: Revision, undone: list[Step]) -> None:
        self.steps, self.undone, self._revision = revision.steps, undone, revision

    @property
    def revision(self) -> Revision:
        if self._revision.steps != self.steps:
            self._revision = self._revision.with_steps(self.steps)
        return self._revision

    def take(self, step: Step) -> None:
        self.steps, self.undone = [*self.steps, step], []

    def undo(self) -> None:
        self.steps, self.undone = self.steps[:-1], [*self.undone, *self.steps[-1:]]

    def redo(self) -> None:
        self.steps, self.undone = [*self.steps, *self.undone[-1:]], self.undone[:-1]

    def rename_start(self, name: str, new_name: str) -> None:
        def renamed(step: Step) -> Step:
            is_it = step.start and step.start.is_variant and step.start.name == name
            return (
                Step(start=step.start.model_copy(update={"name": new_name})) if step.start and is_it else step
            )

        self.steps, self.undone = list(map(renamed, self.steps)), list(map(renamed, self.undone))


class Drafts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._lock = workspace, threading.Lock()
        self._latest: dict[Game, tuple[object, Revision]] = {}  # since validating takes a while

    def read(self, game: Game) -> Draft:
        path, stored = self._path(game), _Stored()
        if path.exists():
            tree = read_json(path, KIND, FORMAT, "a draft", _MOST_MEGABYTES)
            stored = validate_document(tree, _Stored, str(path))
        stamp, latest = self._latest.get(game, (None, None))
        if not (latest and latest.steps == stored.steps and stamp == self._workspace.stamp(game)):
            latest = self._remembered(Revision(self._workspace, game, stored.steps))
        return Draft(latest, stored.undone)

    def _remembered(self, revision: Revision) -> Revision:
        self._latest[revision.game] = self._workspace.stamp(revision.game), revision
        return revision

    @contextmanager
    def editing(self, game: Game, *, starts_afresh: bool = False) -> Iterator[Draft]:
        """With `starts_afresh`, a file that cannot be read is put aside."""
        with self._lock:
            try:
                draft = self.read(game)
            except InputError:
                if not starts_afresh:
                    raise
                self._workspace.discard(self._path(game))
                draft = self.read(game)
            yield draft
            self._refresh_copy_of_start(self._remembered(draft.revision))
            stored = _Stored(steps=draft.steps, undone=draft.undone).model_dump(exclude_none=True)
            write_file(self._path(game), json.dumps(stored) + "\n")

    def _refresh_copy_of_start(self, revision: Revision) -> None:
        """Its file may have been edited by hand."""
        if revision.origin.text:
            with suppress(InputError):
                revision.origin.text = self._workspace.text_of(revision.start.ruleset)

    def _path(self, game: Game) -> Path:
        return self._workspace.folder / "drafts" / f"{game.id}.json"
