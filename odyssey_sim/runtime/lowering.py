"""Numba's compiler with four changes that suit code made of short loops over records.

- A row or grid in a record is indexed with one unsigned comparison. A negative index, NONE above all, is
  then an IndexError rather than a count from the end.
- Loops are not vectorised: over a handful of items that only costs time.
- An argument called `rules` is promised not to change, so what is read from it can stay in registers.
- To shorten the first compile, an `inline` function is fully optimised only in its callers.
"""

from typing import Any

from numba.core import cgutils, compiler, lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass
from numba.core.types.containers import BaseTuple
from numba.np import arrayobj


class _Lower(lowering.Lower):  # type: ignore[misc]
    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        self.function.attributes.add("noimplicitfloat")
        self.library._optimize_functions = self._optimise_own_function
        if description.inline:
            self.library._optimize_final_module = self._optimise_lightly
        if description.args[:1] == ("rules",) and isinstance(description.argtypes[0], types.Record):
            self.call_conv.get_arguments(self.function)[0].add_attribute("noalias")

    def _optimise_own_function(self, module: Any) -> None:
        """Numba would also run its passes over the wrapper for Python, and over every declaration."""
        module.data_layout = self.library.codegen._data_layout
        for function in module.functions:
            if function.name == self.fndesc.llvm_func_name and not function.is_declaration:
                passes, builder = self.library.codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimise_lightly(self) -> None:
        passes, builder = self.library.codegen._module_pass_manager(opt=0, cost="cheap")
        passes.run(self.library._final_module, builder)

    def lower_getitem(self, result_type: Any, expression: Any, row: Any, index: Any, signature: Any) -> Any:
        if not self._is_one_item(row, index):
            return super().lower_getitem(result_type, expression, row, index, signature)
        kind = self.typeof(row.name)
        item = arrayobj.load_item(self.context, self.builder, kind, self._item_address(row, index))
        return self.context.cast(self.builder, item, kind.dtype, result_type)

    def lower_setitem(self, row: Any, index: Any, value: Any, signature: Any) -> Any:
        if not self._is_one_item(row, index):
            return super().lower_setitem(row, index, value, signature)
        kind = self.typeof(row.name)
        item = self.context.cast(self.builder, self.loadvar(value.name), self.typeof(value.name), kind.dtype)
        return arrayobj.store_item(self.context, self.builder, kind, item, self._item_address(row, index))

    def _is_one_item(self, row: Any, index: Any) -> bool:
        kind, index_type = self.typeof(row.name), self.typeof(index.name)
        parts = list(index_type) if isinstance(index_type, BaseTuple) else [index_type]
        is_whole = all(isinstance(part, types.Integer) for part in parts)
        return isinstance(kind, types.NestedArray) and len(parts) == kind.ndim and is_whole

    def _item_address(self, row: Any, index: Any) -> Any:
        context, builder = self.context, self.builder
        kind, index_type, value = self.typeof(row.name), self.typeof(index.name), self.loadvar(index.name)
        if isinstance(index_type, BaseTuple):
            parts = list(zip(cgutils.unpack_tuple(builder, value), index_type, strict=True))
        else:
            parts = [(value, index_type)]
        offset = cgutils.intp_t(0)
        for (part, part_type), length in zip(parts, kind.shape, strict=True):
            position, limit = context.cast(builder, part, part_type, types.intp), cgutils.intp_t(length)
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", position, limit)):
                self.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            offset = builder.add(builder.mul(offset, limit), position)
        data = context.make_array(kind)(context, builder, self.loadvar(row.name)).data
        return builder.gep(data, [offset], inbounds=True)


class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "odyssey_sim_lowering"
    lowering_class = _Lower


register_pass(mutates_CFG=True, analysis_only=False)(_Lowering)


class RecordCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, title)
            for step, title in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
