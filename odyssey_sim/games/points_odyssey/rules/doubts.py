"""Achievements and effects that valid rules leave out of reach. Every bound is generous, so none is wrong."""

from collections.abc import Iterator
from math import ceil

from odyssey_sim.effects.doubts import idle_effects
from odyssey_sim.effects.notation import Effect
from odyssey_sim.engine.sitting import MAX_PLAYERS
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.rules.fields import Problem


def doubts(rules: Rules, players: int) -> Iterator[Problem]:
    most = _highest_counts(rules)
    for name, each in rules.achievements.items():
        highest = most.get(each.counts, each.needs)
        if each.brand:
            highest = min(rules.rounds, sum(ends(hotel)[1] == each.brand for hotel in rules.hotels))
        if each.needs > highest:
            count = each.counts.replace("_", " ")
            limit = f"nobody can have over {highest} in {rules.rounds} rounds"
            yield Problem(
                ("achievements", name), f"cannot be reached: it needs {each.needs:,} {count}; {limit}"
            )
    yield from idle_effects(
        rules.effects, players, rules.rounds, most, lambda effect: _own_reason(rules, effect)
    )


def _highest_counts(rules: Rules) -> dict[str, int]:
    rounds, characters = rules.rounds, rules.characters.values()
    landings = rounds * (2 if rules.connections_count else 1)
    cards = min(
        len(rules.cards), rounds + 1, max(1, *(rules.card_limit + each.extra_cards for each in characters))
    )
    stays = min(rounds, len(rules.hotels))
    drawn = rules.opening_keep + rounds * min(rules.ticket_draw, rules.ticket_limit)
    coasts = {"east", "west"}
    most = {
        "cities": min(len(rules.cities), 1 + landings),
        "hubs": min(sum(city.hub for city in rules.cities.values()), 1 + landings),
        "flights": rounds,
        "segments": 2 * rounds + _from_events(rules, "extra_segments"),
        "routes": min(len(rules.routes), 2 * rounds),
        "stays": stays,
        "nights": stays + _from_events(rules, "nights"),
        "stay_cities": min((rounds + 1) // 2, len({ends(hotel)[0] for hotel in rules.hotels})),
        "brands": min(stays, len(rules.brands)),
        "tickets": min(len(rules.ticket_deck), drawn),
        "open_tickets": max(rules.ticket_limit, rules.opening_keep),
        "race_goals": min(len(rules.ticket_deck), 2 * rounds * rules.race_goals),
        "coast_trips": sum(
            {rules.cities[end].coast for end in ends(each)} == coasts for each in rules.tickets
        ),
        "transfers": 2 * rounds,
        "cards": cards,
        "card_banks": min(cards, len({card.bank for card in rules.cards.values()})),
        "funded_banks": len(rules.banks),
        "achievements": len(rules.achievements),
    }
    raised = {{"extra_segments": "segments"}.get(each.do, each.do) for each in rules.effects.values()}
    return {count: highest for count, highest in most.items() if count not in raised}


def _from_events(rules: Rules, effect: str) -> int:
    """If one player drew every copy, each time through the deck."""
    shuffles = ceil(MAX_PLAYERS * rules.rounds / sum(event.copies for event in rules.events.values()))
    amounts = [
        each.amount
        for each in rules.events.values()
        if each.effect == effect
        for _ in range(each.copies * shuffles)
    ]
    return sum(sorted(amounts)[-rules.rounds :])


def _own_reason(rules: Rules, effect: Effect) -> str | None:
    branch, _, name = effect.owner.partition(".")
    if branch == "events" and not rules.events[name].copies:
        return f"the deck has no copy of {name}"
    if branch == "cards" and effect.when == "setup":
        starters = {each.starter_card for each in rules.characters.values()}
        return None if name in starters else f"nobody holds {name} at setup; use when = 'card'"
    if effect.when == "race_goal" and not rules.race_goals:
        return "there are no race goals"
    wanted = {test.word: test.values for test in effect.tests if test.values and not test.negated}
    if branch == "characters" and effect.by == "owner" and name not in wanted.get("character", [name]):
        return f"its owner is {name}, and its conditions name another character"
    cities = wanted.get("city", rules.cities)
    if effect.when == "stay":
        brands = wanted.get("brand", rules.brands)
        if not any(f"{city}-{brand}" in rules.hotels for city in cities for brand in brands):
            return "no hotel meets its conditions"
    if effect.when in ("flight", "landing"):
        routes = [route for key, route in rules.routes.items() if set(ends(key)) & set(cities)]
        if not any(set(route.airlines) & set(wanted.get("airline", rules.airlines)) for route in routes):
            return "no route meets its conditions"
    return None
