"""Looking several turns ahead: a beam search over one player's own trips, for the bot `planner`.

The search plays a simplified future with no dice: income arrives at its average, and rivals appear only as
risks (a race goal taken, an airline sold out). It reads the public table and the bot's own hand alone.
outlook.py works out that future, search.py finds the best plan in it, and choices.py turns that into moves.
"""
