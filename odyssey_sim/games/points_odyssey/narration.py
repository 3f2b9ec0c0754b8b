"""A game in words."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from odyssey_sim.games.points_odyssey import schema
from odyssey_sim.games.points_odyssey.labels import Labels
from odyssey_sim.games.points_odyssey.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.rules import Rules
from odyssey_sim.games.points_odyssey.state import Player, State, Table
from odyssey_sim.games.points_odyssey.terms import Action, Moment, Source, words
from odyssey_sim.runtime.records import snapshot
from odyssey_sim.runtime.sitting import WHOLE_WIN, Sitting

if TYPE_CHECKING:
    from odyssey_sim.runtime.match import Match

_MOVE_WORDS = {
    "transfer": "transfer {amount:,} {bank} to {to}",
    "fly": "fly {airline} to {to}",
    "stay": "stay at the {brand}",
    "apply": "apply for {card}",
    "rest": "rest at {bank}",
    "draw": "draw tickets",
    "assign": "put {category} on {card}",
}
_EFFECT_WORDS = {
    "transfer_bonus": "+{amount}% on the next transfer to {target}",
    "category_multiplier": "{target} points x{amount} this turn",
    "earn_bonus": "{target} points +{amount}% this turn",
    "lose_points": "lose up to {amount:,} from the richest bank",
    "take_points": "take up to {amount:,} from the leader",
    "starter_bank_points": "+{amount:,} in the starter card's bank",
    "richest_bank_points": "+{amount:,} in the richest bank",
    "airline_miles": "+{amount:,} airline miles",
    "flight_discount": "{amount}% off the next flight",
    "leg_discount": "{amount}% off a flight's dearest leg this turn",
    "extra_segments": "a flight this turn counts {amount} more segment(s)",
    "no_travel": "no Travel this turn",
    "stay_vp": "+{amount} VP on the next stay",
    "stay_discount": "{amount}% off a stay this turn",
    "nights": "+{amount} nights toward achievements",
    "devaluation": "one brand costs {amount}% more this round",
}
_NOT_ABOUT_ONE_MOVE = (
    Objection.WRONG_TICKETS_KEPT,
    Objection.CHARACTER_UNAVAILABLE,
    Objection.TOO_MANY_MOVES,
    Objection.MOVE_OUT_OF_TURN,
)


def describe_move(action: Mapping[str, Any]) -> str:
    """From the form that `Labels.move` and `Labels.played_move` give."""
    if action["do"] == "assign" and action["card"] is None:
        return f"put {action['category']} back on the best-rate card"
    text = _MOVE_WORDS.get(action["do"], "{do}").format(**action)
    if action.get("via"):
        text += f" via {action['via']}"
    if "approved" in action:
        text += ": approved" if action["approved"] else ": refused"
    if "drawn" in action:
        text += f": {', '.join(action['drawn'])}; keep {', '.join(action['kept'])}"
    return text


def describe_event(rules: schema.Rules, event: str) -> str:
    card = rules.events[event]
    return _EFFECT_WORDS[card.effect].format(amount=card.amount, target=card.target)


def explain_illegal_move(rules: schema.Rules, state: State) -> str:
    objection, round_number = Objection(state.objection), state.table.round_number
    when = f"in round {round_number}" if round_number else "at setup"
    if objection in _NOT_ABOUT_ONE_MOVE:
        return f"{when}, {REASONS[objection]}"
    return f"'{describe_move(Labels(rules).move(state.move))}' {when}: {REASONS[objection]}"


def list_amounts(amounts: Mapping[str, int], form: str = "{:,}") -> str:
    return ", ".join(f"{name.replace('_', ' ')} {form.format(amount)}" for name, amount in amounts.items())


class Narrator:
    """An observer that writes each step as it happens, so a game that fails is told up to the fault."""

    def __init__(self, match: "Match", write: Callable[[str], None], *, show_hands: bool = True) -> None:
        self._rules: schema.Rules = match.ruleset.rules
        self._bot_names = match.bot_names
        self._labels = Labels(self._rules)
        self._write = write
        self._show_hands = show_hands
        self._before: Table

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        table = state.table
        player = table.players[table.active_seat]
        if state.moment == Moment.SETUP:
            self._setup(state, sitting)
        elif state.moment == Moment.EVENT:
            self._event(table, sitting)
        elif state.moment == Moment.INCOME:
            self._step(
                f"spend {list_amounts(self._labels.category.amounts(table.turn.spend), '${:,}')}", table
            )
        elif state.moment == Moment.MOVE:
            self._move(state)
        elif state.moment == Moment.TURN_END:
            balances = list_amounts(self._labels.programme.amounts(player.balances)) or "no points"
            self._write(f"    now {player.vp} VP in {self._labels.city(player.city)}, with {balances}")
        else:
            self._result(rules, table, sitting)
        self._before = snapshot(table)

    def _who(self, table: Table, sitting: Sitting, seat: int) -> str:
        character = self._labels.character(table.players[seat].character)
        return f"Seat {seat + 1}, {character} ({self._bot_names[sitting.places[seat].bot]})"

    def _setup(self, state: State, sitting: Sitting) -> None:
        labels, table = self._labels, state.table
        for seat in range(table.player_count):
            line = f"{self._who(table, sitting, seat)} starts in {labels.city(table.players[seat].home)}"
            tickets = ", ".join(labels.hand(state.seats[seat]))
            self._write(f"{line} with tickets {tickets}" if tickets and self._show_hands else line)
        self._write(f"Race goals: {', '.join(labels.goals(table)) or 'none'}")

    def _event(self, table: Table, sitting: Sitting) -> None:
        if table.active_seat == 0:
            self._write("")
            meter = f" (meter {table.meter} of {self._rules.co_op.meter_limit})"
            self._write(f"Round {table.round_number}{meter if self._rules.co_op.enabled else ''}")
        self._write(f"  {self._who(table, sitting, table.active_seat)}")
        event = self._labels.event(table.turn.event)
        text = f"event {event}: {describe_event(self._rules, event)}"
        if self._rules.events[event].effect == "devaluation":
            text += f" ({self._labels.programme(table.devalued_brand)})"
        self._step(text, table)

    def _move(self, state: State) -> None:
        table, seat = state.table, state.table.active_seat
        action = self._labels.played_move(state.move, table.players[seat], state.seats[seat])
        text = describe_move(action)
        if state.move.action == Action.DRAW and not self._show_hands:
            text = f"draw tickets and keep {len(action['kept'])}"
        elif state.move.action == Action.STAY:
            hotel = self._rules.hotels[f"{self._labels.city(table.players[seat].city)}-{action['brand']}"]
            text = f"stay at {hotel.name}" if hotel.name else text
        self._step(text, table)

    def _step(self, text: str, table: Table) -> None:
        labels = self._labels
        before, after = self._before.players[table.active_seat], table.players[table.active_seat]
        change = labels.programme.amounts(
            new - old for old, new in zip(before.balances, after.balances, strict=True)
        )
        self._write(f"    {text}  [{list_amounts(change, '{:+,}')}]" if change else f"    {text}")
        if gains := _vp_gains(before, after):
            feats = "".join(f"; {feat}" for feat in self._feats(before, after))
            self._write(f"      VP: {list_amounts(gains, '{:+}')}{feats}")
        if dealt := [goal for goal in labels.goals(table) if goal not in labels.goals(self._before)]:
            self._write(f"      new race goal: {', '.join(dealt)}")

    def _feats(self, before: Player, after: Player) -> list[str]:
        tickets = [
            f"completes {name}"
            for number, name in enumerate(self._rules.tickets)
            if after.completed[number] and not before.completed[number]
        ]
        return tickets + [
            f"earns {achievement.name or key}"
            for number, (key, achievement) in enumerate(self._rules.achievements.items())
            if (after.achievements ^ before.achievements) >> number & 1
        ]

    def _result(self, rules: Rules, table: Table, sitting: Sitting) -> None:
        self._write("")
        self._write("The meter has reached its limit: the team loses" if table.team_lost else "Final scores")
        for seat in sorted(range(table.player_count), key=lambda seat: -table.players[seat].vp):
            place = sitting.places[seat]
            sources = {name: vp for name, vp in zip(words(Source), place.sources, strict=False) if vp}
            victory = (
                ""
                if rules.co_op or not place.win
                else ", wins"
                if place.win == WHOLE_WIN
                else ", shares the win"
            )
            self._write(
                f"  {self._who(table, sitting, seat)}: {place.score} VP{victory}  [{list_amounts(sources)}]"
            )
        if rules.co_op and not table.team_lost:
            total = sum(table.players[seat].vp for seat in range(table.player_count))
            outcome = "wins" if sitting.places[0].win else "loses"
            self._write(
                f"The team {outcome}: {total} VP of the {rules.co_op_target_vp * table.player_count} needed"
            )


def _vp_gains(before: Player, after: Player) -> dict[str, int]:
    gains = zip(words(Source), before.sources, after.sources, strict=True)
    return {source: new - old for source, old, new in gains if new != old}
