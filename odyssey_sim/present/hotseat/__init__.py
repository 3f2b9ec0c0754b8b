"""A stepped game at the keyboard. Each game adds its own screens."""
