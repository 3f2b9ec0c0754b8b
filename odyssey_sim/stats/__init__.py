"""Tallies, intervals, pairing, Shapley values and stopping. docs/statistics.md gives the methods."""
