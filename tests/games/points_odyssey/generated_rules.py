"""A Hypothesis strategy for valid rules of any shape, with a liking for the ends of every range."""

from itertools import combinations, permutations, product
from random import Random

from hypothesis import strategies as st

from odyssey_sim.games.points_odyssey.rules import limits
from odyssey_sim.games.points_odyssey.rules.checks import defined_names
from odyssey_sim.games.points_odyssey.rules.schema import Rules
from odyssey_sim.games.points_odyssey.rules.skills import Skills
from odyssey_sim.games.points_odyssey.rules.terms import Counter, words
from odyssey_sim.games.points_odyssey.rules.vocabulary import SHORTHANDS, WORDS
from odyssey_sim.rules.shapes import range_at
from tests.games.generated_effects import TURN_ORDERS, EffectWriter

_SIZES = {
    "cities": (2, limits.MAX_CITIES),
    "routes": (1, limits.MAX_ROUTES),
    "hotels": (0, limits.MAX_HOTELS),
    "tickets": (0, limits.MAX_TICKETS),
    "cards": (1, limits.MAX_CARDS),
    "events": (1, limits.MAX_EVENTS),
    "characters": (3, limits.MAX_CHARACTERS),
    "achievements": (0, limits.MAX_ACHIEVEMENTS),
    "categories": (1, limits.MAX_CATEGORIES),
    "banks": (1, limits.MAX_BANKS),
    "airlines": (1, limits.MAX_AIRLINES),
    "brands": (1, limits.MAX_BRANDS),
}
_PER_VP = ("bank_points_per_vp", "airline_miles_per_vp", "hotel_points_per_vp")


def _ends_or_between(low, high):
    return st.sampled_from([low, high]) | st.integers(low, high)


@st.composite
def rule_trees(draw):
    """Hypothesis picks the sizes and settings; a seed fills in the thousands of cells."""
    sizes = {branch: draw(_ends_or_between(*span)) for branch, span in _SIZES.items()}
    tree = {}
    for key in [*Rules.model_fields, "co_op.target_vp", "co_op.meter_limit", "co_op.price_percent"]:
        if span := range_at(Rules, key):
            tree[key] = draw(_ends_or_between(span.low, span.high))
    for key in [key for key, field in Rules.model_fields.items() if field.annotation is bool]:
        tree[key] = draw(st.booleans())
    tree["co_op.enabled"] = draw(st.sampled_from([False, False, False, True]))
    tree["award_seats"] = draw(st.sampled_from(["shared", "per_player"]))
    filler = _Filler(Random(draw(st.integers(0, 2**32))), sizes)
    tree |= filler.components()
    if draw(st.sampled_from([True, True, False])):
        tree |= filler.mechanics(defined_names(tree))
    players = draw(st.sampled_from([count for count in (6, 5, 4, 3) if count <= sizes["characters"]]))
    _make_playable(tree, players)
    return tree, players


