"""What a legal move does to the table. Nothing here rolls, draws or counts, so a bot can try it on a copy."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import clear
from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.machine import acquire
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements
from odyssey_sim.games.points_odyssey.engine.effects import note, note_flight
from odyssey_sim.games.points_odyssey.engine.income import gain_bank_points, gain_card
from odyssey_sim.games.points_odyssey.engine.journey import take_flight, take_stay
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_tags, use_modifiers
from odyssey_sim.games.points_odyssey.engine.prices import flight_price, stay_price, transfer_yield
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Hand, Move, Player, Table
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Counter


@inline
def refill_award_tickets(rules: Rules, table: Table) -> None:
    for airline in range(rules.bank_count, rules.first_brand):
        table.award_tickets[airline] = rules.award_tickets


@inline
def open_turn(table: Table) -> None:
    clear(table.turn)
    table.turn.build_left = table.turn.travel_left = True
    table.turn.boosted_category = table.turn.boosted_programme = NONE


@inline
def make_transfer(rules: Rules, table: Table, player: Player, move: Move, has_effects: bool) -> None:
    bank, partner, amount = move.bank, move.programme, move.amount
    if has_effects:
        note(rules, table, vocabulary.TRANSFER, 1 << partner)
    if table.turn.transfers_made:
        table.turn.build_left = False
    table.turn.transfers_made += 1
    player.balances[bank] -= amount
    player.balances[partner] += transfer_yield(rules, player, bank, partner, amount)
    player.transfer_bonus[partner] = 0
    player.transfers += 1
    check_achievements(rules, player, Counter.TRANSFERS)


@inline
def make_flight(
    rules: Rules, table: Table, player: Player, hand: Hand, move: Move, has_effects: bool
) -> None:
    """All but the race goals, whose replacements come from the deck."""
    airline, via, to = move.programme, move.via, move.to
    player.balances[airline] -= flight_price(rules, table, player, via, to, airline)
    if has_effects:
        if table.turn.modifiers:
            use_modifiers(rules, table, flight_tags(airline, via), via, to)
        note_flight(rules, table, airline, via, to)
    table.turn.travel_left, table.turn.travelled = False, True
    table.award_tickets[airline] -= 1
    take_flight(rules, table, player, hand, via, to)


@inline
def make_stay(rules: Rules, table: Table, player: Player, brand: int, has_effects: bool) -> None:
    hotel = rules.hotel_at[player.city, brand]
    player.balances[brand] -= stay_price(rules, table, player, hotel)
    table.turn.travel_left, table.turn.travelled = False, True
    table.claimed[hotel] = True
    table.open_brands[player.city] &= ~(1 << brand)
    if has_effects:
        if table.turn.modifiers & rules.modifiers_on_stays:
            use_modifiers(rules, table, 1 << brand, NONE, player.city)
        note(rules, table, vocabulary.STAY, 1 << brand)
    take_stay(rules, player, hotel)


@inline
def needs_approval(rules: Rules, player: Player, card: int) -> bool:
    return rules.cards[card].premium and player.card_count >= rules.sure_approval_below


@inline
def take_card(rules: Rules, table: Table, player: Player, card: int, has_effects: bool) -> None:
    """Once the application is approved."""
    if has_effects:
        acquire(rules.effects, table.ledger, rules.effects.owned[vocabulary.CARDS, card], table.active_seat)
        note(rules, table, vocabulary.CARD, 1 << vocabulary.FIRST_CARD_TAG + card)
    gain_card(rules, player, card)
    check_achievements(rules, player, Counter.CARD_BANKS)
    check_achievements(rules, player, Counter.FUNDED_BANKS)


@inline
def take_rest(rules: Rules, table: Table, player: Player, bank: int) -> None:
    table.turn.build_left = False
    gain_bank_points(rules, player, bank, rules.rest_points)


@inline
def lower_meter(table: Table) -> None:
    """For each race goal claimed."""
    table.meter = max(0, table.meter - 1)
