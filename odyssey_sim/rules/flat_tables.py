"""A branch of the rules as a table again, for a CSV file or a sheet."""

from typing import Any

from odyssey_sim.core.trees import flatten
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.rules.tables import TableSpec


def table_of(ruleset: Ruleset, spec: TableSpec) -> tuple[dict[str, str], list[list[Any]]]:
    """By heading, each column's key within an entry; and the rows, which begin with `spec.key`."""
    tree, names = ruleset.rules.model_dump(), [*spec.columns, *spec.optional]
    paths = {name: name for name in names}
    if spec.spread:
        paths |= {name: f"{spec.spread[0]}.{name}" for name in tree[spec.spread[1]]}
    if not spec.extras:  # so whatever else an entry sets has no other place
        unusual = ruleset.rules.model_dump(exclude_defaults=True).get(spec.name, {}).values()
        paths |= {path: path for entry in unusual for path in flatten(entry) if path not in paths.values()}
    return paths, [
        [*key.split("-", len(spec.key) - 1), *map(flatten(entry).get, paths.values())]
        for key, entry in tree[spec.name].items()
    ]


def as_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float) else as_typed(value) or None
