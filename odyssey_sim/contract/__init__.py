"""What the shared layers know of a game, and how they find one."""
