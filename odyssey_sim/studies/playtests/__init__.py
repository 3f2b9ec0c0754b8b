"""`playtests`: do people's games agree with the simulation?"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from odyssey_sim.studies.arguments import FLAG, TEXT, Kind, Option, listed
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.spec_paths import beside, files_beside

_RUNGS = Kind(str | Sequence[str], lambda bots, _: ",".join(listed(bots)))
_LOG = "A CSV file or workbook of real games, a BG Stats export, or a folder of saved games."


@dataclass(frozen=True)
class Playtests(Command):
    """Set real games beside simulated ones of the same line-ups, and say which gaps are more than chance.

    Each rung of the ladder plays --games games, and the one that these players most resemble gives the
    expected figures. --bots names those bots yourself.
    """

    name, summary = "playtests", "Do people agree with the simulation?"
    title = "Do people agree with the simulation?"
    returns = "The main tables are `gaps`, `seat_gaps`, `rungs`, `verdicts`, `next_games` and `left_out`."
    details = "Also show each game as it was read."
    without = ("players", "characters", "per_game", "retune")
    usual_games = 8_000

    log: Annotated[str, Option(TEXT, "FILE", _LOG, beside)] = ""
    _: KW_ONLY
    ladder: Annotated[
        str | None,
        Option(
            _RUNGS, "A,B,...", "The bots that people may resemble. Each game has a default.", files_beside
        ),
    ] = None
    template: Annotated[bool, Option(FLAG, None, "Write an empty sheet, as FILE or playtests.csv.")] = False
