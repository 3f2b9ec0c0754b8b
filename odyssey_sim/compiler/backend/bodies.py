"""A function's body: its LLVM IR for one signature, tidied but not optimised, with its callees' beside it.

Numba would optimise every function and turn it into machine code, then do both again in each caller. Here
that happens once, in `building.py`, and only for a function that something outside calls.
"""

from collections.abc import Mapping
from types import FunctionType, SimpleNamespace
from typing import Any
from weakref import ref

import llvmlite.binding as llvm
from numba.core import codegen, compiler, funcdesc, serialize, sigutils, typed_passes, types
from numba.core.compiler_machinery import LoweringPass, register_pass
from numba.core.environment import lookup_environment
from numba.core.registry import CPUDispatcher

from odyssey_sim.compiler.backend.extensions import may_use_extension
from odyssey_sim.compiler.backend.lowering import RecordLower, is_ours
from odyssey_sim.compiler.cache import Slot
from odyssey_sim.compiler.fingerprint import OpaqueError, Walk
from odyssey_sim.compiler.loader import announce_compile

_OPTIONS = {"nopython": True, "boundscheck": True, "_nrt": True, "forceinline": False}
_SYMBOL = "odyssey."
_ENVIRONMENT = "_ZN08NumbaEnv"
_ADDRESSES = (_ENVIRONMENT, "numba.dynamic.globals")
_RESULTS = {None: types.none, bool: types.boolean, int: types.int64, float: types.float64}

_finished: dict[str, "Body"] = {}  # by symbol


class Bodies(CPUDispatcher):  # type: ignore[misc]
    """A numba dispatcher that only compiled code can call."""

    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=_OPTIONS | options, pipeline_class=_pipeline(self))
        self._cache: Any = _BodyCache(self)
        self._slots: dict[tuple[Any, ...], Slot] = {}

    def slot(self, arguments: tuple[Any, ...]) -> Slot:
        if arguments not in self._slots:
            self._slots[arguments] = Slot(self.py_func, self.form(arguments))
        return self._slots[arguments]

    def form(self, arguments: tuple[Any, ...]) -> str | None:
        """The options and the types in full: numba's names leave out a row's length, or a tuple's fields."""
        walk = _TypeWalk([])
        try:
            text = walk.describe([self.targetoptions, arguments])
        except OpaqueError:
            return None
        return None if walk.callees else text

    def body(self, arguments: tuple[Any, ...]) -> Any:
        self.compile(arguments)
        return self.overloads[arguments]

    def description(self, signature: Any) -> Any:
        """What numba needs in order to call a body."""
        function, name = self.py_func, self.slot(tuple(signature.args)).name
        return funcdesc.PythonFunctionDescriptor(
            native=True,
            modname=function.__module__ or "",
            qualname=function.__qualname__,
            unique_name=name,
            doc="",
            typemap=None,
            restype=signature.return_type,
            calltypes=None,
            args=tuple(self._compiler.pysig.parameters),
            kws=(),
            mangler=lambda *_, **__: _SYMBOL + name,
            argtypes=tuple(signature.args),
            inline=self.targetoptions["forceinline"],
            env_name=_ENVIRONMENT + name,
        )

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        general = {name: self._general(kind) for name, kind in dict(keywords).items()}
        return super().get_call_template(tuple(map(self._general, arguments)), general)

    def _general(self, kind: Any) -> Any:
        """Otherwise numba compiles f(0), f(1), f(x) and f(a narrow x) separately."""
        is_narrow = kind in (types.int8, types.int16, types.int32)
        return types.int64 if is_narrow and is_ours(self.py_func.__module__) else types.unliteral(kind)

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled


class OptionalBodies(Bodies):
    """Compiled code calls their `declarations`, which compile nothing."""

    def __init__(self, function: Any) -> None:
        super().__init__(function.py_func, {})
        self.function, self.declarations = function, Bodies(function.py_func, {})
        self.declarations._cache = SimpleNamespace(load_overload=self._declaration)

    def body(self, arguments: tuple[Any, ...]) -> Any:
        self.compile(self._signature(arguments))
        return self.overloads[arguments]

    def _signature(self, arguments: tuple[Any, ...]) -> Any:
        return _RESULTS[self.function.options["returns"]](*arguments)

    def _declaration(self, arguments: tuple[Any, ...], context: Any) -> Any:
        body = Body(context.codegen(), _SYMBOL + self.slot(arguments).name)
        body.optional, body._finalized = {body.name: (self.function, arguments)}, True
        return _result(self, self._signature(arguments), body)


class _TypeWalk(Walk):
    def describe(self, value: Any) -> str:
        if isinstance(value, ref):
            raise OpaqueError  # a function as an argument
        if not isinstance(value, types.Type):
            return super().describe(value)
        if isinstance(value, types.ClassInstanceType):
            raise OpaqueError
        return f"{type(value).__name__}{super().describe([value.name, value.key])}"


