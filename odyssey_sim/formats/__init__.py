"""Files as people save them, read into text, typed cells and tables. Nothing here knows of any game."""
