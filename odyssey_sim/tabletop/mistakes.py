"""Mistakes in a designer's file, each with its line and what to write instead."""

import ast
import builtins
import dis
import linecache
from collections.abc import Iterator, Mapping
from contextlib import suppress
from inspect import signature
from types import CodeType
from typing import Any

from odyssey_sim.bots.faults import locate_fault
from odyssey_sim.bots.reading import is_own_chance
from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.tabletop.design import Design

Scope = Mapping[str, Any]
_IMPORTS = ("NOBODY", "choose", "draw", "roll", "score", "win")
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


def at_line(path: str, line: int, cause: str) -> InputError:
    return InputError(f"{path}, line {line}: {cause}\n    {linecache.getline(path, line).strip()}")


def misreadings(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """What would compile, and then play another game than the one that was meant."""
    for node in filter(is_own_chance, ast.walk(tree)):
        if not (isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("table", "rules")):
            yield vars(node)["lineno"], "a seed would not give the same game. Take chance from roll and draw."
    for function in _functions(tree):
        inner = {node for each in _functions(function)[1:] for node in ast.walk(each)}
        fractions = _fractions_in(function)
        for node in ast.walk(function):
            if function.name == "play" and isinstance(node, ast.Return) and node.value and node not in inner:
                yield node.lineno, "play returns nothing. Set table.scores, or call win(table, seat)."
            for place, value in _stores(node):
                if place.startswith("rules."):
                    yield value.lineno, "rules may only be read. Copy the number to a field, and change that."
                if place.startswith("table.") and _is_fraction(value, fractions):
                    yield value.lineno, "the table holds whole numbers. Divide with //, which rounds down."


def _functions(tree: ast.AST) -> list[ast.FunctionDef]:
    return [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]


def _stores(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each place that it writes to, with what goes there."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            yield from zip(map(ast.unparse, targets), values, strict=False)
        case ast.Assign(targets, value):
            yield from ((ast.unparse(each), value) for each in targets)
        case ast.AugAssign(target, operator, value):
            yield ast.unparse(target), ast.copy_location(ast.BinOp(target, operator, value), node)
        case ast.Call(ast.Name("score"), [_, _, points, *_]):
            yield "table.scores", points
        case ast.Call(ast.Name("draw"), [_, _, pile]):
            yield ast.unparse(pile), pile


def _fractions_in(function: ast.AST) -> set[str]:
    """The variables that are never given anything else."""
    stores = [each for node in ast.walk(function) for each in _stores(node)]
    return {name for name, _ in stores} - {name for name, value in stores if not _is_fraction(value, set())}


def _is_fraction(node: ast.AST, fractions: set[str]) -> bool:
    match node:
        case ast.BinOp(op=ast.Div()) | ast.Constant(float()):
            return True
        case ast.BinOp(op=ast.FloorDiv()):
            return False
        case ast.BinOp() | ast.UnaryOp() | ast.IfExp() | ast.Call(ast.Name("min" | "max" | "abs")):
            return any(_is_fraction(each, fractions) for each in ast.iter_child_nodes(node))
    return isinstance(node, ast.Name) and node.id in fractions


def unknown_names(code: CodeType, scope: Scope) -> Iterator[tuple[int, str]]:
    """The compiler would not say where they are."""
    for step in dis.get_instructions(code):
        name = step.argval
        if isinstance(name, CodeType):
            yield from unknown_names(name, scope)
        elif step.opname == "LOAD_GLOBAL" and name not in scope and not hasattr(builtins, name):
            known = (each for each in (*code.co_varnames, *scope) if not each.startswith("_"))
            advice = "Add it to the import from odyssey_sim.tabletop." * (name in _IMPORTS)
            line = step.positions.lineno if step.positions else None
            yield line or 0, f"'{name}' is not defined. {advice or suggestion(name, known)}"


def compile_fault(error: Exception, path: str, tree: ast.Module, scope: Scope) -> InputError:
    """The compiler's own words are passed on only where there is nothing better to say."""
    told = locate_fault(error, {path}, path)
    if "there is no field" in told:
        return InputError(told)
    line = int(told.removeprefix(f"{path}, line ").partition(":")[0]) if ", line " in told else 0
    near = [each for each in _functions(tree) if each.lineno <= line <= (each.end_lineno or 0)]
    for node in (node for each in near or _functions(tree) for node in ast.walk(each)):
        if type(node) in _REFUSED:
            return at_line(path, vars(node)["lineno"], f"this cannot be compiled. {_REFUSED[type(node)]}")
    for node in ast.walk(tree):
        if getattr(node, "lineno", None) == line and (advice := _advice(node, scope)):
            return at_line(path, line, f"this cannot be compiled. {advice}")
    return InputError(f"{told}\n  {_USUAL_ADVICE}\n  --game {path}:plain runs it as plain Python, slowly.")


def _advice(node: ast.AST, scope: Scope) -> str | None:
    if isinstance(node, ast.Call):
        called = scope.get(getattr(node.func, "id", ""))
        function = getattr(called, "py_func", None)
        if function and not _takes(function, node):
            return f"Write {function.__name__}({', '.join(signature(function).parameters)})."
        if isinstance(called, type):
            return _REFUSED[ast.ClassDef]
        if any(each.arg == "key" for each in node.keywords):
            return _SUSPECTS[ast.Lambda]
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return "In the rules, cards and options are numbers: a place in a list, or what game.option gave."
    if isinstance(node, ast.Name) and isinstance(scope.get(node.id), dict | set):
        return f"Declare {node.id} with game.number(...), or make it a list with a place for each kind."
    if isinstance(node, ast.Name) and isinstance(scope.get(node.id), Design):
        return "Inside a function, read its numbers from rules and its fields from table."
    return _SUSPECTS.get(type(node))


def _takes(function: Any, call: ast.Call) -> bool:
    with suppress(TypeError):
        return bool(signature(function).bind(*call.args, **{str(each.arg): each for each in call.keywords}))
    return False
