"""`new_game` and `load_game`: one game of a run, played a move at a time."""

from collections.abc import Sequence
from typing import Unpack

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location
from odyssey_sim.inputs.numbers import MAX_GAMES, parse_count
from odyssey_sim.matches.saved_games import read_game
from odyssey_sim.matches.seating import seat_people, split_people
from odyssey_sim.matches.stepping import SteppedGame
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.replay import only_match
from odyssey_sim.studies.study import Study, _comma_separated


def new_game(*, index: int = 0, variant: Location | None = None, **options: Unpack[Options]) -> SteppedGame:
    """Game `index` of the run that these options describe, stopped at the first person's decision.

    In `bots`, "human" is a seat that is stepped: a list that has it goes by seat, and "executive=human" pins
    it. Every seat is, unless `bots` has "human" or a bot to deal.
    """
    if variant is not None:
        if "variants" in options:
            raise InputError("give variant or variants, not both")
        options["variants"] = variant
    return start_game(options, index)


def load_game(path: Location) -> SteppedGame:
    """Go on with a game that was saved, under the rules that it had."""
    return SteppedGame(*read_game(path))


def start_game(
    options: Options, index: int | str, people: Sequence[str] = (), usual: str = ""
) -> SteppedGame:
    """`people` are seats or characters. `usual` is who they are if neither they nor the bots name any."""
    number = parse_count(index, "--index", 0, MAX_GAMES)
    bots, pinned, by_seat = split_people(_comma_separated(options.get("bots") or ()))
    with Study("play", {**options, "bots": bots}, 1) as study:
        match = only_match(study)
    people = [*people, *pinned]
    if usual and not (people or any(by_seat)):
        people = [usual]
    if not (people or by_seat):
        by_seat = [True]
    return SteppedGame(seat_people(match, number, people, by_seat), number)
