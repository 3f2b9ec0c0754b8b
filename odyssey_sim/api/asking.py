"""From the options of a public function to a request, with a progress bar if one is wanted."""

from contextlib import closing
from typing import Any

from odyssey_sim.studies.options import Options
from odyssey_sim.studies.question import Answer, Question
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Listener, ask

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
