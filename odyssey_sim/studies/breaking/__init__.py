"""The parts of `exploits`: the search for best responses, and saying what one does differently."""
