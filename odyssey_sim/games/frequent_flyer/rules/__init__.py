"""What a designer writes: the schema, its checks and its limits."""
