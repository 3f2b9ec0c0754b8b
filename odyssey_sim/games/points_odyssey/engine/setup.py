"""From an empty table to the start of round 1."""

from odyssey_sim.compiler.jit import inline, jit, optional
from odyssey_sim.compiler.native import bit_count, clear, rarely
from odyssey_sim.compiler.records import NONE, Int8
from odyssey_sim.compiler.vectors import filled, load, store
from odyssey_sim.effects.machine import acquire
from odyssey_sim.effects.vocabulary import SEATS, SETUP
from odyssey_sim.engine.dice import FIRST_GAME_PURPOSE, roll, roll_many, shuffle
from odyssey_sim.engine.sitting import Sitting, ask_bot, brief_bot, rules_of, start_game_stream
from odyssey_sim.engine.turn_order import in_seat_order
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.games.points_odyssey.engine.achievements import score
from odyssey_sim.games.points_odyssey.engine.effects import note_everyone, resolve
from odyssey_sim.games.points_odyssey.engine.hooks import PICK_CHARACTER
from odyssey_sim.games.points_odyssey.engine.income import gain_card
from odyssey_sim.games.points_odyssey.engine.journey import forget, visit
from odyssey_sim.games.points_odyssey.engine.legality import Objection
from odyssey_sim.games.points_odyssey.engine.rules import Character, Rules
from odyssey_sim.games.points_odyssey.engine.state import State, Table
from odyssey_sim.games.points_odyssey.engine.tickets import (
    deal_race_goal,
    put_under_deck,
    settle_offer,
    take_top_ticket,
)
from odyssey_sim.games.points_odyssey.rules.limits import (
    MAX_CATEGORIES,
    MAX_CITIES,
    MAX_PROGRAMMES,
    MAX_RACE_GOALS,
    MAX_TICKETS,
)
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Source
from odyssey_sim.games.points_odyssey.rules.vocabulary import CARDS, CHARACTERS

TICKETS, HOMES, BORROWING, EVENTS, DEVALUATIONS, SPEND, APPROVALS = range(
    FIRST_GAME_PURPOSE, FIRST_GAME_PURPOSE + 7
)
_TAKEN = 2**62


