"""One turn: the event, the income and each action, checked as they are played."""

from itertools import pairwise, product
from typing import NamedTuple

from tests.games.points_odyssey.referee.conditions import Occasion
from tests.games.points_odyssey.referee.deeds import resolve_event
from tests.games.points_odyssey.referee.modifiers import Trip
from tests.games.points_odyssey.referee.traveller import CHECKED_AFTER_EFFECTS, scaled


class Booking(NamedTuple):
    price: int
    vp: int  # scored at once
    alternatives: dict  # the price of every trip that could be paid for without a transfer


class Turn:
    def __init__(self, table, record):
        self.table, self.book, self.record = table, table.book, record
        self.player = table.players[record["seat"] - 1]
        self.unused = {"transfer", "build", "travel"}
        self.today = table.today = {}  # what the event and the effects of drawing it change for this turn

    def play(self):
        player, record, table = self.player, self.record, self.table
        table.turns_begun += 1
        self.draw_event()
        if table.lost:
            assert not record["spend"] and not record["actions"], "play went on after the team lost"
            return
        self.take_income()
        table.modifiers.quote(player)
        for action in record["actions"]:
            getattr(self, action["do"])(**{key: value for key, value in action.items() if key != "do"})
            if action["do"] in ("apply", "draw"):
                table.modifiers.quote(player)
        player.spent_last_turn = bool(record["spend"])
        player.travelled_last_turn = "travel" not in self.unused
        if self.book["bonuses_expire"]:
            player.held.clear()
        table.modifiers.lift("turn", [player])
        self.settle(self.read("turn_end"))

    def read(self, when, city=None, **names):
        return self.table.effects.read(when, [Occasion(self.player, city or self.player.city, names)])

    def settle(self, firing=(), tickets=0, race_goals=0):
        """All that follows a move: its achievements, its effects, and those of what it completed."""
        self.player.check_achievements()
        self.act(firing, ["ticket"] * tickets + ["race_goal"] * race_goals)

    def act(self, firing, later_triggers=()):
        self.table.effects.act(firing)
        has_acted = bool(firing)
        for when in later_triggers:
            self.table.effects.act(later := self.read(when))
            has_acted |= bool(later)
        for player in self.table.players if has_acted else [self.player]:
            player.check_achievements(CHECKED_AFTER_EFFECTS)

    def draw_event(self):
        table, record = self.table, self.record
        table.event, table.spend = record["event"], {}
        table.effects.drawn.append((table.event, self.player, table.round))
        firing = self.read("drawn")
        resolve_event(table, self.book["events"][table.event], self.player)
        self.act(firing)
        self.player.check_achievements()
        if not table.lost:
            self.settle(race_goals=table.claim_goals(self.player))
        assert (record["devalued"] in self.book["brands"]) == ("devaluation" in self.today)
        if "devaluation" in self.today:
            table.devalued = {record["devalued"]: self.today["devaluation"]}

    def take_income(self):
        book, spend = self.book, self.record["spend"]
        self.table.spend = spend
        assert sum(spend.values()) == book["income"]
        multipliers, bonuses = (self.today.get(name, {}) for name in ("category_multiplier", "earn_bonus"))
        for category, dollars in spend.items():
            assert dollars % (book["income"] // book["income_chunks"]) == 0
            assert int(self.player.character[category]) > 0, f"this character never spends on {category}"
            self.player.earn(category, dollars, multipliers.get(category, 1), bonuses)
        self.player.vp += self.player.skill("income_vp")
        self.player.check_achievements()
        self.settle(self.read("income"))

    def use(self, slot):
        assert slot in self.unused, f"a second {slot}"
        assert slot != "travel" or "no_travel" not in self.today, "travel in a weather delay"
        self.unused.remove(slot)

    def assign(self, category, card):
        assert category in self.book["categories"]
        assert card is None or card in self.player.cards
        self.player.assigned[category] = card
        self.settle()

    def transfer(self, bank, to, amount):
        player = self.player
        self.use("transfer" if "transfer" in self.unused else "build")
        assert amount >= self.book["minimum_transfer"]
        firing = self.read("transfer", **{"airline" if to in self.book["airlines"] else "brand": to})
        player.pay(bank, amount)
        ratio = round(100 * self.book["banks"][bank]["partners"][to])
        player.balances[to] += scaled(amount, ratio, 100 + player.held.pop(to, 0))
        player.counts["transfers"] += 1
        self.settle(firing)

    def apply(self, card, approved):
        book, player = self.book, self.player
        self.use("build")
        assert card not in player.cards
        assert len(player.cards) < book["card_limit"] + player.skill("extra_cards")
        assert player.spent_last_turn or not book["apply_needs_spend"]
        assert player.travelled_last_turn or not book["apply_needs_travel"]
        sure = len(player.cards) < book["sure_approval_below"] or book["cards"][card]["premium"] == "no"
        odds = 100 if sure else book["approval_percent"]
        assert odds > 0 if approved else odds < 100
        firing = self.read("card", card=card) if approved else []
        if approved:
            player.take_card(card)
        self.settle(firing)

    def rest(self, bank):
        self.use("build")
        assert bank in {self.book["cards"][card]["bank"] for card in self.player.cards}
        self.player.balances[bank] += self.book["rest_points"]
        self.settle()

    def draw(self, drawn, kept):
        player, deck = self.player, self.table.deck
        self.use("build")
        assert len(drawn) == min(self.book["ticket_draw"], len(deck))
        assert set(kept) <= set(drawn)
        assert 1 <= len(kept) <= self.book["ticket_limit"] - len(player.tickets)
        deck.take(drawn)
        deck.put_under(set(drawn) - set(kept))
        player.tickets |= dict.fromkeys(kept, player.counts_from())
        self.settle(tickets=player.complete_tickets())

    def fly(self, airline, via, to):
        player, table = self.player, self.table
        trip, vp_before = self.flight(airline, via, to), player.vp
        price, alternatives = self.pay_for(airline, trip)
        table.awards_used[self.award_pool(airline)] += 1
        firing = [each for city in trip.cities for each in self.read("landing", city, **trip.names)]
        firing += self.read("flight", to, **trip.names)
        legs = self.legs(via, to)
        player.vp += self.is_first_flight * player.skill("first_flight_vp")
        player.held.pop("flight_discount", None)
        player.routes.update(legs)
        player.counts.update(flights=1, segments=len(legs) + self.today.get("extra_segments", 0))
        for city in trip.cities:
            player.land(city)
        self.settle(firing, player.complete_tickets(), table.claim_goals(player))
        table.bookings.append(Booking(price, player.vp - vp_before, alternatives))

    def stay(self, brand):
        book, player, table = self.book, self.player, self.table
        vp_before = player.vp
        price, alternatives = self.pay_for(brand, self.night(brand))
        table.claimed.add((player.city, brand))
        firing = self.read("stay", brand=brand)
        player.vp += book["stay_vp_multiplier"] * int(book["hotels"][player.city, brand]["vp"])
        player.vp += player.skill("stay_vp") + player.held.pop("stay_vp", 0)
        player.vp += book["first_stay_vp"] * (player.city not in player.stay_cities)
        player.stay_cities.add(player.city)
        player.counts.update(["stays", "nights", ("nights", brand)])
        self.settle(firing)
        table.bookings.append(Booking(price, player.vp - vp_before, alternatives))

    def pay_for(self, programme, trip):
        player, modifiers = self.player, self.table.modifiers
        self.use("travel")
        assert trip, "there is no such trip, or it is sold out"
        price = modifiers.price(player, trip)
        assert price is not None, "the trip is blocked"
        alternatives = dict(self.funded_trips()) if self.table.lists_trips else {}
        player.pay(programme, price)
        modifiers.use(player, trip)
        return price, alternatives

    def funded_trips(self):
        book, player = self.book, self.player
        ways = product(book["airlines"], [None, *book["cities"]], book["cities"])
        trips = {way: self.flight(*way) for way in ways}
        trips |= {(brand, None, None): self.night(brand) for brand in book["brands"]}
        for way, trip in trips.items():
            price = trip and self.table.modifiers.price(player, trip)
            if price is not None and price <= player.balances[way[0]]:
                yield way, price

    @property
    def is_first_flight(self):
        return not (self.book["first_flight_once"] and self.player.routes)

    def award_pool(self, airline):
        return airline if self.book["award_seats"] == "shared" else (airline, self.player)

    def legs(self, via, to):
        return [frozenset(leg) for leg in pairwise(filter(None, [self.player.city, via, to]))]

    def flight(self, airline, via, to):
        """None if it is not on sale."""
        book, player, table = self.book, self.player, self.table
        routes = [book["routes"].get(leg) for leg in self.legs(via, to)]
        is_flown = to != player.city and all(
            route and airline in route["airlines"].split() for route in routes
        )
        if not is_flown or table.awards_used[self.award_pool(airline)] >= book["award_tickets"]:
            return None
        *others, dearest = sorted(int(route["miles"]) for route in routes)
        price = scaled(
            sum(others) + scaled(dearest, 100 - self.today.get("leg_discount", 0)),
            100 - player.held.get("flight_discount", 0),
            100 - player.skill("flight_discount_percent"),
            100 - self.is_first_flight * player.skill("first_flight_discount_percent"),
            table.price_percent,
        )
        landings = [via, to] if via and book["connections_count"] else [to]
        names = {"airline": airline, "route": "connecting" if via else "nonstop"}
        return Trip("flights", landings, names, price)

    def night(self, brand):
        """None if it is not on sale."""
        book, player, table = self.book, self.player, self.table
        hotel = book["hotels"].get((player.city, brand))
        if not hotel or (player.city, brand) in table.claimed:
            return None
        price = scaled(
            int(hotel["points"]),
            book["stay_price_percent"],
            100 + table.devalued.get(brand, 0),
            100 - self.today.get("stay_discount", 0),
            100 - player.skill("stay_discount_percent"),
            table.price_percent,
        )
        return Trip("stays", [player.city], {"brand": brand}, price)
