"""The decisions that the engine asks of a bot, by their place in `Engine.hooks`."""

TAKE_TURN, KEEP_TICKETS, PICK_CHARACTER = range(3)
