"""Machine code: its place in the cache, and loading it into this process."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from odyssey_sim.compiler.cache import Slot
from odyssey_sim.compiler.records import Record

Kind = type[Record] | int
"""An argument: a record, or whole numbers in this many dimensions (0 for a single one)."""

IS_X86 = llvm.get_process_triple().startswith("x86")

on_compile: list[Callable[[], None]] = []
"""Called whenever code is not in the cache."""

_lock = threading.RLock()
_addresses: dict[str, int] = {}


class Build(IntEnum):
    """What a program is linked with. Each has less than the one before."""

    CHECKED = 0
    PROVEN = 1
    """No bounds checks: only for code, and data, that no designer's bot can reach."""
    PLAIN = 2
    """Nor the functions that are `optional`."""


class Program(NamedTuple):
    """A function and all that it calls, as an object file with one symbol."""

    symbol: str
    code: bytes
    needs_numba: bool
    """It allocates memory or handles Python objects."""
    is_harmless: bool = False
    """It cannot write to its first two arguments, which for a bot are the rules and the table."""


@cache
def processor() -> tuple[str, str]:
    """The name and the features of the CPU to compile for, which numba's own variables can set."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = ""
    if name.lower() != "generic":
        with suppress(RuntimeError):  # on some systems LLVM knows them only by the name
            features = llvm.get_host_cpu_features().flatten()
    return name, os.environ.get("NUMBA_CPU_FEATURES", features)


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        *processor(), opt=3, reloc="static" if IS_X86 else "default", jit=True
    )


def program_slot(function: Any, form: object | None) -> Slot:
    return Slot(function, form and (form, llvm.get_process_triple(), processor()))


def announce_compile() -> None:
    for listener in list(on_compile):
        listener()


def load(program: Program) -> int:
    """The address of its function, which is good for as long as the process lives."""
    if program.needs_numba:
        _start_numba(program)
    with _lock:
        if program.symbol not in _addresses:
            engine().add_object_file(llvm.ObjectFileRef.from_data(program.code))
            engine().finalize_object()
            _addresses[program.symbol] = engine().get_function_address(program.symbol)
        return _addresses[program.symbol]


def _start_numba(program: Program) -> None:
    """Its whole set-up is slow, and compiled code needs only these two parts of it."""
    from numba.core import compiler_lock, registry, runtime

    with compiler_lock.global_compiler_lock:
        runtime.rtsys.initialize(registry.cpu_target.target_context)
        if b"_numba_hashsecret" in program.code:
            registry.cpu_target.target_context.refresh()


@cache
def engine() -> Any:
    machine = target_machine()
    return llvm.create_mcjit_compiler(llvm.parse_assembly(f'target triple = "{machine.triple}"'), machine)
