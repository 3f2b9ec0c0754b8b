"""The compiled twins of the functions in `vectors.py`, and the operators of vectors."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import signature
from numba.extending import register_model

from odyssey_sim.compiler import vectors
from odyssey_sim.compiler.backend.lowering import mark_distinct, require_below, row_start
from odyssey_sim.compiler.backend.primitives import Emitter, declare, twin

_LANE_NUMBER = ir.IntType(32)
_SCALARS = (types.Number, types.Boolean)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, lanes: int) -> None:
        self.item, self.lanes = item, lanes
        super().__init__(f"vector({item} x {lanes})")

    @property
    def is_real(self) -> bool:
        return isinstance(self.item, types.Float)

    @property
    def is_signed(self) -> bool:
        return self.is_real or getattr(self.item, "signed", False)

    @property
    def code(self) -> Any:
        if self.is_real:
            return ir.VectorType(
                ir.DoubleType() if self.item == types.float64 else ir.FloatType(), self.lanes
            )
        return ir.VectorType(ir.IntType(getattr(self.item, "bitwidth", 1)), self.lanes)


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, kind.code)


register_model(VectorType)(_Model)


def _vector(item: Any, lanes: Any) -> VectorType | None:
    """None unless the lanes are a constant, and the items numbers or flags."""
    item = getattr(item, "instance_type", item)
    is_known = isinstance(item, types.Integer | types.Float | types.Boolean)
    count = getattr(lanes, "literal_value", lanes)
    return VectorType(item, count) if is_known and isinstance(count, int) else None


def _shared(*operands: Any) -> VectorType | None:
    """The type of the vectors among these, if they have one and the numbers beside them fit it."""
    kinds = {each for each in operands if not isinstance(each, _SCALARS)}
    if len(kinds) != 1 or not isinstance(kind := kinds.pop(), VectorType):
        return None
    return kind if kind.is_real or not any(isinstance(each, types.Float) for each in operands) else None


def _gives(result: Any, *arguments: Any) -> Any:
    return None if result is None else signature(result, *arguments)


def _converted(context: Any, builder: Any, value: Any, source: Any, target: VectorType) -> Any:
    if not isinstance(source, VectorType):
        item = context.cast(builder, value, source, target.item)
        first = builder.insert_element(target.code(ir.Undefined), item, _LANE_NUMBER(0))
        return _shuffled(builder, first, [0] * target.lanes)
    if source == target:
        return value
    is_wider = target.item.bitwidth > getattr(source.item, "bitwidth", 1)
    if source.is_real and target.is_real:
        method = builder.fpext if is_wider else builder.fptrunc
    elif source.is_real:
        method = builder.fptosi if target.is_signed else builder.fptoui
    elif target.is_real:
        method = builder.sitofp if source.is_signed else builder.uitofp
    elif is_wider:
        method = builder.sext if source.is_signed else builder.zext
    else:
        method = builder.trunc
    return method(value, target.code)


def _operands(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    shared: Any = _shared(*kinds)
    return [
        _converted(context, builder, value, kind, shared) for value, kind in zip(values, kinds, strict=True)
    ]


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_LANE_NUMBER, len(order))(order))


def _compared(builder: Any, kind: Any, symbol: str, one: Any, other: Any) -> Any:
    if not kind.is_real:
        return (builder.icmp_signed if kind.is_signed else builder.icmp_unsigned)(symbol, one, other)
    return (builder.fcmp_unordered if symbol == "!=" else builder.fcmp_ordered)(symbol, one, other)


def _intrinsic(builder: Any, word: str, kind: VectorType, vector: Any) -> Any:
    name = f"llvm.{word}.v{kind.lanes}f{kind.item.bitwidth}"
    function = ir.FunctionType(kind.code, [kind.code])
    return builder.call(cgutils.get_or_insert_function(builder.module, function, name), [vector])


# Memory


def _span_of(row: Any, lanes: Any) -> VectorType | None:
    is_row = isinstance(row, types.Array) and row.ndim == 1 and row.layout == "C"
    return _vector(row.dtype, lanes) if is_row else None


def _address(context: Any, builder: Any, row_type: Any, row: Any, start: Any, kind: VectorType) -> Any:
    length = context.make_array(row_type)(context, builder, row).nitems
    starts = builder.sub(length, length.type(kind.lanes - 1))
    is_short = builder.icmp_signed("<", starts, starts.type(0))
    require_below(context, builder, start, builder.select(is_short, starts.type(0), starts))
    return builder.bitcast(
        builder.gep(row_start(builder, row), [start], inbounds=True), kind.code.as_pointer()
    )


def _mark(builder: Any, access: Any, row_type: Any) -> None:
    if isinstance(row_type, types.NestedArray):
        mark_distinct(builder.module, access, row_type)


@twin(vectors.load, lambda row, _, lanes: _gives(_span_of(row, lanes), row, types.int64, lanes))
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, kind = signature.args[0], signature.return_type
    vector = builder.load(
        _address(context, builder, row, values[0], values[1], kind), align=kind.item.bitwidth // 8
    )
    _mark(builder, vector, row)
    return vector


def _store_typer(row: Any, _: Any, vector: Any) -> Any:
    fits = isinstance(vector, VectorType) and _span_of(row, vector.lanes) and row.mutable
    return signature(types.none, row, types.int64, vector) if fits else None


@twin(vectors.store, _store_typer)
def _store(context: Any, builder: Any, signature: Any, values: Any) -> None:
    row, _, source = signature.args
    kind = VectorType(row.dtype, source.lanes)
    address = _address(context, builder, row, values[0], values[1], kind)
    vector = _converted(context, builder, values[2], source, kind)
    _mark(builder, builder.store(vector, address, align=kind.item.bitwidth // 8), row)


# Making and taking apart


@twin(vectors.filled, lambda value, lanes, item: _gives(_vector(item, lanes), value, lanes, item))
@twin(vectors.convert, lambda vector, item: _gives(_vector(item, vector.lanes), vector, item))
def _convert(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _converted(context, builder, values[0], signature.args[0], signature.return_type)


@twin(vectors.as_reals, lambda vector: signature(_vector(types.float64, vector.lanes), vector))
def _as_reals(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """As the low bits of the float 2**52, a number is added to it."""
    reals = signature.return_type.code
    offset = reals([2.0**52] * reals.count)
    return builder.fsub(
        builder.bitcast(builder.or_(values[0], builder.bitcast(offset, values[0].type)), reals), offset
    )


@twin(vectors.as_integers, lambda vector: signature(_vector(types.int64, vector.lanes), vector))
def _as_integers(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    integers, offset = signature.return_type.code, values[0].type([2.0**52] * signature.return_type.lanes)
    shifted = builder.fadd(_intrinsic(builder, "floor", signature.args[0], values[0]), offset)
    return builder.xor(builder.bitcast(shifted, integers), builder.bitcast(offset, integers))


@twin(vectors.positions, lambda lanes, item: _gives(_vector(item, lanes), lanes, item))
def _positions(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return signature.return_type.code(list(range(signature.return_type.lanes)))


@twin(vectors.members, lambda _, lanes: _gives(_vector(types.boolean, lanes), types.int64, lanes))
def _members(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.return_type
    return builder.bitcast(builder.trunc(values[0], ir.IntType(kind.lanes)), kind.code)


@twin(vectors.as_set, lambda mask: signature(types.int64, mask) if mask.item == types.boolean else None)
def _as_set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.zext(builder.bitcast(values[0], ir.IntType(signature.args[0].lanes)), ir.IntType(64))


@twin(vectors.lane, lambda vector, _: signature(vector.item, vector, types.int64))
def _lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    require_below(context, builder, values[1], values[1].type(signature.args[0].lanes))
    return builder.extract_element(*values)


def _type_fold(vector: Any) -> Any:
    return signature(vector.item, vector) if vector.lanes.bit_count() == 1 else None


def _folded(builder: Any, vector: Any, join: Callable[[Any, Any], Any]) -> Any:
    while half := vector.type.count // 2:
        vector = join(*(_shuffled(builder, vector, list(range(first, first + half))) for first in (0, half)))
    return builder.extract_element(vector, _LANE_NUMBER(0))


@twin(vectors.total, _type_fold)
def _total(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _folded(builder, values[0], builder.fadd if signature.args[0].is_real else builder.add)


@twin(vectors.largest, _type_fold)
def _largest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def larger(*pair: Any) -> Any:
        return builder.select(_compared(builder, signature.args[0], ">", *pair), *pair)

    return _folded(builder, values[0], larger)


# Lane by lane


@twin(vectors.where, lambda mask, *choices: _gives(_shared(*choices), mask, *choices))
def _where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.select(values[0], *_operands(context, builder, signature.args[1:], values[1:]))


@twin(vectors.roots, lambda vector: signature(vector, vector) if vector.is_real else None)
def _roots(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _intrinsic(builder, "sqrt", signature.return_type, values[0])


def _extreme(symbol: str, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pair = _operands(context, builder, signature.args, values)
    return builder.select(_compared(builder, signature.return_type, symbol, *pair), *pair)


def _comparison(symbol: str, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pair = _operands(context, builder, signature.args, values)
    return _compared(builder, _shared(*signature.args), symbol, *pair)


def _arithmetic(methods: Any, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    name = methods[signature.return_type.is_real]
    method = (
        builder.lshr if name == "ashr" and not signature.return_type.is_signed else getattr(builder, name)
    )
    return method(*_operands(context, builder, signature.args, values))


def _type_arithmetic(methods: Any, *operands: Any) -> Any:
    kind = _shared(*operands)
    return signature(kind, *operands) if kind and methods[kind.is_real] else None


def _type_comparison(*operands: Any) -> Any:
    kind = _shared(*operands)
    return kind and signature(VectorType(types.boolean, kind.lanes), *operands)


def _define_operator(function: Any, typer: Any, emitter: Emitter) -> None:
    declare(function, typer)
    for scalar in _SCALARS:
        lower_builtin(function, VectorType, scalar)(emitter)
        lower_builtin(function, scalar, VectorType)(emitter)
    lower_builtin(function, VectorType, VectorType)(emitter)


def _register() -> None:
    arithmetic = {  # the builder's method for integers, and for floats
        "add": ("add", "fadd"),
        "sub": ("sub", "fsub"),
        "mul": ("mul", "fmul"),
        "truediv": (None, "fdiv"),
        "floordiv": ("udiv", None),
        "and": ("and_", None),
        "or": ("or_", None),
        "xor": ("xor", None),
        "lshift": ("shl", None),
        "rshift": ("ashr", None),
    }
    for name, methods in arithmetic.items():
        for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
            _define_operator(function, partial(_type_arithmetic, methods), _with(_arithmetic, methods))
    for name, symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
        _define_operator(getattr(operator, name), _type_comparison, _with(_comparison, symbol))
    for function, symbol in ((vectors.larger, ">"), (vectors.smaller, "<")):
        twin(function, lambda *pair: _gives(_shared(*pair), *pair))(_with(_extreme, symbol))
    declare(operator.invert, lambda vector: _gives(_shared(vector), vector))
    lower_builtin(operator.invert, VectorType)(lambda _, builder, __, values: builder.not_(values[0]))


def _with(emitter: Any, option: Any) -> Emitter:
    """Not `partial`, as `extensions.py` asks every implementation which module it is from."""
    return lambda *arguments: emitter(option, *arguments)


_register()
