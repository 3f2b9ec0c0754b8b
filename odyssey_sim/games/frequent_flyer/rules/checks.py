"""Mistakes that only show in the rules as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from odyssey_sim.effects.doubts import idle_effects
from odyssey_sim.effects.notation import Effect
from odyssey_sim.games.frequent_flyer.rules import limits
from odyssey_sim.games.frequent_flyer.rules.schema import Board, Flight, Rules, board_length
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS
from odyssey_sim.rules.fields import Problem, Tree, ends, ids_in, repeated_pairs
from odyssey_sim.rules.numbers import parse_whole_number as whole

_MOST_PAIRS_NAMED = 5


def defined_names(tree: Tree) -> Mapping[str, Sequence[str]]:
    return {
        "city": ids_in(tree, "cities"),
        "coach card": ids_in(tree, "coach_cards"),
        "first-class card": ids_in(tree, "first_class_cards"),
    }


def _die_numbers(tree: Tree) -> Iterator[Problem]:
    count, owners = len(tree["cities"]), dict[int, str]()
    for city, entry in tree["cities"].items():
        number = whole(entry["number"])
        if number > count:
            yield Problem(("cities", city, "number"), f"{count} cities must be numbered 1 to {count}")
        elif owners.setdefault(number, city) != city:
            yield Problem(("cities", city, "number"), f"{number} is already the number of {owners[number]}")


def _enough_cities(tree: Tree) -> Iterator[Problem]:
    wanted, count = whole(tree["cities_to_visit"]), len(tree["cities"])
    if wanted > count:
        yield Problem(("cities_to_visit",), f"cannot be {wanted} when there are only {count} cities")


def _every_flight_once(tree: Tree) -> Iterator[Problem]:
    for flight, first in repeated_pairs(tree["flights"]):
        yield Problem(("flights", flight), f"this flight is already listed, as {first}")
    listed = {frozenset(ends(flight.lower())) for flight in tree["flights"]}
    pairs = combinations(ids_in(tree, "cities"), 2)
    if missing := ["-".join(pair) for pair in pairs if frozenset(pair) not in listed]:
        more = len(missing) - _MOST_PAIRS_NAMED
        named = ", ".join(missing[:_MOST_PAIRS_NAMED]) + (f" and {more} more" if more > 0 else "")
        yield Problem(("flights",), f"every pair of cities needs a row, and there is none for {named}")


def _flights_fit(tree: Tree) -> Iterator[Problem]:
    board = Board.model_validate(tree["board"])
    flights = {key: Flight.model_validate(entry) for key, entry in tree["flights"].items()}
    lengths = {key: board_length(flight.miles, flight.spaces, board) for key, flight in flights.items()}
    for key, flight in flights.items():
        if max(flight.icons, default=0) >= lengths[key]:
            message = f"an icon must be short of the destination, which is space {lengths[key]}"
            yield Problem(("flights", key, "icons"), message)
    if max(lengths.values(), default=0) > limits.MAX_SPACES:
        longest = max(lengths, key=lengths.__getitem__)
        yield Problem(
            ("flights", longest),
            f"this makes {lengths[longest]:,} spaces, and the most is {limits.MAX_SPACES}. "
            "Lower its miles, or raise board.miles_per_space.",
        )


def _decks_fit(tree: Tree) -> Iterator[Problem]:
    for deck in (f"{cabin}_cards" for cabin in CABINS):
        size = sum(whole(card.get("copies", 1)) for card in tree[deck].values())
        if size > limits.MAX_DECK:
            yield Problem((deck,), f"the copies add up to {size}, and a deck holds at most {limits.MAX_DECK}")


def _no_reserved_name(tree: Tree) -> Iterator[Problem]:
    if "none" in ids_in(tree, "cities"):
        yield Problem(("cities", "none"), "'none' is a reserved word; rename this city")


CROSS_CHECKS = (_die_numbers, _enough_cities, _every_flight_once, _flights_fit, _decks_fit, _no_reserved_name)


def doubts(rules: Rules, players: int) -> Iterator[Problem]:
    def own_reason(effect: Effect) -> str | None:
        branch, _, name = effect.owner.partition(".")
        is_absent = branch.endswith("_cards") and not getattr(rules, branch)[name].copies
        return f"the deck has no copy of {name}" if is_absent else None

    most = {"visits": len(rules.cities) * rules.visits_per_city, "cities_needed": rules.cities_to_visit}
    return idle_effects(rules.effects, players, rules.turn_limit, most, own_reason)
