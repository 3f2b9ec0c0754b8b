"""`new_game` and `load_game`: one game of a run, played a move at a time."""

from collections.abc import Sequence
from contextlib import closing
from typing import Unpack

from odyssey_sim.api.asking import answer, request_of
from odyssey_sim.bots.bot import Bot
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location
from odyssey_sim.play.saved_games import read_game
from odyssey_sim.play.seating import seat_people, split_people
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.replay.answer import Replay, parse_index
from odyssey_sim.training.course import Course
from odyssey_sim.training.source import NetworkSource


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
    return SteppedGame(*read_game(path), with_networks)


def start_game(
    options: Options, index: int | str, people: Sequence[str] = (), usual: str = ""
) -> SteppedGame:
    """`people` are seats or characters. `usual` is who they are if neither they nor the bots name any."""
    number, request = parse_index(index), request_of(options)
    if request.out:
        raise InputError("a stepped game is saved by its own save(); leave out 'out'")
    bots, pinned, by_seat = split_people(request.bots)
    match = request.only_match("a game by hand", bots)
    if request.retune:
        match = answer(Replay(), options | {"bots": bots}).match
    people = [*people, *pinned]
    if usual and not (people or any(by_seat)):
        people = [usual]
    if not (people or by_seat):
        by_seat = [True]
    return SteppedGame(seat_people(match, number, people, by_seat), number, (), with_networks)


def with_networks(bot: Bot, match: Match) -> Bot:
    """Training takes a while, so it shows a bar wherever there is a terminal."""
    if not bot.learns(match.game):
        return bot
    from odyssey_sim.present.progress import ProgressBar

    with closing(ProgressBar()) as bar:
        return NetworkSource(Course(progress=bar)).bot_with_networks(bot, match)
