"""Points Odyssey as the shared layers see it. Compiled code is imported late: `rules show` needs none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from odyssey_sim.games.base import BotFamily, Engine, Factor, Game, Health, Knob, Measure, Reading, Usage
from odyssey_sim.games.points_odyssey import checks, levers
from odyssey_sim.games.points_odyssey.schema import Rules
from odyssey_sim.games.points_odyssey.terms import Source, words
from odyssey_sim.inputs.fields import Problem, Tree
from odyssey_sim.inputs.tables import TableSpec

if TYPE_CHECKING:
    from odyssey_sim.inputs.rulesets import Ruleset
    from odyssey_sim.runtime.match import Match, Played


class PointsOdyssey(Game):
    id = "points-odyssey"
    title = "Points Odyssey"
    player_counts = range(checks.FEWEST_PLAYERS, 7)
    character_noun = "character"
    score_unit = "VP"
    sources = tuple(words(Source))
    default_bots = ("greedy", "ticket-chaser", "hotel-hoarder")
    reference_bot = "greedy"
    ladder = ("random", "greedy", "planner:budget=4", "planner:budget=16", "planner")
    schema = Rules
    tables = (
        TableSpec(
            "cities", ["id"], ["name", "latitude", "longitude", "coast", "hub"], ["latitude", "longitude"]
        ),
        TableSpec("routes", ["a", "b"], ["miles", "airlines"], ["miles"]),
        TableSpec("hotels", ["city", "brand"], ["name", "points", "vp"], ["points", "vp"]),
        TableSpec("tickets", ["origin", "destination"], ["vp", "penalty"], ["vp", "penalty"]),
        TableSpec(
            "cards",
            ["id"],
            ["name", "bank", "premium", "signup_bonus", "min_spend", "earns_into"],
            ["signup_bonus", "min_spend"],
            spread=("rates", "categories"),
        ),
        TableSpec("characters", ["id"], ["home", "starter_card"], spread=("spend", "categories")),
    )

    @property
    def engine(self) -> Engine:
        from odyssey_sim.games.points_odyssey.engine import ENGINE

        return ENGINE

    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        return checks.defined_names(tree)

    def cross_checks(self) -> Sequence[Callable[[Tree], Iterator[Problem]]]:
        return checks.CROSS_CHECKS

    def table_problems(self, rules: Rules, players: int) -> Iterator[str]:
        return checks.table_problems(rules, players)

    def characters(self, rules: Rules) -> list[str]:
        return list(rules.characters)

    def measures(self, rules: Rules) -> list[Measure]:
        measures = [
            Measure(
                f"achievements.{key}", f"players who earn {each.name or key}", per_player=True, is_rate=True
            )
            for key, each in rules.achievements.items()
        ]
        if rules.co_op.enabled:
            measures += [
                Measure("team_wins", "the team wins", is_rate=True, is_headline=True),
                Measure(
                    "losses.meter", "lost because the meter reached its limit", is_rate=True, is_headline=True
                ),
                Measure(
                    "losses.target",
                    "lost by finishing short of the VP target",
                    is_rate=True,
                    is_headline=True,
                ),
            ]
        return measures

    def is_cooperative(self, rules: Rules) -> bool:
        return rules.co_op.enabled

    def is_drafted(self, rules: Rules) -> bool:
        return rules.draft_characters

    def health(self, match: "Match", usage: Usage) -> Health:
        from odyssey_sim.games.points_odyssey.health import health

        return health(match.ruleset.rules, match.players, usage)

    def factors(self, rules: Rules, character: str) -> Sequence[Factor]:
        return list(levers.factors(rules, character))

    def readings(self, rules: Rules) -> Sequence[Reading]:
        return list(levers.readings(rules))

    def knobs(self, rules: Rules) -> Sequence[Knob]:
        return list(levers.knobs(rules))

    def bot_families(self) -> Sequence[BotFamily]:
        return [
            BotFamily("default", self.default_bots),
            *(BotFamily(name, [name]) for name in self.default_bots),
            BotFamily("tuned", ["tuned"]),
            BotFamily("planner", ["planner"], slowness=150),
        ]

    def turns_taken(self, played: "Played") -> int:
        return int(played.usage["seat_turns"].sum())

    def largest_ruleset(self) -> "Ruleset":
        from odyssey_sim.games.points_odyssey.largest import largest_ruleset

        return largest_ruleset()

    def replay(self, match: "Match", index: int, write: Callable[[str], None]) -> None:
        from odyssey_sim.games.points_odyssey.narration import narrate

        narrate(match, index, write)

    def transcript(self, match: "Match", index: int) -> dict[str, Any]:
        from odyssey_sim.games.points_odyssey.transcript import Transcriber

        transcriber = Transcriber(match)
        match.play([index], transcriber)
        return transcriber.game

    def replay_page(self, match: "Match", index: int) -> str:
        from odyssey_sim.games.points_odyssey.replay_page import render_page

        return render_page(match, index)

    def hotseat(self, match: "Match", index: int, people: Sequence[int]) -> None:
        from odyssey_sim.games.points_odyssey.hotseat import play_hotseat

        play_hotseat(match, index, people)

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        from odyssey_sim.games.points_odyssey.map_chart import board_use

        return {"map": board_use}
