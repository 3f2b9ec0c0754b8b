"""Plans for self-play, and the networks that come of them."""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.bots.specs import BotMix, learner_of
from odyssey_sim.learning.networks import Networks, Provenance
from odyssey_sim.runs.match import Match
from odyssey_sim.training.trainer import Plan, Trainer, iteration_games

SCRATCH = "scratch"
_FROM_SCRATCH = 4  # times the usual games
_TRAINING_SEEDS = 2**62  # from here on, so that no study plays the games that a network was trained on


def training_seed(seed: int, number: int) -> int:
    return _TRAINING_SEEDS + (seed * 1000 + number) % _TRAINING_SEEDS


def usual_games(match: Match, start: Networks | None) -> int:
    return match.syllabus.usual_games * (1 if start else _FROM_SCRATCH)


def iterations_for(match: Match, games: float) -> int:
    return max(round(games / iteration_games(match)), 1)


def self_play(
    matches: Sequence[Match], games: float, count: int, seed: int, start: Networks | None, **weights: float
) -> list[Plan]:
    """For networks that owe nothing to each other. Every character plays, whichever a study has."""
    trainee = BotMix((replace(learner_of(matches[0].game), weights=weights),))
    tables = [Match(each.ruleset, each.players, tuple(each.all_characters), trainee, 0) for each in matches]
    return [
        Plan(
            [replace(table, seed=training_seed(seed, number)) for table in tables],
            "learner",
            iterations_for(tables[0], games),
            start,
            number % len(start.each) if start else 0,
        )
        for number in range(count)
    ]


def graduates(trainers: Sequence[Trainer], seed: int, command: str = "") -> Networks:
    plan = trainers[0].plan
    match = plan.matches[0]
    provenance = Provenance(
        game=match.game.id,
        variant=match.ruleset.name,
        players=tuple(each.players for each in plan.matches),
        games=plan.iterations * plan.iteration_games,
        seed=seed,
        start=plan.start.digest if plan.start else SCRATCH,
        command=command,
    )
    return Networks.of([each.network for each in trainers], match.syllabus, match.ruleset, provenance)
