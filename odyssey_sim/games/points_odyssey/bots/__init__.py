"""Helpers for bots. None of them is a rule, and none sees a deck or another hand. `kit.py` exports them."""
