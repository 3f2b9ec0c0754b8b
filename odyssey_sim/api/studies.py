"""A function for each study, made from its definition."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, Unpack

from odyssey_sim.api.asking import answer
from odyssey_sim.results.result import Result
from odyssey_sim.studies.arguments import flag_of, options_of
from odyssey_sim.studies.bots_check import CheckBot
from odyssey_sim.studies.catalogue import STUDIES
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.question import Command


@cache
def function_for(command: type[Command]) -> Callable[..., Result]:
    own, signature = options_of(command), _signature(command)

    def study(*arguments: Any, **keywords: Any) -> Result:
        given = signature.bind(*arguments, **keywords).arguments
        options = given.pop("options", {})
        parsed = {
            name: own[name].kind.parse(value, flag_of(name))
            for name, value in given.items()
            if value is not None
        }
        return command(**parsed).run(options, answer)

    arguments = "\n".join(f"{name}: {each.help}" for name, each in own.items())
    study.__doc__ = f"{command.help()}\n\n{arguments}\n\n{command.returns}"
    study.__name__ = study.__qualname__ = command.function or command.name
    study.__signature__ = signature  # type: ignore[attr-defined]
    return study


def _signature(command: type[Command]) -> inspect.Signature:
    own, parameters = options_of(command), []
    for each in (each for each in fields(command) if each.name in own):
        unset = inspect.Parameter.empty if each.default_factory is MISSING else ()
        parameters.append(
            inspect.Parameter(
                each.name,
                inspect.Parameter.KEYWORD_ONLY if each.kw_only else inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=unset if each.default is MISSING else each.default,
                annotation=own[each.name].kind.accepted,
            )
        )
    options = inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD, annotation=Unpack[Options])
    return inspect.Signature([*parameters, options], return_annotation=Result)


simulate = function_for(STUDIES["run"])
audit = function_for(STUDIES["audit"])
check = function_for(STUDIES["check"])
compare = function_for(STUDIES["compare"])
depth = function_for(STUDIES["depth"])
explain = function_for(STUDIES["explain"])
exploits = function_for(STUDIES["exploits"])
playtests = function_for(STUDIES["playtests"])
rebalance = function_for(STUDIES["rebalance"])
sweep = function_for(STUDIES["sweep"])
tournament = function_for(STUDIES["tournament"])
train = function_for(STUDIES["train"])
tune = function_for(STUDIES["tune"])
verdict = function_for(STUDIES["verdict"])
check_bot = function_for(CheckBot)
