"""Every rule of Frequent Flyer that a designer can change, with its range and meaning."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from odyssey_sim.effects import notation
from odyssey_sim.effects.wording import wording
from odyssey_sim.engine import turn_order as orders
from odyssey_sim.games.frequent_flyer.rules import limits, vocabulary
from odyssey_sim.games.frequent_flyer.rules.terms import EFFECTS
from odyssey_sim.rules.fields import (
    WORDS,
    Flag,
    Id,
    Section,
    Text,
    one_of,
    pair_of,
    refers_to,
    setting,
    sparse,
    whole,
)

_EFFECTS_WITH_A_CITY = ("go_to_city", "city_bonus")
_EFFECTS_WITHOUT_AN_AMOUNT = ("roll_again", "go_to_city", "upgrade", "none")


def _without_hyphen(city: str) -> str:
    if "-" in city:
        raise ValueError(f"a hyphen joins the two cities of a flight; write '{city.replace('-', '_')}'")
    return city


def _listed(value: object) -> object:
    return [value] if isinstance(value, int) else value


Miles = Annotated[int, whole(0, 1_000_000)]
Spaces = Annotated[int, whole(0, limits.MAX_SPACES)]
SeatNumber = Annotated[str, one_of("seat", *notation.SEATS[: limits.MAX_PLAYERS])]
CityId = Annotated[Id, AfterValidator(_without_hyphen)]
FlightId = Annotated[str, pair_of("city", "city", "boston-denver", if_same="needs two different cities")]


class City(Section):
    number: Annotated[int, whole(1, limits.MAX_CITIES)] = setting("the destination roll that names it")
    name: Text = setting("the city's name", default="")
    extra_miles: Miles = setting("a house rule: added to start_miles for whoever lives here", default=0)


class Flight(Section):
    miles: Miles = setting("the distance on the mileage chart, either way")
    spaces: Spaces = setting("its length on the board; 0 leaves that to the board settings", default=0)
    icons: Annotated[list[Spaces], WORDS, BeforeValidator(_listed)] = setting(
        "spaces with a card icon, counted from the first city; 0 for none, empty for board.icon_spacing",
        default=[],
    )


class Card(Section):
    name: Text = setting("the card's name", default="")
    copies: Annotated[int, whole(0, limits.MAX_DECK)] = setting("how many are in the deck", default=1)
    effect: Annotated[str, one_of("effect", *EFFECTS)] = setting("what it does")
    amount: Miles = setting("miles, spaces or turns, according to the effect", default=0)
    city: Annotated[str, refers_to("city", "none")] = setting(
        "for go_to_city and city_bonus: the city that it names", default="none"
    )

    @model_validator(mode="after")
    def _fits_its_effect(self) -> Self:
        if self.effect in _EFFECTS_WITH_A_CITY and self.city == "none":
            raise ValueError(f"{self.effect} needs a city")
        if self.effect not in _EFFECTS_WITH_A_CITY and self.city != "none":
            raise ValueError(f"{self.effect} takes no city; leave it empty, or write none")
        if self.effect in _EFFECTS_WITHOUT_AN_AMOUNT and self.amount:
            raise ValueError(f"{self.effect} takes no amount; leave it empty, or write 0")
        if self.effect not in _EFFECTS_WITHOUT_AN_AMOUNT and "amount" not in self.model_fields_set:
            raise ValueError(f"{self.effect} needs an amount")
        return self


class Effect(notation.Effect):
    vocabulary = vocabulary.WORDS


class SeatBonus(Section):
    extra_miles: Miles = setting("added to start_miles for this seat", default=0)


class Board(Section):
    miles_per_space: Annotated[int, whole(1, 1_000_000)] = setting("chart miles in a space, rounded down")
    fewest_spaces: Annotated[int, whole(1, limits.MAX_SPACES)] = setting("the length of the shortest flight")
    icon_spacing: Spaces = setting("a card icon is on every such space from the origin; 0 for no icons")


class Redemption(Section):
    enabled: Flag = setting("miles may be spent on it")
    price: Miles = setting("its price in miles")


class Redemptions(Section):
    choose_city: Redemption
    upgrade: Redemption
    automatic_flight: Redemption


class Rules(Section):
    cities_to_visit: Annotated[int, whole(2, limits.MAX_CITIES)] = setting(
        "cities to check off, home included, before flying home"
    )
    visits_per_city: Annotated[int, whole(1, limits.MAX_VISITS)] = setting("marks that check a city off")
    straight_home: Flag = setting("a player with enough cities flies home without a destination roll")
    start_miles: Miles = setting("each player's opening balance")
    minimum_miles: Miles = setting("the least that a flight earns")
    die_sides: Annotated[int, whole(1, 100)] = setting("sides of the movement die")
    first_class_multiplier: Annotated[int, whole(1, 10)] = setting("spaces per pip in first class")
    turn_limit: Annotated[int, whole(1, limits.MAX_TURN_LIMIT)] = setting(
        "turns for each player, after which those with the most marks share the win"
    )
    turn_order: orders.TurnOrderWord = setting(orders.MEANING, default="fixed")
    seats: dict[SeatNumber, SeatBonus] = sparse("what a seat starts with", "<n>.extra_miles")
    board: Board
    redemptions: Redemptions
    cities: dict[CityId, City] = setting("", min_length=2, max_length=limits.MAX_CITIES)
    flights: dict[FlightId, Flight] = setting("")
    coach_cards: dict[Id, Card] = setting("", max_length=limits.MAX_CARD_KINDS)
    first_class_cards: dict[Id, Card] = setting("", max_length=limits.MAX_CARD_KINDS)
    effects: dict[Id, Effect] = notation.effects_setting()

    def printed_name(self, key: str) -> str:
        things = {**self.first_class_cards, **self.coach_cards, **self.cities}
        return getattr(things.get(key), "name", "") or key

    @property
    def wordings(self) -> dict[str, str]:
        """By effect."""
        return {key: wording(effect, self.printed_name) for key, effect in self.effects.items()}

    @property
    def city_order(self) -> list[str]:
        """By die number: the engine's numbering, from 0."""
        return sorted(self.cities, key=lambda city: self.cities[city].number)

    @property
    def decks(self) -> tuple[dict[str, Card], dict[str, Card]]:
        """In the order of CABINS."""
        return self.coach_cards, self.first_class_cards


def board_length(miles: int, spaces: int, board: Board) -> int:
    """A flight's spaces: those typed in, or else those that its miles make."""
    return spaces or max(miles // board.miles_per_space, board.fewest_spaces)
