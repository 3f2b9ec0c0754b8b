"""The learner's features and moves. Nothing here names a character, a card or an achievement."""
