"""A match's games boiled down to sums, in memory that does not grow with their number."""

from dataclasses import dataclass
from math import comb

import numpy as np

from odyssey_sim.analysis.intervals import Moments
from odyssey_sim.compiler.entries import kernel
from odyssey_sim.runtime.match import Integers, Match, Outcomes
from odyssey_sim.runtime.runner import Tally
from odyssey_sim.runtime.sitting import WHOLE_WIN

LOWEST_SCORE, HIGHEST_SCORE = -128, 511
"""The ends of the score histogram; scores and margins beyond them count as the end."""


@dataclass(frozen=True)
class TallyTask:
    """Gives, as `Moments` in the last axis:

    - `<group>.win` and `<group>.score` for characters, seats, bots, character_bots and character_seats;
    - `measures`, and in a cooperative game `teams`, by `team_number`;

    and as plain sums: `sources` and the `scores` histogram by character, the `margins` histogram, and the
    game's own `usage.<counter>`.
    """

    match: Match

    def __call__(self, start: int, stop: int) -> Tally:
        outcomes, usage = self.match.play(np.arange(start, stop))
        return tally_outcomes(self.match, outcomes) | {f"usage.{name}": each for name, each in usage.items()}


def tally_outcomes(match: Match, outcomes: Outcomes) -> Tally:
    characters, bots, players = len(match.all_characters), len(match.bot_names), match.players
    seat = np.tile(np.arange(players), (len(outcomes.win), 1))
    groups = {
        "characters": (outcomes.character, (characters,)),
        "seats": (seat, (players,)),
        "bots": (outcomes.bot, (bots,)),
        "character_bots": (outcomes.character * bots + outcomes.bot, (characters, bots)),
        "character_seats": (outcomes.character * players + seat, (characters, players)),
    }
    tally: Tally = {}
    for name, (keys, shape) in groups.items():
        tally[f"{name}.win"] = group_moments(keys, outcomes.win, shape)
        tally[f"{name}.score"] = group_moments(keys, outcomes.score, shape)
    measure = np.tile(np.arange(outcomes.measures.shape[1]), (len(outcomes.win), 1))
    tally["measures"] = group_moments(measure, outcomes.measures, (outcomes.measures.shape[1],))
    tally["sources"] = np.zeros((characters, outcomes.sources.shape[2]), np.int64)
    tally["scores"] = np.zeros((characters, HIGHEST_SCORE - LOWEST_SCORE + 1), np.int64)
    tally["margins"] = np.zeros(HIGHEST_SCORE + 1, np.int64)
    _add_scores(
        outcomes.character,
        outcomes.score,
        outcomes.sources,
        tally["sources"],
        tally["scores"],
        tally["margins"],
    )
    if match.game.is_cooperative(match.ruleset.rules):
        teams = team_number(outcomes.character, characters)[:, np.newaxis]
        team_won = outcomes.win[:, :1] // WHOLE_WIN
        tally["teams"] = group_moments(teams, team_won, (comb(characters, players),))
    return tally


def team_number(members: Integers, characters: int) -> Integers:
    """Numbers each row's set of characters, whatever their order (the combinatorial number system)."""
    size = members.shape[1]
    choose = np.array([[comb(n, k + 1) for k in range(size)] for n in range(characters)])
    numbers: Integers = choose[np.sort(members), np.arange(size)].sum(axis=1)
    return numbers


def group_moments(keys: Integers, values: Integers, shape: tuple[int, ...]) -> Integers:
    """`Moments` for each key, from one row per game. Entries of a game that share a key are pooled first."""
    sums = np.zeros((int(np.prod(shape)), len(Moments._fields)), np.int64)
    _add_moments(np.ascontiguousarray(keys), np.ascontiguousarray(values), np.zeros_like(sums), sums)
    return sums.reshape(*shape, len(Moments._fields))


@kernel
def _add_moments(keys: Integers, values: Integers, pooled: Integers, sums: Integers) -> None:
    for game in range(keys.shape[0]):
        for column in range(keys.shape[1]):
            pooled[keys[game, column], 0] += 1
            pooled[keys[game, column], 1] += values[game, column]
        for column in range(keys.shape[1]):
            key = keys[game, column]
            n, x = pooled[key, 0], pooled[key, 1]
            pooled[key, 0] = pooled[key, 1] = 0
            for moment, term in enumerate((min(n, 1), n, n * n, x, x * x, x * n)):
                sums[key, moment] += term


@kernel
def _add_scores(
    characters: Integers,
    points: Integers,
    parts: Integers,
    sources: Integers,
    scores: Integers,
    margins: Integers,
) -> None:
    for game in range(points.shape[0]):
        best = second = -(2**62)
        for seat in range(points.shape[1]):
            character, score = characters[game, seat], points[game, seat]
            best, second = max(best, score), max(second, min(best, score))
            scores[character, min(max(score, LOWEST_SCORE), HIGHEST_SCORE) - LOWEST_SCORE] += 1
            for source in range(parts.shape[2]):
                sources[character, source] += parts[game, seat, source]
        margins[min(best - second, HIGHEST_SCORE)] += 1
