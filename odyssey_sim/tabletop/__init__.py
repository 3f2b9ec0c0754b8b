"""All that a game in one file imports, and its bots. These names are public: see docs/adding-a-game.md."""

from odyssey_sim.compiler.jit import jit
from odyssey_sim.tabletop.design import NOBODY, SEAT, Design
from odyssey_sim.tabletop.engine import choose, draw, roll, score, win

__all__ = ["NOBODY", "SEAT", "Design", "choose", "draw", "jit", "roll", "score", "win"]
