"""Rough values in VP of things that do not score at once."""

from odyssey_sim.compiler.jit import inline
from odyssey_sim.games.points_odyssey.bots.records import FIRST_STEP_ROW, VP_PER_FARE, Rules
from odyssey_sim.games.points_odyssey.engine.achievements import count_of
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import EARLY_COUNTERS, Counter

_TURNS_TO_SPEND = 3  # with fewer turns left than this, saved points start to go to waste
_IDLE_TURN = 4.0  # the VP that a turn without a flight forgoes
UNITS = 2**24
"""To the VP, in fixed point. Loops over flights are faster in integers."""


@inline
def fixed(vp: float) -> int:
    return int(vp * UNITS)


@inline
def turns_left(rules: Rules, table: Table) -> int:
    """After this one."""
    return rules.rounds - table.round_number


@inline
def point_worth(rules: Rules, table: Table, thrift: float) -> float:
    """VP per bank point kept: `thrift` per usual fare, falling to the leftover rate as the game ends."""
    leftover, turns = 1 / rules.programmes[0].points_per_vp, min(turns_left(rules, table), _TURNS_TO_SPEND)
    return leftover + thrift * turns / (_TURNS_TO_SPEND * rules.usual_fare)


@inline
def points_per_vp(rules: Rules) -> float:
    """What a VP costs a competent player."""
    return rules.usual_fare / VP_PER_FARE


@inline
def sympathy(is_cooperative: bool, players: int) -> float:
    """What a VP of another player's is worth."""
    return 1.0 if is_cooperative else -1 / (players - 1)


@inline
def dead_ends(rules: Rules, player: Player) -> int:
    """The set of cities that no partner of its cards' banks flies out of."""
    return ~rules.bank_sets[player.card_banks].cities & (1 << rules.city_count) - 1


@inline
def stranding_cost(rules: Rules, table: Table) -> float:
    """Of spending the rest of the game in one of those."""
    return _IDLE_TURN * turns_left(rules, table)


@inline
def step_worth(rules: Rules, player: Player, counter: Counter, steps_left: int) -> float:
    """One more step of a counter, as its share of the achievements within `steps_left`."""
    row = FIRST_STEP_ROW[counter.value] + count_of(rules, player, counter.value)
    if counter == Counter.NIGHTS:
        row = min(row, FIRST_STEP_ROW[counter.value + 1] - 1)
    return rules.step_worths[row, steps_left]


@inline
def brand_night_worth(rules: Rules, player: Player, brand: int, steps_left: int) -> float:
    first = FIRST_STEP_ROW[EARLY_COUNTERS + brand - rules.first_brand]
    return rules.step_worths[first + player.brand_nights[brand], steps_left]


@inline
def ticket_stake(rules: Rules, player: Player, ticket: int) -> float:
    """The difference between completing a held ticket and failing it."""
    return rules.characters[player.character].ticket_stakes[ticket]


@inline
def meter_worth(rules: Rules, table: Table) -> float:
    """In co-op, what lowering the meter is worth to the team: cheaper trips, and more as defeat nears."""
    if not (rules.co_op and table.meter):
        return 0.0
    return 2.0 + rules.co_op_target_vp / (rules.meter_limit - table.meter) ** 2
