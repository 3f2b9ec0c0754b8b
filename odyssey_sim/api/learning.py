"""Training the learner, and setting it to break the rules."""

import os
from pathlib import Path
from typing import Unpack

from odyssey_sim.api.asking import answer
from odyssey_sim.contract.learning.council import MAX_NETWORKS
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location
from odyssey_sim.inputs.numbers import parse_count
from odyssey_sim.result.result import Result
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.train import NEAREST, Train
from odyssey_sim.training.school import USUAL_NETWORKS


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
