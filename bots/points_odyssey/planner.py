"""The learner, which plays its closest options on before it chooses. planner:budget=16 is quicker."""

from odyssey_sim.games.points_odyssey.bots.learner import search

WEIGHTS = search.WEIGHTS
take_turn = search.take_turn
keep_tickets = search.keep_tickets
pick_character = search.pick_character
