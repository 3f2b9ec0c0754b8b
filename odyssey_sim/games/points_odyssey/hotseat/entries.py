"""From typed words to the things that they name, in any order and letter case, and cut short or not."""

from collections.abc import Iterable, Mapping, Sequence

from odyssey_sim.core.errors import suggestion
from odyssey_sim.games.points_odyssey.hotseat.terminal import WrongEntry

_FILLERS = ("at", "for", "from", "on", "the", "tickets", "to", "turn", "with")


def completions(word: str, known: Iterable[str]) -> list[str]:
    """The name that a word spells, or else those that it begins."""
    folded = word.casefold()
    begun = [name for name in known if name.casefold().startswith(folded)]
    return [name for name in begun if name.casefold() == folded] or begun


def one_of(word: str, known: Sequence[str]) -> str:
    found = completions(word, known)
    if not found:
        raise WrongEntry(f"'{word}' is not known here. {suggestion(word, known)}")
    if len(set(found)) > 1:
        raise WrongEntry(f"'{word}' could be {' or '.join(found)}.")
    return found[0]


def fill_slots(words: Sequence[str], slots: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    """Each word fills the first empty slot that has a thing of that name. Slots may stay empty."""
    filled: dict[str, int] = {}
    for word in words:
        empty = {slot: things for slot, things in slots.items() if slot not in filled}
        known = [name for things in empty.values() for name in things]
        if word.casefold() in _FILLERS and word.casefold() not in map(str.casefold, known):
            continue
        if not known:
            raise WrongEntry(f"'{word}' is one word too many.")
        name = one_of(word, known)
        slot = next(slot for slot, things in empty.items() if name in things)
        filled[slot] = slots[slot][name]
    return filled
