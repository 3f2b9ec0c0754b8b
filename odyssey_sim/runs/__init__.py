"""Many games: matches, line-ups, pairing, workers and checkpoints."""
