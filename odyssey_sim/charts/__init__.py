"""Charts of a result. Each takes the result and optionally a matplotlib Axes, and returns the Axes.

`variant=` and `players=` choose a part of a result that has several. A chart with room for only one shows
the first variant at the largest player count, and says so under its title.
"""

from odyssey_sim.charts.audits import components, duels, luck, mirrors, ways
from odyssey_sim.charts.catalogue import draw, names, save
from odyssey_sim.charts.curves import (
    ladder,
    lead_shares,
    leads,
    learning_curve,
    player_counts,
    seat_sweep,
    sweep,
)
from odyssey_sim.charts.intervals import (
    bots,
    differences,
    exploits,
    picks,
    seat_differences,
    seats,
    skills,
    teams,
    win_rates,
)
from odyssey_sim.charts.matrices import character_bots, character_seats, verdicts
from odyssey_sim.charts.scoring import margins, scores, sources

__all__ = [
    "bots",
    "character_bots",
    "character_seats",
    "components",
    "differences",
    "draw",
    "duels",
    "exploits",
    "ladder",
    "lead_shares",
    "leads",
    "learning_curve",
    "luck",
    "margins",
    "mirrors",
    "names",
    "picks",
    "player_counts",
    "save",
    "scores",
    "seat_differences",
    "seat_sweep",
    "seats",
    "skills",
    "sources",
    "sweep",
    "teams",
    "verdicts",
    "ways",
    "win_rates",
]
