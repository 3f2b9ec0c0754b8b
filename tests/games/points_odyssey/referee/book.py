"""The data files as plain dictionaries, with a variant and settings applied."""

import csv
import tomllib
from copy import deepcopy
from pathlib import Path

DATA = Path(__file__).parents[4] / "data" / "points_odyssey"


def read_book(variant="base", settings=None, folder=DATA):
    book = tomllib.loads((folder / "rules.toml").read_text())
    for layer in [] if variant == "base" else variant.split("+"):
        (path,) = DATA.glob(f"*/{layer}.toml")
        _merge(book, tomllib.loads(path.read_text()))

    def rows(name):
        return list(csv.DictReader((folder / f"{name}.csv").read_text().splitlines()))

    book["cities"] = {row["id"]: row for row in rows("cities")}
    book["routes"] = {frozenset((row["a"], row["b"])): row for row in rows("routes")}
    book["hotels"] = {(row["city"], row["brand"]): row for row in rows("hotels")}
    book["tickets"] = {f"{row['origin']}-{row['destination']}": row for row in rows("tickets")}
    book["cards"] = {row["id"]: row for row in rows("cards")}
    for row in rows("characters"):
        book["characters"].setdefault(row["id"], {}).update(row)
    for key, value in (settings or {}).items():
        for part in reversed(key.split(".")):
            value = {part: value}
        _merge(book, value)
    return book


def at_player_count(book, players):
    narrowed = deepcopy(book)
    _merge(narrowed, book.get("by_players", {}).get(str(players), {}))
    return narrowed


def _merge(base, changes):
    for key, value in changes.items():
        if isinstance(value, dict):
            _merge(base.setdefault(key, {}), value)
        else:
            base[key] = value
