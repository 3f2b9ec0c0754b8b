"""Player counts as people give them: `--players 3..6`, and keys such as `by_players.4.rounds`."""

from collections.abc import Iterable, Mapping
from typing import Any

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.numbers import parse_count

BY_PLAYERS = "by_players"


def parse_players(given: Iterable[object], known: range, option: str = "--players") -> tuple[int, ...]:
    """Each of `given` is a count, a range such as `3..6`, or several with commas between them."""
    counts: list[int] = []
    for text in (part.strip() for each in given for part in str(each).split(",")):
        ends = text.split("..")
        if len(ends) == 1 and "-" not in text[1:]:
            counts.append(parse_count(text, option, known[0], known[-1]))
            continue
        if len(ends) != 2 or not all(end.strip().isdecimal() for end in ends):
            raise InputError(f"{option}: write a range as {known[0]}..{known[-1]}, not '{excerpt(text)}'")
        fewest, most = (parse_count(end, option, known[0], known[-1]) for end in ends)
        if fewest > most:
            raise InputError(f"{option}: a range runs upwards, so write {most}..{fewest}, not '{text}'")
        counts += range(fewest, most + 1)
    return tuple(dict.fromkeys(counts))


def is_by_players(name: str) -> bool:
    return name.strip().lower().replace("-", "_") == BY_PLAYERS


def split_key(key: str) -> tuple[int | None, str]:
    """The player count that a key is for, if any, and the rest of it."""
    first, count, *rest = *key.split(".", 2), ""
    if is_by_players(first) and count.strip().isdecimal() and len(count) < 9 and rest[0]:
        return int(count), rest[0]
    return None, key


def key_at(players: int, key: str) -> str:
    return f"{BY_PLAYERS}.{players}.{key}"


def settings_at(settings: Mapping[str, Any], players: int) -> dict[str, Any]:
    """Those that hold at this count, under their plain keys."""
    parts = [(*split_key(key), value) for key, value in settings.items()]
    return {key: value for wanted in (None, players) for count, key, value in parts if count == wanted}


def is_replaced(key: str, later: Iterable[str]) -> bool:
    """Whether a later layer sets this key again. A plain key there covers every count."""
    count, plain = split_key(key.casefold())
    return any(split_key(each.casefold()) in ((count, plain), (None, plain)) for each in later)


def laid_over(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Two layers of settings as one."""
    return {key: value for key, value in earlier.items() if not is_replaced(key, later)} | dict(later)
