"""Loading bots from names and files, with their weights, and linking them to an engine."""
