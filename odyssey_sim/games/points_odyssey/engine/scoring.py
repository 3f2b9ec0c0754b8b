"""Final scoring, and who wins."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, quotient
from odyssey_sim.engine.sitting import MAX_PLAYERS, Sitting, rules_of
from odyssey_sim.games.points_odyssey.engine.achievements import score
from odyssey_sim.games.points_odyssey.engine.longest_route import longest_route
from odyssey_sim.games.points_odyssey.engine.prices import percent_of
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Hand, Player, State, Table
from odyssey_sim.games.points_odyssey.rules.terms import Source


@jit
def score_game_end(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    for seat in range(table.player_count):
        _score_penalties(rules_of(seat, rules, sitting), state, table.players[seat], state.seats[seat].hand)
        _score_leftovers(rules, state, table.players[seat])
    _score_most_cities(rules, table)
    _score_longest_route(rules, state)


@inline
def _score_penalties(rules: Rules, state: State, player: Player, hand: Hand) -> None:
    for position in range(hand.count):
        state.usage.tickets_failed[hand.tickets[position]] += 1
    score(player, Source.PENALTIES, -penalties(rules, player, hand))


@inline
def penalties(rules: Rules, player: Player, hand: Hand) -> int:
    total = 0
    for position in range(hand.count):
        total += rules.tickets[hand.tickets[position]].penalty
    return percent_of(total, rules.characters[player.character].penalty_percent)


@inline
def _score_leftovers(rules: Rules, state: State, player: Player) -> None:
    for programme in range(rules.programme_count):
        balance, points_per_vp = player.balances[programme], rules.programmes[programme].points_per_vp
        vp = quotient(balance, points_per_vp)
        score(player, Source.LEFTOVERS, vp)
        state.usage.stranded_points[player.character, programme] += balance - vp * points_per_vp


@inline
def _score_most_cities(rules: Rules, table: Table) -> None:
    most, holders = 0, 0
    for seat in range(table.player_count):
        most, holders = _contend(most, holders, bit_count(table.players[seat].visited), seat)
    vp = rules.most_cities_vp if bit_count(holders) == 1 else rules.most_cities_tied_vp
    _award(table, holders, Source.MOST_CITIES, vp)


@inline
def _score_longest_route(rules: Rules, state: State) -> None:
    table = state.table
    longest, holders = 1, 0  # it takes a flight
    for seat in range(table.player_count):
        if table.players[seat].distinct_routes >= longest:
            length = longest_route(state.route_search, table.players[seat], rules.city_count)
            longest, holders = _contend(longest, holders, length, seat)
    _award(table, holders, Source.LONGEST_ROUTE, rules.longest_route_vp)


@inline
def _contend(best: int, holders: int, value: int, seat: int) -> tuple[int, int]:
    """The best value so far and the set of seats that have it, once this seat's is counted."""
    return max(best, value), holders * (value <= best) | (value >= best) << seat


@inline
def _award(table: Table, seats: int, source: Source, vp: int) -> None:
    for seat in range(table.player_count):
        score(table.players[seat], source, vp * (seats >> seat & 1))


@inline
def leaders(table: Table) -> int:
    """The set of seats with the most VP."""
    most, holders = table.players[0].vp, 0
    for seat in range(table.player_count):
        most, holders = _contend(most, holders, table.players[seat].vp, seat)
    return holders


@inline
def _standing(player: Player) -> tuple[int, int, int]:
    return player.vp, bit_count(player.visited), player.segments


@jit
def winners(table: Table) -> int:
    """The set of seats that share the victory: most VP, then most cities, then most segments."""
    best, holders = _standing(table.players[0]), 1
    for seat in range(1, table.player_count):
        standing = _standing(table.players[seat])
        if standing > best:
            best, holders = standing, 1 << seat
        elif standing == best:
            holders |= 1 << seat
    return holders


@inline
def team_target(rules: Rules, table: Table) -> int:
    empty_seats = MAX_PLAYERS - table.player_count
    return (rules.co_op_target_vp + rules.co_op_vp_per_empty_seat * empty_seats) * table.player_count


@inline
def team_wins(rules: Rules, table: Table) -> bool:
    total = 0
    for seat in range(table.player_count):
        total += table.players[seat].vp
    return not table.team_lost and total >= team_target(rules, table)
