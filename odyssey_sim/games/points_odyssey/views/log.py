"""What has happened at each moment of a game, in words and for the transcript."""

from collections.abc import Iterator, Sequence
from operator import ne, sub

import numpy as np

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.core.words import spoken
from odyssey_sim.effects.vocabulary import GAME_END, ROUND_END, ROUND_START
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.games.points_odyssey.engine.consequences import needs_approval
from odyssey_sim.games.points_odyssey.engine.income import signup_bonus
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.scoring import team_target
from odyssey_sim.games.points_odyssey.engine.state import Player, State, Table
from odyssey_sim.games.points_odyssey.rules.terms import Moment
from odyssey_sim.games.points_odyssey.rules.wording import event_in_words
from odyssey_sim.games.points_odyssey.views.labels import Labels, Names
from odyssey_sim.games.points_odyssey.views.words import Words
from odyssey_sim.play.log import Event, Kind, Log, listed, order_of_play, seats_in_order
from odyssey_sim.play.steps import Json

_TIMES = {ROUND_START: "the round begins", ROUND_END: "the round ends", GAME_END: "the game ends"}


class OdysseyLog(Log):
    def __init__(self, match: Seated, name: Namer) -> None:
        super().__init__(match, name)
        self._labels, self._words = Labels(self.written), Words(self.written, name)
        self._assigned: dict[str, str | None] = {}  # in the latest run of card assignments
        self._goals_dealt: list[str] = []  # in this turn
        self._before: Table

    def character(self, player: Player) -> str:
        return self._labels.character(player.character)

    def pawn(self, player: Player) -> Json:
        return {"vp": int(player.vp), "city": self._labels.city(player.city)}

    def round_heading(self, rules: Rules, table: Table) -> str:
        meter = f" (meter {table.meter} of {rules.meter_limit})" if rules.co_op else ""
        return f"Round {table.round_number} of {rules.rounds}{meter}{order_of_play(rules, table)}"

    def verdict(self, rules: Rules, table: Table, winners: Sequence[int], score: int) -> str:
        if not rules.co_op:
            return super().verdict(rules, table, winners, score) + self._tie_break(table, winners[0])
        if table.team_lost:
            return "The meter has reached its limit: the team loses"
        total = sum(table.players[seat].vp for seat in range(table.player_count))
        return (
            f"The team {'wins' if winners else 'loses'}: {total} VP of the {team_target(rules, table)} needed"
        )

    def _tie_break(self, table: Table, winner: int) -> str:
        """Against the nearest rival with as many VP."""
        standings = [
            (int(each.vp), int(each.visited).bit_count(), int(each.segments))
            for each in list(table.players)[: table.player_count]
        ]
        own = standings[winner]
        other, rival = max((each, seat) for seat, each in enumerate(standings) if seat != winner)
        if other[0] != own[0]:
            return ""
        if other == own:
            return ", level on cities visited and segments flown too"
        at, counted = (1, "cities visited") if other[1] != own[1] else (2, "segments flown")
        level = "level on cities, but " * (at == 2)
        return f", on the tie-break: {level}{own[at]} {counted} to {self.seat_name(rival)}'s {other[at]}"

    def _final_scoring(self, table: Table) -> list[str]:
        """Of a team, whose total is what people watch."""
        before, after = (
            np.sum([list(each.sources) for each in list(at.players)[: table.player_count]], axis=0)
            for at in (self._before, table)
        )
        if not (self.written.co_op.enabled and (vp := Names(self.game.sources).amounts(after - before))):
            return []
        parts = listed(vp, "{:+}", spoken)
        return [f"final scoring takes the team from {before.sum()} to {after.sum()} VP: {parts}"]

    def read(self, rules: Rules, state: State, effects: Sequence[str]) -> Iterator[Event]:
        table = state.table
        match state.moment:
            case Moment.SETUP:
                yield from (self._start(state, seat) for seat in range(table.player_count))
                goals = self._labels.goals(table)
                text = f"Race goals: {self._tickets(goals) or 'none'}"
                yield Event(Kind.NOTE, text, {"race_goals": goals}, effects=effects)
            case Moment.EFFECTS:
                yield Event(Kind.NOTE, _TIMES[state.timed_trigger], effects=effects)
            case Moment.EVENT:
                self._assigned, self._goals_dealt = {}, []
                yield Event(Kind.TURN, record={"spend": {}})
                yield self._with_outcome(rules, self._event(table), table, effects)
            case Moment.INCOME:
                spend = self._labels.category.amounts(table.turn.spend)
                text = f"spend {listed(spend, '${:,}') or 'nothing'}"
                yield self._with_outcome(rules, Event(Kind.STEP, text, {"spend": spend}), table, effects)
            case Moment.MOVE:
                yield self._with_outcome(rules, self._move(rules, state), table, effects)
            case Moment.TURN_END:
                if effects:
                    yield self._with_outcome(rules, Event(Kind.STEP, "end the turn"), table, effects)
                player = table.players[table.active_seat]
                held = listed(self._labels.programme.amounts(player.balances)) or "no points"
                yield Event(
                    Kind.TALLY, f"now {player.vp} VP in {self._labels.city(player.city)}, with {held}"
                )
            case Moment.GAME_END:
                yield Event(Kind.END, "Final scores", news=self._final_scoring(table))
        self._before = snapshot(table)

    def _tickets(self, keys: Sequence[str]) -> str:
        return ", ".join(map(self._words.ticket, keys))

    def _start(self, state: State, seat: int) -> Event:
        labels, player = self._labels, state.table.players[seat]
        home, tickets = labels.city(player.home), labels.hand(state.seats[seat])
        text = f"starts in {home}" + (f" on {player.vp} VP" if player.vp else "")
        record = {"home": home, "starter_card": labels.card(player.cards[0]), "tickets": tickets}
        with_hands = f"{text} with tickets {self._tickets(tickets)}" if tickets else ""
        return Event(Kind.START, text, record, seat, with_hands=with_hands)

    def _event(self, table: Table) -> Event:
        key = self._labels.event(table.turn.event)
        devalued = self._labels.programme(table.devalued_brand) if table.turn.devalues else None
        effect = "; ".join(event_in_words(self.written, key, self.name))
        if devalued:
            effect += f" ({self.name(devalued)})"
        for seat in range(table.player_count if self.written.events[key].effect == "take_points" else 0):
            is_poorer = sum(table.players[seat].balances) < sum(self._before.players[seat].balances)
            if is_poorer and seat != table.active_seat:
                effect += f" ({self.seat_name(seat)})"
        text = f"event {self.name(key)}: {effect}".removesuffix(": ")
        marks = {"piece": f"events.{key}", "effect": effect, "order": seats_in_order(table)}
        return Event(Kind.STEP, text, {"event": key, "devalued": devalued}, marks=marks, reveals=True)

    def _move(self, rules: Rules, state: State) -> Event:
        seat, action = state.table.active_seat, self._labels.move(state.move)
        city = self._labels.city(self._before.players[seat].city)
        event = Event(Kind.STEP, self._words.move(action, city), action=action)
        assigned, self._assigned = self._assigned, {}
        match action["do"]:
            case "fly":
                event.marks = {"flight": [each for each in (city, action["via"], action["to"]) if each]}
            case "stay":
                event.marks = {"stay": f"{city}-{action['brand']}"}
                event.won = {"Hotels": [self._words.hotel(city, action["brand"])]}
            case "apply":
                action["approved"] = bool(state.table.players[seat].held_cards >> state.move.card & 1)
                event.text += ": approved" if action["approved"] else ": refused"
                is_rolled = needs_approval(rules, self._before.players[seat], state.move.card)
                event.reveals = bool(is_rolled) and 0 < rules.approval_percent < 100
            case "draw":
                action["drawn"], action["kept"] = drawn, kept = self._labels.offer(state.seats[seat])
                event.with_hands = f"draw tickets: {self._tickets(drawn)}; keep {self._tickets(kept)}"
                event.text += f" and keep {len(kept)}"
            case "assign":
                self._assigned = assigned | {action["category"]: action["card"]}
                event.text, event.is_open = "; ".join(self._assignments()), True
        return event

    def _signup_bonuses(self, rules: Rules, before: Player, after: Player) -> Iterator[str]:
        paid = (before.pending_cards | after.held_cards ^ before.held_cards) & ~after.pending_cards
        for key in self._labels.card.members(paid):
            if points := signup_bonus(rules, after, self._labels.card.number(key)):
                bank = self.name(self.written.cards[key].bank)
                yield f"signup bonus of {self._words.card(key)}: {points:+,} {bank}"

    def _assignments(self) -> Iterator[str]:
        for card in dict.fromkeys(self._assigned.values()):
            categories = ", ".join(category for category, each in self._assigned.items() if each == card)
            yield self._words.move({"do": "assign", "category": categories, "card": card})

    def _with_outcome(self, rules: Rules, event: Event, table: Table, effects: Sequence[str]) -> Event:
        """Adds what the step has changed for the active player."""
        labels, ticket = self._labels, self._words.ticket
        before, after = self._before.players[table.active_seat], table.players[table.active_seat]
        vp = Names(self.game.sources).amounts(map(sub, after.sources, before.sources))
        old_goals = labels.goals(self._before)
        finished = labels.ticket.amounts(map(ne, after.completed, before.completed))
        dealt = [goal for goal in labels.goals(table) if goal not in old_goals]
        earned = labels.achievement.members(after.achievements ^ before.achievements)
        event.change = listed(
            labels.programme.amounts(map(sub, after.balances, before.balances)), "{:+,}", self.name
        )
        event.effects, event.reveals = effects, event.reveals or bool(dealt)
        event.news = [
            *self._signup_bonuses(rules, before, after),
            *([f"{sum(vp.values()):+} VP ({listed(vp, '{}', spoken)})"] if vp else []),
            *(f"{'claims race goal' if key in old_goals else 'completes'} {ticket(key)}" for key in finished),
            *(f"earns {self.written.achievements[key].name or key}" for key in earned),
            *(f"new race goal {ticket(goal)}" for goal in dealt),
        ]
        for key in finished:
            title = "Race goals claimed" if key in old_goals else "Tickets completed"
            event.won.setdefault(title, []).append(ticket(key))
        self._goals_dealt = [*self._goals_dealt, *dealt]
        standing = {"vp": int(after.vp), "balances": labels.programme.amounts(after.balances)}
        standing |= {"meter": int(table.meter)} if self.written.co_op.enabled else {}
        event.record |= {"race_goals_dealt": self._goals_dealt, "after": standing}
        return event
