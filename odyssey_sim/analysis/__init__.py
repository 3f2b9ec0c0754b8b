"""From tallies to answers: intervals, verdicts and the studies built on them. Names no game."""
