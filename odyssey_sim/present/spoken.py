"""A result with its keys in words, for readers who will never type one."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from odyssey_sim.core.words import capitalised, spoken, spoken_path
from odyssey_sim.results.result import Result, Table

_KEY = re.compile(r"(?<![\w./\\-])[^\W\d][\w-]*(?:\.\w[\w-]*)*(?P<equals>=(?=\S))?(?![\w/\\])")
_COMMAND = re.compile(r"(odyssey-sim .*|--[a-z][\w-]*(?: [^\s,;]+)?)")
_HOLDING_KEYS = (
    "key",
    "measure",
    "metric",
    "achievement",
    "card",
    "name",
    "effect",
    "remark",
    "source",
)


def speaker(result: Result) -> Callable[[str], str]:
    """For sentences. A command in one stays as it must be typed, and so does anything that is not a key."""
    rules: dict[str, Any] = {}
    for each in result.manifest["rules"].values():
        for key, value in each.items():
            rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
    known = set(_parts(rules)) | {"by_players", "win_rate", "mean_vp", "half_time"}
    for table in result.tables.values():
        known |= {row["source"] for row in table.rows if "source" in row}

    def said(found: re.Match[str]) -> str:
        path = found[0].removesuffix("=").split(".")
        if not (len(path) > 1 or "_" in path[0] or found["equals"]) or known.isdisjoint(path):
            return found[0]
        words = spoken_path(path, rules)
        if len(path) > 1 and isinstance(rules.get(path[0]), dict) and not path[1].isdecimal():
            words = capitalised(words.partition(", ")[2]) if _is_named(rules[path[0]]) else words
        elif len(path) == 1:
            words = _name_of(path[0], rules)
        return words.replace(", ", ": ", 1).replace(", ", " ") + " = " * bool(found["equals"])

    def speak(text: str) -> str:
        pieces = _COMMAND.split(text)
        return "".join(each if at % 2 else _KEY.sub(said, each) for at, each in enumerate(pieces))

    return speak


def in_words(result: Result) -> Result:
    speak, keys = speaker(result), result.summary.get("keys", ())

    def table(own: Table) -> Table:
        rows = [
            {
                speak(column) if column in keys else column: (
                    speak(value) if column in _HOLDING_KEYS and isinstance(value, str) else value
                )
                for column, value in row.items()
            }
            for row in own.rows
        ]
        by_name = {"component": None, "name": ""} if rows and "component" in rows[0] else {}
        return replace(own, rows=rows, formats=own.formats | by_name)

    manifest: Any = result.manifest | {
        "settings": {speak(key): each for key, each in result.manifest["settings"].items()}
    }
    return replace(
        result,
        findings=[each.reworded(speak(each)) for each in result.findings],
        tables={name: table(each) for name, each in result.tables.items()},
        summary=result.summary | ({"keys": list(map(speak, keys))} if keys else {}),
        manifest=manifest,
    )


def _parts(tree: Any) -> list[str]:
    return (
        [name for key, each in tree.items() for name in (key, *_parts(each))]
        if isinstance(tree, dict)
        else []
    )


def _is_named(group: dict[str, Any]) -> bool:
    """Its entries are things, such as cards, whose names say enough."""
    return all(isinstance(each, dict) for each in group.values())


def _name_of(key: str, rules: dict[str, Any]) -> str:
    entries = (group[key] for group in rules.values() if isinstance(group, dict) and key in group)
    return next(
        (each["name"] for each in entries if isinstance(each, dict) and each.get("name")), spoken(key)
    )
