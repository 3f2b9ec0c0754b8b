"""An observer that writes a game down as JSON."""

from typing import TYPE_CHECKING, Any

from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.watching import Firings
from odyssey_sim.engine.sitting import WHOLE_WIN, Sitting
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Player, State
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, SOURCES, Moment

if TYPE_CHECKING:
    from odyssey_sim.engine.abilities import Seated

Json = dict[str, Any]


class Transcriber:
    def __init__(self, match: "Seated") -> None:
        self.game: Json = {}
        self._given: schema.Rules = match.ruleset.rules
        self._cities = self._given.city_order
        self._bot_names = match.bot_names
        self._firings = Firings(self._given.wordings)
        self._miles = self._score = 0  # the active player's, before the latest step

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        table = state.table
        player = table.players[table.active_seat]
        if state.moment == Moment.SETUP:
            self._open(state, sitting)
        elif state.moment == Moment.TURN_START:
            turn = {"round": int(table.round_number), "seat": int(table.active_seat) + 1, "actions": []}
            self.game["turns"].append(turn)
        elif state.moment == Moment.TURN_END:
            self.game["turns"][-1]["after"] = self._standing(player)
        elif state.moment == Moment.GAME_END:
            self._close(state, sitting)
        elif state.moment != Moment.EFFECTS:
            action = self._action(rules, state, player) | {"miles": int(player.miles) - self._miles}
            self.game["turns"][-1]["actions"].append(action)
        self._firings.transcribe(table, self.game, is_in_turn=not state.is_between_turns)
        self._miles, self._score = int(player.miles), int(player.score)

    def _open(self, state: State, sitting: Sitting) -> None:
        seats = [
            {
                "character": self._cities[player.home],
                "bot": self._bot_names[sitting.places[seat].bot],
                "home": self._cities[player.home],
                "miles": int(player.miles),
            }
            for seat, player in enumerate(list(state.table.players)[: state.table.player_count])
        ]
        self.game = {"seed": int(sitting.seed), "index": int(sitting.index), "seats": seats, "turns": []}

    def _action(self, rules: Rules, state: State, player: Player) -> Json:
        if state.moment == Moment.DEPARTURE:
            return {
                "do": "depart",
                "from": self._city(player.city),
                "to": self._city(player.destination),
                "by": SOURCES[player.source],
                "rolled": self._city(state.destination_roll),
                "spaces": int(rules.flights[player.city, player.destination].spaces),
            }
        if state.moment == Moment.MOVE:
            return {
                "do": "move",
                "roll": int(state.pips),
                "cabin": CABINS[player.cabin],
                "position": int(player.position),
                "spaces": int(rules.flights[player.city, player.destination].spaces),
            }
        if state.moment == Moment.CARD:
            card = list(self._given.decks[state.card_cabin])[state.card_kind]
            return {"do": "card", "deck": CABINS[state.card_cabin], "card": card}
        if state.moment == Moment.ARRIVAL:
            return {"do": "land", "city": self._city(player.city), "marked": bool(player.score > self._score)}
        return {"do": "upgrade" if state.moment == Moment.UPGRADE else "lose_turn"}

    def _standing(self, player: Player) -> Json:
        return {
            "vp": int(player.score),
            "miles": int(player.miles),
            "city": self._city(player.city),
            "destination": self._city(player.destination),
            "position": int(player.position),
            "cabin": CABINS[player.cabin],
        }

    def _close(self, state: State, sitting: Sitting) -> None:
        self.game["turn_limit_reached"] = bool(state.table.winner == NONE)
        self.game["final"] = [
            {
                "vp": int(place.score),
                "win": int(place.win) / WHOLE_WIN,
                "miles": int(state.table.players[seat].miles),
                "sources": dict(zip(SOURCES, map(int, place.sources), strict=False)),
            }
            for seat, place in enumerate(list(sitting.places)[: state.table.player_count])
        ]

    def _city(self, number: int) -> str | None:
        return None if number == NONE else self._cities[number]
