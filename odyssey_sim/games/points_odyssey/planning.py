"""The path by which users' copies of the released planner.py import its hooks and weights."""

from odyssey_sim.games.points_odyssey.strategy.planning import choices, style

__all__ = ["choices", "style"]
