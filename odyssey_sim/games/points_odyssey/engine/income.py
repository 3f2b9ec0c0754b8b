"""Cards, and the income phase."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit, rarely, widened
from odyssey_sim.compiler.records import NONE
from odyssey_sim.compiler.vectors import larger, load, store, where
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.engine.prices import percent_of
from odyssey_sim.games.points_odyssey.engine.rules import Character, Rules
from odyssey_sim.games.points_odyssey.engine.state import Player, SpendRolls, Table, Turn
from odyssey_sim.games.points_odyssey.rules.limits import MAX_CATEGORIES
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Source


@inline
def signup_bonus(rules: Rules, player: Player, card: int) -> int:
    return percent_of(rules.cards[card].signup_bonus, rules.characters[player.character].signup_percent)


@inline
def gain_bank_points(rules: Rules, player: Player, bank: int, points: int) -> None:
    player.balances[bank] += points
    player.used_banks |= 1 << bank
    check_achievements(rules, player, Counter.FUNDED_BANKS)


@inline
def _note_rates(rules: Rules, player: Player, card: int) -> None:
    """Of a new card: where its printed rate is the best."""
    gained, best_rates = rules.cards[card], load(player.best_rate, 0, MAX_CATEGORIES)
    rates = load(gained.rate_percent, 0, MAX_CATEGORIES)
    is_better = (rates > best_rates) | (player.card_count == 0)
    best = where(is_better, card, load(player.best_card, 0, MAX_CATEGORIES))
    assigned = load(player.assigned_card, 0, MAX_CATEGORIES)
    store(player.best_rate, 0, larger(rates, best_rates))
    store(player.best_card, 0, best)
    store(player.earning_card, 0, where(assigned == NONE, best, assigned))


@jit
def gain_card(rules: Rules, player: Player, card: int) -> None:
    gained = rules.cards[card]
    _note_rates(rules, player, card)
    player.cards[player.card_count] = card
    player.card_count += 1
    player.held_cards |= 1 << card
    player.card_banks |= 1 << gained.bank
    player.used_banks |= 1 << gained.bank | (gained.earns_into < rules.bank_count) << gained.earns_into
    player.spend_needed[card] = gained.min_spend
    player.pending_cards |= 1 << card
    _pay_signup_bonuses(rules, player, (gained.min_spend == 0) << card)


@inline
def _pay_signup_bonuses(rules: Rules, player: Player, cards: int) -> None:
    player.pending_cards &= ~cards
    for card in each_bit(cards):
        player.balances[rules.cards[card].bank] += signup_bonus(rules, player, card)


@inline
def assign_card(player: Player, category: int, card: int) -> None:
    """With NONE, spend goes to the card with the best printed rate."""
    player.assigned_card[category], best = card, player.best_card[category]
    player.earning_card[category] = best if card == NONE else card


@inline
def paying_card(player: Player, category: int) -> int:
    return widened(player.earning_card[category])


@inline
def _with_bonuses(turn: Turn, character: Character, points: int, category: int, programme: int) -> int:
    multiplier = turn.category_multiplier
    points *= multiplier if category == turn.boosted_category else 1
    points = percent_of(points, character.category_percent[category])
    if rarely(programme == turn.boosted_programme):
        points = percent_of(points, 100 + turn.earn_bonus)
    return percent_of(percent_of(points, character.programme_percent[programme]), character.earn_percent)


@inline
def collect_income(rules: Rules, table: Table, player: Player, rolls: SpendRolls) -> None:
    turn, character = table.turn, rules.characters[player.character]
    categories, first = 0, (table.round_number - 1) * rules.income_chunks
    for chunk in range(first, first + rules.income_chunks if rules.chunk_dollars else first):
        category = character.category_of_roll[rolls.faces[chunk]]
        turn.spend[category] += rules.chunk_dollars
        categories |= 1 << category
    is_plain = character.earns_plainly & (turn.boosted_category == NONE) & (turn.boosted_programme == NONE)
    skill_vp, spent_enough = character.income_vp, 0
    for category in each_bit(categories):
        card, dollars = paying_card(player, category), turn.spend[category]
        programme = rules.cards[card].earns_into
        points = percent_of(dollars, character.rate_percent[card, category])
        if not is_plain:
            points = _with_bonuses(turn, character, points, category, programme)
        player.balances[programme] += points
        if player.pending_cards:
            player.spend_needed[card] = max(0, player.spend_needed[card] - dollars)
            spent_enough |= (player.spend_needed[card] == 0) << card
        skill_vp += character.category_vp[category]
    _pay_signup_bonuses(rules, player, spent_enough & player.pending_cards)
    score(player, Source.SKILLS, skill_vp)
    check_achievements(rules, player, Counter.FUNDED_BANKS)
