"""Bots, line-ups, one chunk of games, and one game that is stepped through."""
