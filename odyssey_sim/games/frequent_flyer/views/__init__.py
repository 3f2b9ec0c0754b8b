"""A game as people see it: in words, as JSON and in tables of design health."""
