"""From a body to a program: optimised as a whole, once, and turned into machine code."""

import ctypes
import pickle
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba import _dynfunc
from numba.core import codegen, serialize, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment
from numba.core.runtime import rtsys

from odyssey_sim.compiler import loader
from odyssey_sim.compiler.backend.bodies import Bodies
from odyssey_sim.compiler.backend.lowering import UNPROVEN
from odyssey_sim.compiler.backend.record_types import record_type
from odyssey_sim.compiler.backend.writes import only_reads
from odyssey_sim.compiler.cache import Slot
from odyssey_sim.compiler.loader import Build, Kind, Program

_ENVIRONMENT = ".environment"
_FIRST_TWO_ARGUMENTS = frozenset({2, 3})  # after numba's places for a result and an exception
_IN_EVERY_PROCESS = ("llvm.", "memcmp", "bcmp")

if loader.IS_X86:  # this pass would turn choices that cannot be predicted back into branches
    llvm.set_option("odyssey-sim", "-x86-cmov-converter=false")

_wrappers: dict[str, Callable[..., Any]] = {}


def native_program(bodies: Bodies, kinds: Sequence[Kind], slot: Slot, build: Build) -> Program:
    with global_compiler_lock:
        compiled = bodies.body(tuple(map(_numba_type, kinds)))
        _require_no_result(bodies, compiled)
        module = compiled.library.linked(with_optional=build < Build.PLAIN)
        slot = _slot_for(bodies, compiled, slot)
        if build >= Build.PROVEN:
            module.link_in(llvm.parse_assembly(f'define void @"{UNPROVEN}"() alwaysinline {{ unreachable }}'))
        program = _build(module, compiled.fndesc.llvm_func_name, slot.name)
        if build == Build.CHECKED:
            program = program._replace(is_harmless=only_reads(module, slot.name, _FIRST_TWO_ARGUMENTS))
    slot.write(pickle.dumps(program))
    return program


def numba_address(dispatcher: Any, kinds: Sequence[Kind]) -> int:
    """Of a function that numba alone compiles."""
    arguments = tuple(map(_numba_type, kinds))
    dispatcher.compile(arguments)
    compiled = dispatcher.overloads[arguments]
    _require_no_result(dispatcher, compiled)
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def python_callable(bodies: Bodies, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """It takes arguments of these numba types."""
    with global_compiler_lock:
        form = bodies.form(arguments)
        slot = loader.program_slot(bodies.py_func, form and ["python", form])
        program, constants = slot.read() or _wrapped(bodies, arguments, slot)
        if program.symbol not in _wrappers:
            _wrappers[program.symbol] = _as_builtin(bodies.py_func.__name__, program, constants)
        return _wrappers[program.symbol]


def _slot_for(bodies: Bodies, compiled: Any, slot: Slot) -> Slot:
    """Code that the fingerprint does not decide gets a name of its own, and is not stored."""
    return slot if compiled.library.is_portable else Slot(bodies.py_func, None)


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, int):
        return types.Array(types.int64, kind, "C") if kind else types.int64
    return record_type(kind)


def _require_no_result(dispatcher: Any, compiled: Any) -> None:
    if compiled.signature.return_type != types.none:
        raise TypeError(f"{dispatcher.__name__} must not return a value")


def _wrapped(bodies: Bodies, arguments: tuple[Any, ...], slot: Slot) -> tuple[Program, list[Any]]:
    """A program that takes and gives Python objects, and the objects that it needs in order to do so."""
    loader.announce_compile()
    compiled, context = bodies.body(arguments), bodies.targetctx
    slot = _slot_for(bodies, compiled, slot)
    context.refresh()
    description = SimpleNamespace(
        llvm_func_name=compiled.fndesc.llvm_func_name,
        llvm_cpython_wrapper_name=slot.name,
        env_name=slot.name + _ENVIRONMENT,
        restype=compiled.signature.return_type,
        argtypes=arguments,
        qualname=bodies.__name__,
    )
    environment, wrapper = Environment({}), _Wrapper(context.codegen(), slot.name)
    with context.push_code_library(wrapper):
        own = context.subtarget(environment=environment, fndesc=description, enable_nrt=True)
        own.create_cpython_wrapper(wrapper, description, environment, None, release_gil=False)
    wrapper.add_linking_library(compiled.library)
    wrapper.add_linking_library(rtsys.library)
    wrapper.finalize()
    program = _build(wrapper._final_module, slot.name, slot.name)
    slot.write(serialize.dumps((program, environment.consts)))
    return program, environment.consts


class _Wrapper(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Linked, and no more."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None: ...

    def _finalize_final_module(self) -> None: ...


def _as_builtin(name: str, program: Program, constants: list[Any]) -> Callable[..., Any]:
    environment = Environment({})
    environment.consts[:] = constants
    address = loader.load(program)
    variable = loader.engine().get_global_value_address(program.symbol + _ENVIRONMENT)
    ctypes.c_void_p.from_address(variable).value = id(environment)
    builtin: Callable[..., Any] = _dynfunc.make_function(loader, name, "", address, environment, None)
    return builtin


def _build(module: Any, entrance: str, symbol: str) -> Program:
    module.get_function(entrance).name = symbol
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration:
            each.linkage = "external" if each.name.startswith(symbol) else "internal"
    machine = loader.target_machine()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops are short here, and vectors are written out. Unrolling measured slower, and the rest no faster.
    options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, options)
    passes = builder.getModulePassManager()
    passes.add_refprune_pass()
    passes.run(module, builder)
    wanted = [each.name for each in (*module.functions, *module.global_variables) if each.is_declaration]
    needs_numba = not all(name.startswith(_IN_EVERY_PROCESS) for name in wanted)
    return Program(symbol, machine.emit_object(module), needs_numba)


def is_compiling() -> bool:
    """On another thread."""
    if is_free := global_compiler_lock._lock.acquire(blocking=False):
        global_compiler_lock._lock.release()
    return not is_free
