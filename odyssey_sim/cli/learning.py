"""The commands that train the learner."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import odyssey_sim
from odyssey_sim.cli.studies import study
from odyssey_sim.studies.options import Options

if TYPE_CHECKING:
    from odyssey_sim.results.result import Result


@study(details=None, without=("bots", "characters", "retune", "band", "scheduler", "per_game"))
def train(
    options: Options,
    save: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="For the networks, or a folder. Default networks.json, unless --out is given.",
        ),
    ] = None,
    networks: Annotated[str, Option(metavar="N", help="How many to train apart.")] = "4",
    start: Annotated[
        str, Option(metavar="FROM", help="nearest (of those that ship), scratch, or a file of networks.")
    ] = "nearest",
) -> "Result":
    """Train the learner by self-play, on --games games for each network, and save a file that --bots takes.

    After Ctrl-C, the same command carries on. '--bots learner' trains by itself, so this is for a larger
    budget, a learning curve, or networks to keep.
    """
    if save is None and "out" not in options:
        save = Path() if len(options.get("variants", ())) > 1 else Path("networks.json")  # type: ignore[arg-type]
    return odyssey_sim.train(save=save, networks=networks, start=start, **options)


@study(details="Also show every description and replay command.", without=("band", "per_game"))
def exploits(
    options: Options,
    character: Annotated[
        list[str] | None, Option("--character", metavar="NAME", help="Search for this one alone. Repeatable.")
    ] = None,
    attempts: Annotated[str, Option(metavar="N", help="Best responses for each, with different aims.")] = "4",
    budget: Annotated[str | None, Option(metavar="GAMES", help="Training games for each attempt.")] = None,
) -> "Result":
    """Train a best response to the table (--bots) for each character, and describe those that gain.

    Each is confirmed on --games fresh games, 10,000 by default.
    """
    return odyssey_sim.exploits(character=character or (), attempts=attempts, budget=budget, **options)
