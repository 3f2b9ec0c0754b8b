"""`replay`: single games of a run, alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from odyssey_sim.contract.abilities import Draws, Replays, able
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.inputs.numbers import MAX_GAMES, parse_count
from odyssey_sim.matches.match import Match
from odyssey_sim.studies.finding import Search
from odyssey_sim.studies.options import Location, Options
from odyssey_sim.studies.study import Study

GAMES_SEARCHED = 100_000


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


@dataclass(frozen=True)
class Selection:
    match: Match
    indices: Sequence[int]
    reasons: Mapping[int, str] = field(default_factory=dict)
    """Why a search chose each game."""

    def transcripts(self) -> Iterator[dict[str, Any]]:
        return (
            able(self.match.game, Replays, "replays").transcript(self.match, index) for index in self.indices
        )

    def narrate(self, write: Callable[[str], None]) -> None:
        for number, index in enumerate(self.indices):
            if number:
                write("")
            write(heading(self.match, index))
            for caveat in self.match.game.caveats:
                write(caveat)
            able(self.match.game, Replays, "replays").replay(self.match, index, write)

    def save_page(self, path: Path) -> None:
        page = able(self.match.game, Draws, "map replay; leave out --html for the text").replay_page(
            self.match, self.indices[0], self.match.replay_command(self.indices[0])
        )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(page, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: cannot write this file ({error.strerror})") from None


def select_games(
    options: Options,
    index: int | str,
    count: int | str = 1,
    *,
    won_by: str | None = None,
    largest_margin: bool = False,
) -> Selection:
    first, count = parse_index(index), parse_count(count, "--count")
    with Study("replay", options, default_games=GAMES_SEARCHED) as study:
        match = only_match(study)
        if won_by is None and not largest_margin:
            return Selection(match, range(first, first + count))
        if first >= study.games:
            raise InputError(f"the search starts at --index {first}, so --games must be more than that")
        search = _checked_search(match, won_by, largest_margin, count)
        margins = search.run(study.runner, range(first, study.games))
    span = f"games {first:,} to {study.games - 1:,} of seed {match.seed}"
    if not margins:
        raise InputError(f"{search.winner or 'a player'} wins none of {span}; search more with --games")
    reasons = {
        index: _reason(search, index, margin, rank, span)
        for rank, (index, margin) in enumerate(margins.items(), 1)
    }
    return Selection(match, list(margins), reasons)


def page_file(html: Location | None, *, overwrite: bool) -> Path | None:
    """Checked before any game is played."""
    if html is None:
        if overwrite:
            raise InputError("--overwrite needs --html FILE")
        return None
    path = Path(html).expanduser()
    if str(html).startswith("-"):
        raise InputError(f"--html needs the name of a file, such as game.html, not '{html}'")
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder; --html needs the name of a file, such as game.html")
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists; choose another name, or replace it with --overwrite")
    except OSError as error:
        raise InputError(f"{path}: cannot write this file ({error.strerror})") from None
    return path


def only_match(study: Study) -> Match:
    if len(study.rulesets) > 1 or len(study.player_counts) > 1:
        raise InputError(f"{study.kind} takes one variant at one player count; give one of each")
    return study.matches()[0]


def parse_index(index: int | str) -> int:
    return parse_count(index, "--index", 0, MAX_GAMES)


def heading(match: Match, index: int) -> str:
    return f"{match.game.title}, variant {match.ruleset.name}: game {index} of seed {match.seed}"


def _checked_search(match: Match, won_by: str | None, largest_margin: bool, count: int) -> Search:
    game = match.game
    if largest_margin and game.mode(match.ruleset.rules).is_cooperative:
        raise InputError(
            f"in variant '{match.ruleset.name}' everyone wins or loses together, so there is no margin. "
            f"--won-by finds a win by a team with that {game.character_noun}."
        )
    winner = None if won_by is None else choose(game.character_noun, won_by, match.all_characters)
    if winner is not None and winner not in match.characters:
        raise InputError(f"--won-by names {winner}, which --characters leaves out")
    return Search(match, winner, largest_margin, count)


def _reason(search: Search, index: int, margin: int, rank: int, span: str) -> str:
    game = search.match.game
    if search.by_margin:
        place = "the largest margin" if rank == 1 else f"number {rank} by margin"
    else:
        place = "the first win" if rank == 1 else f"win number {rank}"
    whose = f" for {search.winner}" if search.winner else ""
    size = "" if search.match.mode.is_cooperative else f", by {margin:,} {game.score_unit}"
    return f"Game {index} is {place}{whose} in {span}{size}."
