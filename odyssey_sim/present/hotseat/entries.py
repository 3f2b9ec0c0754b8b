"""From typed words to the things that they name, in any order and letter case, and cut short or not."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from odyssey_sim.core.errors import InputError, suggestion

_FILLERS = ("at", "for", "from", "on", "the", "tickets", "to", "turn", "with")


def completions(word: str, known: Iterable[str]) -> list[str]:
    """The name that a word spells, or else those that it begins."""
    folded = word.casefold()
    begun = [name for name in known if name.casefold().startswith(folded)]
    return [name for name in begun if name.casefold() == folded] or begun


def one_of(word: str, known: Sequence[str]) -> str:
    found = completions(word, known)
    if not found:
        raise InputError(f"'{word}' is not known here. {suggestion(word, known)}")
    if len(set(found)) > 1:
        raise InputError(f"'{word}' could be {' or '.join(dict.fromkeys(found))}. Type more of it.")
    return found[0]


def position_of(entry: str, count: int) -> int:
    """From a list's number, which counts from 1."""
    if entry not in [str(number) for number in range(1, count + 1)]:
        raise InputError(f"Choose a number from 1 to {count}.")
    return int(entry) - 1


def fill_slots(words: Sequence[str], slots: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """A word fills the first slot with a thing of that name, or the slot that is named just before it."""
    filled: dict[str, str] = {}
    home = {name: slot for slot in reversed(list(slots)) for name in slots[slot]}
    unshared, wanted = {slot: [name for name in slots[slot] if home[name] == slot] for slot in slots}, ""
    for place, word in enumerate(words, 1):
        empty = {slot: names for slot, names in unshared.items() if slot not in filled}
        empty = {wanted: list(slots[wanted])} if wanted else empty
        known = [name for names in empty.values() for name in names]
        is_name = word.casefold() in map(str.casefold, known)
        if word.casefold() in empty and place < len(words) and not is_name:
            wanted = word.casefold()
        elif is_name or word.casefold() not in _FILLERS:
            if not known:
                raise InputError(f"'{word}' is one word too many. 'help' shows how each command is typed.")
            name = one_of(word, known)
            filled[next(slot for slot, names in empty.items() if name in names)], wanted = name, ""
    return filled


def named_or_numbered(entry: str, names: Sequence[str]) -> str:
    return names[position_of(entry, len(names))] if entry[:1].isdigit() else one_of(entry, names)
