"""Every rule of Points Odyssey that a designer can change, with its range and meaning."""

from typing import Annotated, Any, Self

from pydantic import (
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)

from odyssey_sim.effects import notation
from odyssey_sim.engine import turn_order as orders
from odyssey_sim.games.points_odyssey.rules import limits, vocabulary
from odyssey_sim.games.points_odyssey.rules.skills import Skills
from odyssey_sim.games.points_odyssey.rules.terms import Counter, words
from odyssey_sim.games.points_odyssey.rules.values import (
    AirlineId,
    BankId,
    CategoryId,
    HotelId,
    PartnerId,
    Percent,
    Points,
    PointsPerVp,
    ProgrammeId,
    Rate,
    RouteId,
    Scale,
    SkillVp,
    TicketCount,
    TicketId,
    Vp,
)
from odyssey_sim.rules.fields import (
    FINEST_PLACES,
    WORDS,
    Code,
    Flag,
    Id,
    Name,
    Section,
    decimal,
    one_of,
    refers_to,
    resolve_name,
    setting,
    sparse,
    whole,
)
from odyssey_sim.rules.fields import ends as ends

BORROWED = "borrowed"
"""As a home or a starter card: in each game, that of another character, drawn at random."""


class City(Section):
    name: Name = setting("the city's name", default="")
    latitude: Annotated[float, decimal(-90, 90, FINEST_PLACES)] = setting("degrees north, for maps only")
    longitude: Annotated[float, decimal(-180, 180, FINEST_PLACES)] = setting("degrees east, for maps only")
    coast: Annotated[str, one_of("coast", "east", "west", "none")] = setting(
        "east, west or none, for Coast to Coast", default="none"
    )
    hub: Flag = setting("counts for Hub Master", default=False)


class Route(Section):
    miles: Points = setting("the price of this leg, either way")
    airlines: Annotated[list[AirlineId], WORDS] = setting("the airlines that fly it", min_length=1)


class Hotel(Section):
    name: Name = setting("the hotel's name", default="")
    points: Points = setting("the printed price, before stay_price_percent")
    vp: Vp = setting("the printed VP, before stay_vp_multiplier")


class Ticket(Section):
    vp: Vp = setting("VP for completing it")
    penalty: Vp = setting("VP lost if it is still open at the end")
    copies: Annotated[int, whole(0, 20)] = setting("how many of it are in the deck", default=1)


class Card(Section):
    name: Name = setting("the card's name", default="")
    bank: BankId = setting("the bank that issues it and receives its signup bonus")
    premium: Flag = setting("applying may need an approval roll", default=False)
    signup_bonus: Points = setting("points paid once min_spend is reached")
    min_spend: Points = setting("dollars to spend for the signup bonus")
    earns_into: ProgrammeId = setting("the programme that receives its points from spend")
    rates: dict[CategoryId, Rate] = setting("points per dollar in this category")


class Bank(Section):
    name: Name = setting("the bank's name", default="")
    partners: dict[PartnerId, Annotated[float, decimal(0, 10)]] = sparse(
        "partner points per bank point; 0 is no partner", "<partner>"
    )


class Partner(Section):
    name: Name = setting("the programme's name", default="")


