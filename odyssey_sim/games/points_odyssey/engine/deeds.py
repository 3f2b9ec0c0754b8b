"""What each action of an effect or an event does. Prices and blocks are in modifiers.py."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import each_bit
from odyssey_sim.effects.machine import allowance, payers
from odyssey_sim.effects.records import Rule
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.engine.income import gain_bank_points
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import leaders
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Source


@inline
def raise_meter(rules: Rules, table: Table) -> None:
    if rules.co_op:
        table.meter += 1
        table.team_lost = table.meter >= rules.meter_limit


@inline
def _richest_bank(rules: Rules, player: Player) -> int:
    richest, most = 0, player.balances[0]
    for bank in range(1, rules.bank_count):
        balance = player.balances[bank]
        richest, most = bank if balance > most else richest, max(most, balance)
    return richest


@inline
def account(rules: Rules, player: Player, target: int) -> int:
    if target == vocabulary.RICHEST_BANK:
        return _richest_bank(rules, player)
    if target == vocabulary.STARTER_BANK:
        return rules.cards[player.cards[0]].bank
    if target == vocabulary.FIRST_AIRLINE:
        for airline in range(rules.bank_count, rules.first_brand):
            if player.balances[airline]:
                return airline
        return rules.bank_count
    return target


@inline
def paying_seats(rules: Rules, table: Table, rule: Rule, seat: int, actor: int) -> int:
    """A team has no leader to take from."""
    return payers(table, rule, 0 if rules.co_op else leaders(table), seat, actor)


@inline
def _gain_points(rules: Rules, table: Table, rule: Rule, seat: int, amount: int) -> None:
    player = table.players[seat]
    programme = account(rules, player, rule.target)
    amount = allowance(table.ledger, rule, seat, max(amount, -player.balances[programme]))
    if amount >= 0 and programme < rules.bank_count:
        gain_bank_points(rules, player, programme, amount)
    else:
        player.balances[programme] += amount


@jit
def _take(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    for paying in each_bit(paying_seats(rules, table, rule, seat, actor)):
        payer = table.players[paying]
        if rule.action == vocabulary.TAKE_VP:
            taken = allowance(table.ledger, rule, seat, amount)
            score(payer, Source.EFFECTS, -taken)
            score(table.players[seat], Source.EFFECTS, taken)
        else:
            bank = _richest_bank(rules, payer)
            taken = allowance(table.ledger, rule, seat, min(amount, payer.balances[bank]))
            payer.balances[bank] -= taken
            gain_bank_points(rules, table.players[seat], bank, taken)


@inline
def perform(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    """`seat` is the recipient's."""
    player, turn, action = table.players[seat], table.turn, rule.action
    if action == vocabulary.GAIN_VP:
        score(player, Source.EFFECTS, allowance(table.ledger, rule, seat, amount))
    elif action == vocabulary.GAIN_POINTS:
        _gain_points(rules, table, rule, seat, amount)
    elif action == vocabulary.TAKE_VP or action == vocabulary.TAKE_POINTS:
        _take(rules, table, rule, seat, actor, amount)
    elif action == vocabulary.NIGHTS:
        player.nights += amount
        check_achievements(rules, player, Counter.NIGHTS)
    elif action == vocabulary.TRANSFER_BONUS:
        player.transfer_bonus[rule.target] = max(player.transfer_bonus[rule.target], amount)
    elif action == vocabulary.FLIGHT_DISCOUNT:
        player.flight_discount = max(player.flight_discount, amount)
    elif action == vocabulary.STAY_VP:
        player.stay_vp_bonus = max(player.stay_vp_bonus, amount)
    elif action == vocabulary.CATEGORY_MULTIPLIER:
        turn.boosted_category, turn.category_multiplier = rule.target, amount
    elif action == vocabulary.EARN_BONUS:
        turn.boosted_programme, turn.earn_bonus = rule.target, amount
    elif action == vocabulary.LEG_DISCOUNT:
        turn.leg_discount = max(turn.leg_discount, amount)
    elif action == vocabulary.STAY_DISCOUNT:
        turn.stay_discount = max(turn.stay_discount, amount)
    elif action == vocabulary.EXTRA_SEGMENTS:
        turn.extra_segments = max(turn.extra_segments, amount)
    elif action == vocabulary.NO_TRAVEL:
        turn.travel_left = False
    elif action == vocabulary.DEVALUATION:
        table.devalued_brand, table.devaluation, turn.devalues = turn.rolled_brand, amount, True
        raise_meter(rules, table)
