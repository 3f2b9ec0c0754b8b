"""Numba's types for records.

Its own are named by all their fields, which it prints at every stage of a compile, and it takes one from
Python through a buffer whose format numpy spells out at every call. These have short names and cost nothing.
"""

import ctypes
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, pythonapi, types
from numba.core.boxing import box_namedtuple, box_tuple
from numba.core.datamodel.models import RecordModel
from numba.extending import NativeValue, register_model, typeof_impl, unbox

from odyssey_sim.compiler.backend.lowering import is_ours
from odyssey_sim.compiler.records import Record, dtype_of, layout_of

_DATA_OFFSET = object.__basicsize__ + ctypes.sizeof(ctypes.c_ssize_t)  # of `obval` in a PyVoidScalarObject


class RecordType(types.Record):  # type: ignore[misc]
    def __init__(self, kind: type[Record]) -> None:
        dtype: Any = dtype_of(kind)
        fields = [
            (name, {"type": _field_type(each), "offset": at}) for name, (each, at) in dtype.fields.items()
        ]
        super().__init__(fields, dtype.itemsize, aligned=True)
        self.name = layout_of(kind)

    def __repr__(self) -> str:
        return str(self.name)

    def can_convert_to(self, context: Any, other: Any) -> None:
        """Numba would take a record for another that starts with the same fields."""


@cache
def record_type(kind: type[Record]) -> RecordType:
    return RecordType(kind)


def _field_type(dtype: np.dtype[Any]) -> Any:
    if dtype.subdtype:
        return types.NestedArray(_field_type(dtype.base), dtype.shape)
    return record_type(dtype.type) if issubclass(dtype.type, Record) else numba.from_dtype(dtype)


def type_of(value: Any) -> Any:
    return record_type(type(value)) if isinstance(value, Record) else numba.typeof(value)


def _unbox(kind: RecordType, scalar: Any, unboxing: Any) -> Any:
    builder, pointer = unboxing.builder, unboxing.context.get_value_type(kind)
    return NativeValue(builder.load(cgutils.pointer_add(builder, scalar, _DATA_OFFSET, pointer.as_pointer())))


def _box_named_tuple(kind: Any, value: Any, boxing: Any) -> Any:
    """Numba would unpickle the class and run its `__new__` for every trip in a list."""
    if not is_ours(kind.instance_class.__module__):
        return box_namedtuple(kind, value, boxing)
    constants, values = boxing.env_manager, box_tuple(kind, value, boxing)
    new, named = (
        constants.read_const(constants.add_const(each)) for each in (tuple.__new__, kind.instance_class)
    )
    made = boxing.pyapi.call_function_objargs(new, (named, values))
    boxing.pyapi.decref(values)
    return made


pythonapi._boxers.functions[types.NamedUniTuple] = _box_named_tuple
register_model(RecordType)(RecordModel)
unbox(RecordType)(_unbox)
typeof_impl.register(type(Record))(lambda kind, _: types.TypeRef(record_type(kind)))
