"""A bot that plays at random, and writes down what the kit told it about each trip that it took."""

from dataclasses import replace
from random import Random

from odyssey_sim.games.points_odyssey import kit
from tests.games.points_odyssey.referee.turn import Booking


class QuotingBot:
    def __init__(self, match):
        self.bookings, self._random = [], Random(match.seed)
        self._programmes, self._cities = match.ruleset.rules.programmes, list(match.ruleset.rules.cities)
        self._chosen = None
        self.match = match.with_bots(
            match.bots.map(lambda bot: replace(bot, stand_ins={"take_turn": self._take_turn}))
        )

    def _take_turn(self, rules, table, me):
        """A Build at times, then the transfers for a trip, and the trip when asked again."""
        if self._chosen:
            self._book(rules, table, me)
        elif not self._builds(rules, table, me) and (trips := kit.affordable_trips(rules, table, me)):
            stays = [trip for trip in trips if trip.to == kit.NONE]
            self._chosen = self._random.choice(self._random.choice([trips, stays or trips]))
            if self._chosen.price <= table.players[me.number].balances[self._chosen.programme]:
                self._book(rules, table, me)
            else:
                kit.fund(rules, table, me, self._chosen.programme, self._chosen.price)

    def _builds(self, rules, table, me):
        if not table.turn.build_left or self._random.random() < 0.6:
            return False
        card = self._random.randrange(rules.card_count)
        if kit.apply_objection(rules, table, table.players[me.number], card) == kit.Objection.LEGAL:
            kit.apply_for(me, card)
        elif kit.can_draw(rules, table, me):
            kit.draw_tickets(me)
        return me.answer.move_count > 0

    def _book(self, rules, table, me):
        trip, self._chosen, balances = self._chosen, None, table.players[me.number].balances
        trips = kit.affordable_trips(rules, table, me)
        (trip,) = (each for each in trips if each[:3] == trip[:3])  # a transfer may have earned a discount
        funded = {
            (self._programmes[each.programme], self._city(each.via), self._city(each.to)): each.price
            for each in trips
            if each.price <= balances[each.programme]
        }
        self.bookings.append(Booking(trip.price, kit.trip_vp(rules, table, me, trip), funded))
        if trip.to == kit.NONE:
            kit.stay(me, trip.programme)
        else:
            kit.fly(me, trip.programme, trip.via, trip.to)

    def _city(self, number):
        return None if number == kit.NONE else self._cities[number]
