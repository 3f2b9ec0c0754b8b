"""The options shared by everything that plays games."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from odyssey_sim.core.files import Location
from odyssey_sim.results.result import Result

OneBot = Location | Callable[..., None]
BotOption = OneBot | Mapping[str | int, OneBot]


class RequestOptions(TypedDict, total=False):
    game: str
    """`points-odyssey` by default."""
    games: int | float | str
    """Per variant and player count: 1_000_000, 1e6 or "1M"."""
    seed: int
    players: int | str | Sequence[int | str]
    """Counts, or a range such as "3..6". By default the game's maximum."""
    variants: Location | Sequence[Location]
    """Names, files or stacks such as "balanced+sprint"; by default `base`."""
    settings: Mapping[str, Any] | Sequence[str]
    """Rule changes on top of each variant, as with `--set`: {"characters.executive.income_vp": 0}."""
    data: Location
    """A folder of edited rules."""
    characters: str | Sequence[str]
    bots: BotOption | Sequence[BotOption]
    """Names or files, each with optional `:weight=value`; `character=bot` pins one.

    "quick" is the game's hand-written mix. By default the learner plays wherever the rules may have changed.
    """
    band: float
    """Half the width of the fair band, as a fraction of the fair share; 0.1 by default."""
    retune: bool
    """Fit the bots' weights again for each set of rules before playing it."""
    jobs: int
    """Local workers; by default one per core."""
    scheduler: str
    """The address of a Dask scheduler whose workers play the games."""
    out: Location
    """A folder in which to save the run; `load` opens it."""
    resume: bool
    """Finish the run in `out`."""
    overwrite: bool
    """Replace the run in `out`."""
    per_game: bool
    """Also save a row for each player of each game, as Parquet."""


class Options(RequestOptions, total=False):
    progress: bool | Callable[[str, int, int], None]
    """True for a bar on standard error, or a function of what is being played, the games done and in all."""
    first_look: Callable[[Result], None]
    """Is given the quick bots' answer while the learner's is on its way. `progress=True` prints that."""
    cancel: Callable[[], bool]
    """Asked several times a second. True ends the study as Ctrl-C would, or else with `Cancelled`."""
