"""The compiled twins of the functions in `native.py`. Each writes its IR straight into the caller."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import models, register_model

from odyssey_sim.compiler import native, records
from odyssey_sim.compiler.backend.lowering import unproven_marker

Emitter = Callable[[Any, Any, Any, Any], Any]
"""Takes numba's context, an IR builder, the signature and the arguments."""


def declare(function: Any, typer: Callable[..., Any]) -> None:
    """`typer` takes the types of the arguments, and gives a signature or else None."""

    def generic(_: Any, arguments: Any, keywords: Any) -> Any:
        return None if keywords else typer(*arguments)

    infer_global(function)(type("Template", (AbstractTemplate,), {"key": function, "generic": generic}))


def twin(function: Any, typer: Callable[..., Any]) -> Callable[[Emitter], Emitter]:
    declare(function, typer)
    register: Callable[[Emitter], Emitter] = lower_builtin(function, types.VarArg(types.Any))
    return register


@twin(native.call, lambda _, *given: signature(types.none, types.int64, *given))
def _call(context: Any, builder: Any, signature: Any, values: Any) -> None:
    status = _status_of_call(context, builder, signature, values)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)


@twin(native.attempt, lambda _, *given: signature(types.UniTuple(types.int64, 2), types.int64, *given))
def _attempt(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    status = _status_of_call(context, builder, signature, values)
    code = builder.select(status.is_error, builder.sext(status.code, cgutils.intp_t), cgutils.intp_t(0))
    return cgutils.pack_array(builder, [code, builder.ptrtoint(status.excinfoptr, cgutils.intp_t)])


def _status_of_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kinds, convention = signature.args[1:], context.call_conv
    hook = builder.inttoptr(values[0], convention.get_function_type(types.none, kinds).as_pointer())
    return convention.call_function(builder, hook, types.none, kinds, values[1:])[0]


@twin(native.clear, lambda record: signature(types.none, record))
def _clear(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.memset(builder, values[0], cgutils.intp_t(signature.args[0].size), 0)


@twin(native.clear_bytes, lambda *_: signature(types.none, types.int64, types.int64))
def _clear_bytes(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.memset(builder, builder.inttoptr(values[0], cgutils.voidptr_t), values[1], 0)


@twin(records.record_at, lambda _, kind: signature(kind.instance_type, types.int64, kind))
def _record_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with cgutils.if_zero(builder, values[0]):
        context.call_conv.return_user_exc(builder, ValueError, (records.NO_RECORD,))
    return builder.inttoptr(values[0], context.get_value_type(signature.return_type))


@twin(native.record_address, lambda record: signature(types.int64, record))
def _record_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ptrtoint(values[0], cgutils.intp_t)


@twin(native.record_like, lambda _, model: signature(model, types.int64, model))
def _record_like(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.inttoptr(values[0], values[1].type)


@twin(native.copy_bytes, lambda *_: signature(types.none, *[types.int64] * 3))
def _copy_bytes(context: Any, builder: Any, signature: Any, values: Any) -> None:
    target, source = (builder.inttoptr(each, cgutils.voidptr_t) for each in values[:2])
    cgutils.raw_memcpy(builder, target, source, values[2], 1)


@twin(native.same_bytes, lambda *_: signature(types.boolean, *[types.int64] * 3))
def _same_bytes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first, second = (builder.inttoptr(each, cgutils.voidptr_t) for each in values[:2])
    kind = ir.FunctionType(cgutils.int32_t, [first.type, second.type, cgutils.intp_t])
    memcmp = cgutils.get_or_insert_function(builder.module, kind, "memcmp")
    return cgutils.is_null(builder, builder.call(memcmp, [first, second, values[2]]))


@twin(native.overwrite, lambda target, source: signature(types.none, target, target))
def _overwrite(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.raw_memmove(builder, *values, cgutils.intp_t(signature.args[0].size), 1)


@twin(native.overwrite_start, lambda target, *_: signature(types.none, target, target, types.int64))
def _overwrite_start(context: Any, builder: Any, signature: Any, values: Any) -> None:
    size = cgutils.intp_t(signature.args[0].size)
    count = builder.select(builder.icmp_unsigned("<", values[2], size), values[2], size)
    cgutils.raw_memmove(builder, values[0], values[1], count, 1)


@twin(native.prefetch, lambda _: signature(types.none, types.int64))
def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    to_read_as_data = map(cgutils.int32_t, (0, 3, 1))
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [builder.inttoptr(values[0], cgutils.voidptr_t), *to_read_as_data])


@twin(native.lowest_bit, lambda _: signature(types.int64, types.int64))
def _lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], ir.IntType(1)(0))


class _Bits(types.SimpleIteratorType):  # type: ignore[misc]
    """What `each_bit` gives: the address of the members that are still to come."""


register_model(_Bits)(lambda manager, kind: models.PrimitiveModel(manager, kind, cgutils.intp_t.as_pointer()))


@twin(native.each_bit, lambda _: signature(_Bits("bits", types.int64), types.int64))
def _each_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, values[0])


def _next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left = builder.load(values[0])
    result.set_valid(cgutils.is_not_null(builder, left))
    with builder.if_then(result.is_valid()):
        result.yield_(builder.cttz(left, ir.IntType(1)(1)))
        builder.store(builder.and_(left, builder.sub(left, left.type(1))), values[0])


lower_builtin("iternext", _Bits)(iternext_impl(RefType.UNTRACKED)(_next_bit))


@twin(native.rarely, lambda condition: signature(types.boolean, condition))
def _rarely(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    flag, condition = ir.IntType(1), builder.icmp_unsigned("!=", values[0], values[0].type(0))
    expect = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(flag, [flag, flag]), "llvm.expect.i1"
    )
    return builder.call(expect, [condition, flag(0)])


@twin(native.unless_proven, lambda: signature(types.none))
def _unless_proven(context: Any, builder: Any, signature: Any, values: Any) -> None:
    builder.call(unproven_marker(builder.module), [])


@twin(native.widened, lambda _: signature(types.int64, types.int64))
def _widened(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return values[0]


@twin(native.hundredth, lambda _: signature(types.int64, types.int64))
def _hundredth(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(values[0], wide), wide(2**64 // 100 + 1))
    return builder.trunc(builder.lshr(product, wide(64)), values[0].type)


@twin(native.quotient, lambda *_: signature(types.int64, types.int64, types.int64))
def _quotient(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with cgutils.if_zero(builder, values[1]):
        context.call_conv.return_user_exc(builder, ZeroDivisionError, ("integer division by zero",))
    return builder.udiv(*values)


@twin(native.bit_count, lambda _: signature(types.int64, types.int64))
def _bit_count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@twin(native.raise_failure, lambda *_: signature(types.none, types.int32, types.int64))
def _raise_failure(context: Any, builder: Any, signature: Any, values: Any) -> None:
    convention, details = context.call_conv, builder.inttoptr(values[1], callconv.excinfo_ptr_t)
    convention.return_status_propagate(builder, convention._get_return_status(builder, values[0], details))
