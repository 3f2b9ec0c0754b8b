"""A finished game's result, written where the runtime reads it."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count
from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting, report_place
from odyssey_sim.games.frequent_flyer.engine.state import State, Table
from odyssey_sim.games.frequent_flyer.rules.limits import ROUNDS_TRACKED


@jit
def report_outcome(state: State, sitting: Sitting) -> None:
    table = state.table
    winners = leaders(table) if table.winner == NONE else 1 << table.winner
    credit = WHOLE_WIN // bit_count(winners)
    for seat in range(table.player_count):
        player = table.players[seat]
        report_place(sitting.places[seat], credit * (winners >> seat & 1), player.score, player.sources)
        state.usage.miles_left[player.home] += player.miles
    _report_measures(state, sitting)
    _count_leads(state, winners, credit)


@inline
def note_leaders(state: State) -> None:
    if state.table.round_number <= ROUNDS_TRACKED:
        state.leaders[state.table.round_number - 1] = leaders(state.table)


@inline
def _count_leads(state: State, winners: int, credit: int) -> None:
    for survived in range(min(state.table.round_number - 1, ROUNDS_TRACKED)):
        seats = state.leaders[survived]
        state.usage.rounds_survived[survived] += 1
        lead = WHOLE_WIN // bit_count(seats)
        state.usage.leader_wins[survived] += lead * bit_count(seats & winners) * credit


@inline
def leaders(table: Table) -> int:
    """The set of seats with the most marks."""
    seats = most = 0
    for seat in range(table.player_count):
        score = table.players[seat].score
        if score > most:
            seats, most = 0, score
        seats |= (score == most) << seat
    return seats


@inline
def _report_measures(state: State, sitting: Sitting) -> None:
    """In the order of `FrequentFlyer.measures`."""
    table, counts = state.table, state.counts
    stopped = int(table.winner == NONE)
    totals = (counts.turns, table.round_number, stopped, counts.flights, counts.cards, counts.turns_lost)
    for position, total in enumerate(totals):
        sitting.measures[position] = total
    for redemption in range(len(counts.redemptions)):
        sitting.measures[len(totals) + redemption] = counts.redemptions[redemption]
