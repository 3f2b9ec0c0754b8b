"""A game as people see it: in words, as JSON, on a map and in tables of design health."""
