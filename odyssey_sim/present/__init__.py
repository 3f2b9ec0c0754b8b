"""Results for people: terminal tables, charts and HTML."""
