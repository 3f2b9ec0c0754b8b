"""Everything that a Points Odyssey bot needs. These names are public; docs/bots.md explains them."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.records import NONE, Data, Grid, Record, Row
from odyssey_sim.engine.dice import roll
from odyssey_sim.engine.weights import Weights
from odyssey_sim.games.points_odyssey.bots.draft import pick_for_style
from odyssey_sim.games.points_odyssey.bots.flights import best_flight
from odyssey_sim.games.points_odyssey.bots.funding import fund, spending_power
from odyssey_sim.games.points_odyssey.bots.hand import can_draw, draw_worth, keep_best_tickets, ticket_worth
from odyssey_sim.games.points_odyssey.bots.ratings import (
    rate_cities,
    rate_hotels,
    rate_race_goals,
    rate_tickets,
)
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.spare_transfer import use_spare_transfer
from odyssey_sim.games.points_odyssey.bots.stays import best_stay
from odyssey_sim.games.points_odyssey.bots.trips import (
    NO_TRIP,
    Trip,
    affordable_trips,
    book,
    has_visited,
    open_hotel,
    trip_vp,
)
from odyssey_sim.games.points_odyssey.bots.wallet import (
    assign_cards,
    best_card,
    can_apply,
    rate_programmes,
    resting_bank,
    wallet_changed,
)
from odyssey_sim.games.points_odyssey.bots.worth import point_worth, turns_left
from odyssey_sim.games.points_odyssey.engine.income import paying_card, signup_bonus
from odyssey_sim.games.points_odyssey.engine.journey import progress_so_far
from odyssey_sim.games.points_odyssey.engine.legality import (
    Objection,
    apply_objection,
    flight_objection,
    rest_objection,
    stay_objection,
    transfer_objection,
)
from odyssey_sim.games.points_odyssey.engine.moves import (
    apply_for,
    assign,
    draw_tickets,
    end_turn,
    fly,
    keep,
    pick,
    rest,
    stay,
    transfer,
)
from odyssey_sim.games.points_odyssey.engine.prices import flight_price, stay_price, transfer_yield
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, NOT_STARTED, STARTED, Table

__all__ = [
    "FINISHED",
    "NONE",
    "NOT_STARTED",
    "NO_TRIP",
    "STARTED",
    "Data",
    "Grid",
    "Objection",
    "Record",
    "Row",
    "Rules",
    "Seat",
    "Table",
    "Trip",
    "Weights",
    "affordable_trips",
    "apply_for",
    "apply_objection",
    "assign",
    "assign_cards",
    "best_card",
    "best_flight",
    "best_stay",
    "book",
    "can_apply",
    "can_draw",
    "draw_tickets",
    "draw_worth",
    "end_turn",
    "flight_objection",
    "flight_price",
    "fly",
    "fund",
    "has_visited",
    "jit",
    "keep",
    "keep_best_tickets",
    "open_hotel",
    "paying_card",
    "pick",
    "pick_for_style",
    "point_worth",
    "progress_so_far",
    "rate_cities",
    "rate_hotels",
    "rate_programmes",
    "rate_race_goals",
    "rate_tickets",
    "rest",
    "rest_objection",
    "resting_bank",
    "roll",
    "signup_bonus",
    "spending_power",
    "stay",
    "stay_objection",
    "stay_price",
    "ticket_worth",
    "transfer",
    "transfer_objection",
    "transfer_yield",
    "trip_vp",
    "turns_left",
    "use_spare_transfer",
    "wallet_changed",
]
