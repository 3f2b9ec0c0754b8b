"""What has happened at each moment of a game, in words and for the transcript."""

from collections.abc import Iterator, Sequence

from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.games.frequent_flyer.engine.legality import REASONS, Objection
from odyssey_sim.games.frequent_flyer.engine.moves import FREE_CHOICE
from odyssey_sim.games.frequent_flyer.engine.rules import Rules
from odyssey_sim.games.frequent_flyer.engine.state import Player, State, Table
from odyssey_sim.games.frequent_flyer.rules import schema, terms
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, SOURCES, Moment
from odyssey_sim.games.frequent_flyer.rules.wording import describe_card
from odyssey_sim.games.frequent_flyer.views.position import standing
from odyssey_sim.play.log import Event, Kind, Log, order_of_play, seats_in_order
from odyssey_sim.play.steps import Json

_MOVE_WORDS = {
    terms.CHOOSE_CITY: "pay to choose {city}",
    terms.UPGRADE: "upgrade",
    terms.AUTOMATIC_FLIGHT: "automatic flight to {city}",
    FREE_CHOICE: "pick {city}",
}
_DEPARTURE_WORDS = {
    "home": "has enough cities, and leaves {origin} for home in {to} ({spaces} spaces)",
    "rolled": "rolls {number} and leaves {origin} for {to} ({spaces} spaces)",
    "free_choice": "rolls {number}, {rolled}, checked off; so leaves {origin} for {to} ({spaces} spaces)",
    "paid_choice": "pays {price:,} miles to choose, and leaves {origin} for {to} ({spaces} spaces)",
    "automatic_flight": "pays {price:,} miles for an automatic flight to {to}",
}


def explain_illegal_move(rules: schema.Rules, state: State) -> str:
    objection, when = Objection(state.objection), f"in round {state.table.round_number}"
    if objection in (Objection.TOO_MANY_MOVES, Objection.NO_CITY_PICKED):
        return f"{when}, {REASONS[objection]}"
    answer = state.seats[state.table.active_seat].answer
    city = dict(enumerate(rules.city_order)).get(answer.city, f"city {answer.city}")
    move = _MOVE_WORDS.get(answer.action, f"action {answer.action}").format(city=city)
    return f"'{move}' {when}: {REASONS[objection]}"