class Body(codegen.JITCodeLibrary):  # type: ignore[misc]
    """What numba calls a library. It exports the bodies in it and nothing else."""

    is_portable = True
    """Another process can use it."""

    optional: Mapping[str, tuple[Any, tuple[Any, ...]]] = {}
    """By symbol, the optional functions that it only declares, with their argument types."""

    def linked(self, *, with_optional: bool) -> Any:
        """A copy of its module. A call to a function that is left out fails."""
        module = self._own_module().clone()
        for symbol in filter(self.optional.__contains__, _missing(module)):
            function, arguments = self.optional[symbol]
            if with_optional:
                module.link_in(
                    function.bodies.body(arguments).library._get_module_for_linking(), preserve=True
                )
            else:
                module.link_in(_failing(module.get_function(symbol)))
        return module

    def finalize(self) -> None:
        """Its callees' optional functions stay declarations here."""
        callees = dict.fromkeys(each for each in self._linking_libraries if isinstance(each, Body))
        self._linking_libraries: list[Any] = [each for each in self._linking_libraries if each not in callees]
        for callee in callees:
            self._final_module.link_in(callee._own_module(), preserve=True)
            self._reload_init.update(callee._reload_init)
            self.optional = {**self.optional, **callee.optional}
            self.is_portable &= callee.is_portable
        super().finalize()

    def _get_module_for_linking(self) -> Any:
        """Whole, as numba's own libraries need it."""
        return self.linked(with_optional=True) if self.optional else self._own_module()

    def _own_module(self) -> Any:
        # Of two functions that call each other, the one that was finished first still lacks the other.
        for symbol in [] if self.is_portable else self._unfinished():
            if symbol in _finished and symbol in self._unfinished():
                self._final_module.link_in(_finished[symbol]._final_module, preserve=True)
        return self._final_module

    def _unfinished(self) -> list[str]:
        return [each for each in _missing(self._final_module) if each not in self.optional]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_aggressive_dce_pass()
        passes.run(module, self.codegen._pass_builder(opt=0))

    def _optimize_final_module(self) -> None:
        module = self._final_module
        _bind_environments(module)
        for each in (*module.functions, *module.global_variables):
            # Numba's own symbols are told apart by a counter, which means nothing in another process.
            if not (each.is_declaration or each.name.startswith((_SYMBOL, "NRT_"))):
                each.linkage = "internal"
        passes = llvm.create_new_module_pass_manager()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, self.codegen._pass_builder(opt=0))
        holds_addresses = any(each.name.startswith(_ADDRESSES) for each in module.global_variables)
        self.is_portable &= not (holds_addresses or self._unfinished())

    def _finalize_final_module(self) -> None:
        self._final_module.get_function(self.name).linkage = "linkonce_odr"
        self._finalized = True
        _finished[self.name] = self


def _missing(module: Any) -> list[str]:
    return [each.name for each in module.functions if each.is_declaration and each.name.startswith(_SYMBOL)]


def _failing(declaration: Any) -> Any:
    """A module that defines it to raise StopIteration, which alone needs no exception object."""
    arguments = ", ".join(str(each.type) for each in declaration.arguments)
    return llvm.parse_assembly(f'define i32 @"{declaration.name}"({arguments}) alwaysinline {{ ret i32 -3 }}')


def _bind_environments(module: Any) -> None:
    """Code that handles Python objects, to print for instance, finds numba's environment in a variable."""
    names = [each.name for each in module.global_variables if each.name.startswith(_ENVIRONMENT)]
    found = {name: lookup_environment(name) for name in names}
    lines = [
        f'@"{name}" = global ptr inttoptr (i64 {id(each)} to ptr)' for name, each in found.items() if each
    ]
    module.link_in(llvm.parse_assembly("\n".join(lines)))


def _result(bodies: Bodies, signature: Any, body: Body, **parts: Any) -> Any:
    return compiler.compile_result(
        typing_context=bodies.typingctx,
        target_context=bodies.targetctx,
        entry_point=body,  # numba uses it only as a key
        library=body,
        signature=signature,
        fndesc=bodies.description(signature),
        objectmode=False,
        lifted=(),
        **parts,
    )


class _BodyCache:
    """What a numba dispatcher expects of its `_cache`."""

    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies

    def load_overload(self, signature: Any, context: Any) -> Any:
        slot = self._bodies.slot(tuple(sigutils.normalize_signature(signature)[0]))
        if not (stored := slot.read()):
            announce_compile()
            return None
        signature, bitcode, optional = stored
        body = Body(context.codegen(), _SYMBOL + slot.name)
        body._final_module, body.optional = llvm.parse_bitcode(bitcode), optional
        body._finalize_final_module()
        return _result(self._bodies, signature, body)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if (body := compiled.library).is_portable:
            stored = (compiled.signature, body._final_module.as_bitcode(), body.optional)
            self._bodies.slot(tuple(compiled.signature.args)).write(serialize.dumps(stored))


class _Lowering(LoweringPass):  # type: ignore[misc]
    _name = "odyssey_sim_lowering"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        bodies, context, signature = state.bodies, state.targetctx, state.return_type(*state.args)
        description = bodies.description(signature)
        description.typemap, description.calltypes = state.typemap, state.calltypes
        body = Body(context.codegen(), description.mangled_name)
        body.is_portable = bodies.slot(tuple(state.args)).is_lasting and not may_use_extension(bodies.py_func)
        with context.push_code_library(body):
            lower = RecordLower(context, body, description, state.func_ir, metadata=state.metadata)
            lower.lower()
        body.finalize()
        body.is_portable &= not (state.reload_init or body._reload_init)
        state.cr = _result(bodies, signature, body, environment=lower.env, metadata=state.metadata)
        context.insert_user_function(body, state.cr.fndesc, [body])
        return True


register_pass(mutates_CFG=True, analysis_only=False)(_Lowering)


def _pipeline(bodies: Bodies) -> type:
    class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            self.state.bodies = bodies
            passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            last = [step for step, _ in passes.passes].index(typed_passes.AnnotateTypes)
            passes.passes[last:] = [(_Lowering, "lower to a body")]
            passes.finalize()
            return [passes]

    return Pipeline
