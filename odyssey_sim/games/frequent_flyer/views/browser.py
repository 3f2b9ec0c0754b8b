"""Frequent Flyer in the browser."""

from collections.abc import Iterator
from typing import Any

from odyssey_sim.compiler.records import NONE
from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.effects.wording import listing
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.frequent_flyer.bots.learner import appraise
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import Moment
from odyssey_sim.games.frequent_flyer.views.narration import Narrator, city_name
from odyssey_sim.games.frequent_flyer.views.position import Position
from odyssey_sim.play.scenes import Consult, Fact, Menu, Offer, Panel, Scene, Stage, Standing
from odyssey_sim.play.steps import Json

_PROMPTS = {
    "take_turn": "Roll, or spend miles first.",
    "pick_city": "The die names a city that you have checked off, so choose where to fly.",
    "consider_upgrade": "You may buy first class before you roll to move.",
}
_MOVES = {
    "roll": "Roll",
    "choose_city": "Pay to fly to {}",
    "automatic_flight": "Pay to land in {} at once",
    "upgrade": "Upgrade to first class",
    "pick": "Fly to {}",
}
_MENUS = {
    "choose_city": "Choose your destination",
    "automatic_flight": "Take an automatic flight",
    "upgrade": "First class",
    "pick": "Destinations",
}


class _Recorder:
    def __init__(self, match: Seated) -> None:
        self.frames: list[Json] = []
        self._lines: list[str] = []
        self._narrator = Narrator(match, self._lines.append)

    def __call__(self, rules: Any, state: Any, sitting: Any) -> None:
        self._lines.clear()
        self._narrator(rules, state, sitting)
        table = state.table
        players = [{"vp": int(table.players[seat].score)} for seat in range(table.player_count)]
        frame: Json = {"round": int(table.round_number), "players": players, "kind": "effects"}
        if state.moment not in (Moment.SETUP, Moment.GAME_END) and not state.is_between_turns:
            frame |= {"seat": int(table.active_seat), "kind": "move"}
        if state.moment == Moment.TURN_START:
            self.frames.append(
                frame | {"kind": "event", "seat": int(table.active_seat), "text": "begins the turn"}
            )
        else:
            self.frames += [frame | {"text": line.strip()} for line in self._lines if line.startswith("  ")]


class FlightStage(Stage):
    stake_unit = "turns"

    def __init__(self, rules: schema.Rules) -> None:
        self._rules = rules

    def primer(self) -> list[str]:
        rules = self._rules
        return [
            f"Be the first to check off {rules.cities_to_visit} cities, with "
            f"{counted(rules.visits_per_city, 'visit')} "
            "each, and fly home.",
            "On the ground, a die gives your destination. If it names a city that you have checked "
            "off, you choose.",
            "In the air you roll to move, and some spaces give a card. Landing earns the flight's miles.",
            "Miles buy a destination of your choice, first class (which moves "
            f"{rules.first_class_multiplier} "
            "spaces a pip), or an automatic flight that lands at once.",
            RULE_TEXTS[rules.turn_order],
        ]

    def recorder(self, match: Seated) -> _Recorder:
        return _Recorder(match)

    def standings(self, position: Any) -> list[Standing]:
        return [
            Standing(self._name(each["character"]), each["vp"], None, list(self._facts(each)))
            for each in position.public()["players"]
        ]

    def scene(self, position: Any) -> Scene:
        seen = position.public()
        own, verbs = seen["players"][position.me.number], position.verbs_by_hook[position.hook]
        menus = [
            self._menu(position, verb, own, seen["prices"].get(verb)) for verb in verbs if verb != "roll"
        ]
        cities = [Fact(self._name(key), is_done=key not in own["open_cities"]) for key in position.cities]
        effects = [
            Fact(row[1], note=row[2])
            for row in listing(self._rules.effects, self._rules.printed_name)
            if row[1:]
        ]
        panels = [Panel("Your journey", list(self._facts(own))), Panel("Cities checked off", cities)]
        return Scene(
            _PROMPTS[position.hook],
            menus,
            panels + [Panel("Special rules", effects)] * bool(effects),
            Offer("Roll", [{"do": "roll"}]) if "roll" in verbs else None,
        )

    def said(self, move: Json) -> str:
        return _MOVES[move["do"]].format(self._name(move.get("to", "")))

    def closes(self, move: Json) -> bool:
        return True

    def worth(self, position: Any, move: Json, consult: Consult) -> float:
        thoughts, knowledge = consult(position)
        position.write([move])
        answer = position.me.answer
        action, city = (int(answer.action), int(answer.city)) if answer.move_count else (NONE, NONE)
        return appraise(position.rules, position.table, position.me, thoughts, knowledge, action, city)

    def _name(self, city: str) -> str:
        return city_name(self._rules, city)

    def _facts(self, player: Json) -> Iterator[Fact]:
        if player["destination"]:
            flight = f"{self._name(player['city'])} to {self._name(player['destination'])}"
            yield Fact(
                flight, f"space {player['position']} of {player['spaces']}", player["cabin"].replace("_", " ")
            )
        else:
            yield Fact("In", self._name(player["city"]))
        yield Fact("Miles", f"{player['miles']:,}")
        yield Fact(
            "Cities to go", str(player["cities_needed"]), "" if player["cities_needed"] else "Now fly home."
        )

    def _menu(self, position: Position, verb: str, own: Json, price: int | None) -> Menu:
        moves = sorted(position.every_move(verb), key=lambda move: move.get("to") not in own["open_cities"])
        offers = [
            Offer(
                self.said(move),
                [move],
                self._flight(position, own, move),
                why_not=reason and f"{capitalised(reason)}.",
            )
            for move, reason in ((move, position.objection(move) or "") for move in moves)
        ]
        reasons = [each.why_not for each in offers]
        title = _MENUS[verb] + (f": {price:,} miles" if price is not None else "")
        return Menu(title, offers, why_not=max(reasons, key=reasons.count) if all(reasons) else "")

    def _flight(self, position: Position, own: Json, move: Json) -> str:
        if move.get("to", own["city"]) == own["city"]:
            return ""
        flight = position.rules.flights[position.player.city, position.cities.index(move["to"])]
        mark = (
            "Still to visit"
            if move["to"] in own["open_cities"]
            else "Home"
            if move["to"] == own["character"]
            else "Checked off"
        )
        return f"{mark}; {counted(int(flight.spaces), 'space')}, {flight.miles:,} miles."
