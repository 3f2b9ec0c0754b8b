"""`replay`: single games of a run, alone."""

from collections.abc import Callable, Iterator
from typing import Any, Unpack

from odyssey_sim.analysis.options import Options
from odyssey_sim.analysis.study import Study
from odyssey_sim.errors import InputError
from odyssey_sim.inputs.numbers import MAX_GAMES, parse_count
from odyssey_sim.runtime.match import Match


def replay(index: int = 0, **options: Unpack[Options]) -> dict[str, Any]:
    """Game `index` of the run that these options describe, move by move, as `replay --json` prints it."""
    return next(transcripts(index, 1, options))


def transcripts(index: int | str, count: int | str, options: Options) -> Iterator[dict[str, Any]]:
    match = single_match(options)
    for game in _indices(index, count):
        yield match.game.transcript(match, game)


def narrate(index: int | str, count: int | str, options: Options, write: Callable[[str], None]) -> None:
    match = single_match(options)
    for number, game in enumerate(_indices(index, count)):
        if number:
            write("")
        write(f"{match.game.title}, variant {match.ruleset.name}: game {game} of seed {match.seed}")
        for caveat in match.game.caveats:
            write(caveat)
        match.game.replay(match, game, write)


def single_match(options: Options) -> Match:
    with Study("replay", options, default_games=1) as study:
        matches = study.matches()
    if len(matches) > 1:
        raise InputError("replay shows one variant at one player count; give one of each")
    return matches[0]


def _indices(index: int | str, count: int | str) -> range:
    first = parse_count(index, "--index", 0, MAX_GAMES)
    return range(first, first + parse_count(count, "--count"))
