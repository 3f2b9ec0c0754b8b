"""One game, a move at a time: stepping, saves and what a screen shows."""