def _make_playable(tree, players):
    tickets = len(tree["tickets"])
    tree["opening_deal"] = deal = min(tree["opening_deal"], tickets)
    tree["race_goals"] = goals = min(tree["race_goals"], tickets)
    most = min((tickets - deal) // (players - 1), (tickets - goals) // players)
    tree["opening_keep"] = min(tree["opening_keep"], deal, most)
    tree["opening_pool"] = max(tree["opening_pool"], deal)
    tree["random_homes"] &= len(tree["cities"]) >= players


def with_dearer_vp(tree):
    """For rules whose leftovers could overflow: the next to try, or None."""
    if all(tree[key] == 10**7 for key in _PER_VP):
        return tree | {"income": tree["income"] // 10} if tree["income"] else None
    return tree | {key: min(10**7, tree[key] * 10) for key in _PER_VP}


class _Filler:
    def __init__(self, random, sizes):
        self.random, self.sizes = random, sizes
        self.ids = {branch: [f"{branch}{n}" for n in range(count)] for branch, count in sizes.items()}
        self.moods = {}
        partners = self.ids["airlines"] + self.ids["brands"]
        self.kinds = {
            "category": self.ids["categories"],
            "airline or hotel brand": partners,
            "programme": self.ids["banks"] + partners,
        }

    def number(self, key, high=None):
        """A column is all at one end of its range, or mixes both ends with every order of magnitude."""
        span = range_at(Rules, key)
        low, high = span.low, span.high if high is None else high
        mood = self.moods.setdefault(key, self.random.choice(["low", "high", "mixed", "mixed", "mixed"]))
        between = max(low, int((high + 1) ** self.random.random()) - 1)
        mixed = self.random.choice(
            [low, high, between, between, between, max(low, 10**-span.places if high else 0)]
        )
        return {"low": low, "high": high, "mixed": mixed}[mood]

    def numbers(self, branch, *fields):
        return {field: self.number(f"{branch}.x.{field}") for field in fields}

    def some(self, names, key):
        chosen = self.random.sample(names, self.random.randint(0, len(names)))
        return {name: self.number(f"{key}.x") for name in chosen}

    def pairs(self, options, count):
        options = list(options)
        return ["-".join(pair) for pair in self.random.sample(options, min(count, len(options)))]

    def components(self):
        ids, cities = self.ids, self.ids["cities"]
        each = {"cities": self.city, "cards": self.card, "characters": self.character, "events": self.event}
        tree = {branch: {name: make() for name in ids[branch]} for branch, make in each.items()}
        tree["characters"]["characters0"] |= {"home": cities[0], "starter_card": "cards0"}
        partners = self.kinds["airline or hotel brand"]
        hotels = self.pairs(product(cities, ids["brands"]), self.sizes["hotels"])
        tickets = self.pairs(permutations(cities, 2), self.sizes["tickets"])
        return tree | {
            "categories": ids["categories"],
            "start_points": self.some(self.kinds["programme"], "start_points"),
            "banks": {name: {"partners": self.some(partners, "banks.x.partners")} for name in ids["banks"]},
            "airlines": {name: {} for name in ids["airlines"]},
            "brands": {name: {} for name in ids["brands"]},
            "achievements": {name: self.achievement() for name in ids["achievements"]},
            "routes": {name: self.route() for name in self.map()},
            "hotels": {name: self.numbers("hotels", "points", "vp") for name in hotels},
            "tickets": {name: self.numbers("tickets", "vp", "penalty") for name in tickets},
        }

    def mechanics(self, names):
        def seat():
            points = self.some(self.kinds["programme"], "seats.x.start_points")
            return {"start_points": points, **self.numbers("seats", "start_vp")}

        return {
            "turn_order": self.random.choice(TURN_ORDERS),
            "seats": {number: seat() for number in self.random.sample("123456", self.random.randint(0, 6))},
            "effects": EffectWriter(self.random, WORDS, names, extremes=0.5).effects(),
        }

    def map(self):
        """A line, a star or any tree, then more routes: at random, or from a few hubs."""
        cities = self.ids["cities"]
        parent = self.random.choice([lambda n: n - 1, lambda n: 0, self.random.randrange])
        spine = [(cities[parent(n)], cities[n]) for n in range(1, len(cities))]
        others = [pair for pair in combinations(cities, 2) if pair not in spine]
        if self.random.random() < 0.5:
            self.random.shuffle(others)
        return map("-".join, spine + others[: max(0, self.sizes["routes"] - len(spine))])

    def route(self):
        airlines = self.ids["airlines"]
        count = self.moods.setdefault("airlines", self.random.choice([1, len(airlines)]))
        return {"airlines": self.random.sample(airlines, count), **self.numbers("routes", "miles")}

    def city(self):
        coast = self.random.choice(["east", "west", "none"])
        return {
            "coast": coast,
            "hub": self.random.random() < 0.5,
            **self.numbers("cities", "latitude", "longitude"),
        }

    def card(self):
        return self.numbers("cards", "signup_bonus", "min_spend") | {
            "bank": self.random.choice(self.ids["banks"]),
            "premium": self.random.random() < 0.5,
            "earns_into": self.random.choice(self.kinds["programme"]),
            "rates": {name: self.number("cards.x.rates.x") for name in self.ids["categories"]},
        }

    def character(self):
        categories, programmes = self.kinds["category"], self.kinds["programme"]
        skills = [skill for skill in Skills.model_fields if range_at(Rules, f"characters.x.{skill}")]
        weight = self.random.choice([1, limits.MAX_SPEND_WEIGHT // len(categories)])
        return self.numbers(
            "characters", *self.random.sample(skills, self.random.randint(0, len(skills)))
        ) | {
            "home": self.random.choice([*self.ids["cities"], "borrowed"]),
            "starter_card": self.random.choice([*self.ids["cards"], "borrowed"]),
            "spend": dict.fromkeys(
                self.random.sample(categories, self.random.randint(1, len(categories))), weight
            ),
            "start_points": self.some(programmes, "characters.x.start_points"),
            "category_vp": self.some(categories, "characters.x.category_vp"),
            "category_earn_percent": self.some(categories, "characters.x.category_earn_percent"),
            "bank_earn_percent": self.some(programmes, "characters.x.bank_earn_percent"),
            "minimum_rate": {"banks0": self.some(categories, "characters.x.minimum_rate.x")},
        }

    def event(self):
        effect = self.random.choice(list(SHORTHANDS))
        word, given_target, _ = SHORTHANDS[effect]
        action = WORDS.actions[word]
        event = {"effect": effect, "amount": self.number("events.x.amount", (action.amounts or [0])[-1])}
        if action.target and not given_target:
            event["target"] = self.random.choice(self.kinds[action.target[0]])
        return event

    def achievement(self):
        counts = self.random.choice(words(Counter))
        extras = {
            "brand_nights": {"brand": self.random.choice(self.ids["brands"])},
            "funded_banks": self.numbers("achievements", "balance"),
        }
        return {"counts": counts, **self.numbers("achievements", "needs", "vp"), **extras.get(counts, {})}
