"""The rules under which one seat goes without a component, for `audit`. Its bot reads them, and so adapts."""

from typing import Any

from odyssey_sim.compiler.records import NONE, snapshot
from odyssey_sim.effects.packing import withhold
from odyssey_sim.effects.reach import out_of_reach
from odyssey_sim.engine.auditing import WAYS, Component, Denial
from odyssey_sim.games.points_odyssey.bots.records import Rules
from odyssey_sim.games.points_odyssey.bots.tables import pack
from odyssey_sim.games.points_odyssey.engine.setup import DEVALUATIONS, EVENTS, SPEND, TICKETS
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary
from odyssey_sim.games.points_odyssey.rules.schema import ends
from odyssey_sim.games.points_odyssey.rules.wording import names_of
from odyssey_sim.rules.rulesets import Ruleset

LUCK = {"events": (EVENTS, DEVALUATIONS), "spending": (SPEND,), "tickets": (TICKETS,)}
_WAYS = {"staying": "never stays", "drawing": "never draws tickets", "applying": "never applies for a card"}
_USUAL = ("cards", "achievements", "events", "effects", "airlines", "brands")
_ON_REQUEST = ("tickets", "routes", "hotels")
_UNAFFORDABLE = 10_000_000


def components(rules: schema.Rules) -> list[Component]:
    return [
        _component(rules, branch, key, name)
        for branch in (*_USUAL, *_ON_REQUEST)
        for key, name in names_of(rules, branch).items()
        if getattr(thing := getattr(rules, branch)[key], "enabled", True) and getattr(thing, "copies", 1)
    ] + [Component(WAYS, key, name) for key, name in _WAYS.items()]


def _component(rules: schema.Rules, branch: str, key: str, name: str) -> Component:
    """A character keeps its starter card, so such a card is priced as one that others may apply for."""
    plain = Component(branch, key, name, branch not in ("events", "effects"), branch in _USUAL)
    if branch == "effects":
        return plain._replace(
            out_of_reach=out_of_reach(rules.effects[key], "characters", list(rules.characters))
        )
    holders = tuple(who for who, each in rules.characters.items() if each.starter_card == key)
    if branch == "cards" and holders:
        return plain._replace(name=f"{name} by application", out_of_reach=holders, is_starter=True)
    return plain


def denial(ruleset: Ruleset, component: Component, seat: int) -> Denial:
    rules, (branch, key, *_) = ruleset.rules, component
    if branch in ("brands", "hotels") or component.key == f"{WAYS}.staying":
        blocked = pack(_with_block(ruleset, component, seat))
        return Denial(blocked, blocked)
    table = pack(rules)
    if branch in ("airlines", "routes", "tickets"):
        return Denial(table, pack(_edited(rules, branch, key)))
    if branch == "effects":
        withhold(table.effects, list(rules.effects).index(key), seat)
    own = snapshot(table)
    if branch == WAYS:
        _close_build(own, key)
    elif branch != "effects":
        _blank(own, branch, list(getattr(rules, branch)).index(key))
    if branch == "achievements":  # the bots' table of what a step toward one is worth must not count it
        worthless = rules.achievements[key].model_copy(update={"vp": 0})
        edited = rules.model_copy(update={"achievements": rules.achievements | {key: worthless}})
        own.step_worths = pack(edited).step_worths
    return Denial(table, own)


def _with_block(ruleset: Ruleset, component: Component, seat: int) -> Any:
    conditions = []
    if component.branch == "hotels":
        conditions = [f"city == {ends(component.id)[0]}", f"brand == {ends(component.id)[1]}"]
    elif component.branch == "brands":
        conditions = [f"brand == {component.id}"]
    block = {"owner": f"seats.{seat + 1}", "when": "stay", "if": conditions, "do": "block"}
    return ruleset.with_settings({"effects.denied_by_audit": block}).rules


def _edited(rules: schema.Rules, branch: str, key: str) -> schema.Rules:
    """A closed route stays on the map, at a price that nobody can pay."""
    if branch == "tickets":
        blank = rules.tickets[key].model_copy(update={"vp": 0, "penalty": 0})
        return rules.model_copy(update={"tickets": rules.tickets | {key: blank}})
    routes = {}
    for name, route in rules.routes.items():
        left = [
            each for each in route.airlines if (branch, key) not in (("airlines", each), ("routes", name))
        ]
        routes[name] = route.model_copy(update={"airlines": left} if left else {"miles": _UNAFFORDABLE})
    return rules.model_copy(update={"routes": routes})


def _close_build(own: Rules, way: str) -> None:
    if way == "drawing":
        own.ticket_limit = 0
    else:
        for character in own.characters:
            character.card_limit = 0


def _blank(own: Rules, branch: str, number: int) -> None:
    if branch == "cards":
        own.denied_cards = 1 << number
    elif branch == "achievements":
        own.denied_achievements = 1 << number
    else:
        own.events[number].action, own.effects.owned[vocabulary.EVENTS, number] = NONE, 0
