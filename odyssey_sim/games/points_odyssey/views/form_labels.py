"""What the workbench calls each rule, and which fields an entry needs."""

from odyssey_sim.games.points_odyssey.rules.vocabulary import SHORTHANDS, WORDS
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Needs

_OF_THE_GAME = {
    "rounds": "Rounds in a game",
    "categories": "Kinds of spending",
    "start_points": "Everyone's points at the start",
    "random_homes": "Deal the homes at random",
    "draft_characters": "Players draft their characters",
    "opening_pool": "Tickets looked through for those nearest home",
    "opening_deal": "Tickets dealt to each player",
    "opening_keep": "Tickets that each player keeps",
    "income": "Dollars spent each turn",
    "income_chunks": "Rolls that the spending is split over",
    "sure_approval_below": "Approval is sure with fewer cards than",
    "approval_percent": "Otherwise, chance of a premium card (%)",
    "apply_needs_spend": "Applying needs spending on the turn before",
    "apply_needs_travel": "Applying needs a trip on the turn before",
    "bonuses_expire": "An event's bonus ends with the turn",
    "award_tickets": "Seats on each airline in a round",
    "award_seats": "Those seats are",
    "first_flight_once": "First-flight skills work once a game",
    "stay_price_percent": "A stay costs (% of its printed price)",
    "stay_vp_multiplier": "A stay scores (times its printed VP)",
    "ticket_draw": "Tickets looked at in a draw",
    "race_goal_vp": "Extra VP for a race goal",
    "tickets_count_past_landings": "Earlier landings count for a new ticket",
    "achievement_vp_percent": "Achievements score (% of their printed VP)",
    "bank_points_per_vp": "Leftover bank points for 1 VP",
    "airline_miles_per_vp": "Leftover airline miles for 1 VP",
    "hotel_points_per_vp": "Leftover hotel points for 1 VP",
    "most_cities_tied_vp": "VP for a tie for the most cities",
    "longest_route_vp": "VP for the longest route",
    "co_op.enabled": "Play as one team",
    "co_op.target_vp": "Team's target for each of six players",
    "co_op.target_vp_per_empty_seat": "Added to that for each player fewer",
    "co_op.meter_limit": "The team loses when the meter reaches",
    "co_op.price_percent": "Price rise for each step of the meter (%)",
}
_OF_ENTRIES = {
    "characters": {
        "home": "Home city",
        "starter_card": "First card",
        "spend": "Share of spending",
        "start_points": "Extra points at the start",
        "extra_cards": "Extra cards that it may hold",
        "category_vp": "VP at an income with spending on",
        "category_earn_percent": "% more points on",
        "bank_earn_percent": "% more points with",
        "minimum_rate": "Least points a dollar",
        "first_flight_discount_percent": "% off a turn's first flight",
        "first_flight_vp": "VP for a turn's first flight",
        "new_city_vp": "VP for each new city",
        "ticket_vp": "Extra VP for each ticket",
        "penalty_discount_percent": "% off ticket penalties",
    },
    "cards": {
        "bank": "Bank",
        "premium": "Premium, so it may be refused",
        "signup_bonus": "Signup bonus",
        "min_spend": "Dollars to spend for the bonus",
        "earns_into": "Spending earns points with",
        "rates": "Points for a dollar",
    },
    "events": {"effect": "What it does", "target": "Applies to", "amount": "By how much"},
    "achievements": {
        "counts": "It counts",
        "needs": "Number needed",
        "vp": "Printed VP",
        "brand": "Brand",
        "balance": "Points in each bank",
    },
    "cities": {
        "latitude": "Degrees north",
        "longitude": "Degrees east",
        "coast": "Coast",
        "hub": "It is a hub",
    },
    "routes": {"miles": "Price in miles", "airlines": "Airlines"},
    "hotels": {"points": "Printed price", "vp": "Printed VP"},
    "tickets": {"penalty": "VP lost if unfinished", "copies": "Copies in the deck"},
    "banks": {"partners": "Partner's points for one of the bank's"},
    "seats": {"start_vp": "VP at the start", "start_points": "Extra points at the start"},
}
FORM_LABELS = _OF_THE_GAME | {
    f"{branch}.*.{key}": label for branch, labels in _OF_ENTRIES.items() for key, label in labels.items()
}


def form_needs(branch: str, entry: Json) -> Needs:
    if branch == "achievements":
        return {
            "brand": "hotel brand" if entry.get("counts") == "brand_nights" else None,
            "balance": 5000 if entry.get("counts") == "funded_banks" else None,
        }
    if branch != "events":
        return {}
    if entry.get("effect") not in SHORTHANDS:
        return {"target": None, "amount": None}
    word, target, _ = SHORTHANDS[entry["effect"]]
    action = WORDS.actions[word]
    return {
        "target": action.target[0] if action.target and not target else None,
        "amount": action.usual_amount,
    }
