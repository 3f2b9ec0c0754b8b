"""A command for each study, made from its definition."""

import inspect
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import odyssey_sim
from odyssey_sim.cli.shared import INTERRUPTED, AsJson, parameter, plays_games, with_parameters
from odyssey_sim.results.result import Result
from odyssey_sim.studies.arguments import options_of
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.question import Command

Details = Annotated[bool, Option("--details", help=Command.details)]


def command_for(study: type[Command]) -> Callable[..., None]:
    def command(options: Options, as_json: bool, details: bool = False, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value not in (None, [])} | options
        function = getattr(odyssey_sim, study.function or study.name)
        _report(lambda: function(**study.typed_defaults(given) | given), as_json, details)

    own = options_of(study)
    parameters = [
        parameter(each.name, own[each.name], each.default, is_argument=not each.kw_only)
        for each in fields(study)
        if each.name in own
    ]
    flags = {"details": Annotated[bool, Option("--details", help=study.details)]} if study.details else {}
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=False, annotation=kind)
        for name, kind in {**flags, "as_json": AsJson}.items()
    ]
    command.__name__, command.__doc__ = study.name.split()[-1], study.help()
    return plays_games(without=study.without)(with_parameters(command, parameters))


@plays_games()
def experiment(
    options: Options,
    spec: Annotated[Path, Argument(metavar="SPEC", help="A TOML file; see experiments/.")],
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Run the study that a spec describes, and save it in results/ under the spec's name.

    Options override the spec's own.
    """
    _report(lambda: odyssey_sim.experiment(spec, **options), as_json, details)


def _report(study: Callable[[], Result], as_json: bool, details: bool) -> None:
    """Run a study and print its result. Whatever a bot prints goes to standard error."""
    with redirect_stdout(sys.stderr):
        result = study()
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    else:
        from odyssey_sim.present.terminal import new_console, print_result

        print_result(result, new_console(), details=details)
    raise Exit(INTERRUPTED if result.partial else result.summary.get("exit_code", 0))
