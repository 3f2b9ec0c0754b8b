"""The printed sheets: a summary of the rules with their figures, the map, the hotels and the routes."""

from collections.abc import Iterator
from functools import reduce

from odyssey_sim.core.trees import leaves
from odyssey_sim.core.words import capitalised, counted, in_words
from odyssey_sim.effects.wording import owner_in_words, wording
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.points_odyssey.rules.errata import TABLE, phrasebook
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.games.points_odyssey.rules.wording import names_of, printed_names
from odyssey_sim.games.points_odyssey.views.printed_map import printed_map
from odyssey_sim.present.printing.components import Passage, Sheet


def sheets(rules: Rules) -> list[Sheet]:
    return [
        Sheet("The rules", [each for each in _Summary(rules).passages() if each.lines], columns=2),
        Sheet("The map", drawing=printed_map(rules)),
        *([Sheet("Hotels", [_hotels(rules)])] if rules.hotels else []),
        Sheet("Routes and cities", [_routes(rules), _cities(rules)], columns=2),
    ]


class _Summary:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.name, self.book = rules, printed_names(rules), phrasebook(rules)

    def said(self, *keys: str) -> str:
        """These rules, in the errata's words."""
        values = (reduce(getattr, key.split("."), self.rules) for key in keys)
        return " ".join(
            f"{self.book.filled(TABLE[key], own, (), {})}." for key, own in zip(keys, values, strict=True)
        )

    def passages(self) -> Iterator[Passage]:
        yield Passage("Setup", list(self.setup()))
        yield Passage("Each turn", list(self.turn()))
        yield Passage("Build", list(self.build()))
        yield Passage("Travel", list(self.travel()))
        yield Passage("Transfers", list(self.transfers()))
        yield Passage("Tickets, race goals and achievements", list(self.goals()))
        yield Passage("The end", list(self.end()))
        yield Passage("As a team", list(self.team()) if self.rules.co_op.enabled else [])
        yield Passage("Special rules", list(self.effects()))

    def points(self, balances: dict[str, int]) -> str:
        return in_words([f"{each:,} {self.name(key)}" for key, each in balances.items() if each] or ["no"])

    def setup(self) -> Iterator[str]:
        rules = self.rules
        yield self.said("draft_characters", "random_homes") + " Home counts as a landing and a visit."
        yield f"Take your starter card and {self.points(rules.start_points)} points."
        for seat, bonus in sorted(rules.seats.items()):
            extras = [
                f"{value:,} extra {self.name(path[1])} points" if path[1:] else f"{value:,} VP"
                for path, value in leaves(bonus.model_dump())
                if value
            ]
            yield from [f"Seat {seat} also starts with {in_words(extras)}."] if extras else []
        nearest = f", those nearest home among the top {rules.opening_pool}"
        yield (
            f"Deal each player {counted(rules.opening_deal, 'ticket')}"
            f"{nearest * (rules.opening_pool > rules.opening_deal)}. Keep {rules.opening_keep}, and put the "
            f"rest under the deck. Turn up {counted(rules.race_goals, 'more ticket')} as race goals."
        )

    def turn(self) -> Iterator[str]:
        rules = self.rules
        yield f"{self.said('rounds')} {RULE_TEXTS[rules.turn_order]}"
        yield f"1. Draw an event. {self.said('bonuses_expire')}"
        yield (
            f"2. Spend ${rules.income:,}, in {counted(rules.income_chunks, 'equal part')}. Roll each part's "
            "category on your character. It goes on the card that you assigned to it on an earlier turn, or "
            "else on your best card. Earn that card's points, and count the dollars toward its signup bonus."
        )
        yield "3. Take one transfer, one Build and one Travel, in any order. You may skip any of them."
        yield "Apply percentages one at a time, and round down each time."

    def build(self) -> Iterator[str]:
        rules = self.rules
        needs = [key for key in ("apply_needs_spend", "apply_needs_travel") if getattr(rules, key)]
        rolls = ["approval_percent", "sure_approval_below"] if rules.approval_percent < 100 else []
        yield "Apply for a card. Any number of players may hold the same one, so note it down. " + self.said(
            "card_limit", *needs, *rolls
        )
        yield f"Or rest, and gain {rules.rest_points:,} points in the bank of one of your cards."
        drawn = counted(rules.ticket_draw, "ticket")
        yield f"Or draw {drawn}, and keep at least one. {self.said('ticket_limit')}"
        yield "Or make a second transfer."

    def travel(self) -> Iterator[str]:
        rules = self.rules
        once = ["first_flight_once"] if rules.first_flight_once else []
        yield (
            "Fly one leg, or two on one airline, and pay their miles. Each leg is a segment. "
            + self.said("connections_count", "award_tickets", "award_seats", *once)
        )
        yield (
            "Or stay a night at a free hotel in your city, which closes it for the rest of the game. "
            + self.said("stay_price_percent", "stay_vp_multiplier", "first_stay_vp")
        )

    def transfers(self) -> Iterator[str]:
        yield f"Airlines and hotels take only their own points. {self.said('minimum_transfer')}"
        for bank, own in self.rules.banks.items():
            partners = [
                self.name(key) + f" (1 for {ratio:g})" * (ratio != 1)
                for key, ratio in own.partners.items()
                if ratio
            ]
            yield f"{self.name(bank)} transfers to {in_words(partners or ['nobody'])}."

    def goals(self) -> Iterator[str]:
        yield (
            "A ticket scores once you have landed in its first city, and later in its second. "
            + self.said("tickets_count_past_landings")
        )
        if self.rules.race_goals:
            yield (
                "After your event and after your flight, claim any race goal that you have completed, and "
                f"turn up another. {self.said('race_goal_vp')}"
            )
        if self.rules.achievements:
            yield "Every player can earn each achievement once."

    def end(self) -> Iterator[str]:
        yield "Each unfinished ticket costs its penalty."
        yield self.said("bank_points_per_vp", "airline_miles_per_vp", "hotel_points_per_vp")
        yield self.said("most_cities_vp", "most_cities_tied_vp", "longest_route_vp") + (
            " That is the longest path over routes that you flew, using none twice."
        )
        if not self.rules.co_op.enabled:
            yield "The most VP wins. A tie goes to the most cities, and then to the most segments."

    def team(self) -> Iterator[str]:
        yield self.said("co_op.enabled", "co_op.target_vp", "co_op.target_vp_per_empty_seat")
        yield (
            "A meter starts at 0. It rises by 1 after each round and for each devaluation, and falls by 1 "
            f"for each race goal. {self.said('co_op.price_percent', 'co_op.meter_limit')} An event takes no "
            "points from another player."
        )

    def effects(self) -> Iterator[str]:
        """The others are on their owners' cards."""
        for effect in self.rules.effects.values():
            if effect.enabled and not effect.owner.startswith(("characters.", "cards.", "events.")):
                yield f"{capitalised(owner_in_words(effect))}: {wording(effect, self.name)}"


