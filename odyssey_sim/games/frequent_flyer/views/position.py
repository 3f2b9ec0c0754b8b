"""An open decision as JSON: its moves, and the table. Nothing is hidden but the order of the decks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.frequent_flyer.bots.records import Rules, Seat
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection, answer_objection
from odyssey_sim.games.frequent_flyer.engine.state import Player, Table
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS
from odyssey_sim.play import steps
from odyssey_sim.play.steps import Form, Json

_ACTIONS = (*REDEMPTIONS, "pick")  # as moves.py numbers them


@dataclass
class Position(steps.Position):
    verbs_by_hook = {  # noqa: RUF012 (a ClassVar of the base)
        "take_turn": ("roll", "choose_city", "automatic_flight"),
        "pick_city": ("pick",),
        "consider_upgrade": ("roll", "upgrade"),
    }  # in the engine's order
    revealing_verbs = ("roll",)

    written: schema.Rules
    rules: Rules
    table: Table
    me: Seat
    cities: list[str]

    @property
    def player(self) -> Player:
        return self.table.players[self.me.number]

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        somewhere = {"to": self.cities}
        return {
            "roll": {},
            "choose_city": somewhere,
            "automatic_flight": somewhere,
            "upgrade": {},
            "pick": somewhere,
        }

    def legal_moves(self) -> list[Json]:
        """Those that bring the end nearer come first."""
        moves = [move for verb in self.verbs_by_hook[self.hook] for move in self.every_move(verb)]
        wanted = (
            self._open_cities(self.player) if self.player.cities_needed else [self.cities[self.player.home]]
        )
        moves.sort(key=lambda move: "to" in move and move["to"] not in wanted)
        return [move for move in moves if not self.objection(move)]

    def objection(self, move: Json) -> str | None:
        self.write([move])
        hook = list(self.verbs_by_hook).index(self.hook)
        return REASONS.get(Objection(answer_objection(self.rules, self.player, hook, self.me.answer)))

    def write(self, moves: Sequence[Json]) -> None:
        answer, bought = self.me.answer, [move for move in moves if move["do"] != "roll"]
        answer.move_count = len(bought)
        for move in bought:
            answer.action = _ACTIONS.index(move["do"])
            answer.city = self.cities.index(move["to"]) if "to" in move else NONE

    def read(self) -> list[Json]:
        answer = self.me.answer
        verb = dict(enumerate(_ACTIONS)).get(answer.action, "roll") if answer.move_count else "roll"
        return [
            {"do": verb, "to": dict(enumerate(self.cities)).get(answer.city)}
            if self.forms[verb]
            else {"do": verb}
        ]

    def public(self) -> Json:
        rules, table = self.rules, self.table
        return {
            "round": int(table.round_number),
            "turn_order": [int(seat) + 1 for seat in list(table.order.seat_at)[: table.player_count]],
            "prices": {
                name: int(rules.prices[each]) for each, name in enumerate(REDEMPTIONS) if rules.offered[each]
            },
            "players": [self._player(table.players[seat]) for seat in range(table.player_count)],
        }

    def _player(self, player: Player) -> Json:
        is_flying = player.destination != NONE
        return {
            "character": self.cities[player.home],
            **standing(dict(enumerate(self.cities)), player),
            "spaces": int(self.rules.flights[player.city, player.destination].spaces) if is_flying else 0,
            "turns_to_lose": int(player.turns_to_lose),
            "cities_needed": int(player.cities_needed),
            "open_cities": self._open_cities(player),
        }

    def _open_cities(self, player: Player) -> list[str]:
        return [city for number, city in enumerate(self.cities) if player.open_cities >> number & 1]


def standing(cities: Mapping[int, str], player: Player) -> Json:
    return {
        "vp": int(player.score),
        "miles": int(player.miles),
        "city": cities[player.city],
        "destination": cities.get(player.destination),
        "position": int(player.position),
        "cabin": CABINS[player.cabin],
    }
