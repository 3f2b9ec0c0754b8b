"""`experiment`: any study, written down as a TOML spec whose keys are the arguments of its function."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, Unpack, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

import odyssey_sim
from odyssey_sim.core.errors import InputError, choose, unknown
from odyssey_sim.core.files import Location
from odyssey_sim.results.result import Result
from odyssey_sim.rules.documents import read_toml, validate_document
from odyssey_sim.rules.fields import FormatVersion, Text
from odyssey_sim.rules.keys import parse_settings
from odyssey_sim.rules.player_counts import laid_over
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.spec_paths import beside, files_beside, levels_beside, variants_beside

RESULTS = Path("results")
_COMMANDS = (
    "run",
    "compare",
    "sweep",
    "explain",
    "verdict",
    "rebalance",
    "check",
    "tournament",
    "tune",
    "train",
    "exploits",
    "audit",
)
_FUNCTIONS = {"run": "simulate"}
_VARIANTS = ("variants", "against")
_NAMES_OR_FILES = (*_VARIANTS, "bots", "bot", "ladder", "start")
_PATHS = ("data", "out", "save")
_FOR_THE_COMMAND_LINE = ("jobs", "scheduler", "progress", "first_look", "cancel", "resume", "overwrite")


class _Heading(BaseModel):
    model_config = ConfigDict(extra="ignore")

    format: FormatVersion = 1
    command: str
    description: Text = ""


def experiment(spec: Location, **options: Unpack[Options]) -> Result:
    """Run a spec and save it in `results/<its name>`, unless `out` says where.

    Options override the spec's own, and `settings` go on top of its settings. A spec that is run as written
    replaces its earlier result.
    """
    path = Path(spec).expanduser()
    tree = read_toml(path)
    heading = validate_document(
        {"command": "check"} | tree if "checks" in tree else tree, _Heading, str(path)
    )
    try:
        command = choose("command", heading.command, _COMMANDS)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    function = getattr(odyssey_sim, _FUNCTIONS.get(command, command))
    written: dict[str, Any] = {"spec": spec} if command == "check" else _arguments(path, tree, function)
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    arguments: dict[str, Any] = {"out": RESULTS / path.stem} | written | given
    if "settings" in written and "settings" in given:
        arguments["settings"] = laid_over(
            parse_settings(written["settings"]), parse_settings(given["settings"])
        )
    if given.keys() <= set(_FOR_THE_COMMAND_LINE) and "out" not in written and not given.get("resume"):
        arguments.setdefault("overwrite", _is_finished_run(arguments["out"]))
    try:
        result: Result = function(**arguments)
    except InputError as error:
        raise (error if command == "check" else InputError(f"{path}: {error}")) from None
    return result


def _is_finished_run(folder: Path) -> bool:
    """Anything else there, such as hours of an interrupted run, is replaced only if the user says so."""
    try:
        return not odyssey_sim.load(folder).partial
    except InputError:
        return False


def _arguments(path: Path, tree: dict[str, Any], function: Callable[..., Result]) -> dict[str, Any]:
    parameters = [
        each for each in inspect.signature(function).parameters.values() if each.kind != each.VAR_KEYWORD
    ]
    hints = get_type_hints(function)
    kinds = {
        name: kind for name, kind in get_type_hints(Options).items() if name not in _FOR_THE_COMMAND_LINE
    }
    kinds |= {each.name: hints[each.name] for each in parameters}
    arguments = {key: value for key, value in tree.items() if key not in _Heading.model_fields}
    problems = [
        f"{each.name} is missing"
        for each in parameters
        if each.default is each.empty and each.name not in arguments
    ]
    for key, value in arguments.items():
        if key in _FOR_THE_COMMAND_LINE:
            problems.append(f"{key} belongs on the command line, not in a spec")
        elif key not in kinds:
            problems.append(unknown("key", key, kinds))
        elif not _fits(value, kinds[key]):
            problems.append(f"{key} cannot be {value!r}")
    if problems:
        raise InputError("\n".join(f"{path}: {problem}" for problem in problems))
    arguments |= {key: beside(path, arguments[key]) for key in _PATHS if key in arguments}
    for key in arguments.keys() & _NAMES_OR_FILES:
        names = (variants_beside if key in _VARIANTS else files_beside)(path, arguments[key])
        arguments[key] = ",".join(names) if isinstance(arguments[key], str) else names
    if "level" in arguments:
        arguments["level"] = levels_beside(path, arguments["level"])
    return arguments


def _fits(value: Any, kind: Any) -> bool:
    try:
        TypeAdapter(kind, config=ConfigDict(arbitrary_types_allowed=True)).validate_python(value, strict=True)
    except ValidationError:
        return False
    return True
