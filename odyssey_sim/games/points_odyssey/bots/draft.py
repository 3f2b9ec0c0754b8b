"""Picking a character by its skills, for the draft."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.records import Character, Rules, Seat
from odyssey_sim.games.points_odyssey.engine.moves import pick
from odyssey_sim.games.points_odyssey.engine.state import Table

_VP_PER_POINT = 5e-4
_POINTS_PER_FLIGHT, _POINTS_PER_STAY, _POINTS_PER_CARD = 16_000, 22_000, 22_000
_NEW_CITIES_PER_FLIGHT, _TICKETS_PER_FLIGHT, _FAILED_TICKETS = 1.4, 0.5, 0.7


@jit
def character_worth(rules: Rules, character: Character, flights: float, stays: float) -> float:
    """Roughly the VP that a character's skills add to a game with this many flights and stays."""
    first_flights = min(flights, 1.0) if rules.first_flight_once else flights
    new_cities = flights * (_NEW_CITIES_PER_FLIGHT if rules.connections_count else 0.9)
    vp = rules.rounds * character.income_vp + first_flights * character.first_flight_vp
    vp += min(new_cities, rules.city_count - 1) * character.new_city_vp + stays * character.stay_vp
    vp += flights * _TICKETS_PER_FLIGHT * character.ticket_vp
    vp -= _FAILED_TICKETS * rules.mean_ticket_penalty * character.penalty_percent / 100
    points = flights * _POINTS_PER_FLIGHT * (1 - character.flight_price_percent / 100)
    points += first_flights * _POINTS_PER_FLIGHT * (1 - character.first_flight_price_percent / 100)
    points += stays * _POINTS_PER_STAY * (1 - character.stay_price_percent / 100)
    points += character.card_limit * _POINTS_PER_CARD * character.signup_percent / 100
    for programme in range(rules.programme_count):
        points += character.start_points[programme]
    card = max(character.starter_card, 0)
    dollars = rules.rounds * rules.income_chunks * rules.chunk_dollars
    earning = character.earn_percent * character.programme_percent[rules.cards[card].earns_into] / 1e8
    for category in range(rules.category_count):
        share = character.spend[category] / character.spend_total
        vp += rules.rounds * character.category_vp[category] * (1 - (1 - share) ** rules.income_chunks)
        points += (
            dollars
            * share
            * earning
            * character.rate_percent[card, category]
            * character.category_percent[category]
        )
    return vp + points * _VP_PER_POINT


@jit
def pick_for_style(rules: Rules, table: Table, me: Seat, flying: float, staying: float) -> None:
    """Pick the best character for a player who flies and stays on these fractions of their turns."""
    best, best_worth = NONE, 0.0
    for number in range(rules.character_count):
        if table.available_characters >> number & 1:
            worth = character_worth(
                rules, rules.characters[number], flying * rules.rounds, staying * rules.rounds
            )
            if best == NONE or worth > best_worth:
                best, best_worth = number, worth
    pick(me, best)


@jit
def pick_sensibly(rules: Rules, table: Table, me: Seat) -> None:
    """The `pick_character` of a bot that has none of its own."""
    pick_for_style(rules, table, me, 0.6, 0.1)
