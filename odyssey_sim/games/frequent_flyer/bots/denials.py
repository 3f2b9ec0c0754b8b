"""The rules under which one seat goes without a component, for `audit`."""

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.effects.packing import withhold
from odyssey_sim.effects.reach import out_of_reach
from odyssey_sim.engine.auditing import WAYS, Component, Denial
from odyssey_sim.games.frequent_flyer.bots.records import pack
from odyssey_sim.games.frequent_flyer.engine.setup import CARDS, DESTINATIONS, MOVEMENT
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS, Effect
from odyssey_sim.games.frequent_flyer.rules.vocabulary import COACH_CARDS

LUCK = {"destinations": (DESTINATIONS,), "movement": (MOVEMENT,), "cards": (CARDS,)}
_DECKS = [f"{cabin}_cards" for cabin in CABINS]
_WAYS = ("never buys a destination", "never buys an upgrade", "never buys an automatic flight")


def components(rules: schema.Rules) -> list[Component]:
    cards = [
        Component(branch, key, card.name or key, is_chosen=False)
        for branch, deck in zip(_DECKS, rules.decks, strict=True)
        for key, card in deck.items()
        if card.copies
    ]
    effects = [
        Component("effects", key, key, False, out_of_reach=out_of_reach(each, "cities", list(rules.cities)))
        for key, each in rules.effects.items()
        if each.enabled
    ]
    ways = [
        Component(WAYS, key, name)
        for key, name in zip(REDEMPTIONS, _WAYS, strict=True)
        if getattr(rules.redemptions, key).enabled
    ]
    return cards + effects + ways


def denial(rules: schema.Rules, component: Component, seat: int) -> Denial:
    table, (branch, key, *_) = pack(rules), component
    if branch == "effects":
        withhold(table.effects, list(rules.effects).index(key), seat)
    own = snapshot(table)
    if branch == WAYS:
        own.offered[REDEMPTIONS.index(key)] = False
    elif branch in _DECKS:
        cabin = _DECKS.index(branch)
        kind = list(rules.decks[cabin]).index(key)
        own.decks[cabin].kinds[kind].effect, own.effects.owned[COACH_CARDS + cabin, kind] = Effect.NONE, 0
    return Denial(table, own)
