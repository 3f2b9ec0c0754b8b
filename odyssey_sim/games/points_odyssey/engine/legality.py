"""Whether a move may be made now, and if not, why. Bots may ask too."""

from enum import IntEnum

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers, stay_modifiers
from odyssey_sim.games.points_odyssey.engine.prices import airlines_on, flight_price, stay_price
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Move, Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action


class Objection(IntEnum):
    LEGAL = 0
    UNKNOWN = 1
    BUILD_USED = 2
    TRAVEL_USED = 3
    NOT_A_PARTNER = 4
    TRANSFER_TOO_SMALL = 5
    CANNOT_PAY = 6
    SOLD_OUT = 7
    NO_ROUTE = 8
    ROUND_TRIP = 9
    NO_HOTEL = 10
    HOTEL_CLAIMED = 11
    CARD_HELD = 12
    CARD_NOT_HELD = 13
    CARD_LIMIT = 14
    NO_SPEND_LAST_TURN = 15
    NO_TRAVEL_LAST_TURN = 16
    NO_CARD_AT_BANK = 17
    DECK_EMPTY = 18
    HAND_FULL = 19
    WRONG_TICKETS_KEPT = 20
    CHARACTER_UNAVAILABLE = 21
    TOO_MANY_MOVES = 22
    MOVE_OUT_OF_TURN = 23
    BLOCKED = 24
    DENIED = 25


REASONS = {
    Objection.UNKNOWN: "it names something that these rules do not have, or of the wrong kind",
    Objection.BUILD_USED: "this needs the Build, which is used",
    Objection.TRAVEL_USED: "the Travel is used, or this turn's event forbids it",
    Objection.NOT_A_PARTNER: "that bank does not transfer there",
    Objection.TRANSFER_TOO_SMALL: "the amount is below the minimum transfer",
    Objection.CANNOT_PAY: "the balance is too low",
    Objection.SOLD_OUT: "that airline has no award ticket left this round",
    Objection.NO_ROUTE: "that airline does not fly this route",
    Objection.ROUND_TRIP: "a flight must end somewhere other than where it began",
    Objection.NO_HOTEL: "that brand has no hotel in this city",
    Objection.HOTEL_CLAIMED: "that hotel is already claimed",
    Objection.CARD_HELD: "the player already holds that card",
    Objection.CARD_NOT_HELD: "the player does not hold that card",
    Objection.CARD_LIMIT: "the player is at the card limit",
    Objection.NO_SPEND_LAST_TURN: "applying needs card spend on the previous turn",
    Objection.NO_TRAVEL_LAST_TURN: "applying needs a flight or a stay on the previous turn",
    Objection.NO_CARD_AT_BANK: "the player holds no card from that bank",
    Objection.DECK_EMPTY: "the ticket deck is empty",
    Objection.HAND_FULL: "the player is at the limit of open tickets",
    Objection.WRONG_TICKETS_KEPT: "too few or too many tickets are kept, or one that was not offered",
    Objection.CHARACTER_UNAVAILABLE: "no available character is picked",
    Objection.TOO_MANY_MOVES: "the turn has too many moves, and seems never to end",
    Objection.MOVE_OUT_OF_TURN: "keep_tickets may only keep tickets; moves belong in take_turn",
    Objection.BLOCKED: "an effect blocks it",
    Objection.DENIED: "the audit denies this seat that card, as apply_objection and best_card would say",
}


@inline
def transfer_objection(
    rules: Rules, table: Table, player: Player, bank: int, partner: int, amount: int
) -> Objection:
    if not (0 <= bank < rules.bank_count <= partner < rules.programme_count):
        return Objection.UNKNOWN
    if table.turn.transfers_made and not table.turn.build_left:
        return Objection.BUILD_USED
    if rules.programmes[partner].ratio_percent[bank] == 0:
        return Objection.NOT_A_PARTNER
    if amount < rules.minimum_transfer:
        return Objection.TRANSFER_TOO_SMALL
    if amount > player.balances[bank]:
        return Objection.CANNOT_PAY
    return Objection.LEGAL


