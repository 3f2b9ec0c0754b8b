"""A stepped game at the keyboard, drawn from its scene."""
