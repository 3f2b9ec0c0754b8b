"""The game's screen in the terminal."""

from collections.abc import Callable, Mapping, Sequence

from odyssey_sim.effects.wording import listing
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection
from odyssey_sim.games.frequent_flyer.views.position import Position
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.entries import fill_slots
from odyssey_sim.present.hotseat.screen import Item, Screen
from odyssey_sim.present.hotseat.terminal import aligned

_QUESTIONS = {
    "pick_city": "The die names a city that is checked off, so the choice is free.",
    "consider_upgrade": "First class can be bought before the movement roll.",
}


class Flying(Screen):
    position: Position
    vague_reasons = (REASONS[Objection.ALREADY_THERE],)
    help = (
        ("roll", "go on without buying anything"),
        ("choose_city CITY", "pay to fly there, in place of the destination roll"),
        ("automatic_flight CITY", "pay to land there at once"),
        ("upgrade", "pay for first class, before a movement roll"),
        ("pick CITY", "use a free choice"),
        ("players", "everyone's standing"),
        ("effects", "these rules' own mechanics"),
        ("map [CITY]", "the flights from a city"),
    )

    def status(self) -> list[str]:
        rows = [("Place", _place(self.own)), ("Open", ", ".join(self.own["open_cities"]) or "none")]
        heading = f"== {self.who}: {', '.join(_standing(self.own))}, round {self.view['round']} =="
        return [heading, *aligned(rows, ""), *filter(None, [_QUESTIONS.get(self.position.hook)])]

    def menu(self) -> Mapping[int, Item]:
        price = {name: f"{miles:,} miles" for name, miles in self.view["prices"].items()}
        return {
            1: self.item("Free", "roll"),
            2: self.item("Free", "pick", "pick a city..."),
            3: self.item("Buy", "choose_city", f"choose a city for {price.get('choose_city')}..."),
            4: self.item(
                "Buy", "automatic_flight", f"automatic flight for {price.get('automatic_flight')}..."
            ),
            5: self.item("Buy", "upgrade"),
        }

    def describe(self, move: Json) -> Sequence[str]:
        if move["do"] == "upgrade":
            return [f"upgrade for {self.view['prices']['upgrade']:,} miles"]
        if "to" not in move:
            return [move["do"]]
        _, spaces, miles, mark = self._flight(self.own["city"], move["to"])
        text = f"{move['do']} {move['to']}"
        return [text, mark] if move["do"] == "automatic_flight" else [text, spaces, miles, mark]

    def looks(self) -> Mapping[str, Callable[[list[str]], list[str]]]:
        players = enumerate(self.view["players"], 1)
        rows = [(f"{seat} {each['character']}", *_standing(each), _place(each)) for seat, each in players]
        written = self.position.written
        return {
            "players": lambda _: aligned(rows),
            "effects": lambda _: aligned(listing(written.effects, written.printed_name)),
            "map": self._map,
        }

    def _map(self, words: list[str]) -> list[str]:
        cities = self.position.cities
        origin = fill_slots(words, {"city": cities}).get("city") or self.own["city"]
        return [f"  From {origin}:", *aligned([self._flight(origin, to) for to in cities if to != origin])]

    def _flight(self, origin: str, to: str) -> tuple[str, str, str, str]:
        flight = self.position.rules.flights[
            self.position.cities.index(origin), self.position.cities.index(to)
        ]
        mark = "open" if to in self.own["open_cities"] else "home" if to == self.own["character"] else ""
        return to, f"{flight.spaces:>3} spaces", f"earns {flight.miles:>5,}", mark


def _standing(player: Json) -> tuple[str, str]:
    return f"{player['cities_needed']} to visit", f"{player['miles']:,} miles"


def _place(player: Json) -> str:
    if not player["destination"]:
        return f"in {player['city']}"
    cabin = player["cabin"].replace("_", " ")
    return "{city} to {destination}, on space {position} of {spaces}, in {}".format(cabin, **player)
