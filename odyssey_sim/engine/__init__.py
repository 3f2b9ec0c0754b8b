"""What the shared layers know of a game: `Game` and its abilities, the sitting, dice and turn order."""
