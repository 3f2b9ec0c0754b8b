"""Bots as values (a source and its weights), and turning one into code that the engine can call."""

import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from odyssey_sim.bots.faults import describe_fault
from odyssey_sim.bots.records import OwnRecords, declared_by, holds_networks, read_data, with_own_records
from odyssey_sim.bots.source import BotSource
from odyssey_sim.compiler.entries import Entry, is_compiled
from odyssey_sim.compiler.loader import Build
from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import Record, read_only
from odyssey_sim.core.errors import BotError, InputError, unknown
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.sitting import MAX_WEIGHTS
from odyssey_sim.engine.weights import Weight, Weights
from odyssey_sim.learning.networks import Networks

_lock = threading.RLock()
_modules: dict[object, ModuleType] = {}
_entries: dict[object, list[Entry]] = {}


@dataclass(frozen=True)
class Bot:
    name: str
    """What results call it: `greedy`, or `greedy:thrift=0.3` when weights are given."""
    source: BotSource
    spec: str
    """What `--bots` takes to get it again."""
    weights: Mapping[str, float] = field(default_factory=dict)
    character_weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    stand_ins: Mapping[str, Hook] = field(default_factory=dict)
    """Python functions that play in place of the file's hooks: a person, or a wrapper that inspects a bot."""
    note: str = ""
    """The description in its file of weights."""
    networks: Networks | None = None
    """A learner's, from a file or from the study that seats it."""
    networks_file: Path | None = None

    @property
    def module(self) -> ModuleType:
        with _lock:
            if self.source.identity not in _modules:
                _modules[self.source.identity] = self._execute(compiled=True)
            return _modules[self.source.identity]

    @property
    def description(self) -> str:
        return " ".join((self.note or self.module.__doc__ or "").strip().partition("\n\n")[0].split())

    @property
    def declared_weights(self) -> dict[str, Weight]:
        return self._declaration.declared

    @property
    def trial_games(self) -> int:
        return self._declaration.trial_games

    @property
    def _declaration(self) -> Weights:
        weights = getattr(self.module, "WEIGHTS", Weights())
        if not isinstance(weights, Weights) or len(weights.declared) > MAX_WEIGHTS:
            raise BotError(f"{self.source.path}: WEIGHTS must be a Weights() of at most {MAX_WEIGHTS}")
        return weights

    def weights_for(self, character: str) -> dict[str, float]:
        defaults = {name: weight.default for name, weight in self.declared_weights.items()}
        given = {**self.weights, **self.character_weights.get(character, {})}
        return {name: given.get(name, default) for name, default in defaults.items()}

    @property
    def given_weights(self) -> list[Mapping[str, float]]:
        return [self.weights, *self.character_weights.values()]

    @property
    def retired_weights(self) -> Sequence[str]:
        return self._declaration.retired

    def check_weights(self, place: str) -> None:
        declared = self.declared_weights
        for given in self.given_weights:
            for name, value in (each for each in given.items() if each[0] not in self.retired_weights):
                if name not in declared:
                    raise InputError(f"{place}: {unknown('weight', name, declared)}")
                weight = declared[name]
                if not weight.low <= value <= weight.high:
                    raise InputError(f"{place}: {name} must be from {weight.low:g} to {weight.high:g}")

    def own_records(self, game: Game) -> OwnRecords:
        hooks = [_written_hook(self.module, game, self.source, name) for name in game.engine.hooks]
        return declared_by(hooks, self.source.path)

    def learns(self, game: Game) -> bool:
        return holds_networks(self.own_records(game).data)

    def with_data_read(self, game: Game) -> "Bot":
        """From the file that it names, if any. From here on the data is part of its source."""
        if not (kind := self.own_records(game).data) or holds_networks(kind):
            return self
        return replace(self, source=replace(self.source, data=read_data(kind, Path(self.source.path).parent)))

    @property
    def is_proven(self) -> bool:
        return self.source.is_built_in and not self.stand_ins

    def hooks(self, game: Game) -> dict[str, Hook]:
        """Each of the game's hooks, as this bot plays it: a function of (rules, table, me)."""
        return {**_find_hooks(self.module, game, self.source), **self.stand_ins}

    def entries(self, game: Game, build: Build = Build.CHECKED) -> list[Entry]:
        """The hooks, compiled where they ask for it, in the game's order."""
        if self.stand_ins:
            return self._link(game, build)
        with _lock:
            key = (game, self.source.identity, build)
            if key not in _entries:
                _entries[key] = self._link(game, build)
            return _entries[key]

    def uncompiled(self, game: Game) -> "Bot":
        """The same bot run as plain Python, which gives a crash a line number."""
        return self.afresh(game, compiled=False)

    def read_only(self, game: Game) -> "Bot":
        """Uncompiled, and unable to write to the rules or the table, which gives a write a line number."""
        hooks = self.uncompiled(game).hooks(game)
        return replace(self, stand_ins={name: partial(_only_reading, hook) for name, hook in hooks.items()})

    def afresh(self, game: Game, *, compiled: bool = True) -> "Bot":
        """With its file run again, so that its globals are as they began."""
        with _lock:
            module = self._execute(compiled=compiled)
        return replace(self, stand_ins={**_find_hooks(module, game, self.source), **self.stand_ins})

    def _execute(self, *, compiled: bool) -> ModuleType:
        try:
            return self.source.execute(compiled=compiled)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"bot '{self.name}': {describe_fault(error, self.source)}") from error

    def _link(self, game: Game, build: Build) -> list[Entry]:
        hooks = [hook if is_compiled(hook) else _refuse_result(hook) for hook in self.hooks(game).values()]
        try:
            return [Entry(hook, game.engine.hook_records, build) for hook in hooks]
        except Exception as error:
            raise BotError(f"bot '{self.name}': {describe_fault(error, self.source)}") from error


def _written_hook(module: ModuleType, game: Game, source: BotSource, name: str) -> Any:
    hook, adapt = getattr(module, name, game.engine.hooks[name]), game.engine.adapt_hook
    return adapt(hook, source.path) if adapt and not source.is_built_in else hook


def _find_hooks(module: ModuleType, game: Game, source: BotSource) -> dict[str, Hook]:
    hooks = {}
    for name in game.engine.hooks:
        hook = _written_hook(module, game, source, name)
        if not callable(hook):
            raise BotError(f"{source.path}: a {game.title} bot needs a function {name}(rules, table, me)")
        hook = with_own_records(hook, source.path)
        function = getattr(hook, "py_func", hook)
        try:
            inspect.signature(function).bind("rules", "table", "me")
        except TypeError:
            line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
            raise BotError(f"{source.path}, line {line}: {name} must take (rules, table, me)") from None
        hooks[name] = hook
    return hooks


def _only_reading(hook: Hook, rules: Record, table: Record, me: Record) -> None:
    hook(read_only(rules), read_only(table), me)


def _refuse_result(hook: Hook) -> Hook:
    """A returned move would otherwise be lost without a word."""
    unchecked: Callable[..., object] = hook

    def checked(rules: object, table: object, me: object) -> None:
        if unchecked(rules, table, me) is not None:
            raise TypeError(f"{hook.__name__} must not return a value")

    return checked
