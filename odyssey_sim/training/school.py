"""Seeing that each learner has networks for its rules: shipped, kept from before, or trained now."""

import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.files import write_file
from odyssey_sim.inputs.rulesets import Ruleset
from odyssey_sim.matches.bot_specs import BotMix
from odyssey_sim.matches.bots import Bot
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.networks import SUFFIX, Networks, Provenance, nearest_shipped, read_networks
from odyssey_sim.training.course import Course, kept_file
from odyssey_sim.training.pupil import LESSON_GAMES, Plan, Pupil

USUAL_NETWORKS = 4
SCRATCH = "scratch"
_FROM_SCRATCH = 4  # times the usual games
_TRAINING_SEEDS = 2**62  # from here on, so that no study plays the games that a network was trained on


def training_seed(seed: int, number: int) -> int:
    return _TRAINING_SEEDS + (seed * 1000 + number) % _TRAINING_SEEDS


def usual_games(match: Match, start: Networks | None) -> int:
    return match.syllabus.usual_games * (1 if start else _FROM_SCRATCH)


def lessons_for(games: float) -> int:
    return max(round(games / LESSON_GAMES), 1)


def self_play(
    matches: Sequence[Match], bot: Bot, games: float, count: int, seed: int, start: Networks | None
) -> list[Plan]:
    """For networks that owe nothing to each other. Every character plays, whichever a study has."""
    trainee = BotMix((Bot("learner", bot.source, "learner"),))
    tables = [Match(each.ruleset, each.players, tuple(each.all_characters), trainee, 0) for each in matches]
    return [
        Plan(
            [replace(table, seed=training_seed(seed, number)) for table in tables],
            "learner",
            lessons_for(games),
            start,
            number % len(start.each) if start else 0,
        )
        for number in range(count)
    ]


def graduates(pupils: Sequence[Pupil], seed: int, command: str = "") -> Networks:
    plan = pupils[0].plan
    match = plan.matches[0]
    provenance = Provenance(
        game=match.game.id,
        variant=match.ruleset.name,
        players=tuple(each.players for each in plan.matches),
        games=plan.lessons * LESSON_GAMES,
        seed=seed,
        start=plan.start.digest if plan.start else SCRATCH,
        command=command,
    )
    return Networks.of([each.network for each in pupils], match.syllabus, match.ruleset, provenance)


@dataclass
class School:
    course: Course = field(default_factory=Course)
    _trained: dict[str, Networks] = field(default_factory=dict)

    def schooled(self, match: Match, beside: Ruleset | None = None) -> Match:
        """Matches that are to be compared name one set of rules as `beside`.

        Each then gets the same training from the same start, even if networks for it ship.
        """
        if not any(bot.learns(match.game) for bot in match.bots.distinct):
            return match
        return match.with_bots(match.bots.map(lambda bot: self.schooled_bot(bot, match, beside)))

    def schooled_bot(self, bot: Bot, match: Match, beside: Ruleset | None = None) -> Bot:
        if not bot.learns(match.game):
            return bot
        if bot.networks and bot.networks_file:
            if not bot.networks.suit(match.ruleset, match.players):
                _warn_of_other_rules(bot, bot.networks, match)
            return bot
        start = nearest_shipped((beside or match.ruleset).at(match.players), match.players)
        effort = bot.weights_for("")["training"]
        if start and (effort == 0 or (not beside and start.suit(match.ruleset, match.players))):
            return replace(bot, networks=start)
        plans = self_play([match], bot, effort * usual_games(match, start), USUAL_NETWORKS, 0, start)
        return replace(bot, networks=self.kept_or_trained(plans, f"training the learner for {match.label}"))

    def kept_or_trained(self, plans: Sequence[Plan], label: str) -> Networks:
        path, match = kept_file(plans, SUFFIX), plans[0].matches[0]
        if path.name not in self._trained:
            try:
                self._trained[path.name] = read_networks(path, match.game)
                with suppress(OSError):
                    os.utime(path)  # so that it is not pruned
            except InputError:
                self._trained[path.name] = graduates(self.course.teach(plans, label), 0)
                try:
                    write_file(path, self._trained[path.name].as_text(), durable=False)
                except InputError as error:
                    warnings.warn(f"{error}, so the next run will train again", stacklevel=1)
        kept = self._trained[path.name]
        # The same rules may have been trained under another name.
        return replace(kept, provenance=kept.provenance.model_copy(update={"variant": match.ruleset.name}))


def _warn_of_other_rules(bot: Bot, networks: Networks, match: Match) -> None:
    trained = networks.provenance
    warnings.warn(
        f"bot '{bot.spec}' was trained for other rules or another player count ({trained.variant}, "
        f"{'/'.join(map(str, trained.players))} players), and plays {match.label} as it is. "
        "--bots learner would train for these.",
        InputWarning,
        stacklevel=1,
    )
