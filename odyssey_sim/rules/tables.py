"""A file's or a sheet's table as a branch of the rules tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from odyssey_sim.formats.headers import Columns
from odyssey_sim.formats.tables import Table
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.fields import Tree, listed_words
from odyssey_sim.rules.shapes import fields_of, holds, kind_at, range_at

COPIES = ("qty", "quantity", "count", "# in deck", "number in deck", "# of copies", "number of copies")
"""Other names for a deck's column `copies`."""
FROM = ("from", "origin", "city a", "city 1", "from city", "source", "start")
TO = ("to", "destination", "city b", "city 2", "to city", "target", "end")
"""Other names for the columns of a trip's two ends."""


@dataclass(frozen=True)
class TableSpec:
    name: str
    """The branch of the rules, and the file's name without `.csv`."""
    key: Sequence[str]
    """The columns that make a row's id, joined by hyphens."""
    columns: Sequence[str]
    """A table may lack those that have a default."""
    numeric: Sequence[str] = ()
    """Those of `columns` that hold numbers, if the schema does not say so with `whole`."""
    spread: tuple[str, str] | None = None
    """(field, list in rules.toml): a numeric column for each name in the list, gathered under the field."""
    optional: Sequence[str] = ()
    """More columns that an export shows."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other headings for a column."""
    refers: Mapping[str, str] = field(default_factory=dict)
    """By column, the branch whose ids it holds. Their names will do as well."""
    is_deck: bool = False
    """Without a column of ids, its names give them."""
    gathers: str = ""
    """A list, which rows that are otherwise alike add to."""
    extras: str = ""
    """The sheet of a workbook that holds its entries' other keys."""


def columns_of(spec: TableSpec, schema: Any, spread: Sequence[str], known: Tree) -> Columns:
    """Any key of an entry may be a column. `known` is the rules so far."""
    entry = kind_at(schema, (spec.name, ""))
    fields, kinds = fields_of(entry), {name: kind_at(entry, [name]) for name in fields_of(entry)}
    families = {name for name, kind in kinds.items() if holds(kind, dict) or fields_of(kind)}
    required = [name for name in spec.columns if name not in fields or fields[name].is_required()]
    branches = [known.get(branch) for branch in (spec.name, *spec.refers.values())]
    return Columns(
        key=spec.key,
        needed=list(dict.fromkeys([*(() if spec.is_deck else spec.key), *required, *spread])),
        optional=[name for name in fields if name not in families],
        numeric={*spec.numeric, *spread, *(name for name in fields if range_at(entry, name))},
        families=families - set((spec.spread or ())[:1]),
        aliases=spec.aliases,
        to_id={column: _by_name(known.get(branch)) for column, branch in spec.refers.items()},
        known={key.casefold() for each in branches if isinstance(each, dict) for key in each},
    )


def paths_of(table: Table, spec: TableSpec, spread: Sequence[str]) -> dict[str, str]:
    """By column, its key within an entry."""
    own = {name: name for name in table.places if name in spec.columns or name not in spec.key}
    return own | {name: f"{spec.spread[0]}.{name}" for name in spread if spec.spread and name in own}


def entries_in(table: Table, spec: TableSpec, paths: Mapping[str, str]) -> list[tuple[str, int, Tree]]:
    """Each with its id and its row. A duplicate goes among the table's faults."""
    found: dict[str, tuple[str, int, Tree]] = {}
    for row, values in table.records:
        ends = [values[column] for column in spec.key]
        key = "-".join(ends)
        entry = _nested({path: values[name] for name, path in paths.items() if values[name]})
        first = found.get(key.casefold())
        twin = first or found.get("-".join(reversed(ends)).casefold())
        if spec.gathers and twin and _gathered(twin[2], entry, spec.gathers):
            continue
        if first:
            advice = f"All its {spec.gathers} share its figures" if spec.gathers else "Keep one of them"
            table.refuse(row, f"duplicate: {excerpt(key)} is already in row {first[1]}. {advice}.")
        else:
            found[key.casefold()] = key, row, entry
    return list(found.values())


def _nested(values: Mapping[str, str]) -> Tree:
    tree = Tree()
    for key, value in values.items():
        *groups, last = key.split(".")
        reduce(lambda branch, group: branch.setdefault(group, {}), groups, tree)[last] = value
    return tree


def _by_name(branch: object) -> Callable[[str], str]:
    """An id comes first, and a name that two share stands for neither."""
    entries = branch if isinstance(branch, dict) else {}
    names = [
        str(each.get("name", "")).casefold() if isinstance(each, dict) else "" for each in entries.values()
    ]
    taken = {"", *map(str.casefold, entries)}
    ids = {name: key for name, key in zip(names, entries, strict=True) if names.count(name) == 1}
    return lambda cell: cell if cell.casefold() in taken else ids.get(cell.casefold(), cell)


def _gathered(entry: Tree, other: Tree, column: str) -> bool:
    """Adds the other's list to the entry's, if they differ in nothing else."""
    if entry | {column: ""} != other | {column: ""} or (column in entry) != (column in other):
        return False
    if column in entry:
        entry[column] = " ".join(dict.fromkeys(listed_words(f"{entry[column]} {other[column]}")))
    return True
