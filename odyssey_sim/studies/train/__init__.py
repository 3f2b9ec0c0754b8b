"""`train`: networks for the learner, with the curve of how they learned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from odyssey_sim.learning import MAX_NETWORKS, USUAL_NETWORKS
from odyssey_sim.studies.arguments import FILE, TEXT, Option, count
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.spec_paths import beside, files_beside

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request

NEAREST = "nearest"
_SAVE = "For the networks, or a folder. The command's default is networks.json, unless --out is given."
_START = "nearest (of those that ship), scratch, or a file of networks."


@dataclass(frozen=True, kw_only=True)
class Train(Command):
    """Train the learner by self-play, on --games games for each network, and save a file that --bots takes.

    After Ctrl-C, the same command carries on. The learner adapts to new rules by itself, so this is for a
    larger budget, a learning curve, or networks to keep.
    """

    name, summary = "train", "Train the learner for a set of rules."
    title = "How did the learner learn?"
    returns = (
        "The table `curve` shows how the networks learned. Without `save`, they are in `files` and `out`."
    )
    details, without = None, ("bots", "characters", "retune", "band", "per_game")

    save: Annotated[Path | None, Option(FILE, "FILE", _SAVE, beside)] = field(default=None, compare=False)
    networks: Annotated[int, Option(count(MAX_NETWORKS), "N", "How many to train apart.")] = USUAL_NETWORKS
    start: Annotated[str, Option(TEXT, "FROM", _START, files_beside)] = NEAREST
    replaces: bool = field(default=False, compare=False)

    @classmethod
    def typed_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return (
            {} if "out" in given else {"save": "." if len(given.get("variants", ())) > 1 else "networks.json"}
        )

    def games(self, request: "Request") -> int:
        return request.games or self.work.games_each(self, request)
