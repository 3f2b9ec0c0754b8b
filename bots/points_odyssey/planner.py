"""Plans its cards, tickets and trips several turns ahead by beam search. planner:budget=16 is quicker."""

from odyssey_sim.games.points_odyssey.bots.planner import choices, style

WEIGHTS = style.WEIGHTS
take_turn = choices.plan_turn
keep_tickets = choices.plan_tickets
