"""Stacked variants: `balanced+sprint` is the second laid over the first."""

import os
from collections.abc import Callable

JOIN = "+"


def is_file(text: str) -> bool:
    return os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113 (these never raise)


def split_stack(text: str, exists: Callable[[str], bool]) -> list[str]:
    """A + belongs to a name or a path if that makes one that exists; the longest such wins."""
    pieces, layers = text.split(JOIN), []
    while pieces:
        size = next((size for size in range(len(pieces), 1, -1) if exists(JOIN.join(pieces[:size]))), 1)
        layers.append(JOIN.join(pieces[:size]))
        del pieces[:size]
    return layers
