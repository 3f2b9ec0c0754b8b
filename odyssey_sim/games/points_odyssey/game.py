"""Points Odyssey as the shared layers see it. Compiled code is imported late: `rules show` needs none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from odyssey_sim.core.paths import shipped
from odyssey_sim.effects.levers import TURN_ORDERS
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import (
    BotFamily,
    HasLevers,
    Health,
    Levers,
    ReportsHealth,
    Seated,
    Usage,
)
from odyssey_sim.engine.auditing import Audits, Component, Denial
from odyssey_sim.engine.game import Game, Measure, Mode
from odyssey_sim.engine.wiring import Engine
from odyssey_sim.games.points_odyssey.rules import checks, doubts, errata, levers, wording
from odyssey_sim.games.points_odyssey.rules.schema import Rules
from odyssey_sim.games.points_odyssey.rules.terms import Source, words
from odyssey_sim.games.points_odyssey.views.form_labels import FORM_LABELS, form_needs
from odyssey_sim.learning.ability import LEARNERS, Habit, Learns, Syllabus
from odyssey_sim.play.log import Log
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.steps import Position
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.components import Card, Prints, Sheet
from odyssey_sim.rules.fields import Problem, Tree
from odyssey_sim.rules.tables import COPIES, FROM, TO, TableSpec


class PointsOdyssey(Game, ReportsHealth, HasLevers, Audits, Learns, Playable, Prints):
    id = "points-odyssey"
    title = "Points Odyssey"
    data_folder, bots_folder = shipped("data", id), shipped("bots", id)
    starter_bot = Path(__file__).with_name("starter_bot.py")
    player_counts = range(checks.FEWEST_PLAYERS, 7)
    sources = tuple(words(Source))
    default_bots = ("greedy", "ticket-chaser", "hotel-hoarder")
    printed_variants = ("sprint", "expert", "co-op", "open-table")
    ladder = ("random", "casual", "greedy", "learner", "planner")
    schema = Rules
    cross_checks = checks.CROSS_CHECKS
    prices = ("routes.*.miles", "hotels.*.points", "cards.*.signup_bonus", "income")
    tables = (
        TableSpec(
            "cities",
            ["id"],
            ["name", "latitude", "longitude", "coast", "hub"],
            aliases={
                "id": ["code"],
                "name": ["city"],
                "latitude": ["lat"],
                "longitude": ["lon", "lng", "long"],
            },
            is_deck=True,
        ),
        TableSpec(
            "routes",
            ["a", "b"],
            ["miles", "airlines"],
            aliases={"a": FROM, "b": TO, "airlines": ["airline"]},
            refers={"a": "cities", "b": "cities"},
            gathers="airlines",
        ),
        TableSpec(
            "hotels",
            ["city", "brand"],
            ["name", "points", "vp"],
            aliases={"name": ["hotel"], "vp": ["victory points"]},
            refers={"city": "cities", "brand": "brands"},
        ),
        TableSpec(
            "tickets",
            ["origin", "destination"],
            ["vp", "penalty"],
            optional=["copies"],
            aliases={"origin": FROM, "destination": TO, "vp": ["points", "victory points"], "copies": COPIES},
            refers={"origin": "cities", "destination": "cities"},
        ),
        TableSpec(
            "cards",
            ["id"],
            ["name", "bank", "premium", "signup_bonus", "min_spend", "earns_into"],
            spread=("rates", "categories"),
            is_deck=True,
        ),
        TableSpec(
            "characters",
            ["id"],
            ["home", "starter_card"],
            spread=("spend", "categories"),
            refers={"home": "cities", "starter_card": "cards"},
            extras="skills",
        ),
    )

    form_groups = {  # noqa: RUF012 (a ClassVar of the base)
        "Characters": ["characters"],
        "Cards": ["cards", "card_limit", "sure_approval_below", "approval_percent", "apply_*"],
        "Events": ["events", "bonuses_expire"],
        "Achievements": ["achievements", "achievement_vp_percent"],
        "Board": ["cities", "routes", "hotels"],
        "Tickets": ["tickets", "opening_*", "ticket*", "race_*"],
        "Turn order": ["turn_order", "seats"],
        "Effects": ["effects"],
        "Setup": ["rounds", "start_points", "random_homes", "draft_characters", "co_op"],
        "Points": ["income*", "categories", "rest_points", "minimum_transfer", "banks", "airlines", "brands"],
        "Travel": ["award_*", "connections_count", "first_*", "stay_*"],
        "Final scoring": ["*_per_vp", "most_cities_*", "longest_route_vp"],
    }
    habits_counted = {"fly": "flights", "stay": "stays", "apply": "cards", "draw": "draws"}  # noqa: RUF012
    hides_hands = True
    form_labels = FORM_LABELS
    form_needs = staticmethod(form_needs)

    @property
    def engine(self) -> Engine:
        from odyssey_sim.games.points_odyssey.wiring import ENGINE

        return ENGINE

    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        return checks.defined_names(tree)

    def table_problems(self, rules: Rules, players: int) -> Iterator[str]:
        return checks.table_problems(rules, players)

    def doubts(self, rules: Rules, players: int) -> Iterator[Problem]:
        return doubts.doubts(rules, players)

    def wordings(self, rules: Rules) -> Mapping[str, str]:
        return {f"effects.{key}": text for key, text in wording.wordings(rules).items()}

    def characters(self, rules: Rules) -> list[str]:
        return list(rules.characters)

    def measures(self, rules: Rules) -> list[Measure]:
        measures = [
            Measure(
                f"achievements.{key}", f"players who earn {each.name or key}", per_player=True, is_rate=True
            )
            for key, each in rules.achievements.items()
        ]
        measures.append(
            Measure(
                "ticket_deck_runs_out",
                "games in which the ticket deck runs out",
                is_rate=True,
                is_headline=not rules.co_op.enabled,  # there the team's wins come first
                is_rare=True,
            )
        )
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

    def sources_in(self, rules: Rules) -> Sequence[str]:
        return self.sources if rules.effects or rules.seats else self.sources[: Source.EFFECTS]

    def mode(self, rules: Rules) -> Mode:
        return Mode(rules.co_op.enabled, rules.draft_characters)

    def health(self, rules: Rules, usage: Usage) -> Health:
        from odyssey_sim.games.points_odyssey.views.health import health

        return health(rules, usage)

    def levers(self, rules: Rules) -> Levers:
        families = [BotFamily(name, [name]) for name in self.default_bots]
        return Levers(
            partial(levers.factors, rules),
            list(levers.readings(rules)),
            list(levers.knobs(rules)),
            [*families, BotFamily("planner", ["planner"], slowness=150), LEARNERS],
            [TURN_ORDERS],
            errata.erratum,
        )

    def components(self, rules: Rules) -> Sequence[Component]:
        from odyssey_sim.games.points_odyssey.bots.denials import components

        return components(rules)

    def denial(self, match: Seated, component: Component, seat: int) -> Denial:
        from odyssey_sim.games.points_odyssey.bots.denials import denial

        return denial(match.ruleset, component, seat)

    def luck(self) -> Mapping[str, Sequence[int]]:
        from odyssey_sim.games.points_odyssey.bots.denials import LUCK

        return LUCK

    def syllabus(self, rules: Rules, packed: Any, players: int) -> Syllabus:
        from odyssey_sim.games.points_odyssey.bots.learner.syllabus import syllabus

        return syllabus(rules, packed, players)

    def knowledge(self, data: Any, rules: Rules, packed: Any, players: int) -> None:
        from odyssey_sim.games.points_odyssey.bots.learner.atlas import fill_atlas

        fill_atlas(data.atlas, packed, players)

    def payoffs(self, rules: Rules, outcomes: Any) -> Any:
        from odyssey_sim.games.points_odyssey.bots.learner.syllabus import payoffs

        return payoffs(rules, outcomes)

    def habits(self, rules: Rules, state: Any, seat: int) -> list[Habit]:
        from odyssey_sim.games.points_odyssey.views.habits import habits

        return list(habits(rules, state, seat))

    def move_in_words(self, rules: Rules, players: int, move: int) -> str:
        from odyssey_sim.games.points_odyssey.views.appraisals import opening_in_words

        return opening_in_words(rules, move)

    def appraisals(self, position: Any, memory: Any, data: Any) -> Iterator[tuple[list[Any], Any]]:
        from odyssey_sim.games.points_odyssey.views.appraisals import appraisals

        return appraisals(position, memory, data)

    def called(self, rules: Rules, character: str) -> str:
        name = wording.printed_names(rules)(character)
        return name if name.startswith("The ") else f"The {name}"

    def cards(self, rules: Rules) -> Sequence[Card]:
        from odyssey_sim.games.points_odyssey.views.cards import cards

        return list(cards(rules))

    def sheets(self, rules: Rules) -> Sequence[Sheet]:
        from odyssey_sim.games.points_odyssey.views.sheets import sheets

        return sheets(rules)

    def printed_names(self, rules: Rules) -> Namer:
        return wording.printed_names(rules)

    def positions(self, rules: Rules) -> Callable[[str, Any, Any, Any], Position]:
        from odyssey_sim.games.points_odyssey.views import labels, position

        return partial(position.Position, rules, labels=labels.Labels(rules))

    def log(self, match: Seated, name: Namer) -> Log:
        from odyssey_sim.games.points_odyssey.views.log import OdysseyLog

        return OdysseyLog(match, name)

    def scene(self, position: Position, name: Namer) -> Scene:
        from odyssey_sim.games.points_odyssey.views.menus import OdysseyScene

        return OdysseyScene(position, name)

    def board(self, rules: Rules) -> dict[str, Any]:
        from odyssey_sim.games.points_odyssey.views.board import draw_board

        return draw_board(rules)

    def new_city(self, rules: Rules, city: str, longitude: float, latitude: float) -> dict[str, Any]:
        from odyssey_sim.games.points_odyssey.views.board import new_city

        return new_city(rules, city, (longitude, latitude))

    def reshuffle(self, rules: Any, state: Any, generator: Any) -> None:
        from odyssey_sim.games.points_odyssey.views.position import reshuffle

        reshuffle(rules, state, generator)

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        from odyssey_sim.games.points_odyssey.views.map_chart import board_use

        return {"map": board_use}
