"""The command `rules check`."""
