"""The names that programs may rely on, read from whichever version is imported."""

import contextlib
import importlib
import inspect
import io
import json
import re
import typing
from enum import Enum
from pathlib import Path

import typer

import odyssey_sim
from odyssey_sim.cli import app, main

_DOCUMENTED = set(Path(__file__).with_name("members.txt").read_text().split())
"""The fields and methods that the user docs name."""
MODULES = [
    "odyssey_sim",
    "odyssey_sim.charts",
    "odyssey_sim.sdk",
    "odyssey_sim.games.points_odyssey.kit",
    "odyssey_sim.games.frequent_flyer.kit",
]
_FEW = "--games 40 --jobs 1"
_THREE = f"{_FEW} --players 3"
_FLYER = "--game frequent-flyer"
COMMANDS = [
    f"run {_FEW}",
    f"run {_THREE} --variant co-op",
    f"run {_THREE} --variant open-table",
    f"run {_FEW} {_FLYER}",
    f"compare {_FEW} --set characters.executive.income_vp=0",
    f"compare {_FEW} --variant sprint --players 3 --players 4",
    f"sweep rounds=9..10 {_THREE}",
    f"sweep characters.executive.income_vp=0..1 {_THREE}",
    f"explain nomad {_THREE}",
    f"verdict executive {_THREE} --bots greedy",
    f"rebalance {_THREE} --vary characters.nomad.new_city_vp=0..3 --budget 4000",
    "check gate.toml --update-baseline --jobs 1",
    "check gate.toml --jobs 1",
    "experiment study.toml --jobs 1",
    f"tournament {_THREE} --bots greedy,random --ladder random,greedy",
    f"tune greedy {_THREE} --shared --generations 1 --trial-games 20 --save weights.toml",
    f"audit {_THREE} --only cards.amex_gold",
    f"exploits {_THREE} --character nomad --attempts 1 --budget 64",
    f"train {_THREE} --networks 1 --save networks.json",
    "replay --index 2",
    "replay --index 2 --variant co-op --bots random",
    f"replay {_FLYER}",
    "bots list",
    f"bots check greedy {_THREE} --variant sprint",
    "rules show",
    f"rules show {_FLYER}",
    "rules check exported",
]
_SPECS = {
    "gate.toml": 'games = 40\n[[checks]]\nname = "still"\nmetrics = "seats.1.mean_vp"\ndrift = 50\n'
    '[[checks]]\nname = "bounded"\nmetrics = "characters.nomad.win_rate"\nmin = 0.001\n',
    "study.toml": 'command = "run"\ngames = 40\n',
}


def module_names(name):
    """What each public name is: a function's parameters, a class's members, or a constant's value."""
    module = importlib.import_module(name)
    return {each: _described(getattr(module, each)) for each in sorted(module.__all__)}


def _described(value):
    if not isinstance(value, type):
        return {"parameters": _parameters(value)} if callable(value) else {"value": _shown(value)}
    if issubclass(value, Enum):
        return {"members": [f"{member.name}={member.value}" for member in value]}
    if issubclass(value, Exception):
        bases = [base.__name__ for base in value.__mro__]
        return {"members": [*bases, f"exit_code={getattr(value, 'exit_code', None)}"]}
    if issubclass(value, tuple):
        return {"parameters": _parameters(value)}
    if value.__name__ in ("Result", "Weights"):
        methods = {name: each for name, each in vars(value).items() if callable(each) and name[0] != "_"}
        return {
            "parameters": _parameters(value),
            "members": [f"{name}({each})" for name in methods for each in _parameters(methods[name])],
        }
    return {"members": sorted(_members(value) & _DOCUMENTED)}


def _shown(value):
    return re.sub(r" at 0x\w+", "", repr(value))


def _members(kind):
    return {name for base in kind.__mro__ for name in (*vars(base), *inspect.get_annotations(base))}


def _parameters(function):
    """`name`, or `name=default`; after a `*` they go by keyword alone. `**options` are spelt out."""
    function = getattr(function, "py_func", function)
    ordered, keywords = [], []
    for each in inspect.signature(function).parameters.values():
        if each.kind == each.VAR_KEYWORD and (unpacked := typing.get_args(each.annotation)):
            keywords += [f"*{name}=" for name in unpacked[0].__annotations__]
            continue
        text = each.name if each.default is each.empty else f"{each.name}={_shown(each.default)}"
        if each.kind == each.POSITIONAL_OR_KEYWORD:
            ordered.append(text)
        else:
            keywords.append(f"*{text}" if each.kind == each.KEYWORD_ONLY else "*any=")
    return ordered + sorted(keywords)


def command_flags():
    """For each command, its arguments in order and its flags: `--set VALUE...` may be repeated."""

    def walk(command, words):
        yield " ".join(words), [text for each in command.params for text in _spellings(each, command)]
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk(inner, [*words, name])

    return dict(walk(typer.main.get_command(app), ["odyssey-sim"]))


def _spellings(parameter, command):
    if parameter.param_type_name == "argument":
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        return [f"argument {arguments.index(parameter) + 1}{'...' if parameter.nargs < 0 else ''}"]
    value = "" if parameter.is_flag else " VALUE..." if parameter.multiple else " VALUE"
    return [flag + value for flag in parameter.opts]


def json_keys(command):
    """The path of every key that `--json` prints, played in the current folder."""
    for name, text in _SPECS.items():
        Path(name).write_text(text)
    if command.startswith("check gate.toml --jobs"):
        _printed("check gate.toml --update-baseline --jobs 1")
    if command == "rules check exported":
        _printed("rules export exported")
        rules = Path("exported/rules.toml")
        rules.write_text(re.sub(r"(?m)^rounds = 10", "rounds = 9", rules.read_text("utf-8")), "utf-8")
    return sorted(set(_paths(json.loads(_printed(f"{command} --json")), "")))


def _printed(command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main(command.split())
    return printed.getvalue()


def _paths(value, path):
    """Where a table's entries all have the same keys, those are listed once, under `*`."""
    if isinstance(value, list):
        for entry in value:
            yield from _paths(entry, f"{path}[]")
    elif isinstance(value, dict):
        is_table = all(isinstance(entry, dict) for entry in value.values())
        for key, entry in value.items():
            yield f"{path}.{key}"
            yield from _paths(entry, f"{path}.{'*' if is_table else key}")


def result_columns():
    """Of the frames of a run."""
    result = odyssey_sim.simulate(games=40, jobs=1)
    return {name: list(getattr(result, name).columns) for name in result.tables}
