"""One turn: the event, the income and each action, checked as they are played."""

from itertools import pairwise

from tests.games.points_odyssey.referee.conditions import Occasion
from tests.games.points_odyssey.referee.deeds import resolve_event
from tests.games.points_odyssey.referee.tariffs import Trip
from tests.games.points_odyssey.referee.traveller import scaled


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
        table.tariffs.quote(player)
        for action in record["actions"]:
            getattr(self, action["do"])(**{key: value for key, value in action.items() if key != "do"})
            if action["do"] in ("apply", "draw"):
                table.tariffs.quote(player)
        player.spent_last_turn = bool(record["spend"])
        player.travelled_last_turn = "travel" not in self.unused
        if self.book["bonuses_expire"]:
            player.held.clear()
        table.tariffs.lift("turn", [player])
        self.settle(self.read("turn_end"))

    def read(self, when, city=None, **names):
        return self.table.effects.read(when, [Occasion(self.player, city or self.player.city, names)])

    def settle(self, firing=(), tickets=0, race_goals=0):
        """All that follows a move: its achievements, its effects, and those of what it completed."""
        self.player.check_achievements()
        self.table.effects.act(firing)
        for when in ["ticket"] * tickets + ["race_goal"] * race_goals:
            self.table.effects.fire(when, self.player)
        if not self.table.lost:
            self.player.check_achievements()

    def draw_event(self):
        table, record = self.table, self.record
        table.event, table.spend = record["event"], {}
        table.effects.drawn.append((table.event, self.player, table.round))
        firing = self.read("drawn")
        resolve_event(table, self.book["events"][table.event], self.player)
        if not table.lost:
            self.settle(firing, race_goals=table.claim_goals(self.player))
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
        book, player, table = self.book, self.player, self.table
        self.use("travel")
        assert to != player.city
        stops = [to] if via is None else [via, to]
        legs = [frozenset(leg) for leg in pairwise([player.city, *stops])]
        assert all(airline in book["routes"][leg]["airlines"].split() for leg in legs)
        pool = airline if book["award_seats"] == "shared" else (airline, player)
        table.awards_used[pool] += 1
        assert table.awards_used[pool] <= book["award_tickets"], f"{airline} has no award ticket left"

        first = not (book["first_flight_once"] and player.routes)
        *others, dearest = sorted(int(book["routes"][leg]["miles"]) for leg in legs)
        price = scaled(
            sum(others) + scaled(dearest, 100 - self.today.get("leg_discount", 0)),
            100 - player.held.pop("flight_discount", 0),
            100 - player.skill("flight_discount_percent"),
            100 - first * player.skill("first_flight_discount_percent"),
            table.price_percent,
        )
        landings = stops if book["connections_count"] else [to]
        names = {"airline": airline, "route": "nonstop" if via is None else "connecting"}
        price, vp_before = table.tariffs.charge(player, Trip("flights", landings, names), price), player.vp
        player.pay(airline, price)
        firing = [copy for city in landings for copy in self.read("landing", city, **names)]
        firing += self.read("flight", to, **names)
        player.vp += first * player.skill("first_flight_vp")
        player.routes.update(legs)
        player.counts.update(flights=1, segments=len(legs) + self.today.get("extra_segments", 0))
        for city in landings:
            player.land(city)
        self.settle(firing, player.complete_tickets(), table.claim_goals(player))
        table.trips.append((price, player.vp - vp_before))

    def stay(self, brand):
        book, player, table = self.book, self.player, self.table
        self.use("travel")
        hotel = book["hotels"][player.city, brand]
        assert (player.city, brand) not in table.claimed, "the hotel is claimed"
        table.claimed.add((player.city, brand))
        price = scaled(
            int(hotel["points"]),
            book["stay_price_percent"],
            100 + table.devalued.get(brand, 0),
            100 - self.today.get("stay_discount", 0),
            100 - player.skill("stay_discount_percent"),
            table.price_percent,
        )
        trip = Trip("stays", [player.city], {"brand": brand})
        price, vp_before = table.tariffs.charge(player, trip, price), player.vp
        player.pay(brand, price)
        firing = self.read("stay", brand=brand)
        player.vp += book["stay_vp_multiplier"] * int(hotel["vp"]) + player.skill("stay_vp")
        player.vp += player.held.pop("stay_vp", 0)
        player.vp += book["first_stay_vp"] * (player.city not in player.stay_cities)
        player.stay_cities.add(player.city)
        player.counts.update(["stays", "nights", ("nights", brand)])
        self.settle(firing)
        table.trips.append((price, player.vp - vp_before))
