"""What each action of an effect or an event does. Prices and blocks are in modifiers.py."""

from collections.abc import Callable

from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import lowest_bit
from odyssey_sim.effects.machine import Deed, allowance, switch
from odyssey_sim.effects.records import FROM_ACTOR, FROM_LEADER, Rule
from odyssey_sim.games.points_odyssey.engine.achievements import check_achievements, score
from odyssey_sim.games.points_odyssey.engine.income import gain_bank_points
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import leaders
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Source

_DEEDS: dict[int, Deed] = {}


def _does(action: int) -> Callable[[Deed], Deed]:
    return lambda deed: _DEEDS.setdefault(action, inline(deed))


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
def payers(rules: Rules, table: Table, rule: Rule, seat: int, actor: int) -> int:
    """The set that a recipient takes from. Of leaders, the earliest seat pays; a team has none."""
    if rule.payer == FROM_LEADER:
        seats = (not rules.co_op) << lowest_bit(leaders(table))
    else:
        seats = 1 << actor if rule.payer == FROM_ACTOR else (1 << table.player_count) - 1
    return seats & ~(1 << seat)


@_does(vocabulary.GAIN_VP)
def _gain_vp(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    score(table.players[seat], Source.EFFECTS, allowance(table.ledger, rule, seat, amount))


@_does(vocabulary.GAIN_POINTS)
def _gain_points(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    player = table.players[seat]
    programme = account(rules, player, rule.target)
    amount = allowance(table.ledger, rule, seat, max(amount, -player.balances[programme]))
    if amount >= 0 and programme < rules.bank_count:
        gain_bank_points(rules, player, programme, amount)
    else:
        player.balances[programme] += amount


@_does(vocabulary.TAKE_VP)
def _take_vp(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    seats = payers(rules, table, rule, seat, actor)
    while seats:
        taken = allowance(table.ledger, rule, seat, amount)
        score(table.players[lowest_bit(seats)], Source.EFFECTS, -taken)
        score(table.players[seat], Source.EFFECTS, taken)
        seats &= seats - 1


@_does(vocabulary.TAKE_POINTS)
def _take_points(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    seats = payers(rules, table, rule, seat, actor)
    while seats:
        payer = table.players[lowest_bit(seats)]
        seats &= seats - 1
        bank = _richest_bank(rules, payer)
        taken = allowance(table.ledger, rule, seat, min(amount, payer.balances[bank]))
        payer.balances[bank] -= taken
        gain_bank_points(rules, table.players[seat], bank, taken)


@_does(vocabulary.NIGHTS)
def _nights(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.players[seat].nights += amount
    check_achievements(rules, table.players[seat], Counter.NIGHTS)


@_does(vocabulary.TRANSFER_BONUS)
def _transfer_bonus(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    bonuses = table.players[seat].transfer_bonus
    bonuses[rule.target] = max(bonuses[rule.target], amount)


@_does(vocabulary.FLIGHT_DISCOUNT)
def _flight_discount(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.players[seat].flight_discount = max(table.players[seat].flight_discount, amount)


@_does(vocabulary.STAY_VP)
def _stay_vp(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.players[seat].stay_vp_bonus = max(table.players[seat].stay_vp_bonus, amount)


@_does(vocabulary.CATEGORY_MULTIPLIER)
def _category_multiplier(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.boosted_category, table.turn.category_multiplier = rule.target, amount


@_does(vocabulary.EARN_BONUS)
def _earn_bonus(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.boosted_programme, table.turn.earn_bonus = rule.target, amount


@_does(vocabulary.LEG_DISCOUNT)
def _leg_discount(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.leg_discount = max(table.turn.leg_discount, amount)


@_does(vocabulary.STAY_DISCOUNT)
def _stay_discount(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.stay_discount = max(table.turn.stay_discount, amount)


@_does(vocabulary.EXTRA_SEGMENTS)
def _extra_segments(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.extra_segments = max(table.turn.extra_segments, amount)


@_does(vocabulary.NO_TRAVEL)
def _no_travel(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.turn.travel_left = False


@_does(vocabulary.DEVALUATION)
def _devaluation(rules: Rules, table: Table, rule: Rule, seat: int, actor: int, amount: int) -> None:
    table.devalued_brand, table.devaluation, table.turn.devalues = table.turn.rolled_brand, amount, True
    raise_meter(rules, table)


perform = switch(_DEEDS)
