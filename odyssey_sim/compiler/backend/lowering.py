"""Numba's lowering to LLVM IR, changed to suit code that reads and writes records.

- A row or grid in a record is indexed with one unsigned comparison. In this package a negative index, NONE
  above all, is then an IndexError; in a designer's code it counts from the end, as in Python.
- Each field is marked as distinct from all others, so that after a write the rest need not be read again.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, lowering, types
from numba.core import ir as numba_ir
from numba.np import arrayobj

UNPROVEN = "odyssey.unproven"
_DATA, _SHAPE = 4, 5  # among the members of numba's arrays


class RecordLower(lowering.Lower):  # type: ignore[misc]
    @property
    def _is_ours(self) -> bool:
        return is_ours(self.fndesc.modname)

    def incref(self, kind: Any, value: Any) -> None:
        if not isinstance(kind, types.NestedArray):  # a row owns nothing
            super().incref(kind, value)

    def decref(self, kind: Any, value: Any) -> None:
        if not isinstance(kind, types.NestedArray):
            super().decref(kind, value)

    def lower_expr(self, result_type: Any, expression: Any) -> Any:
        if expression.op == "getattr" and (field := self._field_type(expression.value, expression.attr)):
            value = self._read(field, *self._field(expression.value, expression.attr))
            return self.context.cast(self.builder, value, field, result_type)
        return super().lower_expr(result_type, expression)

    def lower_inst(self, statement: Any) -> Any:
        if isinstance(statement, numba_ir.SetAttr):
            field = self._field_type(statement.target, statement.attr)
            if isinstance(field, types.Number):
                self.debuginfo.mark_location(self.builder, self.loc.line)
                return self._write(field, *self._field(statement.target, statement.attr), statement.value)
        return super().lower_inst(statement)

    def lower_getitem(self, result_type: Any, expression: Any, row: Any, index: Any, signature: Any) -> Any:
        if not self._is_one_item(row, index):
            return super().lower_getitem(result_type, expression, row, index, signature)
        item = self.typeof(row.name).dtype
        return self.context.cast(self.builder, self._read(item, *self._item(row, index)), item, result_type)

    def lower_setitem(self, row: Any, index: Any, value: Any, signature: Any) -> Any:
        if self._is_one_item(row, index) and isinstance(self.typeof(row.name).dtype, types.Number):
            return self._write(self.typeof(row.name).dtype, *self._item(row, index), value)
        return super().lower_setitem(row, index, value, signature)

    def _lower_call_RecursiveCall(self, callee: Any, expression: Any, signature: Any) -> Any:
        """Numba would look for the callee under a name of its own making."""
        dispatcher = callee.dispatcher_type.dispatcher
        if not hasattr(dispatcher, "description"):
            return super()._lower_call_RecursiveCall(callee, expression, signature)
        values = self.fold_call_args(callee, signature, expression.args, expression.vararg, expression.kws)
        return self.context.call_internal(self.builder, dispatcher.description(signature), signature, values)

    def _field_type(self, record: Any, name: str) -> Any:
        kind = self.typeof(record.name)
        if not (isinstance(kind, types.Record) and kind.aligned and name in kind.fields):
            return None
        return kind.typeof(name) if _is_plain(kind.typeof(name)) else None

    def _field(self, record: Any, name: str) -> tuple[Any, Any]:
        """Its address, and what it is distinct by."""
        kind = self.typeof(record.name)
        start = self.builder.bitcast(self.loadvar(record.name), cgutils.voidptr_t)
        return self.builder.gep(start, [cgutils.intp_t(kind.offset(name))], inbounds=True), name

    def _is_one_item(self, row: Any, index: Any) -> bool:
        kind, index_type = self.typeof(row.name), self.typeof(index.name)
        parts = list(index_type) if isinstance(index_type, types.BaseTuple) else [index_type]
        is_whole = all(isinstance(part, types.Integer) for part in parts)
        is_row = isinstance(kind, types.NestedArray) or (self._is_ours and getattr(kind, "layout", "") == "C")
        return is_row and len(parts) == kind.ndim and is_whole and _is_plain(kind)

    def _item(self, row: Any, index: Any) -> tuple[Any, Any]:
        builder = self.builder
        kind, index_type, value = self.typeof(row.name), self.typeof(index.name), self.loadvar(index.name)
        if isinstance(index_type, types.BaseTuple):
            parts = list(zip(cgutils.unpack_tuple(builder, value), index_type, strict=True))
        else:
            parts = [(value, index_type)]
        offset = cgutils.intp_t(0)
        array = self.loadvar(row.name)
        for axis, (part, part_type) in enumerate(parts):
            position = self.context.cast(builder, part, part_type, types.intp)
            is_fixed = isinstance(kind, types.NestedArray)
            limit = (
                cgutils.intp_t(kind.shape[axis]) if is_fixed else builder.extract_value(array, [_SHAPE, axis])
            )
            if not self._is_ours:
                position = arrayobj.slicing.fix_index(builder, position, limit)
            require_below(self.context, builder, position, limit)
            offset = builder.add(builder.mul(offset, limit), position)
        return builder.gep(row_start(builder, array), [offset], inbounds=True), kind

    def _read(self, kind: Any, address: Any, place: Any) -> Any:
        context, builder = self.context, self.builder
        if isinstance(kind, types.NestedArray):
            array = context.get_value_type(kind)
            size = kind.dtype.bitwidth // 8
            constant = ir.Constant(array, [None, None, kind.nitems, size, None, kind.shape, kind.strides])
            return builder.insert_value(constant, builder.bitcast(address, array.elements[_DATA]), _DATA)
        if isinstance(kind, types.Record):
            return builder.bitcast(address, context.get_value_type(kind))
        load = builder.load(builder.bitcast(address, context.get_value_type(kind).as_pointer()))
        self._mark(load, place)
        return load

    def _write(self, kind: Any, address: Any, place: Any, variable: Any) -> None:
        value = self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)
        self._mark(self.builder.store(value, self.builder.bitcast(address, value.type.as_pointer())), place)

    def _mark(self, access: Any, place: Any) -> None:
        # A designer's code, or an array that is no record's, may view the same memory in several ways.
        if self._is_ours and isinstance(place, str | types.NestedArray):
            mark_distinct(self.module, access, place)


def is_ours(module: str | None) -> bool:
    return (module or "").startswith("odyssey_sim.")


def _is_plain(kind: Any) -> bool:
    item = kind.dtype if isinstance(kind, types.Array) else kind
    return isinstance(item, types.Integer | types.Float | types.Record)


def row_start(builder: Any, row: Any) -> Any:
    return builder.extract_value(row, _DATA)


def require_below(context: Any, builder: Any, index: Any, limit: Any) -> None:
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, limit)):
        builder.call(unproven_marker(builder.module), [])
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))


def unproven_marker(module: Any) -> Any:
    """It does nothing. A proven program replaces it with a promise that it is never reached."""
    if UNPROVEN not in module.globals:
        function = ir.Function(module, ir.FunctionType(ir.VoidType(), []), UNPROVEN)
        function.linkage = "linkonce"
        ir.IRBuilder(function.append_basic_block()).ret_void()
    return module.globals[UNPROVEN]


def mark_distinct(module: Any, access: Any, place: Any) -> None:
    """Tell LLVM that this load or store touches no field of another name, and no row of another type."""
    root = module.add_metadata(["records"])
    kind = module.add_metadata([str(place), root, cgutils.intp_t(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, cgutils.intp_t(0)]))
