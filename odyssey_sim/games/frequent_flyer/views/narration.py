"""A game in words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from odyssey_sim.effects.watching import Firings
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection
from odyssey_sim.games.frequent_flyer.engine.moves import FREE_CHOICE
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import State
from odyssey_sim.games.frequent_flyer.rules import schema
from odyssey_sim.games.frequent_flyer.rules.terms import (
    AUTOMATIC_FLIGHT,
    CABINS,
    CHOOSE_CITY,
    UPGRADE,
    Moment,
)
from odyssey_sim.games.frequent_flyer.views.transcript import Json, Transcriber

if TYPE_CHECKING:
    from odyssey_sim.engine.abilities import Seated

_MOVE_WORDS = {
    CHOOSE_CITY: "pay to choose {city}",
    UPGRADE: "upgrade",
    AUTOMATIC_FLIGHT: "automatic flight to {city}",
    FREE_CHOICE: "pick {city}",
}
_DEPARTURE_WORDS = {
    "home": "has enough cities, and leaves {origin} for home in {to} ({spaces} spaces)",
    "rolled": "rolls {number} and leaves {origin} for {to} ({spaces} spaces)",
    "free_choice": "rolls {number}, {rolled}, checked off; so leaves {origin} for {to} ({spaces} spaces)",
    "paid_choice": "pays {price:,} miles to choose, and leaves {origin} for {to} ({spaces} spaces)",
    "automatic_flight": "pays {price:,} miles for an automatic flight to {to}",
}
_EFFECT_WORDS = {
    "gain_miles": "gain {amount:,} miles",
    "lose_miles": "lose up to {amount:,} miles",
    "move_forward": "move forward {amount}",
    "lose_turn": "lose {amount} turn{s}",
    "roll_again": "roll again",
    "go_to_city": "go to {city}",
    "upgrade": "upgrade to first class",
    "none": "no effect of its own",
    "city_bonus": "gain {amount:,} miles if {city} is checked off",
}


def city_name(rules: schema.Rules, city: str) -> str:
    return rules.cities[city].name or city if city in rules.cities else city


def describe_card(rules: schema.Rules, card: schema.Card) -> str:
    plural = "" if card.amount == 1 else "s"
    return _EFFECT_WORDS[card.effect].format(amount=card.amount, city=city_name(rules, card.city), s=plural)


def explain_illegal_move(rules: schema.Rules, state: State) -> str:
    objection, when = Objection(state.objection), f"in round {state.table.round_number}"
    if objection in (Objection.TOO_MANY_MOVES, Objection.NO_CITY_PICKED):
        return f"{when}, {REASONS[objection]}"
    answer = state.seats[state.table.active_seat].answer
    city = dict(enumerate(rules.city_order)).get(answer.city, f"city {answer.city}")
    move = _MOVE_WORDS.get(answer.action, f"action {answer.action}").format(city=city)
    return f"'{move}' {when}: {REASONS[objection]}"


class Narrator:
    """An observer that writes each step as it happens, so a game that fails is told up to the fault."""

    def __init__(self, match: "Seated", write: Callable[[str], None]) -> None:
        self._rules: schema.Rules = match.ruleset.rules
        self._transcriber = Transcriber(match)
        self._write = write
        self._firings, self._round = Firings(self._rules.wordings), 0

    def __call__(self, rules: Rules, state: State, sitting: Sitting) -> None:
        self._transcriber(rules, state, sitting)
        game, table = self._transcriber.game, state.table
        if table.round_number > self._round:
            self._round, seats = int(table.round_number), list(table.order.seat_at)[: table.player_count]
            order = f", in the order {', '.join(str(seat + 1) for seat in seats)}" if rules.turn_order else ""
            self._write("")
            self._write(f"Round {table.round_number}{order}")
        if state.moment == Moment.SETUP:
            for seat, start in enumerate(game["seats"]):
                self._write(f"{self._who(seat)} starts with {start['miles']:,} miles")
        elif state.moment == Moment.TURN_START:
            player = table.players[table.active_seat]
            self._write(f"  {self._who(table.active_seat)}: {self._standing(player.score, player.miles)}")
        elif state.moment == Moment.EFFECTS:
            for line in self._firings.in_words(table, lambda seat: f"seat {seat + 1}"):
                self._write(f"{'  ' if state.is_between_turns else '    '}{line}")
        elif state.moment == Moment.GAME_END:
            self._close(game)
        elif state.moment != Moment.TURN_END:
            self._write(f"    {self._describe(game['turns'][-1]['actions'][-1])}")

    def _who(self, seat: int) -> str:
        start = self._transcriber.game["seats"][seat]
        return f"Seat {seat + 1}, {city_name(self._rules, start['home'])} ({start['bot']})"

    def _standing(self, score: int, miles: int) -> str:
        return (
            f"{score} of {self._rules.cities_to_visit * self._rules.visits_per_city} visits, {miles:,} miles"
        )

    def _describe(self, action: Json) -> str:
        rules = self._rules
        change = f" ({action['miles']:+,} miles)" if action["miles"] else ""
        match action["do"]:
            case "depart":
                rolled = action["rolled"]
                return _DEPARTURE_WORDS[action["by"]].format(
                    origin=city_name(rules, action["from"]),
                    to=city_name(rules, action["to"]),
                    rolled=rolled and city_name(rules, rolled),
                    number=rolled and rules.cities[rolled].number,
                    spaces=action["spaces"],
                    price=-action["miles"],
                )
            case "upgrade":
                return f"pays {-action['miles']:,} miles for first class"
            case "move":
                cabin = " in first class" if action["cabin"] == "first_class" else ""
                return "rolls {roll}{} and moves to space {position} of {spaces}".format(cabin, **action)
            case "card":
                card = rules.decks[CABINS.index(action["deck"])][action["card"]]
                deck, name = action["deck"].replace("_", "-"), card.name or action["card"]
                return f"draws the {deck} card '{name}': {describe_card(rules, card)}{change}"
            case "land":
                mark = "" if action["marked"] else ", with no new mark"
                return f"lands in {city_name(rules, action['city'])}{mark}{change}"
        return "loses this turn"

    def _close(self, game: Json) -> None:
        self._write("")
        if game["turn_limit_reached"]:
            self._write(f"The turn limit of {self._rules.turn_limit:,} ends the game: the most visits win.")
        else:
            self._write(f"The game ends after {len(game['turns']):,} turns.")
        for seat, final in enumerate(game["final"]):
            verdict = {0: "", 1: ", wins"}.get(final["win"], ", shares the win")
            self._write(f"  {self._who(seat)}: {self._standing(final['vp'], final['miles'])}{verdict}")
