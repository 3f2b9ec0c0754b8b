"""Keys and ids as people would say them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def spoken(key: str) -> str:
    return " ".join("VP" if word == "vp" else word for word in key.split("_"))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: float, noun: str) -> str:
    return f"{number:,.10g} {noun}{'' if number == 1 else 's'}"


def in_words(items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def key_in_words(key: str, tree: Mapping[str, Any]) -> str:
    """Such as "Gold Card: signup bonus". An entry with a name needs no word on its kind."""
    path = key.split(".")
    group = tree.get(path[0])
    first, *rest = _spoken_parts(path, tree)
    are_things = isinstance(group, Mapping) and all(isinstance(each, Mapping) for each in group.values())
    if rest and are_things and not path[1].isdecimal():
        first = capitalised(rest.pop(0))
    return f"{first}: {' '.join(rest)}" if rest else first


def kind_of(key: str) -> str:
    """Of an entry, from its branch: `coach_cards.tailwind` is a "coach card"."""
    branch = spoken(key.partition(".")[0])
    return f"{branch[:-3]}y" if branch.endswith("ies") else branch.removesuffix("s")


def counts_in_words(counts: Sequence[int]) -> str:
    is_range = len(counts) > 2 and list(counts) == list(range(counts[0], counts[-1] + 1))
    return f"{counts[0]} to {counts[-1]}" if is_range else in_words(counts)


def names_in(tree: Mapping[str, Any], characters: Sequence[str]) -> dict[str, str]:
    """By id, their printed names, from whichever branch of the rules lists them."""
    groups = [each for each in (tree.get("characters"), *tree.values()) if isinstance(each, Mapping)]
    entries = {key: next((group[key] for group in groups if key in group), None) for key in characters}
    names = {
        key: (entry.get("name") if isinstance(entry, Mapping) else "") or spoken(key).title()
        for key, entry in entries.items()
    }
    taken = list(names.values())
    return {key: name if taken.count(name) == 1 else f"{name} ({key})" for key, name in names.items()}


def spoken_path(path: Sequence[str], tree: Any) -> str:
    """Such as "cards, Gold Card, rates, dining", with the names that these rules print."""
    return ", ".join(_spoken_parts(path, tree))


def _spoken_parts(path: Sequence[str], tree: Any) -> Iterator[str]:
    for part in path:
        tree = tree.get(part) if isinstance(tree, Mapping) else None
        name = tree.get("name") if isinstance(tree, Mapping) else None
        yield name if name and isinstance(name, str) else spoken(part)


def initials(names: Sequence[str]) -> list[str]:
    """One letter, or two, or a letter and a number: whichever first tells a name from the others."""

    def mark(number: int, name: str) -> str:
        unique = (name[:size] for size in (1, 2) if sum(each[:size] == name[:size] for each in names) == 1)
        return next(unique, f"{name[0]}{number}")

    return [mark(number, name) for number, name in enumerate(names, 1)]
