"""Events, effects and seats' bonuses, packed."""

from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.packing import Numbers, as_set, pack_action, pack_effects
from odyssey_sim.effects.records import Rule
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary

_AIMS = {"airline": "flights", "route": "flights", "brand": "stays"}


def pack_mechanics(rules: Rules, given: schema.Rules, numbers: Numbers) -> None:
    brands = as_set(numbers["hotel brand"].values())
    _pack_events(rules, given, numbers)
    pack_effects(rules.effects, given.effects, numbers)
    for number, effect in enumerate(given.effects.values()):
        rule, (branch, _, name) = rules.effects.rules[number], effect.owner.partition(".")
        if effect.action.is_modifier:
            _aim(rule, effect, numbers)
            rules.modifiers_on_stays |= bool(brands & ~rule.aim_forbidden) << number
            rules.blocks |= (rule.action == vocabulary.BLOCK) << number
            rules.modifiers_at_stops |= (effect.when == "landing" or effect.target in given.cities) << number
        if rule.action == vocabulary.DEVALUATION:
            rules.devaluing_events |= as_set([numbers["event"][name]]) if branch == "events" else -1
        if branch == "cards" and effect.when == "card":
            rule.forbidden |= as_set(tag for card, tag in numbers["new card"].items() if card != name)
    for seat, bonus in given.seats.items():
        rules.seat_vp[int(seat) - 1] = bonus.start_vp
        for programme, points in bonus.start_points.items():
            rules.seat_points[int(seat) - 1, numbers["programme"][programme]] = points
    rules.has_extras = bool(given.effects or given.seats or rules.late_counters)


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
