"""What effects can read and do, and where they meet a turn."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import acquire, allowance, machine, release, standings, switch
from odyssey_sim.effects.records import FROM_ACTOR, FROM_LEADER, Rule
from odyssey_sim.games.frequent_flyer.engine.flights import advance
from odyssey_sim.games.frequent_flyer.engine.outcome import leaders
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Table
from odyssey_sim.games.frequent_flyer.rules import vocabulary
from odyssey_sim.games.frequent_flyer.rules.terms import FIRST_CLASS


@inline
def _visits(table: Table, seat: int) -> int:
    return table.players[seat].score


@inline
def _read(rules: Rules, table: Table, reading: int, seat: int) -> int:
    player = table.players[seat]
    if reading == vocabulary.MILES:
        return player.miles
    if reading == vocabulary.CITIES_NEEDED:
        return player.cities_needed
    if reading == vocabulary.FLYING:
        return int(player.destination != NONE)
    if reading == vocabulary.IN_FIRST_CLASS:
        return int(player.cabin == FIRST_CLASS)
    if reading == vocabulary.NEW_CITY:
        return player.open_cities
    if reading == vocabulary.IS_HERE:
        return (player.destination == NONE) << player.city
    return 1 << player.home  # CHARACTER or HOME


@inline
def _gain_points(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    player = table.players[seat]
    player.miles += allowance(table.ledger, rule, seat, max(amount, -player.miles))


@inline
def _take_points(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    only = (
        lowest_bit(leaders(table))
        if rule.payer == FROM_LEADER
        else actor
        if rule.payer == FROM_ACTOR
        else NONE
    )
    for payer in range(table.player_count):
        if payer != seat and only in (payer, NONE):
            taken = allowance(table.ledger, rule, seat, min(amount, table.players[payer].miles))
            table.players[payer].miles -= taken
            table.players[seat].miles += taken


@inline
def _move_forward(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    advance(rules, table.players[seat], amount)


@inline
def _lose_turn(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.players[seat].turns_to_lose += amount


@inline
def _upgrade(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.players[seat].cabin = FIRST_CLASS


note, note_everyone, settle = machine(
    standings(_visits, _read),
    switch(
        {
            vocabulary.GAIN_POINTS: _gain_points,
            vocabulary.TAKE_POINTS: _take_points,
            vocabulary.MOVE_FORWARD: _move_forward,
            vocabulary.LOSE_TURN: _lose_turn,
            vocabulary.UPGRADE: _upgrade,
        }
    ),
)


@jit
def note_card(rules: Rules, table: Table, cabin: int, kind: int) -> None:
    seat = table.active_seat
    acquire(rules.effects, table.ledger, rules.effects.owned[vocabulary.COACH_CARDS + cabin, kind], seat)
    note(rules, table, vocabulary.DRAWN, seat, table.players[seat].destination, 0)
    release(table.ledger, rules.effects.held_while_drawn)
