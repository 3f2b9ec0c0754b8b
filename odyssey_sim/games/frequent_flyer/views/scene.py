"""The table as a person sees it, and what they may do there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from odyssey_sim.core.words import counted, spoken
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection
from odyssey_sim.games.frequent_flyer.views.appraisals import worth_of
from odyssey_sim.games.frequent_flyer.views.position import Position
from odyssey_sim.play.scenes import Command, Consult, Fact, Menu, Offer, Panel, Scene
from odyssey_sim.play.steps import Json

_PROMPTS = {
    "take_turn": "Roll, or spend miles first.",
    "pick_city": "The die names a city that you have checked off, so choose where to fly.",
    "consider_upgrade": "You may buy first class before you roll to move.",
}
_MOVES = {
    "roll": "roll",
    "choose_city": "pay {price:,} miles to fly to {city}",
    "automatic_flight": "pay {price:,} miles to land in {city} at once",
    "upgrade": "pay {price:,} miles for first class",
    "pick": "fly to {city}",
}
_TABS = {
    "pick": "Fly",
    "choose_city": "Choose a city",
    "automatic_flight": "Land at once",
    "upgrade": "First class",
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
            Panel("Checklist", list(self._checklist(seat)), is_folded=True, is_checklist=True),
        ]

    def _checklist(self, seat: int) -> Iterator[Fact]:
        """In the order of the destination die."""
        needed, marks = self.position.written.visits_per_city, self.position.table.players[seat].marks
        for city, count in zip(self.places(), marks, strict=False):
            is_done, tally = bool(count >= needed), f"{count} of {needed}" if 0 < count < needed else ""
            yield Fact(self.name(city), tally, detail="checked off" * is_done, is_done=is_done)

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
        can_only_roll = self.position.legal_moves() == [{"do": "roll"}]
        return "Roll the die." if can_only_roll else _PROMPTS[self.position.hook]

    def commands(self) -> Mapping[str, Command]:
        return _COMMANDS

    def menu(self, verb: str) -> Menu:
        wanted, price = self.own["open_cities"], self.seen["prices"].get(verb)
        moves = self.position.every_move(verb)
        if self.position.forms[verb]:
            moves.sort(
                key=lambda move: (
                    move["to"] not in wanted,
                    self._between(self.own["city"], move["to"]).spaces,
                )
            )
        cost = f"{price:,} miles" if price else "Free"
        places = {city: self.name(city) for city in self.places()} if self.position.forms[verb] else None
        return Menu(verb, _COMMANDS[verb].meaning, self.offers(moves), cost, places=places, tab=_TABS[verb])

    def offer(self, move: Json) -> Offer:
        return replace(super().offer(move), place=move.get("to", ""))

    def reasons(self, move: Json) -> list[str]:
        miles, speed = self.own["miles"], self.position.written.first_class_multiplier
        others = {
            "roll": f"It keeps your {miles:,} miles for a flight where they save more turns.",
            "upgrade": f"You then move {speed} spaces a pip until you land.",
        }
        return [others.get(move["do"]) or self.detail(move)]

    def said(self, move: Json) -> str:
        return _MOVES[move["do"]].format(
            city=self.name(move.get("to", "")), price=self.seen["prices"].get(move["do"], 0)
        )

    def detail(self, move: Json) -> str:
        here = self.own["city"]
        if move.get("to", here) == here:
            return ""
        return self._flight(here, move["to"], earns=move["do"] != "automatic_flight")

    def _between(self, origin: str, to: str) -> Any:
        return self.position.rules.flights[self.places().index(origin), self.places().index(to)]

    def _flight(self, origin: str, to: str, *, earns: bool = True) -> str:
        flight = self._between(origin, to)
        mark = "Home" if to == self.own["character"] else "Checked off"
        mark = "Still to visit" if to in self.own["open_cities"] else mark
        if not earns:
            return f"{mark}. An automatic flight earns no miles."
        return f"{mark}; {counted(int(flight.spaces), 'space')}. Landing earns {flight.miles:,} miles."

    def worth(self, move: Json, consult: Consult) -> float:
        return worth_of(move, self.position, *consult(self.position))
