"""How a bot answers: with at most one move, which the engine checks and plays once the bot returns."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.frequent_flyer.engine.state import Seat
from odyssey_sim.games.frequent_flyer.rules.terms import AUTOMATIC_FLIGHT, CHOOSE_CITY, REDEMPTIONS, UPGRADE

FREE_CHOICE = len(REDEMPTIONS)
"""The one action that is not a redemption."""


@inline
def _answer(me: Seat, action: int, city: int) -> None:
    me.answer.move_count += 1
    me.answer.action, me.answer.city = action, city


@inline
def buy_destination(me: Seat, city: int) -> None:
    """In `take_turn`: pay to fly to this city instead of rolling for one."""
    _answer(me, CHOOSE_CITY, city)


@inline
def buy_automatic_flight(me: Seat, city: int) -> None:
    """In `take_turn`: pay to land in this city at once."""
    _answer(me, AUTOMATIC_FLIGHT, city)


@inline
def buy_upgrade(me: Seat) -> None:
    """In `consider_upgrade`: pay to fly the rest of this flight in first class."""
    _answer(me, UPGRADE, NONE)


@inline
def pick(me: Seat, city: int) -> None:
    """In `pick_city`: use the free choice on this city."""
    _answer(me, FREE_CHOICE, city)
