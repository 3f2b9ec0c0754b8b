"""A match's games boiled down to sums, in memory that does not grow with their number."""

from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np

from odyssey_sim.compiler.entries import kernel
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.disagreement import joined
from odyssey_sim.stats.intervals import Moments
from odyssey_sim.stats.tallies import Tally

LOWEST_SCORE, HIGHEST_SCORE = -128, 511
"""The ends of the score histogram; scores and margins beyond them count as the end."""
_OTHER_AXES = {"characters": (1, 2), "seats": (0, 2), "character_bots": (1,), "character_seats": (2,)}
"""For each group that a game holds at most once: what to add up, of character, seat and bot."""


@dataclass(frozen=True)
class TallyTask:
    """Gives, as `Moments` in the last axis:

    - `<group>.win` and `<group>.score` for characters, seats, bots, character_bots and character_seats;
    - `measures`, and in a cooperative game `teams`, by `team_number`;

    and as plain sums: `sources` and the `scores` histogram by character, the `margins` histogram, and the
    game's own `usage.<counter>`. With a learner, all of them also come split by network.
    """

    match: Match

    def __call__(self, start: int, stop: int) -> Tally:
        return play_and_tally(self.match, np.arange(start, stop))[1]


def play_and_tally(match: Match, games: Integers) -> tuple[Outcomes, Tally]:
    masks = network_masks(match, games)
    if len(masks) == 1:
        parts = [match.play(games)]
    else:
        game_loop = match.game_loop()
        parts = [match.play_at(game_loop, games[mask]) for mask in masks]
    tally = joined(
        [
            tally_outcomes(match, outcomes) | {f"usage.{name}": each for name, each in usage.items()}
            for outcomes, usage in parts
        ]
    )
    if len(parts) == 1:
        return parts[0].outcomes, tally
    order = np.concatenate([np.flatnonzero(mask) for mask in masks]).argsort()
    columns = zip(*(part.outcomes for part in parts), strict=True)
    return Outcomes(*(np.concatenate(each)[order] for each in columns)), tally


def network_masks(match: Match, games: Integers) -> list[Any]:
    """Which of these games each of a learner's networks plays; without a learner, one mask for all."""
    if match.network_count == 1:
        return [slice(None)]
    numbers = match.network_numbers(games)
    return [numbers == number for number in range(match.network_count)]


def tally_outcomes(match: Match, outcomes: Outcomes) -> Tally:
    characters = len(match.all_characters)
    sources = np.zeros((characters, outcomes.sources.shape[2]), np.int64)
    scores = np.zeros((characters, HIGHEST_SCORE - LOWEST_SCORE + 1), np.int64)
    margins = np.zeros(HIGHEST_SCORE + 1, np.int64)
    _add_scores(outcomes.character, outcomes.score, outcomes.sources, sources, scores, margins)
    return _moments(match, outcomes) | {"sources": sources, "scores": scores, "margins": margins}


def _moments(match: Match, outcomes: Outcomes) -> Tally:
    characters, bots, players = len(match.all_characters), len(match.bot_names), match.players
    seatings = np.zeros((characters, players, bots, 5), np.int64)
    _add_seatings(outcomes.character, outcomes.bot, outcomes.win, outcomes.score, seatings)
    tally: Tally = {}
    for name, values, columns in (("win", outcomes.win, [0, 1, 2]), ("score", outcomes.score, [0, 3, 4])):
        for group, others in _OTHER_AXES.items():
            tally[f"{group}.{name}"] = _single_moments(seatings[..., columns].sum(axis=others))
        tally[f"bots.{name}"] = group_moments(outcomes.bot, values, (bots,))
    measures = outcomes.measures
    sums = [
        np.full(measures.shape[1], len(measures)),
        measures.sum(axis=0),
        np.einsum("gm,gm->m", measures, measures),
    ]
    tally["measures"] = _single_moments(np.stack(sums, axis=-1))
    if match.mode.is_cooperative:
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


def _single_moments(sums: Integers) -> Integers:
    """Where a game counts once, n is 1, so its count, total and total of squares give all six `Moments`."""
    games, total, squares = np.moveaxis(sums, -1, 0)
    return np.stack([games, games, games, total, squares, total], axis=-1)


def group_moments(keys: Integers, values: Integers, shape: tuple[int, ...]) -> Integers:
    """`Moments` for each key, from one row per game. Entries of a game that share a key are pooled first."""
    sums = np.zeros((int(np.prod(shape)), len(Moments._fields)), np.int64)
    _add_moments(np.ascontiguousarray(keys), np.ascontiguousarray(values), np.zeros_like(sums), sums)
    return sums.reshape(*shape, len(Moments._fields))


@kernel
def _add_seatings(
    characters: Integers, bots: Integers, wins: Integers, scores: Integers, sums: Integers
) -> None:
    """By character, seat and bot: the games, then the total and the squares of wins, and of scores."""
    for game in range(characters.shape[0]):
        for seat in range(characters.shape[1]):
            character, bot = characters[game, seat], bots[game, seat]
            win, score = wins[game, seat], scores[game, seat]
            sums[character, seat, bot, 0] += 1
            sums[character, seat, bot, 1] += win
            sums[character, seat, bot, 2] += win * win
            sums[character, seat, bot, 3] += score
            sums[character, seat, bot, 4] += score * score


@kernel
def _add_moments(keys: Integers, values: Integers, pooled: Integers, sums: Integers) -> None:
    for game in range(keys.shape[0]):
        for column in range(keys.shape[1]):
            pooled[keys[game, column], 0] += 1
            pooled[keys[game, column], 1] += values[game, column]
        for column in range(keys.shape[1]):
            key = keys[game, column]
            n, x = pooled[key, 0], pooled[key, 1]
            if n:
                pooled[key, 0] = pooled[key, 1] = 0
                for moment, term in enumerate((1, n, n * n, x, x * x, x * n)):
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
        margins[min(best - second, HIGHEST_SCORE) if points.shape[1] > 1 else 0] += 1
