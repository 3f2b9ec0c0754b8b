"""What a player may do. The engine and the bots ask the same functions."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.wiring import Reasoned
from odyssey_sim.games.frequent_flyer.engine.flights import must_fly_home
from odyssey_sim.games.frequent_flyer.engine.moves import FREE_CHOICE
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Answer, Player
from odyssey_sim.games.frequent_flyer.rules.terms import AUTOMATIC_FLIGHT, CHOOSE_CITY, COACH, UPGRADE

TAKE_TURN, PICK_CITY, CONSIDER_UPGRADE = range(3)
"""The decisions that the engine asks of a bot, by their place in `Engine.hooks`."""


class Objection(Reasoned):
    LEGAL = 0
    NOT_OFFERED = 1, "these rules switch that redemption off"
    TOO_FEW_MILES = 2, "too few miles"
    NO_DESTINATION_ROLL = 3, "a player in mid-flight or bound for home has no destination to choose"
    ALREADY_FIRST_CLASS = 4, "the player is already in first class"
    NO_SUCH_CITY = 5, "there is no such city"
    ALREADY_THERE = 6, "nobody may choose the city they stand in"
    WRONG_HOOK = (
        7,
        "buy_destination and buy_automatic_flight belong in take_turn, pick in pick_city, "
        "and buy_upgrade in consider_upgrade",
    )
    TOO_MANY_MOVES = 8, "a hook may make only one move"
    NO_CITY_PICKED = 9, "pick_city must pick a city"


REASONS = {each: each.reason for each in Objection if each.reason}


@inline
def _redemption_objection(rules: Rules, player: Player, redemption: int) -> Objection:
    if not rules.offered[redemption]:
        return Objection.NOT_OFFERED
    if redemption == CHOOSE_CITY and (player.destination != NONE or must_fly_home(rules, player)):
        return Objection.NO_DESTINATION_ROLL
    if redemption == UPGRADE and player.cabin != COACH:
        return Objection.ALREADY_FIRST_CLASS
    if player.miles < rules.prices[redemption]:
        return Objection.TOO_FEW_MILES
    return Objection.LEGAL


@inline
def can_buy(rules: Rules, player: Player, redemption: int) -> bool:
    """Whether CHOOSE_CITY, UPGRADE or AUTOMATIC_FLIGHT is on offer, affordable and of use now."""
    return _redemption_objection(rules, player, redemption) == Objection.LEGAL


@jit
def answer_objection(rules: Rules, player: Player, hook: int, answer: Answer) -> Objection:
    action = answer.action
    if answer.move_count == 0:
        return Objection.NO_CITY_PICKED if hook == PICK_CITY else Objection.LEGAL
    if answer.move_count != 1:
        return Objection.TOO_MANY_MOVES
    if hook == TAKE_TURN:
        belongs = action in (CHOOSE_CITY, AUTOMATIC_FLIGHT)
    else:
        belongs = action == (FREE_CHOICE if hook == PICK_CITY else UPGRADE)
    if not belongs:
        return Objection.WRONG_HOOK
    if action != UPGRADE:
        if not 0 <= answer.city < rules.city_count:
            return Objection.NO_SUCH_CITY
        if answer.city == player.city and player.destination == NONE:
            return Objection.ALREADY_THERE
    return Objection.LEGAL if action == FREE_CHOICE else _redemption_objection(rules, player, action)
