"""Best responses: networks that train as one character against a table which stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.bots.specs import BotMix, learner_of
from odyssey_sim.learning.ability import Quest
from odyssey_sim.learning.networks import Networks
from odyssey_sim.runs.match import Match
from odyssey_sim.training.descent import BUFFERS
from odyssey_sim.training.plans import iterations_for, training_seed
from odyssey_sim.training.source import NetworkSource
from odyssey_sim.training.trainer import Plan

_TRAINEE = "best response"
_ZEAL = 4  # multiplies the aims' rewards, so that even idle ones are tried
_FIRST_NUMBER = 100  # of its training seeds, past those of self-play


def responding(match: Match, character: str, networks: Networks | None, spec: str = _TRAINEE) -> Match:
    """The same games, with the learner as this character."""
    bot = replace(learner_of(match.game), name=_TRAINEE, spec=spec, networks=networks)
    return match.with_bots(BotMix(match.bots.dealt, {**match.bots.pinned, character: bot}))


def best_responses(
    source: NetworkSource, match: Match, character: str, start: Networks, attempts: int, games: int
) -> list[Networks]:
    """The first plays for the score alone. The others share out the aims, so each has one of the richest."""
    quests = sorted(match.syllabus.quests, key=lambda each: -each.reward)
    shares = [[], *(quests[number :: attempts - 1] for number in range(attempts - 1))]
    table = responding(match, character, None)
    plans = [_plan(table, character, start, number, own, games) for number, own in enumerate(shares)]
    trained = source.kept_or_trained(plans, f"training {character} against the table, {match.label}")
    return [trained.only(number) for number in range(attempts)]


def _plan(
    table: Match, character: str, start: Networks, number: int, quests: Sequence[Quest], games: int
) -> Plan:
    """Each cast is just large enough, so that the character plays every game."""
    rivals, size = [each for each in table.characters if each != character], table.players - 1
    seed, matches = training_seed(table.seed, _FIRST_NUMBER + number), []
    for buffer in range(number * BUFFERS, (number + 1) * BUFFERS):
        cast = {character, *(rivals[(buffer * size + at) % len(rivals)] for at in range(size))}
        matches.append(
            replace(table, characters=tuple(each for each in table.characters if each in cast), seed=seed)
        )
    eager = [each._replace(reward=_ZEAL * each.reward) for each in quests]
    return Plan(matches, _TRAINEE, iterations_for(table, games), start, number % len(start.each), eager)
