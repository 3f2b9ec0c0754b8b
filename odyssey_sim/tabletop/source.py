"""A designer's file: running it, compiling its functions, and saying what to write where that fails."""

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
from odyssey_sim.bots.reading import is_own_chance
from odyssey_sim.compiler.entries import Entry, is_compiled
from odyssey_sim.compiler.jit import jit
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.tabletop import engine
from odyssey_sim.tabletop.design import Design
from odyssey_sim.tabletop.layout import Layout
from odyssey_sim.tabletop.records import Rules, Table

_HELPERS = (engine.choose, engine.roll, engine.draw, engine.score, engine.win)
_A_FIELD = "Declare a field or a pile for it, so that players can see it too."
_REFUSED: dict[type[ast.AST], str] = {
    ast.GeneratorExp: "Put square brackets around it, as in sum([x for x in row]).",
    ast.Global: f"A game cannot keep anything in a global. {_A_FIELD}",
    ast.Try: "Test for the case first, with if.",
    ast.With: "The rules cannot open anything. Read it at the top of the file.",
    ast.Import: "Import at the top of the file.",
    ast.ImportFrom: "Import at the top of the file.",
    ast.ClassDef: f"The rules cannot use classes. {_A_FIELD}",
    ast.Yield: "Build a list and return it.",
    ast.Match: "Write it with if and elif.",
}
_SUSPECTS: dict[type[ast.AST], str] = {
    ast.Dict: "Use a list, with a place for each kind or seat.",
    ast.DictComp: "Use a list, with a place for each kind or seat.",
    ast.Lambda: "Write a loop that keeps the best so far.",
    ast.Starred: "Join lists with +, as in [PASS] + bids.",
    ast.JoinedStr: "The log is written for you. To print as you debug, run it as plain Python.",
}
_USUAL_ADVICE = (
    "Compiled rules work with numbers, lists of numbers, rules, table and this file's functions, and a "
    "variable keeps one type."
)


class Script:
    def __init__(self, path: str, text: str, name: str, *, is_plain: bool) -> None:
        self.path, self.is_plain, self._module = path, is_plain, ModuleType(name)
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        self._scope = scope = vars(self._module)
        scope["__file__"], sys.modules[name] = path, self._module  # numba looks it up there
        try:
            self._tree = ast.parse(text, path)
            exec(compile(self._tree, path, "exec"), scope)
            self.design = self._only_design()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise InputError(locate_fault(error, {path}, path)) from None
        calls = (ast.unparse(node.func) for node in ast.walk(self._tree) if isinstance(node, ast.Call))
        self.design.calls_win = any(each.rpartition(".")[2] == "win" for each in calls)
        self.description = scope["__doc__"] or ""
        self._refuse_faults()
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

    def _refuse_faults(self) -> None:
        """Those that would compile, and then play another game than the one that was meant."""
        for node in filter(is_own_chance, ast.walk(self._tree)):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("table", "rules"):
                continue
            raise self._fault(node, "a seed would not give the same game. Take chance from roll and draw.")
        play = next((each for each in self._tree.body if getattr(each, "name", "") == "play"), ast.Pass())
        inner = {
            node
            for each in ast.walk(play)
            if isinstance(each, ast.FunctionDef) and each is not play
            for node in ast.walk(each)
        }
        for node in ast.walk(play):
            if isinstance(node, ast.Return) and node.value and node not in inner:
                raise self._fault(node, "play returns nothing. Set table.scores, or call win(table, seat).")
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Assign | ast.AugAssign) and _stores_a_fraction(node):
                raise self._fault(node, "the table holds whole numbers. Divide with //, which rounds down.")

    def _fault(self, node: Any, cause: str) -> InputError:
        line = linecache.getline(self.path, node.lineno).strip()
        return InputError(f"{self.path}, line {node.lineno}: {cause}\n    {line}")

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
            raise self._compile_fault(error) from None

    def _compile_fault(self, error: Exception) -> InputError:
        told = locate_fault(error, {self.path}, self.path)
        line = int(told.removeprefix(f"{self.path}, line ").partition(":")[0]) if ", line " in told else 0
        functions = [each for each in ast.walk(self._tree) if isinstance(each, ast.FunctionDef)]
        near = [each for each in functions if each.lineno <= line <= (each.end_lineno or 0)] or functions
        for node in (node for each in near for node in ast.walk(each)):
            if type(node) in _REFUSED:
                return self._fault(node, f"this cannot be compiled. {_REFUSED[type(node)]}")
        on_the_line = [node for node in ast.walk(self._tree) if getattr(node, "lineno", None) == line]
        advice = next(filter(None, map(self._advice, on_the_line)), _USUAL_ADVICE)
        return InputError(f"{told}\n  {advice}\n  --game {self.path}:plain runs it as plain Python, slowly.")

    def _advice(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Call):
            called = self._scope.get(getattr(node.func, "id", ""))
            function = getattr(called, "py_func", None)
            if function and not _takes(function, node):
                return f"Write {function.__name__}({', '.join(signature(function).parameters)})."
            if isinstance(called, type):
                return _REFUSED[ast.ClassDef]
            if any(each.arg == "key" for each in node.keywords):
                return _SUSPECTS[ast.Lambda]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return "In the rules, cards and options are numbers: a place in a list, or what game.option gave."
        if isinstance(node, ast.Name) and isinstance(self._scope.get(node.id), dict | set):
            return f"Declare {node.id} with game.number(...), or make it a list with a place for each kind."
        if isinstance(node, ast.Name) and isinstance(self._scope.get(node.id), Design):
            return "Inside a function, read its numbers from rules and its fields from table."
        return _SUSPECTS.get(type(node))


def _takes(function: Any, call: ast.Call) -> bool:
    with suppress(TypeError):
        return bool(signature(function).bind(*call.args, **{str(each.arg): each for each in call.keywords}))
    return False


def _is_own(value: object, scope: dict[str, Any]) -> bool:
    return getattr(getattr(value, "py_func", None), "__globals__", None) is scope


def _stores_a_fraction(node: ast.Assign | ast.AugAssign) -> bool:
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    divides = any(isinstance(getattr(each, "op", None), ast.Div) for each in (node, node.value))
    return divides and ast.unparse(target).startswith("table.")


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
