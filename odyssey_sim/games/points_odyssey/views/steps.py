"""The steps of a turn in words, with what each changed. The text replay, the page and `play` share them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.effects.vocabulary import GAME_END, ROUND_END, ROUND_START
from odyssey_sim.effects.watching import Firings
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import team_target
from odyssey_sim.games.points_odyssey.engine.state import Player, State, Table
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.terms import Action, Moment, Source, words
from odyssey_sim.games.points_odyssey.rules.wording import event_in_words, wordings
from odyssey_sim.games.points_odyssey.views.labels import Labels

_MOVE_WORDS = {
    "transfer": "transfer {amount:,} {bank} to {to}",
    "fly": "fly {airline} to {to}",
    "stay": "stay at the {brand}",
    "apply": "apply for {card}",
    "rest": "rest at {bank}",
    "draw": "draw tickets",
    "assign": "put {category} on {card}",
    "end": "end the turn",
    "pick": "pick {character}",
}
_TIMES = {ROUND_START: "the round begins", ROUND_END: "the round ends", GAME_END: "the game ends"}


class Step(NamedTuple):
    text: str
    points: dict[str, int]
    """The change in the active player's balances."""
    vp: dict[str, int]
    """By source."""
    news: list[str]
    """Tickets completed, achievements earned and race goals dealt."""
    effects: list[str]
    """Those that fired, with what they say and whom they reached."""
    replaces_last: bool
    """It is one more in a run of card assignments, and `text` covers them all."""


def describe_move(action: Mapping[str, Any]) -> str:
    """From the form that `Labels.move` and `Labels.played_move` give."""
    if action["do"] == "assign" and action["card"] is None:
        return f"put {action['category']} back on the best-rate card"
    if action["do"] == "keep":
        return f"keep {', '.join(action['tickets'])}"
    text = _MOVE_WORDS.get(action["do"], "{do}").format(**action)
    if action.get("via"):
        text += f" via {action['via']}"
    if "approved" in action:
        text += ": approved" if action["approved"] else ": refused"
    if "drawn" in action:
        text += f": {', '.join(action['drawn'])}; keep {', '.join(action['kept'])}"
    return text


def list_amounts(amounts: Mapping[str, int], form: str = "{:,}") -> str:
    return ", ".join(f"{name} {form.format(amount)}" for name, amount in amounts.items())


def vp_by_source(player: Player, since: Player | None = None) -> dict[str, int]:
    gains = [
        vp - (since.sources[source] if since is not None else 0) for source, vp in enumerate(player.sources)
    ]
    return {name.replace("_", " "): int(vp) for name, vp in zip(words(Source), gains, strict=True) if vp}


def team_standing(rules: Rules, table: Table) -> str:
    total = sum(table.players[seat].vp for seat in range(table.player_count))
    return (
        f"The team has {total} of {team_target(rules, table)} VP. Meter {table.meter} of {rules.meter_limit}."
    )


def team_result(rules: Rules, table: Table, sitting: Sitting) -> str:
    if table.team_lost:
        return "The meter has reached its limit: the team loses"
    total = sum(table.players[seat].vp for seat in range(table.player_count))
    outcome = "wins" if sitting.places[0].win else "loses"
    return f"The team {outcome}: {total} VP of the {team_target(rules, table)} needed"


class StepReader:
    """Give it every state that an observer sees, in order."""

    def __init__(self, rules: schema.Rules, labels: Labels, *, show_hands: bool = True) -> None:
        self._rules, self._labels, self._show_hands = rules, labels, show_hands
        self._assigned: dict[str, str | None] = {}
        self._firings = Firings(wordings(rules))
        self._before: Table

    def read(self, state: State) -> Step | None:
        """None if nothing has happened but the start or the end of something."""
        table, step = state.table, None
        is_assignment = state.moment == Moment.MOVE and state.move.action == Action.ASSIGN
        if not is_assignment:
            self._assigned = {}
        effects = list(
            self._firings.in_words(table, lambda seat: self._labels.character(table.players[seat].character))
        )
        if state.moment in (Moment.EVENT, Moment.INCOME, Moment.MOVE) or (
            effects and state.moment == Moment.TURN_END
        ):
            before, after = self._before.players[table.active_seat], table.players[table.active_seat]
            change = (new - old for old, new in zip(before.balances, after.balances, strict=True))
            points, replaces_last = self._labels.programme.amounts(change), bool(self._assigned)
            text = self._assignments(state) if is_assignment else self._text(state)
            step = Step(text, points, vp_by_source(after, before), self._news(table), effects, replaces_last)
        elif effects:
            text = "setup" if state.moment == Moment.SETUP else _TIMES[state.timed_trigger]
            step = Step(text, {}, {}, [], effects, False)
        self._before = snapshot(table)
        return step

    def _text(self, state: State) -> str:
        if state.moment == Moment.EVENT:
            return self._event(state.table)
        if state.moment == Moment.INCOME:
            spend = self._labels.category.amounts(state.table.turn.spend)
            return f"spend {list_amounts(spend, '${:,}') or 'nothing'}"
        return "end the turn" if state.moment == Moment.TURN_END else self._move(state)

    def _event(self, table: Table) -> str:
        labels, rules = self._labels, self._rules
        key, partners = (
            list(rules.events)[table.turn.event],
            dict(zip(rules.programmes, labels.programme.ids, strict=True)),
        )
        effect = "; ".join(event_in_words(rules, key, lambda name: partners.get(name, name)))
        if table.turn.devalues:
            effect += f" ({labels.programme(table.devalued_brand)})"
        for seat in range(table.player_count if rules.events[key].effect == "take_points" else 0):
            rival = table.players[seat]
            if seat != table.active_seat and sum(rival.balances) < sum(self._before.players[seat].balances):
                effect += f" ({labels.character(rival.character)})"
        return f"event {labels.event(table.turn.event)}: {effect}".removesuffix(": ")

    def _move(self, state: State) -> str:
        table, seat = state.table, state.table.active_seat
        action = self._labels.played_move(state.move, table.players[seat], state.seats[seat])
        if state.move.action == Action.DRAW and not self._show_hands:
            return f"draw tickets and keep {len(action['kept'])}"
        if state.move.action == Action.STAY:
            city, brand = self._labels.city(table.players[seat].city), state.move.programme
            if name := self._rules.hotels[f"{city}-{self._rules.programmes[brand]}"].name:
                return f"stay at {name}"
        return describe_move(action)

    def _assignments(self, state: State) -> str:
        latest = self._labels.move(state.move)
        self._assigned[latest["category"]] = latest["card"]
        by_card: dict[str | None, list[str]] = {}
        for category, card in self._assigned.items():
            by_card.setdefault(card, []).append(category)
        return "; ".join(
            describe_move({"do": "assign", "category": ", ".join(categories), "card": card})
            for card, categories in by_card.items()
        )

    def _news(self, table: Table) -> list[str]:
        labels, old_goals = self._labels, self._labels.goals(self._before)
        before, after = self._before.players[table.active_seat], table.players[table.active_seat]
        news = [
            f"{'claims race goal' if name in old_goals else 'completes'} {name}"
            for number, name in enumerate(labels.ticket.ids)
            if after.completed[number] and not before.completed[number]
        ]
        news += [
            f"earns {achievement.name or key}"
            for number, (key, achievement) in enumerate(self._rules.achievements.items())
            if (after.achievements ^ before.achievements) >> number & 1
        ]
        return news + [f"new race goal {goal}" for goal in labels.goals(table) if goal not in old_goals]