def _hotels(rules: Rules) -> Passage:
    name, titles, rows = printed_names(rules), names_of(rules, "hotels"), []
    for key, hotel in sorted(rules.hotels.items(), key=lambda pair: name(ends(pair[0])[0])):
        paid, scored = hotel.points * rules.stay_price_percent // 100, hotel.vp * rules.stay_vp_multiplier
        figures = (f"{each:,}" for each in (hotel.points, hotel.vp, paid, scored))
        rows.append([*map(name, ends(key)), titles[key], *figures])
    columns = ("City", "Brand", "Hotel", "Printed price", "Printed VP", "You pay", "You score")
    return Passage(
        "", ["The last two columns are before skills, events and a first stay's VP."], columns, rows, 3
    )


def _routes(rules: Rules) -> Passage:
    name = printed_names(rules)
    rows = [
        ["\N{EN DASH}".join(ends(key)), ", ".join(map(name, route.airlines)), f"{route.miles:,}"]
        for key, route in sorted(rules.routes.items())
    ]
    return Passage("Routes", (), ("Either way", "Airlines", "Miles"), rows, 2)


def _cities(rules: Rules) -> Passage:
    rows = [
        [key, city.name, "" if city.coast == "none" else city.coast, "hub" * city.hub]
        for key, city in sorted(rules.cities.items())
    ]
    return Passage("Cities", (), ("Code", "City", "Coast", "Hub"), rows, 4)
