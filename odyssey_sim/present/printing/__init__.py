"""A game's cards and sheets: how they are described, drawn, and laid out for a printer."""
