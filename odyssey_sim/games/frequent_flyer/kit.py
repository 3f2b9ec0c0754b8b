"""Everything that a Frequent Flyer bot needs. These names are public; docs/frequent-flyer.md has them."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.records import NONE, Data, Grid, Record, Row
from odyssey_sim.engine.dice import roll
from odyssey_sim.engine.weights import Weights
from odyssey_sim.games.frequent_flyer.bots.costs import (
    best_city,
    farthest_city,
    flights_needed,
    nearest_city,
    rate_cities,
    rolling_cost,
    turns_to_land,
    upgrade_saving,
)
from odyssey_sim.games.frequent_flyer.bots.records import Rules, Seat
from odyssey_sim.games.frequent_flyer.engine.flights import is_open, spaces_left
from odyssey_sim.games.frequent_flyer.engine.legality import can_buy
from odyssey_sim.games.frequent_flyer.engine.moves import (
    buy_automatic_flight,
    buy_destination,
    buy_upgrade,
    pick,
)
from odyssey_sim.games.frequent_flyer.engine.state import Player, Table
from odyssey_sim.games.frequent_flyer.rules.terms import (
    AUTOMATIC_FLIGHT,
    CHOOSE_CITY,
    COACH,
    FIRST_CLASS,
    UPGRADE,
)

__all__ = [
    "AUTOMATIC_FLIGHT",
    "CHOOSE_CITY",
    "COACH",
    "FIRST_CLASS",
    "NONE",
    "UPGRADE",
    "Data",
    "Grid",
    "Player",
    "Record",
    "Row",
    "Rules",
    "Seat",
    "Table",
    "Weights",
    "best_city",
    "buy_automatic_flight",
    "buy_destination",
    "buy_upgrade",
    "can_buy",
    "farthest_city",
    "flights_needed",
    "is_open",
    "jit",
    "nearest_city",
    "pick",
    "rate_cities",
    "roll",
    "rolling_cost",
    "spaces_left",
    "turns_to_land",
    "upgrade_saving",
]
