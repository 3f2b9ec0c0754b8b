"""From the options of a public function to a request, with a progress bar if one is wanted."""

from contextlib import closing
from typing import Any

from odyssey_sim.core.errors import InputError
from odyssey_sim.rules.numbers import parse_number
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Answer, Listener, Question, ask

_CALLBACKS = ("progress", "first_look", "cancel")


def request_of(options: Options) -> Request:
    wanted: Any = {name: value for name, value in options.items() if name not in _CALLBACKS}
    return Request.of(**wanted)


def answer(question: Question[Answer], options: Options) -> Answer:
    request, progress, cancel = request_of(options), options.get("progress"), options.get("cancel")
    first_look = options.get("first_look")
    if callable(progress) or not progress:
        return ask(question, request, Listener(progress or None, cancel, first_look))
    from odyssey_sim.present.progress import ProgressBar

    with closing(ProgressBar()) as bar:
        return ask(question, request, Listener(bar, cancel, first_look or bar.show_first_look))


def parse_precision(precision: float | str | None) -> float | None:
    if precision is None:
        return None
    try:
        points = float(parse_number(precision))
    except ValueError as error:
        raise InputError(f"--precision: {error}") from None
    if not 0.001 <= points <= 50:
        raise InputError(f"--precision is in percentage points, from 0.001 to 50; not {precision}")
    return points
