"""One player's possessions and history."""

from collections import Counter
from functools import cache

CHECKED_AS_THEY_RISE = {"segments", "nights", "brand_nights", "coast_trips", "hubs", "funded_banks"}
CHECKED_AS_THEY_RISE |= {"transfers", "card_banks"}
CHECKED_AFTER_EFFECTS = {"cities", "routes", "flights", "stays", "stay_cities", "brands", "tickets"}
CHECKED_AFTER_EFFECTS |= {"open_tickets", "race_goals", "cards", "points", "vp", "achievements"}


def scaled(amount, *percentages):
    for percentage in percentages:
        amount = amount * percentage // 100
    return amount


def longest_walk(routes):
    """By exhaustive search: the most routes in one walk that uses none twice."""
    exits = {}
    for number, (a, b) in enumerate(routes):
        exits.setdefault(a, []).append((b, 1 << number))
        exits.setdefault(b, []).append((a, 1 << number))

    @cache
    def onward(city, used):
        return max((1 + onward(to, used | route) for to, route in exits[city] if not used & route), default=0)

    return max((onward(city, 0) for city in exits), default=0)


class Traveller:
    def __init__(self, book, seat, number):
        self.book, self.seat = book, number
        self.character = book["characters"][seat["character"]]
        bonus = book.get("seats", {}).get(str(number), {})
        self.vp = self.vp_from_effects = bonus.get("start_vp", 0)
        self.balances = Counter(book["start_points"])
        self.balances.update(self.skill("start_points", {}))
        self.balances.update(bonus.get("start_points", {}))
        self.journey = [seat["home"]]
        self.tickets = {}  # ticket: the first landing that counts for it
        self.cards = {}  # card: dollars spent on it
        self.assigned = {}
        self.held = {}  # bonuses waiting to be used
        self.routes = set()
        self.stay_cities = set()
        self.counts = Counter()
        self.moved = Counter()  # by effects, toward their cap
        self.achievements = set()
        self.spent_last_turn = self.travelled_last_turn = False
        self.take_card(self.character["starter_card"])

    @property
    def city(self):
        return self.journey[-1]

    def skill(self, name, default=0):
        return self.character.get(name, default)

    def first_with_most(self, programmes):
        return max(programmes, key=self.balances.__getitem__)

    def pay(self, programme, price):
        assert self.balances[programme] >= price, f"cannot pay {price} {programme}"
        self.balances[programme] -= price

    def gain_from_effects(self, vp):
        self.vp += vp
        self.vp_from_effects += vp

    def take_card(self, card):
        self.cards[card] = 0
        if int(self.book["cards"][card]["min_spend"]) == 0:
            self._signup(card)

    def earn(self, category, dollars, multiplier, programme_bonuses):
        name = self.assigned.get(category) or max(self.cards, key=lambda card: self._rate(card, category))
        card = self.book["cards"][name]
        floor = self.skill("minimum_rate", {}).get(card["bank"], {}).get(category, 0)
        self.balances[card["earns_into"]] += scaled(
            dollars,
            max(self._rate(name, category), round(100 * floor)),
            100 * multiplier,
            100 + self.skill("category_earn_percent", {}).get(category, 0),
            100 + programme_bonuses.get(card["earns_into"], 0),
            100 + self.skill("bank_earn_percent", {}).get(card["earns_into"], 0),
            100 + self.skill("earn_percent"),
        )
        if self.cards[name] < int(card["min_spend"]) <= self.cards[name] + dollars:
            self._signup(name)
        self.cards[name] += dollars
        self.vp += self.skill("category_vp", {}).get(category, 0)

    def land(self, city):
        if city not in self.journey:
            self.vp += self.skill("new_city_vp")
        self.journey.append(city)

    def counts_from(self):
        """The first landing that counts for a ticket or race goal dealt now."""
        return 0 if self.book["tickets_count_past_landings"] else len(self.journey) - 1

    def has_made(self, ticket, since):
        origin, destination = ticket.split("-")
        landings = self.journey[since:]
        return origin in landings and destination in landings[landings.index(origin) + 1 :]

    def score_trip(self, ticket, bonus):
        self.vp += int(self.book["tickets"][ticket]["vp"]) + bonus
        if {self.book["cities"][city]["coast"] for city in ticket.split("-")} == {"east", "west"}:
            self.counts["coast_trips"] += 1

    def complete_tickets(self):
        made = [ticket for ticket, since in self.tickets.items() if self.has_made(ticket, since)]
        for ticket in made:
            del self.tickets[ticket]
            self.score_trip(ticket, self.skill("ticket_vp"))
        self.counts["tickets"] += len(made)
        return len(made)

    def check_achievements(self, counters=CHECKED_AS_THEY_RISE):
        for name, goal in self.book["achievements"].items():
            is_open = name not in self.achievements and goal["counts"] in counters
            if is_open and self.progress(goal) >= goal["needs"]:
                self.achievements.add(name)
                self.vp += scaled(goal["vp"], self.book["achievement_vp_percent"])
                self.check_achievements(counters)  # its VP, or the achievement itself, may earn another

    def gain_points(self, programme, points):
        self.balances[programme] += points
        if programme in self.book["banks"] and points >= 0:
            self.check_achievements({"funded_banks"})

    def penalty(self):
        total = sum(int(self.book["tickets"][ticket]["penalty"]) for ticket in self.tickets)
        return scaled(total, 100 - self.skill("penalty_discount_percent"))

    def leftovers(self):
        rates = {"banks": "bank_points", "airlines": "airline_miles", "brands": "hotel_points"}
        return sum(
            self.balances[programme] // self.book[f"{rate}_per_vp"]
            for kind, rate in rates.items()
            for programme in self.book[kind]
        )

    def progress(self, goal):
        match goal["counts"]:
            case "brand_nights":
                return self.counts["nights", goal["brand"]]
            case "hubs":
                return sum(self.book["cities"][city]["hub"] == "yes" for city in set(self.journey))
            case "funded_banks":
                return sum(self.balances[bank] >= goal["balance"] for bank in self.book["banks"])
            case "card_banks":
                return len({self.book["cards"][card]["bank"] for card in self.cards})
            case "cities":
                return len(set(self.journey))
            case "open_tickets":
                return len(self.tickets)
            case "brands":
                return sum(self.counts["nights", brand] > 0 for brand in self.book["brands"])
            case "routes" | "stay_cities" | "cards" | "achievements" as collection:
                return len(getattr(self, collection))
            case "points":
                return self.balances.total()
            case "vp":
                return self.vp
            case counter:
                return self.counts[counter]

    def _rate(self, card, category):
        return round(100 * float(self.book["cards"][card][category]))

    def _signup(self, name):
        card = self.book["cards"][name]
        bonus = scaled(int(card["signup_bonus"]), 100 + self.skill("signup_bonus_percent"))
        self.balances[card["bank"]] += bonus
