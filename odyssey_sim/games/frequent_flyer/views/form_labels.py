"""What the workbench calls each rule, and which fields a card needs."""

from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Needs

_USUAL_AMOUNTS = {
    "gain_miles": 1000,
    "lose_miles": 1000,
    "city_bonus": 1000,
    "move_forward": 3,
    "lose_turn": 1,
}
FORM_LABELS = {
    "cities_to_visit": "Cities to check off, home included",
    "visits_per_city": "Visits that check a city off",
    "straight_home": "With enough cities, fly home without a roll",
    "turn_limit": "Most turns for each player",
    "start_miles": "Miles at the start",
    "redemptions.choose_city.enabled": "A destination can be bought",
    "redemptions.choose_city.price": "Price of a destination",
    "redemptions.upgrade.enabled": "First class can be bought",
    "redemptions.upgrade.price": "Price of first class",
    "redemptions.automatic_flight.enabled": "An automatic flight can be bought",
    "redemptions.automatic_flight.price": "Price of an automatic flight",
    "board.miles_per_space": "Miles in a space",
    "board.fewest_spaces": "Spaces in the shortest flight",
    "board.icon_spacing": "Spaces between card icons (0 for none)",
    "cities.*.number": "Number on the die",
    "cities.*.extra_miles": "Extra miles for whoever lives here",
    "flights.*.miles": "Distance in miles",
    "flights.*.spaces": "Spaces (0 goes by the distance)",
    "flights.*.icons": "Spaces with a card icon",
    "seats.*.extra_miles": "Extra miles at the start",
    "*_cards.*.copies": "Copies in the deck",
    "*_cards.*.amount": "By how much",
    "*_cards.*.effect": "What it does",
    "*_cards.*.city": "City",
}


def form_needs(branch: str, entry: Json) -> Needs:
    if not branch.endswith("_cards"):
        return {}
    effect = entry.get("effect", "")
    return {"city": "city" if "city" in effect else None, "amount": _USUAL_AMOUNTS.get(effect)}
