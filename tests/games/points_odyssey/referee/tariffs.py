"""The prices and blocks that effects put on trips."""

from typing import NamedTuple

from tests.games.points_odyssey.referee.conditions import Occasion
from tests.games.points_odyssey.referee.traveller import scaled


class Trip(NamedTuple):
    kind: str  # "flights" or "stays"
    cities: list  # those landed in, or the one stayed in
    names: dict

    def cities_for(self, when):
        triggers = {"flight": self.cities[-1:], "landing": self.cities}
        return (triggers if self.kind == "flights" else {"stay": self.cities}).get(when, [])


class Tariffs:
    def __init__(self, table):
        self.table, self.effects = table, table.effects
        self.in_force = set()  # (effect, player)
        self.standing, self.offered = set(), []

    def impose(self, effect, player):
        self.in_force.add((effect, player))

    def lift(self, span, players):
        self.in_force = {
            (effect, player) for effect, player in self.in_force if effect.lasts != span or player not in players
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

    def charge(self, player, trip, price):
        """The price after every effect that reaches the trip, which is being taken."""
        for effect in self.effects.all:
            if self._reaches(effect, player, trip) and self._use(effect, player, trip):
                assert effect.do != "block", f"the trip is blocked by {effect.name}"
                price = scaled(price, 100 + effect.amount)
        return price

    def _reaches(self, effect, player, trip):
        occasion = Occasion(player, trip.cities[-1], trip.names)
        is_aimed = effect.target in (None, trip.kind, *trip.cities, *trip.names.values())
        return is_aimed and all(each.holds(self.table, occasion, player) for each in effect.narrowing)

    def _use(self, effect, player, trip):
        if effect in self.standing:
            if effect.lasts == "until_used":
                self.in_force.remove((effect, player))
            return True
        conditions = [each for each in effect.conditions if each.is_about_the_trip]
        occasions = [Occasion(player, city, trip.names) for city in trip.cities_for(effect.when)]
        copies = [
            copy
            for copy in self.offered
            if copy.effect is effect and any(self.effects.meets(copy, each, conditions) for each in occasions)
        ]
        for copy in copies:
            self.effects.spend_limit(copy)
            self.effects.note(copy)
        return bool(copies)
