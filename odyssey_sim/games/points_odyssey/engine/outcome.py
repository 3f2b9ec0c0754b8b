"""A finished game's result, written where the runtime reads it."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit
from odyssey_sim.effects.machine import count_firings
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting, report_place
from odyssey_sim.games.points_odyssey.engine.achievements import count_of
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import team_wins, winners
from odyssey_sim.games.points_odyssey.engine.state import State
from odyssey_sim.games.points_odyssey.rules.terms import Counter


@jit
def report_outcome(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    if rules.co_op:
        winning_seats, credit = (1 << table.player_count) - 1, WHOLE_WIN * team_wins(rules, table)
    else:
        winning_seats = winners(table)
        credit = WHOLE_WIN // bit_count(winning_seats)
    for seat in range(table.player_count):
        player = table.players[seat]
        report_place(sitting.places[seat], credit * (winning_seats >> seat & 1), player.vp, player.sources)
        state.usage.stuck[player.character] += is_stuck(rules, state, seat)
    _report_measures(rules, state, sitting)
    _count_cards(state)
    _count_leads(state, sitting)
    count_firings(rules.effects, table.ledger, state.usage.effects_fired)


@inline
def is_stuck(rules: Rules, state: State, seat: int) -> bool:
    """A trip on a third of its turns at most, yet points enough in all for a route from where it stands."""
    player = state.table.players[seat]
    if 3 * state.travel_turns[seat] > state.table.round_number:
        return False
    return count_of(rules, player, Counter.POINTS.value) >= rules.shortest_route[player.city]


@inline
def _report_measures(rules: Rules, state: State, sitting: Sitting) -> None:
    """In the order of `PointsOdyssey.measures`."""
    table, count = state.table, rules.achievement_count
    for number in range(count):
        earners = 0
        for seat in range(table.player_count):
            earners += table.players[seat].achievements >> number & 1
        sitting.measures[number] = earners
        state.usage.achievement_games[number] += earners > 0
    won = sitting.places[0].win > 0
    sitting.measures[count] = table.tickets_in_deck == 0
    sitting.measures[count + 1] = won
    sitting.measures[count + 2] = table.team_lost
    sitting.measures[count + 3] = not (won or table.team_lost)


@inline
def _count_cards(state: State) -> None:
    taken = 0
    for seat in range(state.table.player_count):
        player = state.table.players[seat]
        taken |= player.held_cards & ~(1 << player.cards[0])
    for card in each_bit(taken):
        state.usage.card_games[card] += 1


@inline
def _count_leads(state: State, sitting: Sitting) -> None:
    usage = state.usage
    for finished in range(state.table.round_number - state.table.team_lost):
        seats = state.leaders[finished]
        lead = WHOLE_WIN // bit_count(seats)
        usage.rounds_finished[finished] += 1
        for seat in each_bit(seats):
            place = sitting.places[seat]
            usage.leads[finished, place.character] += lead
            usage.leader_wins[finished] += lead * place.win
