"""Cards, and the income phase."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import lowest_bit, widened
from odyssey_sim.compiler.records import NONE, Int32
from odyssey_sim.compiler.vectors import convert, larger, load, store
from odyssey_sim.games.points_odyssey.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.limits import MAX_PROGRAMMES
from odyssey_sim.games.points_odyssey.prices import percent_of
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, Turn
from odyssey_sim.games.points_odyssey.terms import Counter, Source
from odyssey_sim.runtime.dice import Dice, roll


@inline
def signup_bonus(rules: Rules, player: Player, card: int) -> int:
    return percent_of(rules.cards[card].signup_bonus, rules.characters[player.character].signup_percent)


@inline
def gain_bank_points(rules: Rules, player: Player, bank: int, points: int) -> None:
    player.balances[bank] += points
    check_achievements(rules, player, Counter.FUNDED_BANKS)


@jit
def gain_card(rules: Rules, player: Player, card: int) -> None:
    gained = rules.cards[card]
    for category in range(rules.category_count):
        best = player.best_card[category] if player.card_count else card
        is_better = gained.rate_percent[category] > rules.cards[best].rate_percent[category]
        player.best_card[category] = card if is_better else best
        assign_card(player, category, player.assigned_card[category])
    ratios = convert(load(rules.programmes[gained.bank].partner_percent, 0, MAX_PROGRAMMES), Int32)
    store(player.best_percent, 0, larger(load(player.best_percent, 0, MAX_PROGRAMMES), ratios))
    player.cards[player.card_count] = card
    player.card_count += 1
    player.held_cards |= 1 << card
    player.card_banks |= 1 << gained.bank
    player.spend_needed[card] = gained.min_spend
    player.pending_cards |= 1 << card
    _pay_signup_bonuses(rules, player, (gained.min_spend == 0) << card)


@inline
def _pay_signup_bonuses(rules: Rules, player: Player, cards: int) -> None:
    player.pending_cards &= ~cards
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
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
def points_earned(rules: Rules, turn: Turn, player: Player, card: int, category: int, dollars: int) -> int:
    character, programme = rules.characters[player.character], rules.cards[card].earns_into
    points = percent_of(dollars, character.rate_percent[card, category])
    multiplier = turn.category_multiplier
    points *= multiplier if category == turn.boosted_category else 1
    if not character.earns_plainly:
        points = percent_of(points, character.category_percent[category])
    if programme == turn.boosted_programme:
        points = percent_of(points, 100 + turn.earn_bonus)
    if character.earns_plainly:
        return points
    return percent_of(percent_of(points, character.programme_percent[programme]), character.earn_percent)


@inline
def collect_income(rules: Rules, turn: Turn, player: Player, dice: Dice) -> None:
    character = rules.characters[player.character]
    categories = 0
    for _ in range(rules.income_chunks if rules.chunk_dollars else 0):
        category = character.category_of_roll[roll(dice, character.spend_total)]
        turn.spend[category] += rules.chunk_dollars
        categories |= 1 << category
    skill_vp, spent_enough = character.income_vp, 0
    while categories:
        category = lowest_bit(categories)
        categories &= categories - 1
        card, dollars = paying_card(player, category), turn.spend[category]
        player.balances[rules.cards[card].earns_into] += points_earned(
            rules, turn, player, card, category, dollars
        )
        if player.pending_cards:
            player.spend_needed[card] = max(0, player.spend_needed[card] - dollars)
            spent_enough |= (player.spend_needed[card] == 0) << card
        skill_vp += character.category_vp[category]
    _pay_signup_bonuses(rules, player, spent_enough & player.pending_cards)
    score(player, Source.SKILLS, skill_vp)
    check_achievements(rules, player, Counter.FUNDED_BANKS)
