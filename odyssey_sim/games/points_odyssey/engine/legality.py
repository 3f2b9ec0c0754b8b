"""Whether a move may be made now, and if not, why. Bots may ask too."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.wiring import Reasoned
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_modifiers, stay_modifiers
from odyssey_sim.games.points_odyssey.engine.prices import airlines_on, flight_price, stay_price
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Move, Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action


class Objection(Reasoned):
    LEGAL = 0
    UNKNOWN = 1, "it names something that these rules do not have, or of the wrong kind"
    BUILD_USED = 2, "this needs the Build, which is used"
    TRAVEL_USED = 3, "the Travel is used, or this turn's event forbids it"
    NOT_A_PARTNER = 4, "that bank does not transfer there"
    TRANSFER_TOO_SMALL = 5, "the amount is below the minimum transfer"
    CANNOT_PAY = 6, "the balance is too low"
    SOLD_OUT = 7, "that airline has no award ticket left this round"
    NO_ROUTE = 8, "that airline does not fly this route"
    ROUND_TRIP = 9, "a flight must end somewhere other than where it began"
    NO_HOTEL = 10, "that brand has no hotel in this city"
    HOTEL_CLAIMED = 11, "that hotel is already claimed"
    CARD_HELD = 12, "the player already holds that card"
    CARD_NOT_HELD = 13, "the player does not hold that card"
    CARD_LIMIT = 14, "the player is at the card limit"
    NO_SPEND_LAST_TURN = 15, "applying needs card spend on the previous turn"
    NO_TRAVEL_LAST_TURN = 16, "applying needs a flight or a stay on the previous turn"
    NO_CARD_AT_BANK = 17, "the player holds no card from that bank"
    DECK_EMPTY = 18, "the ticket deck is empty"
    HAND_FULL = 19, "the player is at the limit of open tickets"
    WRONG_TICKETS_KEPT = 20, "too few or too many tickets are kept, or one that was not offered"
    CHARACTER_UNAVAILABLE = 21, "no available character is picked"
    TOO_MANY_MOVES = 22, "the turn has too many moves, and seems never to end"
    MOVE_OUT_OF_TURN = 23, "keep_tickets may only keep tickets; moves belong in take_turn"
    BLOCKED = 24, "an effect blocks it"
    DENIED = 25, "the audit denies this seat that card, as apply_objection and best_card would say"


REASONS = {each: each.reason for each in Objection if each.reason}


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
