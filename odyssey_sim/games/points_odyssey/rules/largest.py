"""Rules at every limit that still play like a real game, for tests and for timing the worst case."""

import math
from collections.abc import Iterator
from itertools import combinations, cycle, islice

from odyssey_sim.engine.registry import get_game
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.fields import Tree
from odyssey_sim.rules.rulesets import Ruleset, load_ruleset
from odyssey_sim.rules.validation import validate

_COLUMNS = 8
_CITIES = {f"C{number:02}": divmod(number, _COLUMNS) for number in range(limits.MAX_CITIES)}
"""Each with its row and column on a grid."""


def largest_ruleset() -> Ruleset:
    """The shipped rules, grown on a grid of cities to the most of everything that the engine allows."""
    game = get_game("points-odyssey")
    tree = load_ruleset(game).rules.model_dump()
    tree |= {
        "rounds": limits.MAX_ROUNDS,
        "card_limit": 4,
        "race_goals": limits.MAX_RACE_GOALS,
        "ticket_limit": limits.MAX_HAND,
        "ticket_draw": limits.MAX_HAND,
        "opening_deal": limits.MAX_HAND,
        "opening_pool": 2 * limits.MAX_HAND,
    }
    for branch, limit in (
        ("banks", limits.MAX_BANKS),
        ("airlines", limits.MAX_AIRLINES),
        ("brands", limits.MAX_BRANDS),
        ("cards", limits.MAX_CARDS),
        ("characters", limits.MAX_CHARACTERS),
        ("events", limits.MAX_EVENTS),
        ("achievements", limits.MAX_ACHIEVEMENTS),
    ):
        tree[branch] = _repeated(tree[branch], limit)
    _link_programmes(tree)
    _widen_spending(tree)
    tree |= {
        "cities": dict(_cities()),
        "routes": dict(_routes(list(tree["airlines"]))),
        "hotels": dict(_hotels(list(tree["brands"]))),
        "tickets": dict(_tickets()),
    }
    for character, home in zip(tree["characters"].values(), cycle(list(_CITIES)[::3])):
        character["home"] = home
    return Ruleset(game, "largest", validate(Draft(game, tree)))


def _repeated(entries: Tree, count: int) -> Tree:
    """The entries, then copies of them: chase, amex, chase_2, amex_2 and so on."""
    repeated = {}
    for number, (name, entry) in enumerate(islice(cycle(entries.items()), count)):
        lap = number // len(entries) + 1
        repeated[name if lap == 1 else f"{name}_{lap}"] = dict(entry)
    return repeated


def _link_programmes(tree: Tree) -> None:
    partners = [*tree["airlines"], *tree["brands"]]
    for number, bank in enumerate(tree["banks"].values()):
        bank["partners"] = dict.fromkeys(partners[number % 2 :: 2], 1)
    for card, bank in zip(tree["cards"].values(), cycle(tree["banks"])):
        card["bank"] = card["earns_into"] = bank


def _widen_spending(tree: Tree) -> None:
    added = [f"category_{number + 1}" for number in range(len(tree["categories"]), limits.MAX_CATEGORIES)]
    tree["categories"] += added
    for number, card in enumerate(tree["cards"].values()):
        card["rates"] = card["rates"] | dict.fromkeys(added, 1) | {added[number % len(added)]: 3}
    for character in tree["characters"].values():
        character["spend"] = character["spend"] | dict.fromkeys(added, 2)


def _distance(pair: tuple[str, str]) -> float:
    return math.dist(_CITIES[pair[0]], _CITIES[pair[1]])


def _cities() -> Iterator[tuple[str, Tree]]:
    for number, (city, (row, column)) in enumerate(_CITIES.items()):
        coast = {0: "west", _COLUMNS - 1: "east"}.get(column, "none")
        place = {"latitude": 47 - 5 * row, "longitude": 7 * column - 122}
        yield city, {"name": f"City {number}", **place, "coast": coast, "hub": number % 5 == 2}


def _routes(airlines: list[str]) -> Iterator[tuple[str, Tree]]:
    """Between the nearest cities, each flown by half of the airlines."""
    for number, pair in enumerate(sorted(combinations(_CITIES, 2), key=_distance)[: limits.MAX_ROUTES]):
        flown_by = [airlines[(number + step) % len(airlines)] for step in range(len(airlines) // 2)]
        yield "-".join(pair), {"miles": 2500 * round(3 * _distance(pair)), "airlines": flown_by}


def _hotels(brands: list[str]) -> Iterator[tuple[str, Tree]]:
    for number, city in enumerate(islice(cycle(_CITIES), limits.MAX_HOTELS)):
        lap, place = divmod(number, len(_CITIES))
        stars = 2 + number % 3
        yield f"{city}-{brands[(place + lap) % len(brands)]}", {"points": 10_000 * stars, "vp": stars}


def _tickets() -> Iterator[tuple[str, Tree]]:
    trips = [pair for pair in combinations(_CITIES, 2) if _distance(pair) >= 2]
    for number in range(limits.MAX_TICKETS):
        pair = trips[number * len(trips) // limits.MAX_TICKETS]
        vp = 3 + round(1.5 * _distance(pair))
        yield "-".join(pair[:: 1 if number % 2 else -1]), {"vp": vp, "penalty": vp // 3}
