"""Playing a one-file game: what its rules call, and what happens before and after them."""

from collections.abc import Iterable
from types import FunctionType
from typing import Any

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import (
    attempt,
    bit_count,
    clear,
    raise_failure,
    rarely,
    record_address,
)
from odyssey_sim.compiler.records import NONE, record_at
from odyssey_sim.engine import dice
from odyssey_sim.engine.sitting import (
    WHOLE_WIN,
    Sitting,
    ask_bot,
    brief_bot,
    notify,
    rules_of,
    start_game_stream,
)
from odyssey_sim.engine.wiring import IllegalMove
from odyssey_sim.tabletop.design import NOBODY
from odyssey_sim.tabletop.records import (
    CARD_DICE,
    CELLS_AT,
    DENIED,
    OPEN,
    UNDECLARED,
    Rules,
    Seat,
    State,
    Step,
    Table,
)

DICE, CARDS = dice.FIRST_GAME_PURPOSE, dice.FIRST_GAME_PURPOSE + 1
_MOST_SIDES = 2**32


class Stopped(Exception):
    """Leaves the designer's function once a game has had its most decisions."""


@inline
def choose(table: Any, seat: int, options: Iterable[int]) -> int:
    """The option that this seat takes. If there is only one, nobody is asked."""
    state = _state_of(_whole(table, seat, 0))
    me, count = state.seats[seat], 0
    for option in options:
        if count == len(me.options):
            raise ValueError("this offers more than 256 options")
        me.options[count] = option
        count += 1
    return _decide(state, me, count)


@inline
def roll(table: Any, seat: int, sides: int) -> int:
    """A number from 1 to `sides`. The seat may be NOBODY."""
    if not 1 <= sides <= _MOST_SIDES:
        raise ValueError("a die needs at least one side")
    return _roll(_whole(table, seat, NOBODY), seat, sides)


@inline
def draw(table: Any, seat: int, pile: Any) -> int:
    """Takes a card at random out of a pile, and gives its kind. The seat may be NOBODY."""
    state, size, kind = _state_of(_whole(table, seat, NOBODY)), 0, 0
    for count in pile:
        if count < 0:
            raise ValueError("this pile has fewer than no cards of one kind")
        size += count
    if size == 0:
        raise ValueError("this draws from an empty pile; first check that its .sum() is above 0")
    place = _open_draw(state, seat, size)
    while place >= pile[kind]:
        place, kind = place - pile[kind], kind + 1
    pile[kind] -= 1
    state.course.detail = kind
    return kind


@inline
def score(table: Any, seat: int, points: int, source: int = NONE) -> None:
    """Adds to `table.scores[seat]`, and counts it under a source."""
    state = _state_of(_whole(table, seat, 0))
    table.scores[seat] += points
    if source != NONE:
        if not 0 <= source < record_at(state.rules_at, Rules).source_count:
            raise ValueError("this is not a source; declare one with game.source(...)")
        state.course.sources[seat, source] += points


@inline
def win(table: Any, seat: int) -> None:
    """This seat wins when the rules return, whatever the scores. In a cooperative game, everyone does."""
    _state_of(_whole(table, seat, 0)).course.winners |= 1 << seat


@inline
def _whole(table: Any, seat: int, lowest: int) -> Table:
    if not lowest <= seat < table.players:
        raise ValueError("there is no such seat; they count from 0 to table.players - 1")
    whole: Table = record_at(record_address(table) - CELLS_AT, Table)
    return whole


@inline
def _state_of(table: Table) -> State:
    if not table.state_at:
        raise ValueError("a bot may call roll, but not choose, draw, score or win")
    state: State = record_at(table.state_at, State)
    return state


def as_plain(helper: Any) -> Any:
    """One of those above, for rules that run as Python. A compiled function would return a record's copy."""
    plain = {name: getattr(each := globals()[name], "py_func", each) for name in ("_whole", "_state_of")}
    function = getattr(helper, "py_func", helper)
    return FunctionType(function.__code__, globals() | plain, argdefs=function.__defaults__)


@jit
def _roll(table: Table, seat: int, sides: int) -> int:
    if not table.state_at:
        return 1 + dice.roll(record_at(table.dice_at, dice.Dice), sides)
    state = _state_of(table)
    _begin(state, Step.ROLL.value, seat)
    state.course.detail = 1 + dice.roll(state.dice[seat + 1], sides)
    return state.course.detail


@jit
def _open_draw(state: State, seat: int, size: int) -> int:
    cell = record_at(state.rules_at, Rules).round_cell
    if state.course.step != Step.SETUP or (cell != NONE and state.table.cells[cell]):  # the deal is no turn
        _begin(state, Step.DRAW.value, seat)
    return dice.roll(state.dice[CARD_DICE], size)


@jit
def _decide(state: State, me: Seat, count: int) -> int:
    sitting, course = record_at(state.sitting_at, Sitting), state.course
    rules = rules_of(me.number, record_at(state.rules_at, Rules), sitting)
    if course.decisions == rules.most_decisions:
        course.is_stopped = True
        raise Stopped
    _sift(rules, state, me, count)
    _begin(state, Step.CHOICE.value, me.number)
    me.choice = me.options[0]
    if me.option_count > 1:
        _show(rules, state, me)
        ask_bot(sitting, me.number, 0, rules, state.shown, me)
        if not (0 <= me.choice < len(state.offered_in) and state.offered_in[me.choice] == state.offers):
            raise IllegalMove
        sitting.deciding_seat = NONE
    course.decisions, course.detail = course.decisions + 1, me.choice
    state.usage.choices[me.number, me.choice] += 1
    return me.choice


