"""`experiment`: any study, written down as a TOML spec whose keys are the arguments of its function."""

import inspect
from pathlib import Path
from typing import Any, Unpack, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from odyssey_sim.api.studies import function_for
from odyssey_sim.core.errors import InputError, choose, errors_at, unknown
from odyssey_sim.core.files import Location
from odyssey_sim.results.result import Result
from odyssey_sim.results.saved_runs import load
from odyssey_sim.rules.documents import read_toml, validate_document
from odyssey_sim.rules.fields import FormatVersion, Text
from odyssey_sim.rules.keys import parse_settings
from odyssey_sim.rules.player_counts import laid_over
from odyssey_sim.studies.arguments import options_of
from odyssey_sim.studies.catalogue import STUDIES
from odyssey_sim.studies.options import Options, SpecOptions

RESULTS = Path("results")
_FOR_THE_COMMAND_LINE = Options.__annotations__.keys() - SpecOptions.__annotations__.keys()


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
    with errors_at(path):
        command = choose("command", heading.command, STUDIES)
    written: dict[str, Any] = {"spec": spec} if command == "check" else _arguments(path, tree, command)
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    arguments: dict[str, Any] = {"out": RESULTS / path.stem} | written | given
    if "settings" in written and "settings" in given:
        arguments["settings"] = laid_over(
            parse_settings(written["settings"]), parse_settings(given["settings"])
        )
    if given.keys() <= _FOR_THE_COMMAND_LINE and "out" not in written and not given.get("resume"):
        arguments.setdefault("overwrite", _is_finished_run(arguments["out"]))
    try:
        return function_for(STUDIES[command])(**arguments)
    except InputError as error:
        raise (error if command == "check" else InputError(f"{path}: {error}")) from None


def _is_finished_run(folder: Path) -> bool:
    """Anything else there, such as hours of an interrupted run, is replaced only if the user says so."""
    try:
        return not load(folder).partial
    except InputError:
        return False


def _arguments(path: Path, tree: dict[str, Any], command: str) -> dict[str, Any]:
    own = options_of(STUDIES[command])
    kinds = get_type_hints(SpecOptions) | {name: each.kind.accepted for name, each in own.items()}
    arguments = {key: value for key, value in tree.items() if key not in _Heading.model_fields}
    parameters = inspect.signature(function_for(STUDIES[command])).parameters
    needed = [name for name in own if parameters[name].default is inspect.Parameter.empty]
    problems = [f"{name} is missing" for name in needed if name not in arguments]
    for key, value in arguments.items():
        if key in _FOR_THE_COMMAND_LINE:
            problems.append(f"{key} belongs on the command line, not in a spec")
        elif key not in kinds:
            problems.append(unknown("key", key, kinds))
        elif not _fits(value, kinds[key]):
            problems.append(f"{key} cannot be {value!r}")
    if problems:
        raise InputError("\n".join(f"{path}: {problem}" for problem in problems))
    for key, option in {**options_of(SpecOptions), **own}.items():
        if option.in_spec and key in arguments:
            found = option.in_spec(path, arguments[key])
            is_one = isinstance(arguments[key], str) and isinstance(found, list)
            arguments[key] = ",".join(found) if is_one else found
    return arguments


def _fits(value: Any, kind: Any) -> bool:
    try:
        TypeAdapter(kind, config=ConfigDict(arbitrary_types_allowed=True)).validate_python(value, strict=True)
    except ValidationError:
        return False
    return True
