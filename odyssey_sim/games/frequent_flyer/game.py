"""Frequent Flyer as the shared layers see it. Compiled code is imported late: `rules show` needs none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from odyssey_sim.core.paths import shipped
from odyssey_sim.effects.levers import TURN_ORDERS
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import BotFamily, HasLevers, Health, Levers, ReportsHealth, Seated, Usage
from odyssey_sim.engine.auditing import Audits, Component, Denial
from odyssey_sim.engine.game import Game, Measure
from odyssey_sim.engine.wiring import Engine
from odyssey_sim.games.frequent_flyer.rules import checks, errata, levers
from odyssey_sim.games.frequent_flyer.rules.limits import FEWEST_PLAYERS, MAX_PLAYERS
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, SOURCES
from odyssey_sim.games.frequent_flyer.views.form_labels import FORM_LABELS, form_needs
from odyssey_sim.learning.ability import LEARNERS, Habit, Learns, Syllabus
from odyssey_sim.play.log import Log
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.steps import Position
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.components import Card, Prints, Sheet
from odyssey_sim.rules.fields import Problem, Tree
from odyssey_sim.rules.tables import COPIES, FROM, TO, TableSpec


class FrequentFlyer(Game, ReportsHealth, HasLevers, Audits, Learns, Playable, Prints):
    id = "frequent-flyer"
    title = "Frequent Flyer"
    data_folder, bots_folder = shipped("data", id), shipped("bots", id)
    starter_bot = Path(__file__).with_name("starter_bot.py")
    player_counts = range(FEWEST_PLAYERS, MAX_PLAYERS + 1)
    character_noun = "home city"
    score_unit = "visits"
    sources = SOURCES
    default_bots = ("greedy", "upgrader", "jet-setter", "miser")
    printed_variants = ("express-5", "express-10", "express-15", "extended")
    ladder = ("random", "miser", "upgrader", "greedy")
    schema = Rules
    cross_checks = checks.CROSS_CHECKS
    prices = ("flights.*.miles", "redemptions.*.price")
    tables = (
        TableSpec("cities", ["id"], ["number", "name"], aliases={"name": ["city"]}, is_deck=True),
        TableSpec(
            "flights",
            ["a", "b"],
            ["miles", "spaces", "icons"],
            aliases={"a": FROM, "b": TO},
            refers={"a": "cities", "b": "cities"},
        ),
        *(
            TableSpec(
                f"{cabin}_cards",
                ["id"],
                ["name", "copies", "effect", "amount", "city"],
                aliases={"copies": COPIES},
                refers={"city": "cities"},
                is_deck=True,
            )
            for cabin in CABINS
        ),
    )
    caveats = (
        "Frequent Flyer's components are assumed: its rulebook does not give the board, the mileage chart "
        "or the cards.",
    )

    form_groups = {  # noqa: RUF012 (a ClassVar of the base)
        "The race": ["cities_to_visit", "visits_per_city", "straight_home", "die_sides", "turn_limit"],
        "Miles": ["*_miles", "first_class_multiplier", "redemptions"],
        "Cards": ["coach_cards", "first_class_cards"],
        "Board": ["board", "cities", "flights"],
        "Turn order": ["turn_order", "seats"],
        "Effects": ["effects"],
    }
    form_labels = FORM_LABELS
    form_needs = staticmethod(form_needs)
    habits_counted = {"depart": "flights", "upgrade": "upgrades", "card": "cards"}  # noqa: RUF012

    @property
    def engine(self) -> Engine:
        from odyssey_sim.games.frequent_flyer.wiring import ENGINE

        return ENGINE

    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        return checks.defined_names(tree)

    def doubts(self, rules: Rules, players: int) -> Iterator[Problem]:
        return checks.doubts(rules, players)

    def wordings(self, rules: Rules) -> Mapping[str, str]:
        return {f"effects.{key}": text for key, text in rules.wordings.items()}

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

    def health(self, rules: Rules, usage: Usage) -> Health:
        from odyssey_sim.games.frequent_flyer.views.health import health

        return health(rules, usage)

    def levers(self, rules: Rules) -> Levers:
        families = [BotFamily(name, [name]) for name in ("greedy", "miser")]
        return Levers(
            partial(levers.factors, rules),
            levers.readings(rules),
            levers.knobs(rules),
            [*families, LEARNERS],
            [TURN_ORDERS],
            errata.erratum,
        )

    def components(self, rules: Rules) -> Sequence[Component]:
        from odyssey_sim.games.frequent_flyer.bots.denials import components

        return components(rules)

    def denial(self, match: Seated, component: Component, seat: int) -> Denial:
        from odyssey_sim.games.frequent_flyer.bots.denials import denial

        return denial(match.ruleset.rules, component, seat)

    def luck(self) -> Mapping[str, Sequence[int]]:
        from odyssey_sim.games.frequent_flyer.bots.denials import LUCK

        return LUCK

    def syllabus(self, rules: Rules, packed: Any, players: int) -> Syllabus:
        from odyssey_sim.games.frequent_flyer.bots.syllabus import syllabus

        return syllabus(rules, packed, players)

    def knowledge(self, data: Any, rules: Rules, packed: Any, players: int) -> None:
        from odyssey_sim.games.frequent_flyer.bots.syllabus import fill_atlas

        fill_atlas(data.atlas, packed)

    def payoffs(self, rules: Rules, outcomes: Any) -> Any:
        from odyssey_sim.games.frequent_flyer.bots.syllabus import payoffs

        return payoffs(outcomes)

    def move_in_words(self, rules: Rules, players: int, move: int) -> str:
        from odyssey_sim.games.frequent_flyer.views.appraisals import opening_in_words

        return opening_in_words(rules, move)

    def appraisals(self, position: Any, memory: Any, data: Any) -> Iterator[tuple[list[Any], Any]]:
        from odyssey_sim.games.frequent_flyer.views.appraisals import appraisals

        return appraisals(position, memory, data)

    def habits(self, rules: Rules, state: Any, seat: int) -> list[Habit]:
        from odyssey_sim.games.frequent_flyer.views.habits import habits

        return list(habits(rules, state, seat))

    def called(self, rules: Rules, character: str) -> str:
        return f"The player from {rules.cities[character].name or character}"

    def cards(self, rules: Rules) -> Sequence[Card]:
        from odyssey_sim.games.frequent_flyer.views.cards import cards

        return list(cards(rules))

    def sheets(self, rules: Rules) -> Sequence[Sheet]:
        from odyssey_sim.games.frequent_flyer.views.sheets import sheets

        return sheets(rules)

    def printed_names(self, rules: Rules) -> Namer:
        return rules.printed_name

    def positions(self, rules: Rules) -> Callable[[str, Any, Any, Any], Position]:
        from odyssey_sim.games.frequent_flyer.views import position

        return partial(position.Position, rules, cities=rules.city_order)

    def board(self, rules: Rules) -> dict[str, Any]:
        from odyssey_sim.games.frequent_flyer.views.board import draw_board

        return draw_board(rules)

    def new_city(self, rules: Rules, city: str, longitude: float, latitude: float) -> dict[str, Any]:
        from odyssey_sim.games.frequent_flyer.views.board import new_city

        return new_city(rules, city, (longitude, latitude))

    def renumbered(self, cities: dict[str, Any], before: Rules, start: Rules) -> dict[str, Any]:
        from odyssey_sim.games.frequent_flyer.views.board import renumbered

        return renumbered(cities, before, start)

    def log(self, match: Seated, name: Namer) -> Log:
        from odyssey_sim.games.frequent_flyer.views.log import FlyerLog

        return FlyerLog(match)

    def scene(self, position: Position, name: Namer) -> Scene:
        from odyssey_sim.games.frequent_flyer.views.scene import FlyerScene

        return FlyerScene(position, name)
