"""Compilation, random streams, bots, line-ups and the parallel runner. Names no game."""
