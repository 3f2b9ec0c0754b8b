"""A result with its keys in words, for readers who will never type one."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from odyssey_sim.core.words import key_in_words, kind_of, names_in, spoken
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
    "character",
    "rival",
    "reading",
    "line_up",
)


def speaker(result: Result) -> Callable[[str], str]:
    """For sentences. A command in one stays as it must be typed, and so does anything that is not a key."""
    rules, names = _all_rules(result), _names(result)
    known = set(_parts(rules)) | {"by_players", "win_rate", "mean_vp", "half_time"}
    for table in result.tables.values():
        known |= {row["source"] for row in table.rows if "source" in row}

    def said(found: re.Match[str]) -> str:
        path = found[0].removesuffix("=").split(".")
        if found[0] in names:
            return names[found[0]]
        if not (len(path) > 1 or "_" in path[0] or found["equals"]) or known.isdisjoint(path):
            return found[0]
        words = key_in_words(".".join(path), rules) if len(path) > 1 else _name_of(path[0], rules)
        return words + " = " * bool(found["equals"])

    def speak(text: str) -> str:
        pieces = _COMMAND.split(text)
        return "".join(each if at % 2 else _KEY.sub(said, each) for at, each in enumerate(pieces))

    return speak


def in_words(result: Result) -> Result:
    speak, names = speaker(result), _names(result)
    headings = names | {key: speak(key) for key in result.summary.get("keys", ())}

    def cell(column: str, value: Any) -> Any:
        return speak(value) if column in _HOLDING_KEYS and isinstance(value, str) else value

    def table(own: Table) -> Table:
        rows = [
            {headings.get(column, column): cell(column, value) for column, value in _with_kind(row).items()}
            for row in own.rows
        ]
        formats = {headings.get(column, column): form for column, form in own.formats.items()}
        by_name = {"component": None, "name": ""} if rows and "component" in rows[0] else {}
        return replace(own, title=speak(own.title), rows=rows, formats=formats | by_name)

    manifest: Any = result.manifest | {
        "characters": list(names.values()),
        "settings": {speak(key): each for key, each in result.manifest["settings"].items()},
    }
    summary = result.summary | {
        key: cell(key, result.summary[key]) for key in {"character"} & result.summary.keys()
    }
    return replace(
        result,
        findings=[each.reworded(speak(each)) for each in result.findings],
        tables={name: table(each) for name, each in result.tables.items()},
        summary=summary | ({"keys": list(map(speak, summary["keys"]))} if summary.get("keys") else {}),
        manifest=manifest,
    )


def _with_kind(row: dict[str, Any]) -> dict[str, Any]:
    """A component's key says its kind, and a page shows only its name."""
    if not ("component" in row and row.get("call")):
        return row
    cells, after = list(row.items()), list(row).index("name") + 1
    return dict([*cells[:after], ("kind", kind_of(row["component"])), *cells[after:]])


def _all_rules(result: Result) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for each in result.manifest["rules"].values():
        for key, value in each.items():
            rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
    return rules


def _names(result: Result) -> dict[str, str]:
    return names_in(_all_rules(result), result.manifest.get("characters", []))


def _parts(tree: Any) -> list[str]:
    return (
        [name for key, each in tree.items() for name in (key, *_parts(each))]
        if isinstance(tree, dict)
        else []
    )


def _name_of(key: str, rules: dict[str, Any]) -> str:
    entries = (group[key] for group in rules.values() if isinstance(group, dict) and key in group)
    return next(
        (each["name"] for each in entries if isinstance(each, dict) and each.get("name")), spoken(key)
    )
