"""The public functions. Each turns its arguments into a question and a request, and asks."""
