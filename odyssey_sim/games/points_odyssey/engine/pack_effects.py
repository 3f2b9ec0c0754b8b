"""Events, effects and seats' bonuses, packed."""

from collections.abc import Iterable

from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.packing import Numbers, as_set, pack_action, pack_effects
from odyssey_sim.effects.records import Rule
from odyssey_sim.games.points_odyssey.engine.lookups import FARES_PER_TRIP, VP_PER_FARE
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary

_TYPICAL_RIVALS = 4
_SET_OFF_BY_TRIPS = ("landing", "flight", "stay", "ticket", "race_goal")
_AIMS = {"airline": "flights", "route": "flights", "brand": "stays"}


def pack_mechanics(rules: Rules, given: schema.Rules) -> None:
    numbers = _numbers(given)
    _pack_events(rules, given, numbers)
    pack_effects(rules.effects, given.effects, numbers)
    for number, effect in enumerate(given.effects.values()):
        rule, (branch, _, name) = rules.effects.rules[number], effect.owner.partition(".")
        if effect.action.is_modifier:
            _aim(rule, effect, numbers)
            for partner in numbers["airline or hotel brand"].values():
                rules.modifiers_on_partner[partner] |= (~rule.aim_forbidden >> partner & 1) << number
            rules.modifiers_on_stays |= (
                bool(as_set(numbers["hotel brand"].values()) & ~rule.aim_forbidden) << number
            )
            rules.blocks |= (rule.action == vocabulary.BLOCK) << number
            rules.modifiers_at_stops |= (effect.when == "landing" or effect.target in given.cities) << number
        costs_points = rule.action == vocabulary.TAKE_POINTS or (
            effect.do == "gain_points" and rule.amount < 0
        )
        rules.trips_can_empty_banks |= costs_points and effect.enabled and effect.when in _SET_OFF_BY_TRIPS
        if rule.action == vocabulary.DEVALUATION:
            rules.devaluing_events |= as_set([numbers["event"][name]]) if branch == "events" else -1
        if branch == "cards" and effect.when == "card":
            rule.forbidden |= as_set(tag for card, tag in numbers["new card"].items() if card != name)
        if branch == "cards" and effect.enabled:
            _weigh(rules, numbers["card"][name], effect)
        counts = effect.per or any(test.word == "holds" for test in effect.tests)
        if counts and effect.do == "gain_vp" and effect.to in ("owner", "actor"):
            rules.counting_effects |= 1 << number
    for seat, bonus in given.seats.items():
        rules.seat_vp[int(seat) - 1] = bonus.start_vp
        for programme, points in bonus.start_points.items():
            rules.seat_points[int(seat) - 1, numbers["programme"][programme]] = points
    rules.has_extras = bool(given.effects or given.seats or rules.late_counters)


def _numbers(given: schema.Rules) -> Numbers:
    def numbered(ids: Iterable[str], first: int = 0) -> dict[str, int]:
        return {name: number for number, name in enumerate(ids, first)}

    airlines = numbered(given.airlines, len(given.banks))
    brands = numbered(given.brands, len(given.banks) + len(given.airlines))
    return {
        "programme": numbered(given.programmes),
        "airline": airlines,
        "hotel brand": brands,
        "airline or hotel brand": airlines | brands,
        "kind of route": vocabulary.ROUTES,
        "card": numbered(given.cards),
        "new card": numbered(given.cards, vocabulary.FIRST_CARD_TAG),
        "category": numbered(given.categories),
        "character": numbered(given.characters),
        "city": numbered(given.cities),
        "event": numbered(given.events),
    }


def _pack_events(rules: Rules, given: schema.Rules, numbers: Numbers) -> None:
    for number, (name, event) in enumerate(given.events.items()):
        rules.events[number].action = NONE
        if effect := event.as_effect(name):
            pack_action(rules.events[number], effect, numbers)
            rules.events[number].purse = NONE  # the rules' own limits bound these
        if event.effect == "devaluation":
            rules.devaluing_events |= as_set([number])
        for _ in range(event.copies):
            rules.event_deck[rules.event_deck_size] = number
            rules.event_deck_size += 1


def _aim(rule: Rule, effect: schema.Effect, numbers: Numbers) -> None:
    """Narrow the trips that a price or a block reaches to its target, and to those of its own trigger."""
    partners, kinds = numbers["airline or hotel brand"], {"flights": "airline", "stays": "hotel brand"}
    aims = [effect.target or ""]
    narrowing = {test.word for test in effect.tests} - set(effect.trigger.tags)
    aims += [aim for word, aim in _AIMS.items() if word in narrowing]
    if effect.is_standing:
        rule.aim_forbidden |= rule.forbidden
        aims.append("stays" if effect.when == "stay" else "flights")
    for aim in aims:
        if aim in partners or aim in kinds:
            allowed = [aim] if aim in partners else numbers[kinds[aim]]
            rule.aim_forbidden |= as_set(tag for partner, tag in partners.items() if partner not in allowed)
        elif aim:
            rule.aim_cities = 1 << numbers["city"][aim]


def _weigh(rules: Rules, card: int, effect: schema.Effect) -> None:
    """Roughly, in points, for a bot that chooses a card. Each condition is taken to hold half the time."""
    amount, action = effect.amount or 0, effect.action
    if action.is_modifier:
        points = -FARES_PER_TRIP * rules.usual_fare * (0.5 if effect.do == "block" else amount / 100)
    else:
        points = amount * {"score": rules.usual_fare / VP_PER_FARE, "points": 1}.get(action.purse, 0)
    helps_others = effect.to != "owner" or effect.is_standing
    if effect.to == "rivals" or (helps_others and effect.by == "rival"):
        points = -points / _TYPICAL_RIVALS
    elif effect.to not in ("owner", "actor"):
        return
    points *= 0.5 ** len(effect.conditions) * (2 if effect.per else 1)
    times = effect.trigger.per_turn * (1 if effect.by == "owner" else _TYPICAL_RIVALS)
    if effect.limit == "once_per_game" or (not times and effect.when != "setup"):
        rules.card_windfalls[card] += points
    else:
        rules.card_earnings[card] += points * (times if effect.limit == "none" else min(times, 1))
