"""A second, plain-Python implementation of Points Odyssey that re-scores JSON replays.

It follows docs/rules.md and docs/effects.md, reads the data files itself and imports nothing from the engine.
"""