@inline
def flight_objection(
    rules: Rules, table: Table, player: Player, airline: int, via: int, to: int
) -> Objection:
    if not (rules.bank_count <= airline < rules.first_brand):
        return Objection.UNKNOWN
    if not (0 <= to < rules.city_count and NONE <= via < rules.city_count):
        return Objection.UNKNOWN
    if not table.turn.travel_left:
        return Objection.TRAVEL_USED
    if to == player.city:
        return Objection.ROUND_TRIP
    if not airlines_on(rules, player, via, to) >> airline & 1:
        return Objection.NO_ROUTE
    if table.award_tickets[airline] == 0:
        return Objection.SOLD_OUT
    if (
        rarely(table.turn.modifiers & rules.blocks)
        and flight_modifiers(rules, table, airline, via, to) & rules.blocks
    ):
        return Objection.BLOCKED
    if flight_price(rules, table, player, via, to, airline) > player.balances[airline]:
        return Objection.CANNOT_PAY
    return Objection.LEGAL


@inline
def stay_objection(rules: Rules, table: Table, player: Player, brand: int) -> Objection:
    if not (rules.first_brand <= brand < rules.programme_count):
        return Objection.UNKNOWN
    if not table.turn.travel_left:
        return Objection.TRAVEL_USED
    hotel = rules.hotel_at[player.city, brand]
    if hotel == NONE:
        return Objection.NO_HOTEL
    if table.claimed[hotel]:
        return Objection.HOTEL_CLAIMED
    if rarely(table.turn.modifiers & rules.blocks) and stay_modifiers(rules, table, hotel) & rules.blocks:
        return Objection.BLOCKED
    if stay_price(rules, table, player, hotel) > player.balances[brand]:
        return Objection.CANNOT_PAY
    return Objection.LEGAL


@inline
def any_card_objection(rules: Rules, table: Table, player: Player) -> Objection:
    if not table.turn.build_left:
        return Objection.BUILD_USED
    if player.card_count >= rules.characters[player.character].card_limit:
        return Objection.CARD_LIMIT
    if rules.apply_needs_spend and not player.spent_last_turn:
        return Objection.NO_SPEND_LAST_TURN
    if rules.apply_needs_travel and not player.travelled_last_turn:
        return Objection.NO_TRAVEL_LAST_TURN
    return Objection.LEGAL


@inline
def apply_objection(rules: Rules, table: Table, player: Player, card: int) -> Objection:
    if not 0 <= card < rules.card_count:
        return Objection.UNKNOWN
    if player.held_cards >> card & 1:
        return Objection.CARD_HELD
    if rules.denied_cards >> card & 1:
        return Objection.DENIED
    return any_card_objection(rules, table, player)


@inline
def rest_objection(rules: Rules, table: Table, player: Player, bank: int) -> Objection:
    if not 0 <= bank < rules.bank_count:
        return Objection.UNKNOWN
    if not table.turn.build_left:
        return Objection.BUILD_USED
    if not player.card_banks >> bank & 1:
        return Objection.NO_CARD_AT_BANK
    return Objection.LEGAL


@inline
def draw_objection(rules: Rules, table: Table, player: Player) -> Objection:
    if not table.turn.build_left:
        return Objection.BUILD_USED
    if table.tickets_in_deck == 0:
        return Objection.DECK_EMPTY
    if player.open_tickets >= rules.ticket_limit:
        return Objection.HAND_FULL
    return Objection.LEGAL


@inline
def assign_objection(rules: Rules, player: Player, category: int, card: int) -> Objection:
    if not (0 <= category < rules.category_count and NONE <= card < rules.card_count):
        return Objection.UNKNOWN
    if card != NONE and not player.held_cards >> card & 1:
        return Objection.CARD_NOT_HELD
    return Objection.LEGAL


@inline
def objection_to(rules: Rules, table: Table, move: Move) -> Objection:
    player = table.players[table.active_seat]
    if move.action == Action.TRANSFER:
        return transfer_objection(rules, table, player, move.bank, move.programme, move.amount)
    if move.action == Action.FLY:
        return flight_objection(rules, table, player, move.programme, move.via, move.to)
    if move.action == Action.STAY:
        return stay_objection(rules, table, player, move.programme)
    if move.action == Action.APPLY:
        return apply_objection(rules, table, player, move.card)
    if move.action == Action.REST:
        return rest_objection(rules, table, player, move.bank)
    if move.action == Action.DRAW:
        return draw_objection(rules, table, player)
    if move.action == Action.ASSIGN:
        return assign_objection(rules, player, move.category, move.card)
    return Objection.UNKNOWN
