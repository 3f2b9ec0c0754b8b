"""Seeing that each learner has networks for its rules: shipped, kept from before, or trained now."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from odyssey_sim.bots.bot import Bot
from odyssey_sim.core.errors import InputWarning
from odyssey_sim.learning import USUAL_NETWORKS
from odyssey_sim.learning.networks import Networks, nearest_shipped
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.training.adapting import adapt, fixed_plans, gang_plans, trial_plans
from odyssey_sim.training.course import Course
from odyssey_sim.training.evidence import plays_alike
from odyssey_sim.training.kept import keep_networks, kept_networks, key_of
from odyssey_sim.training.plans import graduates, usual_games
from odyssey_sim.training.trainer import Plan


@dataclass
class NetworkSource:
    course: Course = field(default_factory=Course)
    _trained: dict[str, Networks] = field(default_factory=dict)

    def match_with_networks(self, match: Match, after: Match | None = None) -> Match:
        """`after` is a table with the same bots, from whose networks they may go on."""
        if not match.has_learner:
            return match
        return match.with_bots(match.bots.map(lambda bot: self.bot_with_networks(bot, match, after)))

    def bot_with_networks(self, bot: Bot, match: Match, after: Match | None = None) -> Bot:
        if not bot.learns(match.game):
            return bot
        if bot.networks and bot.networks_file:
            if not bot.networks.suit(match.ruleset, match.players):
                _warn_of_other_rules(bot, bot.networks, match)
            return bot
        known = (
            next(each.networks for each in after.bots.distinct if each.name == bot.name) if after else None
        )
        networks = self._networks(match, bot.weights.get("training"), after, known)
        if stop := bot.weights.get("stop"):
            plans = gang_plans(match, networks, stop)
            networks = self.kept_or_trained(plans, f"training the learner to gang up, {match.label}")
        return replace(bot, networks=networks)

    def _networks(
        self, match: Match, effort: float | None, after: Match | None, known: Networks | None
    ) -> Networks:
        start = nearest_shipped(match.ruleset, match.players) or self._for_printed_rules(match)
        if start and (effort == 0 or start.suit(match.ruleset, match.players)):
            return start
        if after and known and plays_alike(*(trial_plans(each, known)[0] for each in (after, match))):
            return known
        if effort is not None or not start:
            games = usual_games(match, start) * (1 if effort is None else effort)
            plans = fixed_plans([match], games, USUAL_NETWORKS, 0, start)
            return self.kept_or_trained(plans, f"training the learner for {match.label}")
        if (
            known
            and known.digest != start.digest
            and known.distance(match.ruleset) <= start.distance(match.ruleset)
        ):
            return self._adapted(match, known, after)
        return self._adapted(match, start, None)

    def _for_printed_rules(self, match: Match) -> Networks | None:
        """Where none ship, other rules start from these. None for the printed rules themselves."""
        printed = load_ruleset(match.game).at(match.players)
        if printed.digest == match.ruleset.digest:
            return None
        return self._networks(match.with_rules(printed), None, None, None)

    def _adapted(self, match: Match, start: Networks, before: Match | None) -> Networks:
        key = key_of([trial_plans(match, start), before and before.ruleset])
        return self._kept(key, match, lambda: adapt(self.course, match, start, before))

    def kept_or_trained(self, plans: Sequence[Plan], label: str) -> Networks:
        return self._kept(
            key_of(plans), plans[0].matches[0], lambda: graduates(self.course.teach(plans, label), 0)
        )

    def _kept(self, key: str, match: Match, train: Callable[[], Networks]) -> Networks:
        if key not in self._trained:
            self._trained[key] = kept_networks(key, match.game) or keep_networks(key, train())
            self.course.forget()
        kept = self._trained[key]
        if kept.distance(match.ruleset):
            return kept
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