class NamedIfWanted(Section):
    @model_serializer(mode="wrap")
    def _without_empty_name(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Stored networks and baselines know their rules by a digest, which an unused key must not change."""
        return {key: value for key, value in dump(self).items() if key != "name" or value}


class Character(Skills, NamedIfWanted):
    home: Annotated[str, refers_to("city", BORROWED)] = setting("the starting city, or 'borrowed'")
    starter_card: Annotated[str, refers_to("card", BORROWED)] = setting("the first card, or 'borrowed'")
    spend: dict[CategoryId, Annotated[int, whole(0, limits.MAX_SPEND_WEIGHT, "%")]] = setting(
        "the weight of this category in the spend roll"
    )
    name: Name = setting("the character's name, if its id will not do", default="")


class Effect(notation.Effect):
    vocabulary = vocabulary.WORDS

    brand: Annotated[str, refers_to("hotel brand")] | None = setting(
        "whose nights brand_nights counts", default=None, validate_default=True
    )

    @property
    def subject(self) -> str:
        return self.brand or ""

    @field_validator("brand")
    @classmethod
    def _goes_with_its_count(cls, brand: str | None, info: ValidationInfo) -> str | None:
        if {"per", "conditions"} <= info.data.keys():
            is_counted = "brand_nights" in str([info.data["per"], info.data["conditions"]])
            if is_counted and not brand:
                raise ValueError("brand_nights needs a brand, whose nights it counts")
            if brand and not is_counted:
                raise ValueError(f"goes with brand_nights. For stays there, write if = 'brand == {brand}'")
        return brand

    @model_serializer(mode="wrap")
    def _without_empty_brand(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Stored networks and baselines know their rules by a digest, which an unused key must not change."""
        return {key: value for key, value in dump(self).items() if key != "brand" or value}


class SeatBonus(Section):
    start_vp: SkillVp = setting("VP that this seat starts with", default=0)
    start_points: dict[ProgrammeId, Points] = sparse("this seat's extra points at setup", "<programme>")


class Event(NamedIfWanted):
    effect: Annotated[str, one_of("effect", *vocabulary.SHORTHANDS)] | None = setting(
        "what the card does, besides the effects that it owns", default=None
    )
    target: Id | None = setting("the partner, category or programme that it applies to", default=None)
    amount: Annotated[int, whole(0, 10_000_000, "%")] = setting(
        "points, a percentage, a multiplier or a count, by the effect", default=0
    )
    copies: Annotated[int, whole(0, limits.MAX_EVENTS)] = setting("copies in the deck", default=1)
    name: Name = setting("the event's name, if its id will not do", default="")

    @field_validator("amount", mode="before")
    @classmethod
    def _percent_only_for_percentages(cls, given: object, info: ValidationInfo) -> object:
        shorthand = vocabulary.SHORTHANDS.get(word := info.data.get("effect", ""))
        return notation.require_unit(
            given, vocabulary.WORDS.actions[shorthand[0]] if shorthand else None, word
        )

    @model_validator(mode="after")
    def _fits_its_effect(self, info: ValidationInfo) -> Self:
        if self.effect is None:
            return self
        word, given_target, _ = vocabulary.SHORTHANDS[self.effect]
        action = vocabulary.WORDS.actions[word]
        if bool(action.target and not given_target) != (self.target is not None):
            raise ValueError(f"{self.effect} {'takes no' if self.target else 'needs a'} target")
        if self.target:
            resolve_name(action.target[0], self.target, info)
        if self.amount > (most := action.amounts[-1] if action.amounts else 0):
            raise ValueError(f"the amount of {self.effect} must be at most {most}")
        if action.amounts and "amount" not in self.model_fields_set:
            raise ValueError(f"{self.effect} needs an amount")
        return self

    def as_effect(self, name: str) -> Effect | None:
        """What its own `effect` is short for."""
        if self.effect is None:
            return None
        do, target, sign = vocabulary.SHORTHANDS[self.effect]
        keys: Any = {"do": do, "target": target or self.target, "amount": sign * self.amount}
        return Effect.model_construct(owner=f"events.{name}", when="drawn", **keys)


class Achievement(Section):
    name: Name = setting("the achievement's name", default="")
    counts: Annotated[str, one_of("counter", *words(Counter))] = setting("what it counts")
    needs: Annotated[int, whole(1, 10_000_000)] = setting("the count that earns it")
    vp: Vp = setting("its VP, before achievement_vp_percent")
    brand: Annotated[str, refers_to("hotel brand")] | None = setting("for brand_nights", default=None)
    balance: Points | None = setting("for funded_banks: the points that a bank must hold", default=None)

    @model_validator(mode="after")
    def _fits_its_counter(self) -> Self:
        for counter, key in (("brand_nights", "brand"), ("funded_banks", "balance")):
            if (self.counts == counter) != (getattr(self, key) is not None):
                raise ValueError(f"{self.counts} {'needs a' if self.counts == counter else 'takes no'} {key}")
        return self


class CoOp(Section):
    enabled: Flag = setting("all players are one team")
    target_vp: Annotated[int, whole(0, 10_000)] = setting("the VP per player that a team of six needs")
    target_vp_per_empty_seat: Annotated[int, whole(0, 10_000)] = setting(
        "added to that for each player fewer, as each then scores more", default=0
    )
    meter_limit: Annotated[int, whole(1, 100)] = setting("the team loses when the meter reaches this")
    price_percent: Percent = setting("% added to flight and stay prices per step of the meter")


class Rules(Section):
    rounds: Annotated[int, whole(1, limits.MAX_ROUNDS)] = setting("rounds in a game")
    categories: Annotated[list[Id], WORDS] = setting(
        "the kinds of spend", min_length=1, max_length=limits.MAX_CATEGORIES
    )
    start_points: dict[ProgrammeId, Points] = sparse("everyone's points at setup", "<programme>")
    turn_order: orders.TurnOrderWord = setting(orders.MEANING, default="fixed")
    seats: dict[notation.SeatNumber, SeatBonus] = sparse("what a seat starts with", "<n>.start_vp")
    random_homes: Flag = setting("deal distinct random homes in place of the characters' own")
    draft_characters: Flag = setting("bots pick characters face up, in seat order")
    opening_pool: Annotated[int, whole(0, limits.MAX_TICKETS)] = setting(
        "tickets looked at to deal those nearest home; opening_deal turns the preference off"
    )
    opening_deal: TicketCount = setting("tickets dealt to each player at setup")
    opening_keep: TicketCount = setting("how many of those each player keeps")
    income: Annotated[int, whole(0, 100_000)] = setting("dollars spent at each income")
    income_chunks: Annotated[int, whole(1, limits.MAX_INCOME_CHUNKS)] = setting(
        "equal parts of the income, each rounded down"
    )
    card_limit: Annotated[int, whole(1, limits.MAX_CARDS)] = setting("cards that a player may hold")
    sure_approval_below: Annotated[int, whole(0, limits.MAX_CARDS)] = setting(
        "a player with fewer cards than this is always approved"
    )
    approval_percent: Percent = setting("otherwise, the chance of approval for a premium card")
    apply_needs_spend: Flag = setting("applying needs card spend on the previous turn")
    apply_needs_travel: Flag = setting("applying needs a flight or a stay on the previous turn")
    rest_points: Points = setting("points gained by resting")
    minimum_transfer: Annotated[int, whole(1, 10_000_000)] = setting("the smallest transfer")
    bonuses_expire: Flag = setting("held event bonuses are lost at the end of the turn")
    award_tickets: Annotated[int, whole(0, 100)] = setting("flights per airline per round")
    award_seats: Annotated[str, one_of("reading", "shared", "per_player")] = setting(
        "shared: the table shares the award tickets; per_player: each player has their own"
    )
    connections_count: Flag = setting("a connection is a landing and a visit")
    first_flight_once: Flag = setting("first-flight skills work once a game, not once a turn")
    stay_price_percent: Scale = setting("% of a hotel's printed price that is paid")
    stay_vp_multiplier: Annotated[int, whole(0, 10)] = setting("times a hotel's printed VP")
    first_stay_vp: Vp = setting("VP for a player's first stay in a city")
    ticket_draw: Annotated[int, whole(1, limits.MAX_HAND)] = setting("tickets drawn by Draw Tickets")
    ticket_limit: TicketCount = setting("open tickets that a player may hold")
    race_goals: Annotated[int, whole(0, limits.MAX_RACE_GOALS)] = setting("race goals face up")
    race_goal_vp: Vp = setting("VP for a race goal on top of the ticket's")
    tickets_count_past_landings: Flag = setting("landings from before a ticket or goal appeared count")
    achievement_vp_percent: Scale = setting("% of each achievement's VP awarded")
    bank_points_per_vp: PointsPerVp = setting("leftover points in one bank worth 1 VP")
    airline_miles_per_vp: PointsPerVp = setting("leftover miles with one airline worth 1 VP")
    hotel_points_per_vp: PointsPerVp = setting("leftover points with one hotel brand worth 1 VP")
    most_cities_vp: Vp = setting("VP for visiting the most cities")
    most_cities_tied_vp: Vp = setting("VP for each player who ties for the most cities")
    longest_route_vp: Vp = setting("VP for each player with the longest route")
    co_op: CoOp
    characters: dict[Id, Character] = setting("", min_length=3, max_length=limits.MAX_CHARACTERS)
    banks: dict[Id, Bank] = setting("", min_length=1, max_length=limits.MAX_BANKS)
    airlines: dict[Id, Partner] = setting("", min_length=1, max_length=limits.MAX_AIRLINES)
    brands: dict[Id, Partner] = setting("", min_length=1, max_length=limits.MAX_BRANDS)
    cards: dict[Id, Card] = setting("", min_length=1, max_length=limits.MAX_CARDS)
    events: dict[Id, Event] = setting("", min_length=1, max_length=limits.MAX_EVENTS)
    effects: dict[Id, Effect] = notation.effects_setting()
    achievements: dict[Id, Achievement] = setting("", default={}, max_length=limits.MAX_ACHIEVEMENTS)
    cities: dict[Code, City] = setting("", min_length=2, max_length=limits.MAX_CITIES)
    routes: dict[RouteId, Route] = setting("", max_length=limits.MAX_ROUTES)
    hotels: dict[HotelId, Hotel] = setting("", max_length=limits.MAX_HOTELS)
    tickets: dict[TicketId, Ticket] = setting("", max_length=limits.MAX_TICKETS)

    @property
    def ticket_deck(self) -> dict[str, Ticket]:
        """An entry for each card: NYC-LAX, NYC-LAX#2 and so on."""
        return {
            f"{key}#{copy}" if copy > 1 else key: ticket
            for key, ticket in self.tickets.items()
            for copy in range(1, ticket.copies + 1)
        }

    @property
    def programmes(self) -> list[str]:
        """Banks, then airlines, then hotel brands: the engine's numbering."""
        return [*self.banks, *self.airlines, *self.brands]
