"""Frequent Flyer as the shared layers see it. Compiled code is imported late: `rules show` needs none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from odyssey_sim.games.base import BotFamily, Engine, Factor, Game, Health, Knob, Measure, Reading, Usage
from odyssey_sim.games.frequent_flyer import checks, levers
from odyssey_sim.games.frequent_flyer.limits import FEWEST_PLAYERS, MAX_PLAYERS
from odyssey_sim.games.frequent_flyer.schema import Rules
from odyssey_sim.games.frequent_flyer.terms import CABINS, SOURCES
from odyssey_sim.inputs.fields import Problem, Tree
from odyssey_sim.inputs.tables import TableSpec

if TYPE_CHECKING:
    from odyssey_sim.runtime.match import Match, Played


class FrequentFlyer(Game):
    id = "frequent-flyer"
    title = "Frequent Flyer"
    player_counts = range(FEWEST_PLAYERS, MAX_PLAYERS + 1)
    character_noun = "home city"
    score_unit = "visits"
    sources = SOURCES
    default_bots = ("greedy", "upgrader", "jet-setter", "miser")
    reference_bot = "greedy"
    ladder = ("random", "miser", "upgrader", "greedy")
    schema = Rules
    tables = (
        TableSpec("cities", ["id"], ["number", "name"], ["number"]),
        TableSpec("flights", ["a", "b"], ["miles", "spaces", "icons"], ["miles", "spaces"]),
        *(
            TableSpec(
                f"{cabin}_cards", ["id"], ["name", "copies", "effect", "amount", "city"], ["copies", "amount"]
            )
            for cabin in CABINS
        ),
    )
    caveats = (
        "Frequent Flyer's components are assumed: its rulebook does not give the board, the mileage chart "
        "or the cards.",
    )

    @property
    def engine(self) -> Engine:
        from odyssey_sim.games.frequent_flyer.engine import ENGINE

        return ENGINE

    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        return checks.defined_names(tree)

    def cross_checks(self) -> Sequence[Callable[[Tree], Iterator[Problem]]]:
        return checks.CROSS_CHECKS

    def characters(self, rules: Rules) -> list[str]:
        return rules.city_order

    def measures(self, rules: Rules) -> list[Measure]:
        return [
            Measure("turns", "turns in a game", is_headline=True),
            Measure("rounds", "rounds in a game", is_headline=True),
            Measure("turn_limit_reached", "games ended by the turn limit", is_rate=True, is_headline=True),
            Measure("flights", "flights that a player ends", per_player=True),
            Measure("cards", "cards that a player draws", per_player=True),
            Measure("turns_lost", "turns that a player loses to cards", per_player=True),
            Measure("redemptions.choose_city", "destinations that a player buys", per_player=True),
            Measure("redemptions.upgrade", "upgrades that a player buys", per_player=True),
            Measure("redemptions.automatic_flight", "automatic flights that a player buys", per_player=True),
        ]

    def turns_taken(self, played: "Played") -> int:
        return int(played.outcomes.measures[:, 0].sum())

    def health(self, match: "Match", usage: Usage) -> Health:
        from odyssey_sim.games.frequent_flyer.health import health

        return health(match.ruleset.rules, usage)

    def factors(self, rules: Rules, character: str) -> Sequence[Factor]:
        return levers.factors(rules, character)

    def readings(self, rules: Rules) -> Sequence[Reading]:
        return levers.readings(rules)

    def knobs(self, rules: Rules) -> Sequence[Knob]:
        return levers.knobs(rules)

    def bot_families(self) -> Sequence[BotFamily]:
        return [*super().bot_families(), BotFamily("miser", ["miser"])]

    def replay(self, match: "Match", index: int, write: Callable[[str], None]) -> None:
        from odyssey_sim.games.frequent_flyer.narration import Narrator

        match.play([index], Narrator(match, write))

    def transcript(self, match: "Match", index: int) -> dict[str, Any]:
        from odyssey_sim.games.frequent_flyer.transcript import Transcriber

        transcriber = Transcriber(match)
        match.play([index], transcriber)
        return transcriber.game
