"""A designer's file: running it, and compiling its functions."""

import ast
import linecache
import sys
from collections.abc import Iterable
from contextlib import suppress
from inspect import isfunction, signature
from types import ModuleType
from typing import Any

import numpy as np

from odyssey_sim.bots.faults import locate_fault
from odyssey_sim.compiler.entries import Entry, is_compiled
from odyssey_sim.compiler.jit import jit
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.tabletop import engine, mistakes
from odyssey_sim.tabletop.design import Design
from odyssey_sim.tabletop.layout import Layout
from odyssey_sim.tabletop.records import Rules, Table

_HELPERS = (engine.choose, engine.roll, engine.draw, engine.score, engine.win)


class Script:
    def __init__(self, path: str, text: str, name: str, *, is_plain: bool) -> None:
        self.path, self.is_plain, self._module = path, is_plain, ModuleType(name)
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        self._scope = scope = vars(self._module)
        scope["__file__"], sys.modules[name] = path, self._module  # numba looks it up there
        try:
            self._tree = ast.parse(text, path)
            exec(code := compile(self._tree, path, "exec"), scope)
            self.design = self._only_design()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise InputError(locate_fault(error, {path}, path)) from None
        for line, cause in (*mistakes.misreadings(self._tree), *mistakes.unknown_names(code, scope)):
            raise mistakes.at_line(path, line, cause)
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                self.design.uses.add(node.func.attr)
            elif isinstance(node, ast.Attribute) and node.attr == "scores":
                self.design.uses.add(node.attr)
            elif isinstance(node, ast.Name):  # a helper may be imported under another name
                self.design.uses |= {each.__name__ for each in _HELPERS if each is scope.get(node.id)}
        self.description = scope["__doc__"] or ""
        self._functions = {
            name: each for name, each in scope.items() if isfunction(each) and each.__globals__ is scope
        }
        self._bind()

    def _only_design(self) -> Design:
        designs = {each for each in self._scope.values() if isinstance(each, Design)}
        if len(designs) != 1:
            raise InputError(
                "a game needs one game = Design(...); 'odyssey-sim games new NAME' writes an example"
            )
        play = getattr(play := self._scope.get("play"), "py_func", play)
        if not isfunction(play) or len(signature(play).parameters) != 2:
            raise InputError("a game needs a function play(rules, table)")
        (design,) = designs
        design.require_whole()
        return design

    def _bind(self) -> None:
        """Compiled code can read a constant tuple or array, but no list. Plain Python gets the same."""
        scope = self._scope
        for name, value in list(scope.items()):
            if isinstance(value, list | range):
                scope[name] = _constant(value)
            elif name in self._functions and not self.is_plain:
                scope[name] = jit(value)
            elif self.is_plain and any(value is each for each in _HELPERS):
                scope[name] = engine.as_plain(value)
            elif self.is_plain and _is_own(value, scope):
                scope[name] = value.py_func
        if not self.is_plain:
            scope |= {name: each for name, each in (("any", _any), ("all", _all)) if name not in scope}

    def entry(self, layout: Layout) -> Entry:
        play = self._scope["play"]
        rules_in, table_in = layout.views(compiled=is_compiled(play))

        def compiled(rules: Rules, table: Table, sitting: Sitting) -> None:
            play(rules_in(table), table_in(table))

        def plain(rules: Rules, table: Table, sitting: Sitting) -> None:
            with suppress(engine.Stopped):
                compiled(rules, table, sitting)

        try:
            return Entry(jit(compiled) if is_compiled(play) else plain, (Rules, Table, Sitting))
        except Exception as error:
            raise mistakes.compile_fault(error, self.path, self._tree, self._scope) from None


def _is_own(value: object, scope: dict[str, Any]) -> bool:
    return getattr(getattr(value, "py_func", None), "__globals__", None) is scope


def _constant(values: Any) -> Any:
    with suppress(ValueError):  # rows of different lengths
        if (array := np.array(values)).dtype.kind in "bif" and array.ndim > 1:
            array.flags.writeable = False
            return array
    return tuple(values)


@jit
def _any(flags: Iterable[object]) -> bool:
    return len([flag for flag in flags if flag]) > 0


@jit
def _all(flags: Iterable[object]) -> bool:
    return len([flag for flag in flags if not flag]) == 0
