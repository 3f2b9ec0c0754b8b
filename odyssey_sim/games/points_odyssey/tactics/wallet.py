"""Choosing cards, steering spend to them, and choosing where to rest."""

from odyssey_sim.games.points_odyssey.income import paying_card, signup_bonus
from odyssey_sim.games.points_odyssey.legality import Objection, any_card_objection
from odyssey_sim.games.points_odyssey.moves import assign
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, Seat, Table
from odyssey_sim.games.points_odyssey.tactics.worth import step_worth, turns_left
from odyssey_sim.games.points_odyssey.terms import Counter
from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.compiler.records import NONE

_AIRLINE_REACH, _HOTEL_REACH = 2.0, 0.1  # for a bot that has not rated programmes itself
_POINTS_PER_VP = 2_000  # what a VP costs a competent player


@inline
def can_apply(rules: Rules, table: Table, me: Seat) -> bool:
    return any_card_objection(rules, table, table.players[me.number]) == Objection.LEGAL


@jit
def rate_programmes(rules: Rules, table: Table, me: Seat, flying: float, staying: float) -> None:
    """What a point in each programme is worth, around 1, by the airlines and hotels that it reaches.

    The rating stands until the player has a card from a new bank.
    """
    player, worth = table.players[me.number], me.memory.programme_worth
    if me.memory.programmes_rated_for == player.card_banks:
        return
    me.memory.programmes_rated_for = player.card_banks
    for partner in range(rules.bank_count, rules.programme_count):
        worth[partner] = 0.8
    scale = 1 / (1 + 0.5 * flying + staying)
    for bank in range(rules.bank_count):
        routes = 0.0
        for partner in range(rules.bank_count, rules.first_brand):
            programme = rules.programmes[partner]
            ratio = programme.ratio_percent[bank] * 0.01
            # An airline that the player's other banks reach already adds less.
            is_shared = programme.funders & player.card_banks & ~(1 << bank) != 0
            routes += programme.route_share * ratio * (1 - 0.5 * is_shared)
        worth[bank] = (1 + flying * routes + staying * rules.programmes[bank].hotel_appeal) * scale


@inline
def _dollar_worth(rules: Rules, me: Seat, player: Player, card: int, category: int) -> float:
    points = rules.characters[player.character].points_per_dollar[card, category]
    return points * me.memory.programme_worth[rules.cards[card].earns_into]


@jit
def best_card(rules: Rules, table: Table, me: Seat, banks: int = -1) -> tuple[int, float]:
    """The card that would add most by `rate_programmes`, and how many points; NONE if none adds any."""
    player, turns = table.players[me.number], turns_left(rules, table)
    character = rules.characters[player.character]
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    dollars_left = turns * rules.income_chunks * rules.chunk_dollars
    free_slots = character.card_limit - player.card_count
    new_bank = _POINTS_PER_VP * step_worth(rules, player, Counter.CARD_BANKS, free_slots, NONE)
    current = me.scratch.category_worth
    for category in range(rules.category_count):
        current[category] = _dollar_worth(rules, me, player, paying_card(player, category), category)
    best, best_gain = NONE, 0.0
    for card in range(rules.card_count):
        if player.held_cards >> card & 1 or not banks >> rules.cards[card].bank & 1:
            continue
        printed, extra = rules.cards[card], 0.0
        for category in range(rules.category_count):
            more = _dollar_worth(rules, me, player, card, category) - current[category]
            extra += character.spend_share[category] * (more + abs(more))  # twice max(more, 0), but faster
        gain = extra / 2 * dollars_left
        if printed.min_spend <= dollars_left:
            gain += signup_bonus(rules, player, card) * me.memory.programme_worth[printed.bank]
        gain += new_bank * (1 - (player.card_banks >> printed.bank & 1))
        if printed.premium and player.card_count >= rules.sure_approval_below:
            gain *= rules.approval_percent * 0.01
        if gain > best_gain:
            best, best_gain = card, gain
    return best, best_gain


@inline
def wallet_changed(table: Table, me: Seat) -> bool:
    """Whether a card has been gained or a signup bonus paid since `assign_cards`."""
    return _wallet_mark(table.players[me.number]) != me.memory.cards_assigned_for


@inline
def _wallet_mark(player: Player) -> int:
    mark = player.card_count - 1
    for slot in range(player.card_count if mark else 0):
        mark += (player.spend_needed[player.cards[slot]] == 0) << 8
    return mark


@jit
def assign_cards(rules: Rules, table: Table, me: Seat) -> None:
    """Put each category on the card where a dollar is worth most, counting signup bonuses within reach."""
    player = table.players[me.number]
    me.memory.cards_assigned_for = _wallet_mark(player)
    rate_programmes(rules, table, me, _AIRLINE_REACH, _HOTEL_REACH)
    income = rules.income_chunks * rules.chunk_dollars
    for category in range(rules.category_count):
        if rules.characters[player.character].spend[category] == 0:
            continue
        best, best_worth = NONE, -1.0
        for slot in range(player.card_count):
            card = player.cards[slot]
            worth, needed = _dollar_worth(rules, me, player, card, category), player.spend_needed[card]
            if 0 < needed <= income * turns_left(rules, table):
                worth += signup_bonus(rules, player, card) / max(needed, income)
            if worth > best_worth:
                best, best_worth = card, worth
        if best != paying_card(player, category):
            assign(me, category, NONE if best == player.best_card[category] else best)


@inline
def resting_bank(table: Table, me: Seat) -> int:
    """The richest bank of a held card: one transfer can then pay for more."""
    player = table.players[me.number]
    banks, best = player.card_banks, lowest_bit(player.card_banks)
    while banks:
        bank = lowest_bit(banks)
        banks &= banks - 1
        if player.balances[bank] > player.balances[best]:
            best = bank
    return best
