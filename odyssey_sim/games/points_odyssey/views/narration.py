"""A game as lines of text."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from odyssey_sim.compiler.native import Hook
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import State, Table
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.terms import Action, Moment
from odyssey_sim.games.points_odyssey.views.labels import Labels
from odyssey_sim.games.points_odyssey.views.steps import (
    Step,
    StepReader,
    describe_move,
    list_amounts,
    team_result,
    vp_by_source,
)

if TYPE_CHECKING:
    from odyssey_sim.engine.abilities import Seated

_NOT_ABOUT_ONE_MOVE = (
    Objection.WRONG_TICKETS_KEPT,
    Objection.CHARACTER_UNAVAILABLE,
    Objection.TOO_MANY_MOVES,
    Objection.MOVE_OUT_OF_TURN,
)


def explain_illegal_move(rules: schema.Rules, state: State) -> str:
    objection, round_number = Objection(state.objection), state.table.round_number
    when = f"in round {round_number}" if round_number else "at setup"
    if objection in _NOT_ABOUT_ONE_MOVE:
        return f"{when}, {REASONS[objection]}"
    return f"'{describe_move(Labels(rules).move(state.move))}' {when}: {REASONS[objection]}"


def narrate(match: "Seated", index: int, write: Callable[[str], None]) -> None:
    """A game that fails is told up to the fault."""
    narrator = Narrator(match, write)
    try:
        match.play([index], narrator)
    finally:
        narrator.flush()


def chronicler(match: "Seated", lines: list[str]) -> Hook:
    """With no hand shown. Nothing waits: a card assignment rewrites the line of its run."""
    narrator = Narrator(match, lines.append, show_hands=False)

    def observe(rules: Rules, state: State, sitting: Sitting) -> None:
        narrator(rules, state, sitting)
        if narrator.waiting and narrator.waiting.replaces_last:
            lines.pop()
        narrator.flush()

    return observe


class Narrator:
    """An observer that writes each step as it happens. A run of card assignments waits until it is over."""

    def __init__(self, match: "Seated", write: Callable[[str], None], *, show_hands: bool = True) -> None:
        self._bot_names = match.bot_names
        self._labels = Labels(match.ruleset.rules)
        self._reader = StepReader(match.ruleset.rules, self._labels, show_hands=show_hands)
        self._write = write
        self._show_hands = show_hands
        self._round = 0
        self.waiting: Step | None = None

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        table, step = state.table, self._reader.read(state)
        if step and state.moment == Moment.MOVE and state.move.action == Action.ASSIGN:
            self.waiting = step
            return
        self.flush()
        if state.moment == Moment.SETUP:
            self._setup(state, sitting)
        elif table.round_number > self._round:
            self._open_round(rules, table)
        elif state.moment in (Moment.EVENT, Moment.EFFECTS):
            self._write("")
        if state.moment == Moment.EVENT:
            self._write(f"  {self._who(table, sitting, table.active_seat)}")
        if step:
            self._step(step, "  " if state.moment in (Moment.SETUP, Moment.EFFECTS) else "    ")
        if state.moment == Moment.TURN_END:
            self._close_turn(table)
        elif state.moment == Moment.GAME_END:
            self._result(rules, table, sitting)

    def flush(self) -> None:
        step, self.waiting = self.waiting, None
        if step:
            self._step(step)

    def _who(self, table: Table, sitting: Sitting, seat: int) -> str:
        character = self._labels.character(table.players[seat].character)
        return f"Seat {seat + 1}, {character} ({self._bot_names[sitting.places[seat].bot]})"

    def _setup(self, state: State, sitting: Sitting) -> None:
        labels, table = self._labels, state.table
        for seat in range(table.player_count):
            line = f"{self._who(table, sitting, seat)} starts in {labels.city(table.players[seat].home)}"
            line += f" on {table.players[seat].vp} VP" if table.players[seat].vp else ""
            tickets = ", ".join(labels.hand(state.seats[seat]))
            self._write(f"{line} with tickets {tickets}" if tickets and self._show_hands else line)
        self._write(f"Race goals: {', '.join(labels.goals(table)) or 'none'}")

    def _open_round(self, rules: Rules, table: Table) -> None:
        self._round, seats = int(table.round_number), list(table.order.seat_at)[: table.player_count]
        meter = f" (meter {table.meter} of {rules.meter_limit})" if rules.co_op else ""
        order = f", in the order {', '.join(str(seat + 1) for seat in seats)}" if rules.turn_order else ""
        self._write("")
        self._write(f"Round {table.round_number} of {rules.rounds}{meter}{order}")

    def _close_turn(self, table: Table) -> None:
        player = table.players[table.active_seat]
        balances = list_amounts(self._labels.programme.amounts(player.balances)) or "no points"
        self._write(f"    now {player.vp} VP in {self._labels.city(player.city)}, with {balances}")

    def _step(self, step: Step, indent: str = "    ") -> None:
        change = f"  [{list_amounts(step.points, '{:+,}')}]" if step.points else ""
        self._write(f"{indent}{step.text}{change}")
        gain = [f"{sum(step.vp.values()):+} VP ({list_amounts(step.vp, '{}')})"] if step.vp else []
        if gain or step.news:
            self._write(f"{indent}  {'; '.join(gain + step.news)}")
        for effect in step.effects:
            self._write(f"{indent}  {effect}")

    def _result(self, rules: Rules, table: Table, sitting: Sitting) -> None:
        self._write("")
        self._write("Final scores")
        places = sitting.places
        for seat in sorted(
            range(table.player_count), key=lambda seat: (-places[seat].score, -places[seat].win)
        ):
            line = f"  {self._who(table, sitting, seat)}: {places[seat].score} VP"
            if places[seat].win and not rules.co_op:
                line += ", wins" if places[seat].win == WHOLE_WIN else ", shares the win"
            sources = list_amounts(vp_by_source(table.players[seat]))
            self._write(f"{line}  [{sources}]" if sources else line)
        if rules.co_op:
            self._write(team_result(rules, table, sitting))
