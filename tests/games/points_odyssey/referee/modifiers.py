"""The prices and blocks that effects put on trips."""

from typing import NamedTuple

from tests.games.points_odyssey.referee.conditions import Occasion
from tests.games.points_odyssey.referee.traveller import scaled


class Trip(NamedTuple):
    kind: str  # "flights" or "stays"
    cities: list  # those landed in, or the one stayed in
    names: dict
    price: int  # before effects


class Modifiers:
    def __init__(self, table):
        self.table, self.effects = table, table.effects
        self.in_force = set()  # (effect, player)
        self.standing, self.offered = set(), []

    def impose(self, effect, player):
        self.in_force.add((effect, player))

    def lift(self, span, players):
        self.in_force = {
            (effect, player)
            for effect, player in self.in_force
            if effect.lasts != span or player not in players
        }

    def quote(self, player):
        """Read all that does not depend on the trip. It stands until the next quote."""
        effects, here = self.effects, Occasion(player, player.city, {})
        self.standing = {effect for effect, recipient in self.in_force if recipient is player}
        self.offered = [
            copy
            for effect in effects.all
            if effect.applies_as_booked
            for copy in effects.copies(effect, here)
            if effects.meets(copy, here, [each for each in effect.conditions if not each.is_about_the_trip])
        ]

    def price(self, player, trip):
        """After every effect that reaches the trip; None if one blocks it."""
        price = trip.price
        for effect, _ in self._reaching(player, trip):
            if effect.do == "block":
                return None
            price = scaled(price, 100 + effect.amount)
        return price

    def use(self, player, trip):
        for effect, copies in list(self._reaching(player, trip)):
            if effect.applies_as_booked:
                self.effects.note(effect, player)
            elif effect.lasts == "until_used":
                self.in_force.remove((effect, player))
            for copy in copies:
                self.effects.spend_limit(copy)

    def _reaching(self, player, trip):
        """Each effect, with the copies by which it applies as the trip is booked."""
        for effect in self.effects.all:
            if effect.is_modifier and self._is_aimed_at(effect, player, trip):
                copies = [copy for copy in self.offered if copy.effect is effect and self._meets(copy, trip)]
                if copies or effect in self.standing:
                    yield effect, copies

    def _is_aimed_at(self, effect, player, trip):
        occasion = Occasion(player, trip.cities[-1], trip.names)
        return (
            effect.target in (None, trip.kind, *trip.cities, *trip.names.values())
            and effect.narrowed_to <= {trip.kind}
            and all(each.holds(self.table, occasion, player) for each in effect.narrowing)
        )

    def _meets(self, copy, trip):
        effect = copy.effect
        if (effect.when == "stay") != (trip.kind == "stays"):
            return False
        cities = trip.cities[-1:] if effect.when == "flight" else trip.cities
        conditions = [each for each in effect.conditions if each.is_about_the_trip]
        return any(
            self.effects.meets(copy, Occasion(copy.actor, city, trip.names), conditions)
            for city in ([effect.target] if effect.target in trip.cities else cities)
        )
