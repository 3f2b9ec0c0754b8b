"""The event phase."""

from odyssey_sim.compiler.jit import inline, optional
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import load, store
from odyssey_sim.effects.machine import acquire, release
from odyssey_sim.engine.dice import roll, shuffle
from odyssey_sim.games.points_odyssey.engine.deeds import perform
from odyssey_sim.games.points_odyssey.engine.effects import note, resolve
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import State, Table
from odyssey_sim.games.points_odyssey.rules.limits import MAX_EVENTS
from odyssey_sim.games.points_odyssey.rules.vocabulary import DRAWN, EVENTS


@inline
def draw_event(rules: Rules, state: State) -> int:
    if rarely(state.events_left == 0):
        store(state.event_deck, 0, load(rules.event_deck, 0, MAX_EVENTS))
        shuffle(state.event_dice, state.event_deck, rules.event_deck_size)
        state.events_left = rules.event_deck_size
    state.events_left -= 1
    event = state.event_deck[state.events_left]
    state.usage.events_drawn[event] += 1
    return event


@inline
def resolve_event(rules: Rules, state: State, event: int) -> None:
    """Its own `effect` comes first, and then the effects that drawing it sets off."""
    table, printed = state.table, rules.events[event]
    table.turn.event = event
    if rarely(rules.devaluing_events >> event & 1):
        brands = rules.programme_count - rules.first_brand
        table.turn.rolled_brand = rules.first_brand + roll(state.devaluation_dice, brands)
    if rarely(rules.has_extras) and (
        rules.effects.owned[EVENTS, event]
        | rules.effects.by_trigger[DRAWN] & table.ledger.live[table.active_seat]
    ):
        _note_draw(rules, table)
    if printed.action != NONE:
        perform(rules, table, printed, table.active_seat, table.active_seat, printed.amount)
    resolve(rules, table)


@optional
def _note_draw(rules: Rules, table: Table) -> None:
    acquire(rules.effects, table.ledger, rules.effects.owned[EVENTS, table.turn.event], table.active_seat)
    note(rules, table, DRAWN, 0)
    release(table.ledger, rules.effects.held_while_drawn)
