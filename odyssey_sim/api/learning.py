"""Training the learner, and setting it to break the rules."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from odyssey_sim.api.asking import answer
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location
from odyssey_sim.learning.ensemble import MAX_NETWORKS
from odyssey_sim.results.result import Result
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.exploits.answer import Exploits
from odyssey_sim.studies.exploits.search import USUAL_ATTEMPTS
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.request import comma_separated
from odyssey_sim.studies.train.answer import NEAREST, Train
from odyssey_sim.training.plans import USUAL_NETWORKS


def train(
    *,
    save: Location | None = None,
    networks: int | str = USUAL_NETWORKS,
    start: Location = NEAREST,
    **options: Unpack[Options],
) -> Result:
    """Train the learner's networks by self-play, on `games` games each, over all of `players`.

    `start` is "nearest" (of those that ship), "scratch" or a file. The networks go to the new file `save`, or
    else into `result.files` and `out`; `bots` takes the file. After Ctrl-C, the same call carries on. The
    table `curve` shows how they learned.
    """
    for name in ("bots", "characters", "retune", "scheduler"):
        if options.get(name):
            raise InputError(f"train takes no --{name}: every character plays the learner, on this machine")
    question = Train(
        networks=parse_count(networks, "--networks", 1, MAX_NETWORKS),
        start=os.fspath(start),
        save=Path(save).expanduser() if save else None,
        replaces=bool(options.get("overwrite")),
    )
    if not options.get("out"):  # these were for `save` and the training alone
        options.pop("overwrite", None)
        options.pop("resume", None)
    return answer(question, options)


def exploits(
    *,
    character: str | Sequence[str] = (),
    attempts: int | str = USUAL_ATTEMPTS,
    budget: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Train best responses to the table of `bots` for each character, and report those that gain.

    `character` narrows the search. Each has so many `attempts` with different aims, of `budget` games each,
    and the best is confirmed on `games` fresh ones. See the table `exploits`, and `summary["exploits"]`.
    """
    question = Exploits(
        character=comma_separated(character),
        attempts=parse_count(attempts, "--attempts", 1, MAX_NETWORKS),
        budget=None if budget is None else parse_count(budget, "--budget"),
    )
    return answer(question, options)
