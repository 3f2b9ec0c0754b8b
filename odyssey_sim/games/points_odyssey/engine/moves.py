"""How a bot answers. Moves are queued; the engine checks and plays them, in order, once the bot returns."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.games.points_odyssey.engine.state import Move, Seat
from odyssey_sim.games.points_odyssey.rules.limits import MAX_MOVES
from odyssey_sim.games.points_odyssey.rules.terms import Action


@inline
def _queue(me: Seat, action: Action) -> Move:
    move = me.answer.moves[min(me.answer.move_count, MAX_MOVES - 1)]  # the engine objects to any more
    me.answer.move_count += 1
    move.action = action
    return move


@inline
def transfer(me: Seat, bank: int, partner: int, amount: int) -> None:
    move = _queue(me, Action.TRANSFER)
    move.bank, move.programme, move.amount = bank, partner, amount


@inline
def fly(me: Seat, airline: int, via: int, to: int) -> None:
    """`via` is NONE for a nonstop."""
    move = _queue(me, Action.FLY)
    move.programme, move.via, move.to = airline, via, to


@inline
def stay(me: Seat, brand: int) -> None:
    _queue(me, Action.STAY).programme = brand


@inline
def apply_for(me: Seat, card: int) -> None:
    _queue(me, Action.APPLY).card = card


@inline
def rest(me: Seat, bank: int) -> None:
    _queue(me, Action.REST).bank = bank


@inline
def draw_tickets(me: Seat) -> None:
    """The engine then calls the bot's `keep_tickets`."""
    _queue(me, Action.DRAW)


@inline
def assign(me: Seat, category: int, card: int) -> None:
    """NONE for a card clears the assignment."""
    move = _queue(me, Action.ASSIGN)
    move.category, move.card = category, card


@inline
def end_turn(me: Seat) -> None:
    """Do not be asked again after the queued moves."""
    me.answer.ends_turn = True


@inline
def keep(me: Seat, position: int) -> None:
    """In `keep_tickets`: keep the ticket at this position in `me.offer.tickets`."""
    me.answer.kept |= 1 << position if 0 <= position < me.offer.count else -1


@inline
def pick(me: Seat, character: int) -> None:
    """In `pick_character`: draft this one."""
    me.answer.character = character
