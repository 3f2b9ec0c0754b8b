"""The points that a plan can count on in each later turn."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.planner import style
from odyssey_sim.games.points_odyssey.bots.planner.records import Opening, Planning
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.wallet import resting_bank
from odyssey_sim.games.points_odyssey.engine.income import signup_bonus
from odyssey_sim.games.points_odyssey.engine.state import Player, Table


@jit
def forecast_income(
    rules: Rules, table: Table, me: Seat, plan: Planning, opening: Opening, new_card: int, card_step: int
) -> None:
    """Average earnings, rests and signup bonuses, with `new_card` (or NONE) gained at step `card_step`."""
    player, bank = table.players[me.number], resting_bank(table, me)
    for number in range(plan.step_count):
        for programme in range(rules.programme_count):
            opening.income[number, programme] = 0
        rests = (me.weights[style.WINDFALL] + plan.steps[number].rests) * (number > 0)
        opening.income[number, bank] = int(rests * rules.rest_points)
    for category in range(rules.category_count):
        card = player.best_card[category]
        programme, points = _average_earnings(rules, player, card, category)
        for number in range(1, plan.step_count if points else 0):
            if number == card_step + 1 and new_card != NONE:
                new_programme, new_points = _average_earnings(rules, player, new_card, category)
                programme, points = (
                    (new_programme, new_points) if new_points > points else (programme, points)
                )
            opening.income[number, programme] += points
    _add_signup_bonuses(rules, player, opening, plan.step_count, new_card, card_step)


@inline
def _average_earnings(rules: Rules, player: Player, card: int, category: int) -> tuple[int, int]:
    character, programme = rules.characters[player.character], rules.cards[card].earns_into
    dollars = rules.income_chunks * rules.chunk_dollars * character.spend_share[category]
    return programme, int(dollars * character.card_points[card].values[category])


@inline
def _add_signup_bonuses(
    rules: Rules, player: Player, opening: Opening, steps: int, new_card: int, card_step: int
) -> None:
    """Spend goes to one card's minimum after another."""
    income, spent = max(rules.income_chunks * rules.chunk_dollars, 1), 0
    for slot in range(player.card_count + (new_card != NONE)):
        if slot < player.card_count:
            card, needed = player.cards[slot], player.spend_needed[player.cards[slot]]
            is_pending = needed > 0
        else:
            card, needed, spent = new_card, rules.cards[new_card].min_spend, max(spent, card_step * income)
            is_pending = needed + card_step > 0
        spent += needed
        step = (spent + income - 1) // income
        if is_pending and step < steps:
            opening.income[step, rules.cards[card].bank] += signup_bonus(rules, player, card)
