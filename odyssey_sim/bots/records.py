"""The records that a bot declares for itself, as parameters of its hooks: a memory, and data from a file."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from odyssey_sim.compiler.entries import is_compiled
from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import Data, Record, dtype_of, new, raw_bytes, record_at
from odyssey_sim.core.errors import BotError, InputError, suggestion
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.learning.ensemble import Ensemble

MOST_MEGABYTES = 64


class OwnRecords(NamedTuple):
    memory: type[Record] | None = None
    data: type[Data] | None = None


def holds_networks(kind: type[Data] | None) -> bool:
    """Such data is a learner's, and comes from training."""
    return kind is not None and kind.__annotations__.get("ensemble") is Ensemble


def declared_by(hooks: Iterable[Any], place: str) -> OwnRecords:
    kinds = {kind for hook in hooks for kind in _further_parameters(hook, place)}
    data = {kind for kind in kinds if issubclass(kind, Data)}
    memories = kinds - data
    for group, noun in ((memories, "memory"), (data, "Data")):
        if len(group) > 1:
            names = " and ".join(sorted(kind.__name__ for kind in group))
            raise BotError(f"{place}: a bot has one {noun} record, but its hooks take {names}")
    for kind in kinds:
        _check_declaration(kind, place)
    return OwnRecords(next(iter(memories), None), next(iter(data), None))


def _further_parameters(hook: Any, place: str) -> list[type[Record]]:
    """The annotations of the parameters that a hook needs after (rules, table, me)."""
    function = getattr(hook, "py_func", hook)
    if not inspect.isfunction(function):
        return []
    kinds = []
    for parameter in list(inspect.signature(function).parameters.values())[3:]:
        if parameter.default is not parameter.empty or parameter.kind != parameter.POSITIONAL_OR_KEYWORD:
            break
        kind = parameter.annotation
        if isinstance(kind, str):  # under `from __future__ import annotations`
            kind = function.__globals__.get(kind)
        if not (isinstance(kind, type) and issubclass(kind, Record)):
            raise BotError(
                f"{place}, line {function.__code__.co_firstlineno}: {function.__name__} must take (rules, "
                f"table, me), and '{parameter.name}' only if it is annotated with a Record or Data class"
            )
        kinds.append(kind)
    if [issubclass(kind, Data) for kind in kinds] not in ([], [False], [True], [False, True]):
        raise BotError(f"{place}: after me, {function.__name__} may take its memory and then its data")
    return kinds


def _check_declaration(kind: type[Record], place: str) -> None:
    try:
        size = dtype_of(kind).itemsize
    except Exception as error:  # annotations are the designer's code, and may only now be run
        raise BotError(f"{place}: {error}") from None
    if size > MOST_MEGABYTES * 2**20:
        raise BotError(f"{place}: {kind.__name__} is over the limit of {MOST_MEGABYTES} MB")
    if (
        issubclass(kind, Data)
        and not holds_networks(kind)
        and not isinstance(getattr(kind, "FILE", None), str | Path)
    ):
        raise BotError(f'{place}: {kind.__name__} needs a line such as FILE = "numbers.npz"')


def with_own_records(hook: Any, place: str) -> Hook:
    """As a function of (rules, table, me) alone, which is compiled if the hook is."""
    kinds = _further_parameters(hook, place)
    return _supplying(hook, *kinds) if kinds else cast(Hook, hook)


@cache
def _supplying(hook: Callable[..., Any], first: type[Record], second: type[Record] | None = None) -> Hook:
    def with_memory(rules: Any, table: Any, me: Any) -> Any:
        return hook(rules, table, me, record_at(me.own.memory_at, first))

    def with_data(rules: Any, table: Any, me: Any) -> Any:
        return hook(rules, table, me, record_at(me.own.data_at, first))

    def with_both(rules: Any, table: Any, me: Any) -> Any:
        return hook(rules, table, me, record_at(me.own.memory_at, first), record_at(me.own.data_at, second))

    supplied = with_both if second else with_data if issubclass(first, Data) else with_memory
    supplied.__name__ = hook.__name__
    return jit(supplied) if is_compiled(hook) else supplied


class Room:
    """Holds the bots' own records for as long as a sitting plays. No other sitting shares them."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._memories: list[np.ndarray] = []
        self._data: dict[int, tuple[Any, bytes]] = {}

    def admit(self, number: int, own: OwnRecords, data: bytes) -> None:
        entrant = self._sitting.entrants[number]
        if own.memory:
            entrant.memory_bytes = dtype_of(own.memory).itemsize
            if not self._memories or self._memories[0].size < entrant.memory_bytes:
                self._memories = [raw_bytes(new(own.memory)) for _ in range(self._sitting.player_count)]
                for place, memory in zip(self._sitting.places, self._memories, strict=False):
                    place.memory_at = memory.ctypes.data
        if own.data:
            record = new(own.data)
            raw_bytes(record)[: len(data)] = np.frombuffer(data, np.uint8)
            entrant.data_at, self._data[number] = raw_bytes(record).ctypes.data, (record, data)

    def data_of(self, number: int) -> Any:
        return self._data[number][0]

    def written_data(self, number: int) -> str | None:
        """The first field that has changed, if any: nothing stops compiled code from writing to one."""
        if number not in self._data or holds_networks(type(self.data_of(number))):
            return None
        record, data = self._data[number]
        original = np.frombuffer(data, record.dtype)[0]
        changed = (name for name in record.dtype.names if record[name].tobytes() != original[name].tobytes())
        return next((f"{type(record).__name__}.{name}" for name in changed), None)


def read_data(kind: type[Data], folder: Path) -> bytes:
    """The record's bytes, from a .npz file with an array for each field, or a .npy for its only field."""
    path, record = folder / kind.FILE, cast(Any, new(kind))
    arrays = _read_arrays(path, record.dtype.names[0])
    for name in record.dtype.names:
        field = f"{kind.__name__}.{name}"
        if name not in arrays:
            raise InputError(f"{path}: there is no array '{name}' for {field}. {suggestion(name, arrays)}")
        array, wanted = np.asarray(arrays[name]), record.dtype[name]
        if array.shape != wanted.shape:
            raise InputError(f"{path}: '{name}' has the shape {array.shape}, but {field} has {wanted.shape}")
        if not np.can_cast(array.dtype, wanted.base):
            raise InputError(f"{path}: '{name}' holds {array.dtype}, but {field} holds {wanted.base}")
        record[name] = array
    return raw_bytes(record).tobytes()


def _read_arrays(path: Path, only_name: str) -> dict[str, np.ndarray]:
    try:
        with path.open("rb") as file:
            loaded = np.load(file, allow_pickle=False)
            return {only_name: loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except OSError as error:
        raise InputError(f"{path}: cannot read this bot's data ({error.strerror or error})") from None
    except Exception:  # numpy, zipfile and zlib each have their own
        raise InputError(f"{path}: this is not an intact .npy or .npz file of numbers") from None
