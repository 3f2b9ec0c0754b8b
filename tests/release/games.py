"""Digests of seeded games, which show a change to a game that nobody meant to make.

After a deliberate change to a bot, record them again:

    python tests/release/games.py
"""

import hashlib
import json
from itertools import cycle
from pathlib import Path

import odyssey_sim

BOTS = {
    "points-odyssey": ["greedy", "ticket-chaser", "hotel-hoarder", "tuned", "planner", "learner", "random"],
    "frequent-flyer": ["greedy", "upgrader", "jet-setter", "miser", "learner", "random"],
}
VARIANTS = {
    "points-odyssey": ["base", "balanced", "co-op", "expert", "open-table", "sprint", "second-edition"],
    "frequent-flyer": ["base", "express-5", "express-10", "express-15", "extended"],
}
PLAYERS = {"points-odyssey": [3, 4, 5, 6], "frequent-flyer": [2, 3, 4]}
QUICK = "quick"
PINS = Path(__file__).with_name("pinned_games.json")


def _crowded():
    """The most programmes, more cities and cards than one vector holds, and long lists of flights."""
    airlines, brands = ["united", "delta", "american", "a4", "a5", "a6"], ["h4", "h5", "h6"]
    banks, cities = ["b5", "b6", "b7", "b8"], [f"C{number}" for number in range(9)]
    rules = {f"airlines.{name}.name": name for name in airlines[3:]}
    rules |= {f"brands.{name}.name": name for name in brands}
    categories = ["dining", "groceries", "gas", "travel", "transit", "rent", "hotels", "flights", "other"]
    for number, bank in enumerate(banks):
        rules[f"banks.{bank}.partners"] = dict.fromkeys(
            [*airlines[number + 2 :], *brands[number % 2 :]], 1.25
        )
        card = {"bank": bank, "earns_into": bank, "signup_bonus": 30_000, "min_spend": 1000 * number}
        rules[f"cards.card_{bank}"] = card | {"rates": dict.fromkeys(categories, 2 + number / 10)}
    for number, city in enumerate(cities):
        rules[f"cities.{city}"] = {"latitude": 30 + number, "longitude": -100, "hub": number == 8}
        rules[f"hotels.{city}-{brands[number % 3]}"] = {"points": 8000 + 500 * number, "vp": 4}
        rules[f"tickets.NYC-{city}"] = {"vp": 8, "penalty": 2}
        for place, hub in enumerate(["NYC", "ORD", "LAX", "DEN"]):
            miles = 3000 + 700 * (number % 5) + 1100 * place
            rules[f"routes.{hub}-{city}"] = {"miles": miles, "airlines": airlines[(number + place) % 3 :]}
    week = {"counts": "brand_nights", "brand": "h6", "needs": 2, "vp": 9}
    return rules | {"achievements.h6_week": week, "card_limit": 3, "events.award_space.copies": 6}


# Paths through the engine and the bots that no shipped variant takes.
CHANGES = {
    "other readings": {
        "random_homes": True,
        "card_limit": 4,
        "bonuses_expire": True,
        "approval_percent": 50,
        "award_seats": "per_player",
        "connections_count": False,
        "tickets_count_past_landings": False,
        "first_flight_once": True,
    },
    "long and full-handed": {"rounds": 30, "ticket_limit": 8, "ticket_draw": 5, "race_goals": 6},
    "rich": {"income": 100_000, "rest_points": 10_000_000, "start_points.amex": 10_000_000},
    "poor": {"income": 0, "rest_points": 1000, "minimum_transfer": 4000},
    "large figures": {
        "characters.nomad.new_city_vp": 500,
        "characters.family.ticket_vp": -500,
        "characters.foodie.flight_discount_percent": 100,
        "race_goal_vp": 500,
        "routes.ATL-BOS.miles": 10_000_000,
        "routes.BOS-NYC.miles": 0,
        "events.award_space.copies": 20,
        "events.award_space.amount": 73,
    },
    "uneven transfers": {
        "banks.chase.partners.delta": 0.33,
        "banks.amex.partners.united": 1.6,
        "banks.bilt.partners.hyatt": 2.5,
        "stay_price_percent": 30,
    },
    "crowded": _crowded(),
}

# Later versions may add keys, so a digest covers these only.
_SEAT = ["character", "bot", "home", "tickets"]
_TURN = ["round", "seat", "event", "devalued", "spend", "race_goals_dealt"]
_ACTION = [
    *["do", "bank", "to", "amount", "airline", "via", "brand", "card", "approved", "drawn", "kept"],
    *["category", "from", "by", "rolled", "roll", "cabin", "position", "deck", "city", "miles"],
]
_AFTER = ["vp", "balances", "meter", "miles", "city"]
_FINAL = ["vp", "win"]
_FIGURES = ["appearances", "win_rate", "mean_vp"]


def tables():
    """By name: the options of each pinned table. The quick mix plays them all, and each bot the base game."""
    named = {}
    for game, bots in BOTS.items():
        counts = cycle(PLAYERS[game])
        for bot, variant in [*((QUICK, each) for each in VARIANTS[game]), *((each, "base") for each in bots)]:
            table = {"game": game, "bots": bot, "variants": variant, "players": next(counts)}
            named[", ".join(map(str, table.values()))] = table
    for title, settings in CHANGES.items():
        named[f"points-odyssey, {QUICK}, {title}, 5"] = {"bots": QUICK, "settings": settings, "players": 5}
    return named


def digests(options):
    """Of one game move by move, and of the exact means of many."""
    games = 6 if options.get("bots") == "planner" else 300
    game = odyssey_sim.replay(3, seed=7, **options)
    (cell,) = odyssey_sim.simulate(games=games, seed=7, jobs=1, **options).to_json()["cells"]
    means = {
        group: {name: [row[figure] for figure in _FIGURES] for name, row in cell[group].items()}
        for group in ("characters", "seats", "bots")
    }
    return f"moves {_digest(_moves(game))}, means {_digest(means)}"


def _moves(game):
    turns = [
        [_picked([turn], _TURN), _picked(turn["actions"], _ACTION), _picked([turn["after"]], _AFTER)]
        for turn in game["turns"]
    ]
    return [_picked(game["seats"], _SEAT), turns, _picked(game["final"], _FINAL)]


def _picked(entries, keys):
    return [[entry.get(key) for key in keys] for entry in entries]


def _digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    PINS.write_text(json.dumps({name: digests(each) for name, each in tables().items()}, indent=0) + "\n")
