"""Mistakes that only show in the rules as a whole."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from odyssey_sim.effects.records import MOST_PAID, PURSES
from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.limits import MAX_TICKETS
from odyssey_sim.games.points_odyssey.rules.schema import BORROWED, Rules
from odyssey_sim.games.points_odyssey.rules.vocabulary import ROUTES
from odyssey_sim.rules.fields import Fault, Problem, Tree, ends, ids_in, repeated_pairs
from odyssey_sim.rules.numbers import parse_whole_number as whole

FEWEST_PLAYERS = 3
_MOST_LEFTOVER_VP = 500_000  # with the other limits, this keeps sums of squared scores within 64 bits


def defined_names(tree: Tree) -> Mapping[str, Sequence[str]]:
    banks, airlines, brands = (ids_in(tree, branch) for branch in ("banks", "airlines", "brands"))
    return {
        "city": [name.upper() for name in ids_in(tree, "cities")],
        "card": ids_in(tree, "cards"),
        "new card": ids_in(tree, "cards"),
        "character": ids_in(tree, "characters"),
        "event": ids_in(tree, "events"),
        "kind of route": list(ROUTES),
        "category": ids_in(tree, "categories"),
        "bank": banks,
        "airline": airlines,
        "hotel brand": brands,
        "airline or hotel brand": airlines + brands,
        "programme": banks + airlines + brands,
    }


def table_problems(rules: Rules, players: int) -> Iterator[str]:
    yield from _ticket_shortage(vars(rules), players)
    if rules.random_homes and len(rules.cities) < players:
        yield f"random_homes needs {players} cities for {players} players."


def _ticket_shortage(tree: Tree, players: int) -> Iterator[str]:
    deal, keep, goals = (whole(tree[key]) for key in ("opening_deal", "opening_keep", "race_goals"))
    needed = max((players - 1) * keep + deal, players * keep + goals)
    if _deck_size(tree) < needed:
        yield (
            f"too few tickets to deal: {players} players need {needed}, not {_deck_size(tree)}. "
            "Add rows to tickets.csv, or lower opening_keep or race_goals."
        )


def _deck_size(tree: Tree) -> int:
    return sum(whole(dict(each).get("copies", 1)) for each in tree["tickets"].values())


def _enough_tickets(tree: Tree) -> Iterator[Problem]:
    if len(tree["tickets"]) <= MAX_TICKETS < _deck_size(tree):
        yield Problem(
            ("tickets",), f"has {_deck_size(tree)} cards with its copies; the limit is {MAX_TICKETS}"
        )
    for message in _ticket_shortage(tree, FEWEST_PLAYERS):
        yield Problem(("tickets",), message)


def _opening_hand(tree: Tree) -> Iterator[Problem]:
    pool, deal, keep = (whole(tree[key]) for key in ("opening_pool", "opening_deal", "opening_keep"))
    if keep > deal:
        yield Problem(("opening_keep",), f"cannot keep {keep} when opening_deal is {deal}")
    if deal > pool:
        yield Problem(("opening_pool",), f"must be at least opening_deal, which is {deal}")


def _distinct_names(tree: Tree) -> Iterator[Problem]:
    names = defined_names(tree)
    for kind, branch in (("programme", "banks"), ("category", "categories")):
        for name, count in Counter(names[kind]).items():
            if count > 1:
                yield Problem((branch,), f"'{name}' names more than one {kind}; rename one")
    for branch, kind in (("cities", "city"), ("cards", "card")):
        if BORROWED in map(str.lower, names[kind]):
            yield Problem((branch, BORROWED), f"'{BORROWED}' is a reserved word; rename this {kind}")


def _routes_once(tree: Tree) -> Iterator[Problem]:
    for route, first in repeated_pairs(tree["routes"]):
        yield Problem(("routes", route), f"duplicate of {first}: routes run both ways, so keep one")


def _connected(tree: Tree) -> Iterator[Problem]:
    groups = {city.upper(): {city.upper()} for city in tree["cities"]}
    for a, b in (ends(route.upper()) for route in tree["routes"]):
        if a in groups and b in groups and b not in groups[a]:
            joined = groups[a] | groups[b]
            groups |= dict.fromkeys(joined, joined)
    mainland = max(groups.values(), key=len)
    for city in tree["cities"]:
        if city.upper() not in mainland:
            message = f"unreachable: no chain of routes joins it to {min(mainland)}. Add a route."
            yield Problem(("cities", city), message)


def _every_rate(tree: Tree) -> Iterator[Problem]:
    for name, card in tree["cards"].items():
        given = set(map(str.lower, card["rates"]))
        if missing := [category for category in ids_in(tree, "categories") if category not in given]:
            yield Problem(("cards", name, "rates"), f"no rate for {', '.join(missing)}; for none, write 0")


def _spend_weights(tree: Tree) -> Iterator[Problem]:
    for name, character in tree["characters"].items():
        total = sum(map(whole, character["spend"].values()))
        if not 1 <= total <= limits.MAX_SPEND_WEIGHT:
            message = f"the weights add up to {total}; they must add up to 1 to {limits.MAX_SPEND_WEIGHT:,}"
            yield Problem(("characters", name, "spend"), message)


def _someone_to_borrow_from(tree: Tree) -> Iterator[Problem]:
    for key in ("home", "starter_card"):
        if tree["characters"] and all(each[key] == BORROWED for each in tree["characters"].values()):
            yield Problem(("characters",), f"at least one character needs a {key} of its own")


def _event_deck(tree: Tree) -> Iterator[Problem]:
    cards = sum(whole(event.get("copies", 1)) for event in tree["events"].values())
    if not 1 <= cards <= limits.MAX_EVENTS:
        yield Problem(("events",), f"the deck has {cards} cards; it needs 1 to {limits.MAX_EVENTS}")


def _events_do_something(tree: Tree) -> Iterator[Problem]:
    owners = {str(effect["owner"]).lower() for effect in tree.get("effects", {}).values()}
    for name, event in tree["events"].items():
        is_bare = event.get("effect") is None
        if is_bare and (event.get("amount") or event.get("target") or f"events.{name}".lower() not in owners):
            yield Problem(("events", name, "effect"), "is missing", Fault.MISSING)


def _scores_fit(tree: Tree) -> Iterator[Problem]:
    """Bound the points that one player could ever hold, generously, and the VP that they would be worth."""
    characters, cards = tree["characters"].values(), tree["cards"].values()
    effects, seats = tree.get("effects", {}).values(), tree.get("seats", {}).values()

    def largest(effect: str) -> float:
        amounts = [event["amount"] for event in tree["events"].values() if event["effect"] == effect]
        return max([0, *amounts, *(each["amount"] for each in effects if each["do"] == effect)])

    def best_bonus(skill: str) -> float:
        values = [each[skill] for each in characters]
        flat = [part for value in values for part in (value.values() if isinstance(value, dict) else [value])]
        return float(1 + max([0, *flat]) / 100)

    floors = [rates for each in characters for rates in each["minimum_rate"].values()]
    rate = max(
        rate for rates in [*(card["rates"] for card in cards), *floors] for rate in [0, *rates.values()]
    )
    earned = tree["income"] * rate * max(1, largest("category_multiplier"), 1 + largest("earn_bonus") / 100)
    for skill in ("category_earn_percent", "bank_earn_percent", "earn_percent"):
        earned *= best_bonus(skill)
    windfall = max(event["amount"] for event in tree["events"].values())
    points = tree["rounds"] * (earned + windfall + tree["rest_points"])
    points += sum(card["signup_bonus"] for card in cards) * best_bonus("signup_bonus_percent")
    points += sum(tree["start_points"].values()) + max(sum(c["start_points"].values()) for c in characters)
    points += max([0, *(sum(seat["start_points"].values()) for seat in seats)])
    if largest("gain_points") or any(each["do"] == "take_points" for each in effects):
        points += MOST_PAID[PURSES.index("points")]
    ratio = max([1, *(ratio for bank in tree["banks"].values() for ratio in bank["partners"].values())])
    points *= ratio * (1 + largest("transfer_bonus") / 100)
    key = min(("bank_points_per_vp", "airline_miles_per_vp", "hotel_points_per_vp"), key=tree.__getitem__)
    if points / tree[key] > _MOST_LEFTOVER_VP:
        message = (
            f"leftovers could score over {_MOST_LEFTOVER_VP:,} VP, which would overflow the statistics. "
            "Raise this, or lower the income, rates or bonuses."
        )
        yield Problem((key,), message)


CROSS_CHECKS = (
    _enough_tickets,
    _opening_hand,
    _distinct_names,
    _routes_once,
    _connected,
    _every_rate,
    _spend_weights,
    _someone_to_borrow_from,
    _event_deck,
    _events_do_something,
    _scores_fit,
)
