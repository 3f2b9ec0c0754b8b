"""Reading what users write: tables, TOML, numbers and rule changes. Names no game."""
