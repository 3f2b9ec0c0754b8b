"""`replay`: single games of a run, alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.core.files import write_file
from odyssey_sim.engine.abilities import Draws, Replays, able
from odyssey_sim.rules.numbers import MAX_GAMES, parse_count
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.ranking import scores_decide
from odyssey_sim.runs.stalls import watched
from odyssey_sim.studies.question import Question
from odyssey_sim.studies.replay.search import Search
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study


@dataclass(frozen=True)
class Selection:
    match: Match
    indices: Sequence[int]
    reasons: Mapping[int, str] = field(default_factory=dict)
    """Why a search chose each game."""

    def transcripts(self) -> Iterator[dict[str, Any]]:
        game = able(self.match.game, Replays, "be replayed yet")
        return (watched(partial(game.transcript, self.match, index)) for index in self.indices)

    def narrate(self, write: Callable[[str], None]) -> None:
        game = able(self.match.game, Replays, "be replayed yet")
        for number, index in enumerate(self.indices):
            if number:
                write("")
            write(heading(self.match, index))
            for caveat in self.match.game.caveats:
                write(caveat)
            watched(partial(game.replay, self.match, index, write))

    def save_page(self, path: Path) -> None:
        game = able(self.match.game, Draws, "be replayed on a page", "Leave out --html for the text.")
        index, command = self.indices[0], self.match.replay_command(self.indices[0])
        write_file(path, watched(partial(game.replay_page, self.match, index, command)))


@dataclass(frozen=True, kw_only=True)
class Replay(Question[Selection]):
    name = "replay"
    usual_games, learner_games = Run.usual_games, Run.learner_games
    index: int = 0
    count: int = 1
    won_by: str | None = None
    largest_margin: bool = False

    def needs_learner(self, request: Request) -> bool:
        return Run().needs_learner(request)

    def answer(self, study: Study) -> Selection:
        match, first = study.request.only_match(self.kind), self.index
        study.request.warn_of_unplayed([match.players])
        if self.won_by is None and not self.largest_margin:
            return Selection(study.take(match), range(first, first + self.count))
        if first >= study.games:
            raise InputError(f"the search starts at --index {first}, so --games must be more than that")
        search = _checked_search(match, self.won_by, self.largest_margin, self.count)
        search = replace(search, match=(match := study.take(match)))
        has_margins = not match.mode.is_cooperative and scores_decide(match)
        if self.largest_margin and not has_margins:
            raise InputError("scores do not decide who wins this game, so there is no margin. Use --won-by.")
        margins = search.run(study.runner, range(first, study.games))
        span = f"games {first:,} to {study.games - 1:,} of seed {match.seed}"
        if not margins:
            raise InputError(f"{search.winner or 'a player'} wins none of {span}; search more with --games")
        ranked = enumerate(margins.items(), start=1)
        reasons = {
            index: _reason(search, index, margin if has_margins else None, rank, span)
            for rank, (index, margin) in ranked
        }
        return Selection(match, list(margins), reasons)


def parse_index(index: int | str) -> int:
    return parse_count(index, "--index", 0, MAX_GAMES)


def heading(match: Match, index: int) -> str:
    return f"{match.game.title}, variant {match.ruleset.title}: game {index} of seed {match.seed}"


def _checked_search(match: Match, won_by: str | None, largest_margin: bool, count: int) -> Search:
    game = match.game
    if largest_margin and match.mode.is_cooperative:
        raise InputError(
            f"in variant '{match.ruleset.name}' everyone wins or loses together, so there is no margin. "
            f"--won-by finds a win by a team with that {game.character_noun}."
        )
    winner = None if won_by is None else choose(game.character_noun, won_by, match.all_characters)
    if winner is not None and winner not in match.characters:
        raise InputError(f"--won-by names {winner}, which --characters leaves out. Add it there.")
    return Search(match, winner, largest_margin, count)


def _reason(search: Search, index: int, margin: int | None, rank: int, span: str) -> str:
    game = search.match.game
    if search.by_margin:
        place = "the largest margin" if rank == 1 else f"number {rank} by margin"
    else:
        place = "the first win" if rank == 1 else f"win number {rank}"
    whose = f" for {search.winner}" if search.winner else ""
    size = "" if margin is None else f", by {margin:,} {game.score_unit}"
    return f"Game {index} is {place}{whose} in {span}{size}."
