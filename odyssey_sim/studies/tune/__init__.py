"""`tune`: fit a bot's weights to the rules, confirm the gain on fresh seeds, and write them down."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.studies.arguments import FILE, FLAG, TEXT, Option, count
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.spec_paths import beside, files_beside

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request

_CONFIRMING_TRIALS = 12  # the default confirmation is as long as this many trials
_SAVE = "For the weights. The command's default is BOT-tuned.toml, unless --out is given."


@dataclass(frozen=True)
class Tune(Command):
    """Fit a bot's weights for each character, and confirm the gain with --games on fresh seeds."""

    name, summary = "tune", "Fit a bot's weights."
    title = "Which weights play best?"
    returns = "The tables are `gains` and `weights`. The weights are also saved as tuned.toml in `out`."
    details, without = None, ("retune", "band", "per_game")

    bot: Annotated[str | None, Option(TEXT, "BOT", "A name or file. Default greedy.", files_beside)] = None
    _: KW_ONLY
    generations: Annotated[int, Option(count(10_000), "N", "Rounds of the search.")] = 24
    trial_games: Annotated[
        int | None, Option(count(10**7), "N", "Games for each candidate in a round. Default the bot's own.")
    ] = None
    shared: Annotated[bool, Option(FLAG, None, "Fit one set of weights for all characters.")] = False
    save: Annotated[Path | None, Option(FILE, "FILE", _SAVE, beside)] = field(default=None, compare=False)

    @classmethod
    def typed_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        from odyssey_sim.engine.registry import get_game

        bot = given.get("bot") or get_game(given.get("game", DEFAULT_GAME)).default_bots[0]
        return {} if "out" in given else {"save": f"{Path(bot.partition(':')[0]).stem}-tuned.toml"}

    def games(self, request: "Request") -> int:
        return request.games or _CONFIRMING_TRIALS * (self.trial_games or 0)