class FlyerLog(Log):
    """Its cities' ids are their names in lower case, so it always gives the names."""

    def __init__(self, match: Seated) -> None:
        super().__init__(match, match.ruleset.rules.printed_name)
        self._cities = dict(enumerate(self.written.city_order))
        self._miles = self._score = self._turns = 0  # the first two are the active player's, a step ago

    def character(self, player: Player) -> str:
        return str(self._cities[player.home])

    def pawn(self, player: Player) -> Json:
        spaces = self._spaces(player)
        flight = {
            "to": self._cities.get(player.destination),
            "share": spaces and int(player.position) / spaces,
        }
        return {"vp": int(player.score), "city": self._cities[player.city], **flight}

    def _spaces(self, player: Player) -> int:
        """Of the flight under way."""
        return 0 if player.destination == NONE else int(self._flights[player.city, player.destination].spaces)

    def verdict(self, rules: Rules, table: Table, winners: Sequence[int], score: int) -> str:
        if table.winner == NONE:
            return f"{super().verdict(rules, table, winners, score)}, the most when the turn limit came"
        ready = [
            self.seat_name(seat)
            for seat in range(table.player_count)
            if seat != table.winner and not table.players[seat].cities_needed
        ]
        late = f"; {' and '.join(ready)} had enough cities too, but had not landed at home" * bool(ready)
        goal = f"first to check off {self.written.cities_to_visit} cities and land at home"
        return f"{self.seat_name(winners[0])} wins, as the {goal}{late}"

    def round_heading(self, rules: Rules, table: Table) -> str:
        return f"Round {table.round_number}{order_of_play(rules, table)}"

    def result(self, player: Player, score: int) -> tuple[str, Json]:
        needed = self.written.cities_to_visit * self.written.visits_per_city
        return f"{score} of {needed} visits, {player.miles:,} miles", {"miles": int(player.miles)}

    def read(self, rules: Rules, state: State, effects: Sequence[str]) -> Iterator[Event]:
        table, player = state.table, state.table.players[state.table.active_seat]
        self._flights = rules.flights
        match state.moment:
            case Moment.SETUP:
                for seat, each in enumerate(list(table.players)[: table.player_count]):
                    record = {"home": self.character(each), "miles": int(each.miles)}
                    yield Event(Kind.START, f"starts with {each.miles:,} miles", record, seat)
            case Moment.TURN_START:
                self._turns += 1
                yield Event(
                    Kind.TURN, self.result(player, player.score)[0], marks={"order": seats_in_order(table)}
                )
            case Moment.EFFECTS:
                yield Event(Kind.NOTE if state.is_between_turns else Kind.STEP, effects=effects)
            case Moment.TURN_END:
                yield Event(Kind.TALLY, record={"after": standing(self._cities, player)})
            case Moment.GAME_END:
                text, is_stopped = f"The game ends after {self._turns:,} turns.", bool(table.winner == NONE)
                if is_stopped:
                    text = f"The turn limit of {rules.turn_limit:,} ends the game: the most visits win."
                yield Event(Kind.END, text, {"turn_limit_reached": is_stopped})
            case _:
                miles = int(player.miles) - self._miles
                text, action = self._action(rules, state, player, miles)
                marks = self._marks(rules, action)
                reveals = "die" in marks or "piece" in marks
                yield Event(Kind.STEP, text, action=action | {"miles": miles}, marks=marks, reveals=reveals)
        self._miles, self._score = int(player.miles), int(player.score)

    def _marks(self, rules: Rules, action: Json) -> Json:
        match action:
            case {"do": "depart", "rolled": str(city)}:
                return {"die": self.written.cities[city].number, "sides": int(rules.city_count)}
            case {"do": "move", "roll": roll}:
                return {"die": roll, "sides": int(rules.die_sides)}
            case {"do": "card", "deck": deck, "card": key}:
                return {"piece": f"{deck}_cards.{key}"}
        return {}

    def _action(self, rules: Rules, state: State, player: Player, miles: int) -> tuple[str, Json]:
        city, change = self._cities[player.city], f" ({miles:+,} miles)" if miles else ""
        spaces = int(rules.flights[player.city, player.destination].spaces)
        match state.moment:
            case Moment.DEPARTURE:
                to, rolled = self._cities[player.destination], self._cities.get(state.destination_roll)
                by = SOURCES[player.source]
                text = _DEPARTURE_WORDS[by].format(
                    origin=self.name(city),
                    to=self.name(to),
                    rolled=rolled and self.name(rolled),
                    number=rolled and self.written.cities[rolled].number,
                    spaces=spaces,
                    price=-miles,
                )
                trip = {"from": city, "to": to, "by": by, "rolled": rolled, "spaces": spaces}
                return text, {"do": "depart", **trip}
            case Moment.UPGRADE:
                return f"pays {-miles:,} miles for first class", {"do": "upgrade"}
            case Moment.MOVE:
                roll, cabin, space = int(state.pips), CABINS[player.cabin], int(player.position)
                style = " in first class" if cabin == "first_class" else ""
                text = f"rolls {roll}{style} and moves to space {space} of {spaces}"
                return text, {"do": "move", "roll": roll, "cabin": cabin, "position": space, "spaces": spaces}
            case Moment.CARD:
                deck = CABINS[state.card_cabin]
                key, card = list(self.written.decks[state.card_cabin].items())[state.card_kind]
                text = f"draws the {deck.replace('_', '-')} card '{card.name or key}'"
                text += f": {describe_card(self.written, card)}{change}"
                return text, {"do": "card", "deck": deck, "card": key}
            case Moment.ARRIVAL:
                is_marked = bool(player.score > self._score)
                text = f"lands in {self.name(city)}{'' if is_marked else ', with no new mark'}{change}"
                return text, {"do": "land", "city": city, "marked": is_marked}
        return "loses this turn", {"do": "lose_turn"}
