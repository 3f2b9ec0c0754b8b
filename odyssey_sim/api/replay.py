"""Single games of a run."""

from pathlib import Path
from typing import Any, Unpack

from odyssey_sim.api.asking import answer
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location, require_writable
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.replay.answer import Replay, Selection, parse_index


def replay(
    index: int = 0,
    *,
    won_by: str | None = None,
    largest_margin: bool = False,
    html: Location | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Game `index` of the run that these options describe, move by move, as `replay --json` prints it.

    `won_by` takes the first game from `index` on that this character wins. `largest_margin` takes the most
    one-sided of the run's `games` (of that character's wins, if both are given). `html` also saves the game
    as a page; it replaces a file only with `overwrite=True`.
    """
    page = page_file(html, overwrite=options.pop("overwrite", False))
    games = select_games(options, index, won_by=won_by, largest_margin=largest_margin)
    if page:
        games.save_page(page)
    return next(games.transcripts())


def select_games(
    options: Options,
    index: int | str,
    count: int | str = 1,
    *,
    won_by: str | None = None,
    largest_margin: bool = False,
) -> Selection:
    if options.get("out") is not None:
        raise InputError("a replay is not saved; leave out --out")
    first, count = parse_index(index), parse_count(count, "--count")
    return answer(Replay(index=first, count=count, won_by=won_by, largest_margin=largest_margin), options)


def page_file(html: Location | None, *, overwrite: bool) -> Path | None:
    if html is None:
        if overwrite:
            raise InputError("--overwrite needs --html FILE")
        return None
    if str(html).startswith("-"):
        raise InputError(f"--html needs the name of a file, such as game.html, not '{html}'")
    return require_writable(html, "--html", replaces=overwrite)
