"""Where designers' effects meet a turn. Rules without any pay only for the tests of `has_extras`."""

from odyssey_sim.compiler.jit import inline, optional
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import could_fire, machine
from odyssey_sim.games.points_odyssey.engine.achievements import check_late_counters
from odyssey_sim.games.points_odyssey.engine.deeds import perform
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_tags
from odyssey_sim.games.points_odyssey.engine.readings import STANDINGS
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.rules.vocabulary import FLIGHT, LANDING, RACE_GOAL, TICKET

_note, note_everyone, _settle = machine(STANDINGS, perform)


@inline
def note(rules: Rules, table: Table, trigger: int, tags: int) -> None:
    """The active player sets off a trigger, where they stand. `resolve` follows."""
    if rarely(rules.has_extras) and rules.effects.by_trigger[trigger]:
        _note_at(rules, table, trigger, table.players[table.active_seat].city, tags)


@inline
def _note_at(rules: Rules, table: Table, trigger: int, city: int, tags: int) -> None:
    if could_fire(rules.effects, table.ledger, trigger, table.active_seat, city):
        _set_off(rules, table, trigger, city, tags)


@optional
def _set_off(rules: Rules, table: Table, trigger: int, city: int, tags: int) -> None:
    _note(rules, table, trigger, table.active_seat, city, tags)


@inline
def note_flight(rules: Rules, table: Table, airline: int, via: int, to: int) -> None:
    """Before the player moves."""
    tags = flight_tags(airline, via)
    if via != NONE and rules.connections_count:
        _note_at(rules, table, LANDING, via, tags)
    _note_at(rules, table, LANDING, to, tags)
    _note_at(rules, table, FLIGHT, to, tags)


@inline
def resolve(rules: Rules, table: Table) -> None:
    """After each step: its effects, then those of the tickets and goals that it completed."""
    player = table.players[table.active_seat]
    if rarely(rules.has_extras) and (
        table.ledger.due_count | player.unnoted_tickets | player.unnoted_goals | rules.late_counters
    ):
        _resolve(rules, table)


@optional
def _resolve(rules: Rules, table: Table) -> None:
    player = table.players[table.active_seat]
    others_are_due = False
    while True:
        if table.ledger.due_count:
            others_are_due = True
            _settle(rules, table)
        if player.unnoted_tickets:
            player.unnoted_tickets -= 1
            note(rules, table, TICKET, 0)
        elif player.unnoted_goals:
            player.unnoted_goals -= 1
            note(rules, table, RACE_GOAL, 0)
        else:
            break
    if rules.late_counters:
        for seat in range(table.player_count):
            if others_are_due or seat == table.active_seat:
                check_late_counters(rules, table.players[seat])
