"""From a name as a person types it to an id in the rules, or to a file's name."""

import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import count

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.tables import LONGEST_ID

_LONGEST_FILE_NAME = 60
_SIGNS = {"'": "", "\N{RIGHT SINGLE QUOTATION MARK}": "", "+": " plus ", "&": " and "}
_JOINING_WORDS = ("to", "and", "in", "at")
_CODE_LENGTH = 3


def words_of(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.translate(str.maketrans(_SIGNS)).casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))


def _required_words(text: str) -> list[str]:
    if not (words := words_of(text)):
        raise InputError("Give it a name, with a letter or a digit in it.")
    return words


def new_id(name: str, taken: Container[str], *, is_code: bool = False) -> str:
    """A code is short and in capitals, as an airport's is."""
    words = _required_words(name)
    stem = "".join(words)[:_CODE_LENGTH].upper() if is_code else "_".join(words)[: LONGEST_ID - 3]
    others = (f"{stem}{'' if is_code else '_'}{number}" for number in count(2))
    return stem if stem not in taken else next(each for each in others if each not in taken)


def variant_name(typed: str) -> str:
    """As `--variant` would take it."""
    name = "-".join(typed.lower().split())
    return (name if re.fullmatch(r"[^\W_][\w-]*", name) else "-".join(_required_words(typed)))[
        :_LONGEST_FILE_NAME
    ]


def file_name(typed: str) -> str:
    """As it was typed, but for what some system forbids in one."""
    _required_words(typed)
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", typed).split())[:_LONGEST_FILE_NAME].strip(". ")


def ends_named(typed: str, firsts: Mapping[str, str], seconds: Mapping[str, str]) -> tuple[str, str] | None:
    """The ids in "Boston-Seattle" or "new york to LAX". Each mapping gives the names by id."""
    words = words_of(typed)
    for cut in range(1, len(words)):
        for rest in (words[cut:], words[cut + (words[cut] in _JOINING_WORDS) :]):
            for one, other in ((words[:cut], rest), (rest, words[:cut])):
                if (first := _meant(one, firsts)) and (second := _meant(other, seconds)):
                    return first, second
    return None


def _meant(words: list[str], names: Mapping[str, str]) -> str:
    """By its id, its name, or the first words of its name if no other begins so."""
    exact = [key for key, name in names.items() if words in (words_of(key), words_of(name))]
    found = exact or [key for key, name in names.items() if words and words_of(name)[: len(words)] == words]
    return found[0] if len(found) == 1 else ""