@inline
def _sift(rules: Rules, state: State, me: Seat, count: int) -> None:
    """Leaves each option once. One that an audit denies stays only if there is nothing else."""
    if count == 0:
        raise ValueError("this offers no options; add one to pass, or skip the decision")
    state.offers, me.option_count = state.offers + 1, 0
    for status in (OPEN, DENIED):
        for place in range(count * (me.option_count == 0)):
            option = me.options[place]
            if not 0 <= option < len(rules.options) or rules.options[option] == UNDECLARED:
                raise ValueError("this offers a number that no game.option(...) stands for")
            if rules.options[option] == status and state.offered_in[option] != state.offers:
                state.offered_in[option], me.options[me.option_count] = state.offers, option
                me.option_count += 1


@inline
def _show(rules: Rules, state: State, me: Seat) -> None:
    """Every bot gets only this view, so none can read what is hidden from its seat."""
    table, view = state.table, state.shown
    view.dice_at, view.round_number, view.active_seat = record_address(me.dice), table.round_number, me.number
    for cell in range(rules.table_cells):
        shown_in = rules.shown_in[me.number, cell]
        view.cells[cell] = table.cells[cell] if shown_in == cell else rules.blanks[cell]
        if shown_in != cell and shown_in != NONE:
            view.cells[shown_in] += table.cells[cell]


@inline
def _begin(state: State, step: int, seat: int) -> None:
    """A turn is a run of one seat's steps. Without its own field, a round ends when a seat comes again."""
    table, course, cell = state.table, state.course, record_at(state.rules_at, Rules).round_cell
    _tell(state)
    number = table.round_number
    if cell != NONE:
        number = table.cells[cell]
    elif seat != NOBODY and seat != table.active_seat and (number == 0 or course.seats_played >> seat & 1):
        number += 1
    if number != table.round_number:
        table.round_number, table.active_seat = number, NOBODY
        course.rounds, course.seats_played = course.rounds + 1, 0
    if seat != NOBODY and seat != table.active_seat:
        course.seats_played |= 1 << seat
        table.active_seat, course.step = seat, Step.TURN.value
        _tell(state)
    course.step, course.actor = step, seat


@inline
def _tell(state: State) -> None:
    """A step is told only when the next begins, since by then the table shows what came of it."""
    sitting = record_at(state.sitting_at, Sitting)
    if rarely(sitting.observer):
        rules, table = record_at(state.rules_at, Rules), state.table
        for seat in range(table.player_count):
            table.players[seat].character = sitting.places[seat].character
            table.players[seat].vp = table.cells[rules.scores_cell + seat]
        notify(sitting, rules, state)


@jit
def play_game(rules: Rules, state: State, sitting: Sitting) -> None:
    _set_up(rules, state, sitting)
    status, details = attempt(rules.play_at, rules, state.table, sitting)
    if status and not state.course.is_stopped:
        raise_failure(status, details)
    for cell in range(rules.table_cells, rules.cell_count):
        if state.table.cells[cell] != state.shown.cells[cell]:
            raise ValueError("it changed a number in rules, which may only be read; keep a copy in a field")
    _tell(state)
    _report(rules, state, sitting)
    state.course.step = Step.END.value
    _tell(state)


@inline
def _set_up(rules: Rules, state: State, sitting: Sitting) -> None:
    table = state.table
    clear(state.course)
    state.rules_at, state.sitting_at = record_address(rules), record_address(sitting)
    table.state_at, table.round_number, table.active_seat = record_address(state), 0, NONE
    table.player_count = state.shown.player_count = sitting.player_count
    for cell in range(rules.cell_count):
        table.cells[cell] = rules.start[cell]
    start_game_stream(state.dice[0], sitting, DICE, NOBODY)
    start_game_stream(state.dice[CARD_DICE], sitting, CARDS, 0)
    for seat in range(sitting.player_count):
        character = sitting.places[seat].character
        state.seats[seat].number, table.cells[rules.characters_cell + seat] = seat, character
        brief_bot(sitting, seat, state.seats[seat])
        start_game_stream(state.dice[seat + 1], sitting, DICE, seat)
        for skill in range(rules.skill_count):
            table.cells[rules.skill_cells[skill] + seat] = rules.skills[character, skill]
    for cell in range(rules.table_cells, rules.cell_count):
        state.shown.cells[cell] = table.cells[cell]


@inline
def _report(rules: Rules, state: State, sitting: Sitting) -> None:
    course, best, leaders, total = state.course, state.table.cells[rules.scores_cell], 0, 0
    for seat in range(sitting.player_count):
        place = sitting.places[seat]
        place.score = place.sources[rules.source_count] = state.table.cells[rules.scores_cell + seat]
        for source in range(rules.source_count):
            place.sources[source] = course.sources[seat, source]
            place.sources[rules.source_count] -= course.sources[seat, source]
        leaders = leaders * (place.score <= best) | (place.score >= best) << seat
        best, total = max(best, place.score), total + place.score
    is_won = course.winners != 0 or best >= rules.winning_score
    winners = course.winners if course.winners else leaders
    for seat in range(sitting.player_count):
        share = WHOLE_WIN // bit_count(winners) * (winners >> seat & 1)
        sitting.places[seat].win = WHOLE_WIN * is_won if rules.is_team else share
    measures = (course.decisions, course.rounds, int(course.is_stopped), total, int(is_won))
    for number, measure in enumerate(measures):  # in the order of `FileGame.measures`
        sitting.measures[number] = measure
