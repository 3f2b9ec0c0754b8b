"""Saved runs: their folder, their files, their checkpoint and their per-game rows."""
