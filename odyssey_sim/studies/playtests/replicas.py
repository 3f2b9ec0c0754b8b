"""Simulating the very line-ups that were played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.identity import digest
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.surprises import Floats
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.playtests.log import Log, Played
from odyssey_sim.studies.study import Study

_SEATINGS = 24
"""The replicas of one game come in this many batches, each of which fills the log's blanks afresh."""
_FEWEST_IN_A_BATCH = 3


class Replicas(NamedTuple):
    """Of one real game: a row for each, and a column for each player, in the log's order."""

    scores: Floats
    wins: Floats


class Chair(NamedTuple):
    character: str
    seat: int | None
    bot: str
    """Empty for a person."""


@dataclass(frozen=True)
class ReplicaTask:
    """Its game i is a replica of line-up i // `size`."""

    match: Match
    stand_ins: tuple[str, ...]
    """The bots that are dealt to the people's seats."""
    line_ups: tuple[tuple[Chair, ...], ...]
    size: int

    def __call__(self, start: int, stop: int) -> Tally:
        match, tally = self.match, {}
        loop, names, bots = match.game_loop(), match.all_characters, match.bot_names
        for number in range(start // self.size, (stop - 1) // self.size + 1):
            first = number * self.size
            rows = tally[str(number)] = np.zeros((2, self.size, match.players), np.int64)
            games = np.arange(max(start, first), min(stop, first + self.size))
            batches = (games - first) * self._seatings(number) // self.size
            for batch in np.unique(batches).tolist():
                seating, own = self._seating(number, batch), games[batches == batch]
                for character, seat, bot in seating:
                    place = loop.sitting.places[seat]
                    place.character, place.bot = names.index(character), bots.index(bot)
                outcomes, seats = loop.play(own), [seat for _, seat, _ in seating]
                rows[:, own - first] = outcomes.score[:, seats], outcomes.win[:, seats]
        return tally

    def _seatings(self, number: int) -> int:
        is_cast = all(each.character for each in self.line_ups[number]) or not self.match.mode.has_characters
        is_seated = all(each.seat is not None for each in self.line_ups[number])
        return 1 if is_cast and is_seated and len(set(self.stand_ins)) == 1 else _SEATINGS

    def _seating(self, number: int, batch: int) -> list[tuple[str, int, str]]:
        """The unknown seats are shuffled, and then go round, so that each has each about equally often."""
        match, chairs = self.match, self.line_ups[number]
        free = sorted(set(range(match.players)) - {chair.seat for chair in chairs})
        turns, shift = divmod(batch, max(len(free), 1))
        seats = np.roll(np.random.default_rng([match.seed, number, turns]).permutation(free), shift).tolist()
        dice = np.random.default_rng([match.seed, number, batch, 1])
        cast = dice.permutation(
            [each for each in match.characters if all(each != own.character for own in chairs)]
        ).tolist()
        dealt = dice.permutation(np.resize(dice.permutation(self.stand_ins), match.players)).tolist()
        seating = []
        for chair, stand_in in zip(chairs, dealt, strict=True):
            seat = int(seats.pop()) if chair.seat is None else chair.seat
            character = (
                (chair.character or cast.pop()) if match.mode.has_characters else match.characters[seat]
            )
            pinned = match.bots.by_character.get(character) or match.bots.by_seat.get(seat + 1)
            seating.append((character, seat, chair.bot or (pinned.name if pinned else stand_in)))
        return seating


def replicas_of(study: Study, log: Log, bots: Sequence[str]) -> list[Replicas]:
    """For each game of the log, with these bots in the people's seats."""
    size = _SEATINGS * max(study.games // len(log.games) // _SEATINGS, _FEWEST_IN_A_BATCH)
    found: dict[int, Replicas] = {}
    for players in sorted({len(game.players) for game in log.games}):
        games = {at: game for at, game in enumerate(log.games) if len(game.players) == players}
        task = _task(study, study.request.match(log.ruleset, players, bots), list(games.values()), size)
        label = f"{task.match.label}: {','.join(bots)}"
        tally = study.runner.run(task, len(games) * size, label=label)
        for number, at in enumerate(games):
            scores, wins = tally[str(number)]
            found[at] = Replicas(scores.astype(float), wins / WHOLE_WIN)
    return [found[at] for at in range(len(log.games))]


def _task(study: Study, match: Match, games: list[Played], size: int) -> ReplicaTask:
    """The bots of a saved game play their own seats again."""
    saved: dict[str, Bot] = {}

    def name_of(bot: Bot | None) -> str:
        return (
            saved.setdefault(digest(bot), replace(bot, name=f"{bot.name} (saved {len(saved) + 1})")).name
            if bot
            else ""
        )

    line_ups = tuple(
        tuple(Chair(each.character, each.seat, name_of(each.bot)) for each in game.players) for game in games
    )
    stand_ins = tuple(bot.name for bot in match.bots.dealt)
    match = study.take(match.with_bots(replace(match.bots, dealt=(*match.bots.dealt, *saved.values()))))
    seating = tuple((character, stand_ins[0]) for character in match.characters[: match.players])
    ruleset = _without_the_draft(match.ruleset, match.game) if match.mode.is_drafted else match.ruleset
    return ReplicaTask(replace(match, ruleset=ruleset, seating=seating), stand_ins, line_ups, size)


def _without_the_draft(ruleset: Ruleset, game: Game) -> Ruleset:
    """The log says who picked what, so the bots must not pick again."""
    for flag in (key for key, value in ruleset.rules if value is True):
        if not game.mode(dealt := ruleset.rules.model_copy(update={flag: False})).is_drafted:
            return replace(ruleset, rules=dealt)
    raise InputError(f"in variant '{ruleset.name}' bots would draft other line-ups than those of the log")
