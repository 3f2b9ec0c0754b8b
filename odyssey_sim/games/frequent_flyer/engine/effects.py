"""What effects can read and do, and where they meet a turn."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import acquire, allowance, machine, payers, release, standings
from odyssey_sim.effects.records import Rule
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
def _read(_: Rules, table: Table, reading: int, seat: int) -> int:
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
def _perform(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    player = table.players[seat]
    if rule.action == vocabulary.GAIN_POINTS:
        player.miles += allowance(table.ledger, rule, seat, max(amount, -player.miles))
    elif rule.action == vocabulary.TAKE_POINTS:
        for payer in each_bit(payers(table, rule, leaders(table), seat, actor)):
            taken = allowance(table.ledger, rule, seat, min(amount, table.players[payer].miles))
            table.players[payer].miles -= taken
            player.miles += taken
    elif rule.action == vocabulary.MOVE_FORWARD:
        advance(rules, player, amount)
    elif rule.action == vocabulary.LOSE_TURN:
        player.turns_to_lose += amount
    elif rule.action == vocabulary.UPGRADE:
        player.cabin = FIRST_CLASS


note, note_everyone, settle = machine(standings(_visits, _read), _perform)


@jit
def note_card(rules: Rules, table: Table, cabin: int, kind: int) -> None:
    seat = table.active_seat
    acquire(rules.effects, table.ledger, rules.effects.owned[vocabulary.COACH_CARDS + cabin, kind], seat)
    note(rules, table, vocabulary.DRAWN, seat, table.players[seat].destination, 0)
    release(table.ledger, rules.effects.held_while_drawn)
