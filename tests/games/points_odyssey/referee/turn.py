"""One turn: the event, the income and each action, checked as they are played."""

from itertools import pairwise

from tests.games.points_odyssey.referee.traveller import scaled


class Turn:
    def __init__(self, table, record):
        self.table, self.book, self.record = table, table.book, record
        self.player = table.players[record["seat"] - 1]
        self.event = self.book["events"][record["event"]]
        self.unused = {"transfer", "build", "travel"}

    def play(self):
        player, record = self.player, self.record
        self.resolve_event()
        if self.table.lost:
            assert not record["spend"] and not record["actions"], "play went on after the team lost"
            return
        self.table.claim_goals(player)
        player.check_achievements()
        self.take_income()
        player.check_achievements()
        for action in record["actions"]:
            getattr(self, action["do"])(**{key: value for key, value in action.items() if key != "do"})
            player.check_achievements()
        player.spent_last_turn = bool(record["spend"])
        player.travelled_last_turn = "travel" not in self.unused
        if self.book["bonuses_expire"]:
            player.held.clear()

    def today(self, effect, target=None):
        """The amount of this turn's event if it is of this kind, else 0."""
        matches = (self.event["effect"], self.event.get("target")) == (effect, target)
        return self.event["amount"] if matches else 0

    def resolve_event(self):
        book, player, table = self.book, self.player, self.table
        effect, amount = self.event["effect"], self.event.get("amount", 0)
        richest = player.first_with_most(book["banks"])
        assert (self.record["devalued"] in book["brands"]) == (effect == "devaluation")
        match effect:
            case "transfer_bonus" | "flight_discount" | "stay_vp":
                key = self.event.get("target", effect)
                player.held[key] = max(amount, player.held.get(key, 0))
            case "lose_points":
                player.pay(richest, min(amount, player.balances[richest]))
            case "take_points" if not book["co_op"]["enabled"]:
                leader = max(table.players, key=lambda rival: rival.vp)
                bank = leader.first_with_most(book["banks"])
                taken = min(amount, leader.balances[bank])
                leader.pay(bank, taken)
                player.balances[bank] += taken
            case "starter_bank_points":
                player.balances[book["cards"][player.character["starter_card"]]["bank"]] += amount
            case "richest_bank_points":
                player.balances[richest] += amount
            case "airline_miles":
                funded = [airline for airline in book["airlines"] if player.balances[airline]]
                player.balances[(funded or list(book["airlines"]))[0]] += amount
            case "nights":
                player.counts["nights"] += amount
            case "devaluation":
                table.devalued = {self.record["devalued"]: amount}
                table.move_meter(+1)

    def take_income(self):
        book, spend = self.book, self.record["spend"]
        assert sum(spend.values()) == book["income"]
        bonuses = {self.event["target"]: self.event["amount"]} if self.event["effect"] == "earn_bonus" else {}
        for category, dollars in spend.items():
            assert dollars % (book["income"] // book["income_chunks"]) == 0
            assert int(self.player.character[category]) > 0, f"this character never spends on {category}"
            self.player.earn(category, dollars, self.today("category_multiplier", category) or 1, bonuses)
        self.player.vp += self.player.skill("income_vp")

    def use(self, slot):
        assert slot in self.unused, f"a second {slot}"
        assert slot != "travel" or self.event["effect"] != "no_travel", "travel in a weather delay"
        self.unused.remove(slot)

    def assign(self, category, card):
        assert category in self.book["categories"]
        assert card is None or card in self.player.cards
        self.player.assigned[category] = card

    def transfer(self, bank, to, amount):
        player = self.player
        self.use("transfer" if "transfer" in self.unused else "build")
        assert amount >= self.book["minimum_transfer"]
        player.pay(bank, amount)
        ratio = round(100 * self.book["banks"][bank]["partners"][to])
        player.balances[to] += scaled(amount, ratio, 100 + player.held.pop(to, 0))
        player.counts["transfers"] += 1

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
        if approved:
            player.take_card(card)

    def rest(self, bank):
        self.use("build")
        assert bank in {self.book["cards"][card]["bank"] for card in self.player.cards}
        self.player.balances[bank] += self.book["rest_points"]

    def draw(self, drawn, kept):
        player, deck = self.player, self.table.deck
        self.use("build")
        assert len(drawn) == min(self.book["ticket_draw"], len(deck))
        assert set(kept) <= set(drawn)
        assert 1 <= len(kept) <= self.book["ticket_limit"] - len(player.tickets)
        deck.take(drawn)
        deck.put_under(set(drawn) - set(kept))
        player.tickets |= dict.fromkeys(kept, player.counts_from())
        player.complete_tickets()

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
            sum(others) + scaled(dearest, 100 - self.today("leg_discount")),
            100 - player.held.pop("flight_discount", 0),
            100 - player.skill("flight_discount_percent"),
            100 - first * player.skill("first_flight_discount_percent"),
            table.price_percent,
        )
        player.pay(airline, price)
        player.vp += first * player.skill("first_flight_vp")
        player.routes.update(legs)
        player.counts["segments"] += len(legs) + self.today("extra_segments")
        for city in stops if book["connections_count"] else [to]:
            player.land(city)
        player.complete_tickets()
        table.claim_goals(player)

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
            100 - self.today("stay_discount"),
            100 - player.skill("stay_discount_percent"),
            table.price_percent,
        )
        player.pay(brand, price)
        player.vp += book["stay_vp_multiplier"] * int(hotel["vp"]) + player.skill("stay_vp")
        player.vp += player.held.pop("stay_vp", 0)
        player.vp += book["first_stay_vp"] * (player.city not in player.stay_cities)
        player.stay_cities.add(player.city)
        player.counts.update(["nights", ("nights", brand)])
