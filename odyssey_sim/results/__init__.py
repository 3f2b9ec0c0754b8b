"""What a study answers with: typed rows, the tables made of them, and the result."""