@jit
def set_up(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    _clear_table(rules, state, sitting)
    if rules.draft_characters:
        _draft(rules, state, sitting)
    if rules.random_homes:
        start_game_stream(state.setup_dice, sitting, HOMES, 0)
        for city in range(rules.city_count):
            state.shortlist[city] = city
        shuffle(state.setup_dice, state.shortlist, rules.city_count)
    for seat in range(table.player_count):
        _seat_player(rules, state, sitting, seat)
    if rarely(rules.has_extras):
        _hand_out_extras(rules, table)
    for seat in range(table.player_count):
        table.active_seat = seat
        _offer_opening_tickets(rules, state)
        settle_offer(rules_of(seat, rules, sitting), state, sitting)
    for slot in range(rules.race_goals):
        deal_race_goal(rules, state, slot)


@inline
def _clear_table(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    clear(table)
    table.player_count = sitting.player_count
    table.devalued_brand = table.turn.event = NONE
    in_seat_order(table.order)
    for slot in range(MAX_RACE_GOALS):
        table.goals[slot] = NONE
    store(table.open_brands, 0, load(rules.brands_in, 0, MAX_CITIES))
    for seat in range(table.player_count):
        me = state.seats[seat]
        me.number, state.travel_turns[seat] = seat, 0
        clear(me.hand)
        forget(me.hand.wants, -1)
        forget(table.players[seat].goal_wants, -1)
        clear(me.offer)
        clear(me.memory)
        start_game_stream(state.approval_dice[seat], sitting, APPROVALS, seat)
    state.events_left = 0
    start_game_stream(state.event_dice, sitting, EVENTS, 0)
    start_game_stream(state.devaluation_dice, sitting, DEVALUATIONS, 0)
    state.deck_top, table.tickets_in_deck = 0, rules.ticket_count
    for ticket in range(rules.ticket_count):
        state.deck[ticket] = ticket
    start_game_stream(state.setup_dice, sitting, TICKETS, 0)
    shuffle(state.setup_dice, state.deck, rules.ticket_count)


@jit
def _draft(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    table.available_characters = sitting.pool
    for seat in range(table.player_count):
        table.players[seat].character = NONE
    for seat in range(table.player_count):
        me = state.seats[seat]
        table.active_seat, me.answer.character = seat, NONE
        brief_bot(sitting, seat, me)
        ask_bot(sitting, seat, PICK_CHARACTER, rules, table, me)
        pick = me.answer.character
        if not (0 <= pick < rules.character_count and table.available_characters >> pick & 1):
            state.objection = Objection.CHARACTER_UNAVAILABLE
            raise IllegalMove
        table.available_characters ^= 1 << pick
        table.players[seat].character = sitting.places[seat].character = pick


@inline
def _seat_player(rules: Rules, state: State, sitting: Sitting, seat: int) -> None:
    player, me = state.table.players[seat], state.seats[seat]
    player.character = sitting.places[seat].character
    brief_bot(sitting, seat, me)
    character = rules.characters[player.character]
    home, starter_card = character.home, character.starter_card
    if home == NONE or starter_card == NONE:
        home, starter_card = _borrow(rules, state, sitting, character, seat)
    player.home = player.city = state.shortlist[seat] if rules.random_homes else home
    visit(rules, player, player.home)
    store(player.balances, 0, load(character.start_points, 0, MAX_PROGRAMMES))
    player.achievements = rules_of(seat, rules, sitting).denied_achievements
    player.denied_achievements = bit_count(player.achievements)
    player.used_banks = character.starting_banks
    store(player.next_needs, 0, load(rules.least_needs, 0, EARLY_COUNTERS))
    store(player.assigned_card, 0, filled(NONE, MAX_CATEGORIES, Int8))
    gain_card(rules, player, starter_card)
    start_game_stream(state.setup_dice, sitting, SPEND, seat)
    chunks = rules.rounds * rules.income_chunks
    roll_many(state.setup_dice, character.spend_total, state.spend_rolls[seat].faces, chunks)


@optional
def _hand_out_extras(rules: Rules, table: Table) -> None:
    """The seats' bonuses, and then the effects of setup."""
    owned = rules.effects.owned
    for seat in range(table.player_count):
        player = table.players[seat]
        score(player, Source.EFFECTS, rules.seat_vp[seat])
        for programme in range(rules.programme_count):
            player.balances[programme] += rules.seat_points[seat, programme]
            player.used_banks |= (
                programme < rules.bank_count and player.balances[programme] > 0
            ) << programme
        own = owned[SEATS, seat] | owned[CHARACTERS, player.character] | owned[CARDS, player.cards[0]]
        acquire(rules.effects, table.ledger, own | rules.effects.everyones, seat)
    note_everyone(rules, table, SETUP)
    if table.ledger.due_count:
        resolve(rules, table)


@jit
def _borrow(rules: Rules, state: State, sitting: Sitting, own: Character, seat: int) -> tuple[int, int]:
    """The home and the starter card, each drawn from the other characters' where this one has none."""
    home, card = own.home, own.starter_card
    start_game_stream(state.setup_dice, sitting, BORROWING, 2 * seat)
    while home == NONE:
        home = rules.characters[roll(state.setup_dice, rules.character_count)].home
    start_game_stream(state.setup_dice, sitting, BORROWING, 2 * seat + 1)
    while card == NONE:
        card = rules.characters[roll(state.setup_dice, rules.character_count)].starter_card
    return home, card


@inline
def _offer_opening_tickets(rules: Rules, state: State) -> None:
    """Of the top of the deck, offer those nearest home. The rest go under it in the order drawn."""
    table, pool, ranks = state.table, state.shortlist, state.ranks
    home, offer = table.players[table.active_seat].home, state.seats[table.active_seat].offer
    pool_size = min(rules.opening_pool, table.tickets_in_deck)
    for place in range(pool_size):
        pool[place] = take_top_ticket(state)
        ticket = rules.tickets[pool[place]]
        distance = rules.hops[home, ticket.origin] * MAX_CITIES + rules.hops[home, ticket.destination]
        ranks[place] = distance * MAX_TICKETS + place
    offer.count, offer.fewest, offer.most = rules.opening_deal, rules.opening_keep, rules.opening_keep
    for position in range(offer.count):
        nearest = _TAKEN
        for place in range(pool_size):
            nearest = min(nearest, ranks[place])
        offer.tickets[position], ranks[nearest % MAX_TICKETS] = (
            pool[nearest % MAX_TICKETS],
            _TAKEN,
        )
    left = 0
    for place in range(pool_size):
        pool[left] = pool[place]
        left += ranks[place] != _TAKEN
    for place in range(left):
        put_under_deck(state, pool[place])
