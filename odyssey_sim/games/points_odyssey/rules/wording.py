"""Effects and events in words."""

from collections.abc import Iterator
from statistics import multimode

from odyssey_sim.core.words import spoken
from odyssey_sim.effects.wording import Namer, deed_in_words, wording
from odyssey_sim.games.points_odyssey.rules import schema


def printed_names(rules: schema.Rules) -> Namer:
    things = {
        **rules.cities,
        **rules.characters,
        **rules.events,
        **rules.cards,
        **rules.banks,
        **rules.airlines,
        **rules.brands,
    }
    names = {
        key: getattr(thing, "name", "") or key.replace("_", " ").title() for key, thing in things.items()
    }
    return lambda key: names.get(key, key)


def rates_of(card: schema.Card) -> list[tuple[str, str]]:
    """What it earns on what: the best first, and then the usual rate once."""
    usual = min(multimode(card.rates.values()))
    best = sorted(card.rates.items(), key=lambda each: -each[1])
    rates = [(spoken(category), f"{rate:g}") for category, rate in best if rate != usual]
    return [*rates, ("everything else" if rates else "everything", f"{usual:g}")]


def names_of(rules: schema.Rules, branch: str) -> dict[str, str]:
    """By id, the printed names of the cards, the tickets or the like."""
    entries = getattr(rules, branch).items()
    return {key: getattr(thing, "name", "") or _unnamed(rules, branch, key) for key, thing in entries}


def _unnamed(rules: schema.Rules, branch: str, key: str) -> str:
    """What to call an entry that has no name of its own."""
    if joint := {"tickets": " to ", "routes": "\N{EN DASH}", "hotels": " "}.get(branch):
        places = {**rules.brands, **rules.cities}
        return joint.join(getattr(places.get(end), "name", "") or end for end in schema.ends(key))
    return key if branch == "cities" else key.replace("_", " ").title()


def wordings(rules: schema.Rules) -> dict[str, str]:
    """By effect."""
    name = printed_names(rules)
    return {key: wording(effect, name) for key, effect in rules.effects.items()}


def owned_by(rules: schema.Rules, owner: str) -> list[str]:
    """The effects of a character, a card or an event, such as `cards.bilt`."""
    name = printed_names(rules)
    return [wording(each, name) for each in rules.effects.values() if each.enabled and each.owner == owner]


def event_text(rules: schema.Rules, key: str) -> list[str]:
    """All that is printed on it."""
    own = rules.events[key].as_effect(key)
    deed = [f"You {deed_in_words(own, printed_names(rules))}."] if own else []
    return deed + owned_by(rules, f"events.{key}") or ["Nothing happens."]


def event_in_words(rules: schema.Rules, key: str, name: Namer) -> Iterator[str]:
    """Its own `effect`. Those that it owns are told when they fire, unless that is later."""
    if own := rules.events[key].as_effect(key):
        yield deed_in_words(own, name)
    for effect in rules.effects.values():
        if effect.owner == f"events.{key}" and effect.enabled and effect.when != "drawn":
            yield wording(effect, printed_names(rules))
