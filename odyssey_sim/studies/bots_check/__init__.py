"""The command `bots check`."""
