"""Fitting bots' weights with CMA-ES, every character at once.

In a generation each candidate plays the same games as its rivals, in the same seat. The other seats try
candidates of their own, matched afresh every few games, so six characters cost no more games than one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from odyssey_sim.bots.bot import Bot
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.runs.game_loop import Integers, Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.runner import Runner
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.tune import Tune

POPULATION = 12
_FIRST_STEP = 0.1  # of each weight's range
_MATCHINGS = 8  # per generation
_SPREADS_PER_WIN = 2.5  # near an even game, a margin of this many deviations is worth about one win

Weights = dict[str, float]
Player = tuple[str, str]  # a bot's name and a character


@dataclass(frozen=True)
class TrialTask:
    """Gives `trials`: by bot, character and candidate, the appearances, win credit, margin and its square."""

    match: Match
    candidates: Mapping[Player, Sequence[Weights]]
    games_per_matching: int

    def __call__(self, start: int, stop: int) -> Tally:
        match = self.match
        sums = np.zeros((len(match.bot_names), len(match.all_characters), POPULATION, 4), np.int64)
        games = np.arange(start, stop)
        for matching in np.unique(games // self.games_per_matching):
            in_order = np.broadcast_to(np.arange(POPULATION), sums.shape[:3])
            shuffled = np.random.default_rng([match.seed, matching]).permuted(in_order, axis=2)
            for chosen in shuffled.transpose(2, 0, 1):
                trial = match.with_bots(match.bots.map(partial(self._candidate, chosen=chosen)))
                outcomes = trial.play(games[games // self.games_per_matching == matching]).outcomes
                self._add(sums, outcomes, chosen)
        return {"trials": sums}

    def _candidate(self, bot: Bot, chosen: Integers) -> Bot:
        numbers = chosen[self.match.bot_names.index(bot.name)]
        tried = {
            character: self.candidates[bot.name, character][number]
            for character, number in zip(self.match.all_characters, numbers, strict=True)
            if (bot.name, character) in self.candidates
        }
        return _with_character_weights(bot, tried)

    def _add(self, sums: Integers, outcomes: Outcomes, chosen: Integers) -> None:
        scores = outcomes.score
        if self.match.mode.is_cooperative:
            margin = np.broadcast_to(scores.sum(axis=1, keepdims=True), scores.shape)
        else:
            second, best = np.hsplit(np.sort(scores)[:, -2:], 2)
            margin = scores - np.where(scores == best, second, best)
        places = (outcomes.bot, outcomes.character, chosen[outcomes.bot, outcomes.character])
        cells = np.ravel_multi_index(places, sums.shape[:3]).ravel()
        for column, values in enumerate((np.ones_like(margin), outcomes.win, margin, margin**2)):
            totals = np.zeros(sums[..., 0].size, np.int64)
            np.add.at(totals, cells, values.ravel())
            sums[..., column] += totals.reshape(sums.shape[:3])


class _Search:
    """One set of weights, searched in units of each weight's range."""

    def __init__(self, bot: Bot, characters: Sequence[str], seed: int) -> None:
        self.players = [(bot.name, character) for character in characters]
        self._weights = {name: weight for name, weight in bot.declared_weights.items() if weight.tunable}
        start = bot.weights_for(characters[0])
        point = [(start[name] - each.low) / (each.high - each.low) for name, each in self._weights.items()]
        point += [0.5] * (len(point) == 1)  # CMA-ES needs two dimensions
        self._optimiser = CMA(np.array(point), _FIRST_STEP, seed=seed % 2**32, population_size=POPULATION)
        self._points: list[NDArray[np.float64]] = []
        self._means: list[NDArray[np.float64]] = []

    def ask(self) -> list[Weights]:
        self._points = [self._optimiser.ask() for _ in range(POPULATION)]
        return [self._named(point) for point in self._points]

    def tell(self, sums: Integers) -> None:
        """Wins alone are too rare to steer a weak character, so the margin to the best rival counts too."""
        appearances, wins, margins, squares = sums.astype(float).T
        if appearances.all():
            spread = np.sqrt(
                max(squares.sum() / appearances.sum() - (margins.sum() / appearances.sum()) ** 2, 1)
            )
            fitness = (wins / WHOLE_WIN + margins / (_SPREADS_PER_WIN * spread)) / appearances
            # Beyond its range a weight plays as its bound; the penalty draws the search back.
            penalties = [np.square(point - point.clip(0, 1)).sum() for point in self._points]
            self._optimiser.tell(list(zip(self._points, penalties - fitness, strict=True)))
        self._means.append(self._optimiser.mean.copy())

    def best(self) -> Weights:
        """The search's recent centre. Its best candidate would mostly be its luckiest."""
        return self._named(np.mean(self._means[-(len(self._means) // 3 + 1) :], axis=0))

    def _named(self, point: NDArray[np.float64]) -> Weights:
        return {
            name: min(
                max(float(f"{weight.low + share * (weight.high - weight.low):.3g}"), weight.low), weight.high
            )
            for (name, weight), share in zip(self._weights.items(), point, strict=False)
        }


def is_tunable(bot: Bot) -> bool:
    return any(weight.tunable for weight in bot.declared_weights.values())


def fit(
    runner: Runner,
    match: Match,
    bots: Sequence[Bot],
    generations: int,
    trial_games: int,
    *,
    shared: bool = False,
) -> dict[str, Bot]:
    """These bots of the match, by name, with weights fitted for each character or `shared` by all."""
    groups = [match.characters] if shared else [(character,) for character in match.characters]
    pairs = [(bot, group) for bot in bots for group in groups]
    searches = [_Search(bot, group, match.seed + number) for number, (bot, group) in enumerate(pairs)]
    for generation in range(generations):
        asked = [(search, search.ask()) for search in searches]
        candidates = {player: weights for search, weights in asked for player in search.players}
        task = TrialTask(match, candidates, max(trial_games // _MATCHINGS, 1))
        label = f"tuning, generation {generation + 1} of {generations}"
        start = generation * trial_games
        trials = runner.run(task, start + trial_games, start=start, label=label)["trials"]
        for search in searches:
            rows = [
                trials[match.bot_names.index(bot), match.all_characters.index(who)]
                for bot, who in search.players
            ]
            search.tell(np.sum(rows, axis=0))
    fitted = {player: search.best() for search in searches for player in search.players}
    return {
        bot.name: _with_character_weights(bot, {who: fitted[bot.name, who] for who in match.characters})
        for bot in bots
    }


def _with_character_weights(bot: Bot, changes: Mapping[str, Weights]) -> Bot:
    merged = {who: {**bot.character_weights.get(who, {}), **weights} for who, weights in changes.items()}
    return replace(bot, character_weights={**bot.character_weights, **merged})


def retuned(runner: Runner, match: Match) -> Match:
    """The match with each bot that has weights fitted to its rules, on a seed of their own."""
    bots = [bot for bot in match.bots.distinct if is_tunable(bot)]
    if not bots:
        return match
    trial_games = min(bot.trial_games for bot in bots)
    fitted = fit(runner, replace(match, seed=match.seed ^ 2**62), bots, Tune.generations, trial_games)
    return replace(match, bots=match.bots.map(lambda bot: fitted.get(bot.name, bot)), is_retuned=True)
