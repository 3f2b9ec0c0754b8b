"""Keys and ids as people would say them."""

from collections.abc import Mapping, Sequence
from typing import Any


def spoken(key: str) -> str:
    return " ".join("VP" if word == "vp" else word for word in key.split("_"))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: float, noun: str) -> str:
    return f"{number:,.10g} {noun}{'' if number == 1 else 's'}"


def spoken_path(path: Sequence[str], tree: Any) -> str:
    """Such as "cards, Gold Card, rates, dining", with the names that these rules print."""
    words = []
    for part in path:
        tree = tree.get(part) if isinstance(tree, Mapping) else None
        name = tree.get("name") if isinstance(tree, Mapping) else None
        words.append(name if name and isinstance(name, str) else spoken(part))
    return ", ".join(words)
