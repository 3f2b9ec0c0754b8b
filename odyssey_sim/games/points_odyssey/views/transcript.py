"""An observer that writes a game down as JSON."""

from typing import Any

from odyssey_sim.effects.watching import Firings
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import State
from odyssey_sim.games.points_odyssey.rules.terms import Moment, Source, words
from odyssey_sim.games.points_odyssey.rules.wording import wordings
from odyssey_sim.games.points_odyssey.views.labels import Labels


class Transcriber:
    def __init__(self, match: Seated) -> None:
        self.game: dict[str, Any] = {}
        self._bot_names = match.bot_names
        self._labels = Labels(match.ruleset.rules)
        self._goals: list[str] = []
        self._written, self._firings = match.ruleset.rules, Firings(wordings(match.ruleset.rules))

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        if state.moment == Moment.SETUP:
            self._open(state, sitting)
        elif state.moment == Moment.GAME_END:
            self._close(state, sitting)
        elif state.moment != Moment.EFFECTS:
            self._continue_turn(rules, state)
        is_in_turn = state.moment not in (Moment.SETUP, Moment.EFFECTS)
        self._firings.transcribe(state.table, self.game, is_in_turn=is_in_turn)

    def _open(self, state: State, sitting: Sitting) -> None:
        labels, table = self._labels, state.table
        self._goals = labels.goals(table)
        seats = [
            {
                "character": labels.character(table.players[seat].character),
                "bot": self._bot_names[sitting.places[seat].bot],
                "home": labels.city(table.players[seat].home),
                "starter_card": labels.card(table.players[seat].cards[0]),
                "tickets": labels.hand(state.seats[seat]),
            }
            for seat in range(table.player_count)
        ]
        self.game = {"seed": int(sitting.seed), "index": int(sitting.index), "seats": seats}
        self.game |= {"race_goals": self._goals, "turns": []}

    def _continue_turn(self, rules: Rules, state: State) -> None:
        labels, table = self._labels, state.table
        player = table.players[table.active_seat]
        if state.moment == Moment.EVENT:
            self.game["turns"].append(self._new_turn(rules, state))
        turn = self.game["turns"][-1]
        if state.moment == Moment.INCOME:
            turn["spend"] = labels.category.amounts(table.turn.spend)
        elif state.moment == Moment.MOVE:
            turn["actions"].append(labels.played_move(state.move, player, state.seats[table.active_seat]))
        goals = labels.goals(table)
        turn["race_goals_dealt"] += [goal for goal in goals if goal not in self._goals]
        self._goals = goals
        turn["after"] = {"vp": int(player.vp), "balances": labels.programme.amounts(player.balances)}
        if rules.co_op:
            turn["after"]["meter"] = int(table.meter)

    def _new_turn(self, rules: Rules, state: State) -> dict[str, Any]:
        table = state.table
        return {
            "round": int(table.round_number),
            "seat": int(table.active_seat) + 1,
            "event": self._labels.event(table.turn.event),
            "devalued": self._labels.programme(table.devalued_brand) if table.turn.devalues else None,
            "spend": {},
            "actions": [],
            "race_goals_dealt": [],
        }

    def _close(self, state: State, sitting: Sitting) -> None:
        has_effects = self._written.effects or self._written.seats
        sources = words(Source) if has_effects else words(Source)[: Source.EFFECTS]
        self.game["final"] = [
            {
                "vp": int(place.score),
                "win": int(place.win) / WHOLE_WIN,
                "sources": dict(zip(sources, map(int, place.sources), strict=False)),
            }
            for place in list(sitting.places)[: state.table.player_count]
        ]
