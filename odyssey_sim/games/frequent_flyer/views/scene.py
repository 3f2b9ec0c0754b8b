"""The table as a person sees it, and what they may do there."""

from collections.abc import Callable, Mapping, Sequence

from odyssey_sim.core.words import counted, spoken
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection
from odyssey_sim.games.frequent_flyer.views.appraisals import worth_of
from odyssey_sim.games.frequent_flyer.views.position import Position
from odyssey_sim.play.scenes import Command, Consult, Fact, Menu, Panel, Scene
from odyssey_sim.play.steps import Json

_PROMPTS = {
    "take_turn": "Roll, or spend miles first.",
    "pick_city": "The die names a city that you have checked off, so choose where to fly.",
    "consider_upgrade": "You may buy first class before you roll to move.",
}
_MOVES = {
    "roll": "roll",
    "choose_city": "pay to fly to {}",
    "automatic_flight": "pay to land in {} at once",
    "upgrade": "upgrade to first class",
    "pick": "fly to {}",
}
_COMMANDS = {
    "roll": Command("roll", "Go on without buying anything", 1),
    "pick": Command("pick CITY", "Pick a city", 2),
    "choose_city": Command("choose_city CITY", "Choose your destination", 3),
    "automatic_flight": Command("automatic_flight CITY", "Take an automatic flight", 4),
    "upgrade": Command("upgrade", "Fly first class", 5),
}


class FlyerScene(Scene):
    position: Position
    onward_verb = "roll"
    vague_reasons = (REASONS[Objection.ALREADY_THERE],)
    stake_unit = "turns"

    def primer(self) -> list[str]:
        rules = self.position.written
        return [
            f"Be the first to check off {rules.cities_to_visit} cities, with "
            f"{counted(rules.visits_per_city, 'visit')} each, and fly home.",
            "On the ground, a die gives your destination. If it names a city that you have checked "
            "off, you choose.",
            "In the air you roll to move, and some spaces give a card. Landing earns the flight's miles.",
            "Miles buy a destination of your choice, first class (which moves "
            f"{rules.first_class_multiplier} spaces a pip), or an automatic flight that lands at once.",
            RULE_TEXTS[rules.turn_order],
        ]

    def panels(self, seat: int, hand: Json | None = None) -> list[Panel]:
        player = self.seen["players"][seat]
        place = Fact("In", city := self.name(player["city"]))
        if player["destination"]:
            space = f"space {player['position']} of {player['spaces']}"
            place = Fact(f"{city} to {self.name(player['destination'])}", space, spoken(player["cabin"]))
        needed = Fact(
            "Cities to go", str(player["cities_needed"]), "" if player["cities_needed"] else "now fly home"
        )
        return [
            Panel("Journey", [place, Fact("Miles", f"{player['miles']:,}"), needed]),
            Panel("Still to visit", [Fact(", ".join(map(self.name, player["open_cities"])) or "none")]),
        ]

    def table(self) -> list[Panel]:
        return self.special_rules()

    def places(self) -> Sequence[str]:
        return self.position.cities

    def looks(self) -> Mapping[str, tuple[str, Callable[..., list[Panel]]]]:
        return {"map": ("the flights from a city", self._map)}

    def _map(self, place: str = "") -> list[Panel]:
        place = place or self.own["city"]
        flights = [Fact(to, detail=self._flight(place, to)) for to in self.places() if to != place]
        return [Panel(f"From {place}", flights)]

    def prompt(self) -> str:
        return _PROMPTS[self.position.hook]

    def commands(self) -> Mapping[str, Command]:
        return _COMMANDS

    def menu(self, verb: str) -> Menu:
        wanted, price = self.own["open_cities"], self.seen["prices"].get(verb)
        moves = sorted(self.position.every_move(verb), key=lambda move: move.get("to") not in wanted)
        return Menu(
            verb, _COMMANDS[verb].meaning, self.offers(moves), f"{price:,} miles" if price else "Free"
        )

    def said(self, move: Json) -> str:
        return _MOVES[move["do"]].format(self.name(move.get("to", "")))

    def detail(self, move: Json) -> str:
        here = self.own["city"]
        return self._flight(here, move["to"]) if move.get("to", here) != here else ""

    def _flight(self, origin: str, to: str) -> str:
        flight = self.position.rules.flights[self.places().index(origin), self.places().index(to)]
        mark = "Home" if to == self.own["character"] else "Checked off"
        mark = "Still to visit" if to in self.own["open_cities"] else mark
        return f"{mark}; {counted(int(flight.spaces), 'space')}, earns {flight.miles:,} miles."

    def worth(self, move: Json, consult: Consult) -> float:
        return worth_of(move, self.position, *consult(self.position))
