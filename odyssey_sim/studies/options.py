"""The options shared by everything that plays games."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypedDict

from odyssey_sim.core.files import Location
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.results.result import Result
from odyssey_sim.studies.arguments import FLAG, TEXT, TEXTS, Option
from odyssey_sim.studies.spec_paths import beside, files_beside, game_beside, variants_beside

OneBot = Location | Callable[..., None]
BotOption = OneBot | Mapping[str | int, OneBot]
GAME_HELP = f"{DEFAULT_GAME} (default), frequent-flyer, your own game's .py file, or a plug-in."
_BOTS = (
    "quick, or names or files to fill the table. By default the learner plays changed rules. "
    "executive=greedy or seat1=greedy pins; greedy:thrift=3 sets a weight."
)


class SpecOptions(TypedDict, total=False):
    """Those that a spec may hold."""

    game: Annotated[Location, Option(TEXT, "GAME", GAME_HELP, game_beside)]
    games: Annotated[
        int | float | str, Option(TEXT, "N", "Games per variant and player count, such as 50000 or 1M.")
    ]
    seed: Annotated[int, Option(TEXT, "S", "The same seed gives the same games. Default 1.")]
    players: Annotated[
        int | str | Sequence[int | str],
        Option(TEXTS, "N", "Repeatable, or a range such as 3..6. Default the game's maximum."),
    ]
    variants: Annotated[
        Location | Sequence[Location],
        Option(
            TEXTS,
            "NAME_OR_FILE",
            "Repeatable; a+b lays b over a. A saved run's folder gives its rules. Default base.",
            variants_beside,
            "--variant",
        ),
    ]
    settings: Annotated[
        Mapping[str, Any] | Sequence[str],
        Option(TEXTS, "KEY=VALUE", "Change a rule; see 'rules show'. Repeatable.", flag="--set"),
    ]
    data: Annotated[
        Location, Option(TEXT, "DIR", "A folder or workbook written by 'rules export', then edited.", beside)
    ]
    characters: Annotated[str | Sequence[str], Option(TEXTS, "A,B,...", "Those that may play. Default all.")]
    bots: Annotated[BotOption | Sequence[BotOption], Option(TEXTS, "A,B,...", _BOTS, files_beside)]
    band: Annotated[float, Option(TEXT, "FRACTION", "Fair is within this of the fair share. Default 0.1.")]
    retune: Annotated[bool, Option(FLAG, None, "Fit the bots' weights again for each set of rules first.")]
    out: Annotated[Location, Option(TEXT, "DIR", "Save the run in this folder.", beside)]
    per_game: Annotated[bool, Option(FLAG, None, "Also save a row per player per game, as Parquet.")]


class RequestOptions(SpecOptions, total=False):
    overwrite: Annotated[bool, Option(FLAG, None, "Replace the run in --out.")]
    resume: Annotated[bool, Option(FLAG, None, "Finish the run in --out, after Ctrl-C or a crash.")]
    jobs: Annotated[int, Option(TEXT, "N", "Local workers. Default one per core.")]
    scheduler: Annotated[str, Option(TEXT, "ADDRESS", "Play on the workers of a Dask scheduler.")]


class Options(RequestOptions, total=False):
    progress: bool | Callable[[str, int, int], None]
    """True for a bar on standard error, or a function of what is being played, the games done and in all."""
    first_look: Callable[[Result], None]
    """Is given the quick bots' answer while the learner's is on its way. `progress=True` prints that."""
    cancel: Callable[[], bool]
    """Asked several times a second. True ends the study as Ctrl-C would, or else with `Cancelled`."""
