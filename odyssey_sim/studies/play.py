"""`play`: one game of a run, with people in some of its seats."""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.matches.match import Match
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.replay import Replay
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import ask

EVERYONE = "all"


def seat_people(options: Options, index: int, humans: Sequence[str]) -> tuple[Match, list[int]]:
    """The match with game `index`'s seating fixed, and the seats (from 0) that people take.

    Each of `humans` is a seat, a character or "all". A character whom the deal left out takes the first seat
    that no other person has.
    """
    options.pop("progress", None)
    match = ask(Replay(), Request.of(**options)).match  # type: ignore[misc]
    seats, characters = _parse_humans(match, humans)
    dealt = match.play([index]).outcomes
    cast = [match.all_characters[number] for number in dealt.character[0]]
    seats |= {cast.index(name) for name in characters if name in cast}
    for name in characters:
        if name not in cast:
            free = [seat for seat in range(match.players) if seat not in seats]
            if not free:
                raise InputError(f"--human names more people than the {match.players} seats")
            cast[free[0]] = name
            seats.add(free[0])
    bots = [match.bot_names[number] for number in dealt.bot[0]]
    return replace(match, seating=tuple(zip(cast, bots, strict=True))), sorted(seats)


def _parse_humans(match: Match, humans: Sequence[str]) -> tuple[set[int], list[str]]:
    noun = match.game.character_noun
    seats: set[int] = set()
    characters: list[str] = []
    for word in (part.strip() for text in humans for part in text.split(",")):
        if word.lower() == EVERYONE:
            seats |= set(range(match.players))
        elif word.removeprefix("-").isdecimal():
            if not 1 <= int(word) <= match.players:
                raise InputError(f"--human: the seats are 1 to {match.players}, not {word}")
            seats.add(int(word) - 1)
        else:
            name = choose(noun, word, match.all_characters)
            if match.mode.is_drafted:
                raise InputError(
                    f"variant '{match.ruleset.name}' has a draft, so give --human a seat's number"
                )
            if name not in match.characters:
                raise InputError(f"--human names {name}, which --characters leaves out")
            characters.append(name)
    return seats, characters
