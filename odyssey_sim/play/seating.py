"""Putting people in some of a game's seats."""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.specs import BotMix, resolve_bot, split_spec
from odyssey_sim.core.errors import InputError, choose
from odyssey_sim.runs.match import Match

HUMAN = "human"
EVERYONE = "all"


def human_seats(match: Match) -> set[int]:
    """From 1."""
    return {seat for seat, (_, name) in enumerate(match.seating, 1) if name == HUMAN}


def seated(match: Match, seats: Sequence[tuple[str, Bot | None]]) -> Match:
    """With a character and a bot in each seat. None stands for a person."""
    person = replace(resolve_bot(match.game, match.game.yardstick), name=HUMAN)
    bots = [replace(bot, name=bot.spec) if bot and bot.name == HUMAN else bot or person for _, bot in seats]
    seating = tuple((character, bot.name) for (character, _), bot in zip(seats, bots, strict=True))
    return replace(match, bots=BotMix(tuple(bots)), seating=seating)


def split_people(specs: Sequence[str]) -> tuple[list[str], list[str], list[bool]]:
    """The entries of `--bots` that are bots, the characters pinned to people, and which others are people."""
    bots, pinned, by_seat = [], [], []
    for spec in specs:
        parts = split_spec(spec)
        is_person = parts["bot"].strip().lower() == HUMAN and not parts["weights"]
        if not is_person:
            bots.append(spec)
        if not parts["pin"]:
            by_seat.append(is_person)
        elif is_person:
            pinned.append(parts["pin"])
    return bots, pinned, by_seat


def seat_people(match: Match, index: int, people: Sequence[str], by_seat: Sequence[bool] = ()) -> Match:
    """Game `index`'s seating, with people in it. Each of `people` is a seat, a character or "all".

    A character whom the deal left out takes the first seat that no other person has. If `by_seat` has a
    person, it is repeated to fill the seats, with the mix's bots in order between them; pinned ones stay.
    """
    if any(by_seat) and len(by_seat) > match.players:
        raise InputError(f"--bots lists {len(by_seat)} seats, and the game has {match.players}; list fewer")
    by_name = {bot.name: bot for bot in match.bots.distinct}
    cast, names = map(list, zip(*match.deal(index), strict=True))
    seats, characters = _parse_people(match, people)
    seats |= {cast.index(name) for name in characters if name in cast}
    for name in characters:
        if name not in cast:
            free = [seat for seat in range(match.players) if seat not in seats]
            if not free:
                raise InputError(
                    f"there are more people than the {match.players} seats; name fewer, or raise --players"
                )
            cast[free[0]] = name
            seats.add(free[0])
    order: list[Bot | None] = [by_name[name] for name in names]
    if any(by_seat):
        mix = iter(match.bots.dealt)
        order = [None if is_person else next(mix) for is_person in by_seat]
    order = [match.bots.by_seat.get(seat + 1, order[seat % len(order)]) for seat in range(match.players)]
    bots = [match.bots.pinned.get(who, bot) for who, bot in zip(cast, order, strict=True)]
    return seated(match, [(who, None if seat in seats else bots[seat]) for seat, who in enumerate(cast)])


def _parse_people(match: Match, people: Sequence[str]) -> tuple[set[int], list[str]]:
    seats: set[int] = set()
    characters: list[str] = []
    for word in (part.strip() for text in people for part in text.split(",")):
        if word.lower() == EVERYONE:
            seats |= set(range(match.players))
        elif word.removeprefix("-").isdecimal():
            if word.lstrip("0") not in map(str, range(1, match.players + 1)):
                raise InputError(f"the seats are 1 to {match.players}, not {word}; choose one of those")
            seats.add(int(word) - 1)
        else:
            name = choose(match.game.character_noun, word, match.all_characters)
            if match.mode.is_drafted:
                raise InputError(
                    f"variant '{match.ruleset.name}' has a draft, so give --human a seat's number"
                )
            if name not in match.characters:
                raise InputError(f"a person is to play {name}, which --characters leaves out; add it there")
            characters.append(name)
    return seats, characters
