"""An observer that records what the page shows after each step."""

from typing import Any

from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import STARTED, State, Table
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.errata import skills_in_words
from odyssey_sim.games.points_odyssey.rules.terms import Action, Moment
from odyssey_sim.games.points_odyssey.rules.wording import names_of
from odyssey_sim.games.points_odyssey.views.labels import Labels
from odyssey_sim.games.points_odyssey.views.steps import (
    Step,
    StepReader,
    team_result,
    team_standing,
    vp_by_source,
)

Json = dict[str, Any]


class Recorder:
    """A frame's `table`, and each of its `players`, holds only what differs from the frame before.

    Public frames are for a game in progress. They have the steps, the scores and the pawns, and no hand.
    """

    def __init__(self, match: Seated, *, is_public: bool = False) -> None:
        self._is_public = is_public
        self._goals_dealt: set[str] = set()
        self._hotels: dict[int, list[str]] = {}
        self.seats: list[Json] = []
        self.frames: list[Json] = []
        self._match = match
        self._written: schema.Rules = match.ruleset.rules
        self._labels = Labels.printed(self._written)
        self._reader = StepReader(self._written, self._labels, show_hands=not is_public)
        self._latest: dict[int | str, Json] = {}

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        table, step = state.table, self._reader.read(state)
        if state.moment == Moment.TURN_END and not step:
            return
        if state.moment == Moment.SETUP:
            self._seat_players(table, sitting)
        if step and step.replaces_last:
            self.frames[-1]["text"] = step.text
            return
        frame: Json = {"kind": Moment(state.moment).name.lower(), "round": int(table.round_number)}
        if step:
            frame |= self._step(state, step)
        elif state.moment == Moment.GAME_END:
            frame |= self._result(rules, table, sitting)
        self._goals_dealt.update(self._labels.goals(table))
        frame["players"] = [
            self._changes(seat, self._player(rules, state, seat)) for seat in range(table.player_count)
        ]
        frame["table"] = self._changes("table", {} if self._is_public else self._table(rules, table))
        self.frames.append(frame)

    def _changes(self, part: int | str, fields: Json) -> Json:
        before, self._latest[part] = self._latest.get(part, {}), fields
        return {name: value for name, value in fields.items() if name not in before or before[name] != value}

    def _seat_players(self, table: Table, sitting: Sitting) -> None:
        for seat in range(table.player_count):
            character = table.players[seat].character
            bot = self._match.bot_names[sitting.places[seat].bot]
            skills = skills_in_words(self._written, self._match.all_characters[character])
            self.seats.append({"name": self._labels.character(character), "bot": bot, "skills": skills})

    def _step(self, state: State, step: Step) -> Json:
        seat, move, city = int(state.table.active_seat), state.move, self._labels.city
        frame: Json = {
            "text": step.text,
            "points": step.points,
            "vp": step.vp,
            "news": step.news + step.effects,
        }
        if state.moment not in (Moment.SETUP, Moment.EFFECTS):
            frame["seat"] = seat
        if state.moment == Moment.MOVE and move.action == Action.FLY:
            via = [] if move.via == NONE else [city(move.via)]
            frame["flight"] = [self._latest[seat]["city"], *via, city(move.to)]
        elif state.moment == Moment.MOVE and move.action == Action.STAY:
            frame["stay"] = f"{self._latest[seat]['city']}-{self._written.programmes[move.programme]}"
            name = names_of(self._written, "hotels")[frame["stay"]]
            self._hotels[seat] = [*self._hotels.get(seat, ()), name]
        return frame

    def _result(self, rules: Rules, table: Table, sitting: Sitting) -> Json:
        winners = [seat for seat in range(table.player_count) if sitting.places[seat].win]
        if rules.co_op:
            return {"text": team_result(rules, table, sitting), "winners": winners}
        first, names = sitting.places[winners[0]], " and ".join(self.seats[seat]["name"] for seat in winners)
        verb = "wins" if first.win == WHOLE_WIN else "share the win"
        return {"text": f"{names} {verb} with {first.score} VP", "winners": winners}

    def _player(self, rules: Rules, state: State, seat: int) -> Json:
        labels, player, hand = self._labels, state.table.players[seat], state.seats[seat].hand
        seen = {"vp": int(player.vp), "city": labels.city(player.city)}
        if self._is_public:
            return seen
        done = labels.ticket.amounts(player.completed)
        return seen | {
            "sources": vp_by_source(player),
            "balances": labels.programme.amounts(player.balances),
            "cards": [labels.card(card) for card in list(player.cards)[: player.card_count]],
            "tickets": [
                {
                    "ends": schema.ends(labels.ticket(ticket)),
                    "vp": int(rules.tickets[ticket].vp),
                    "started": bool(progress == STARTED),
                }
                for ticket, progress in zip(list(hand.tickets)[: hand.count], hand.progress, strict=False)
            ],
            "completed": [schema.ends(name) for name in done if name not in self._goals_dealt],
            "claimed": [schema.ends(name) for name in done if name in self._goals_dealt],
            "hotels": self._hotels.get(seat, []),
            "achievements": [
                achievement.name or key
                for number, (key, achievement) in enumerate(self._written.achievements.items())
                if player.achievements >> number & 1
            ],
        }

    def _table(self, rules: Rules, table: Table) -> Json:
        labels, seats = self._labels, range(table.player_count)
        airlines = range(rules.bank_count, rules.first_brand)
        return {
            "goals": [
                {
                    "ends": schema.ends(labels.ticket(goal)),
                    "vp": int(rules.tickets[goal].vp + rules.race_goal_vp),
                    "started": [seat for seat in seats if table.players[seat].goal_progress[slot] >= STARTED],
                }
                for slot, goal in enumerate(table.goals)
                if goal != NONE
            ],
            "awards": {labels.programme(airline): int(table.award_tickets[airline]) for airline in airlines},
            "deck": int(table.tickets_in_deck),
            "meter": f"{table.meter} of {rules.meter_limit}" if rules.co_op else None,
            "team": team_standing(rules, table) if rules.co_op else None,
        }
