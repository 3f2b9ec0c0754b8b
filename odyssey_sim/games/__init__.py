"""The games that come with the package. Nothing imports them but the registry, by name."""
