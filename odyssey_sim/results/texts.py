"""The JSON and CSV of a saved run."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from odyssey_sim.formats.csv_text import csv_text

_LINE_WIDTH = 200
_NOT_FINITE = "$float"


def to_json(document: Any) -> str:
    """Strict JSON with a line for each row or small object, which keeps files short and diffs readable."""
    return _laid_out(_plain(document), "") + "\n"


def from_json(text: str) -> Any:
    return json.loads(
        text, object_hook=lambda entry: float(entry[_NOT_FINITE]) if entry.keys() == {_NOT_FINITE} else entry
    )


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {_NOT_FINITE: str(value)}
    return value


def _laid_out(value: Any, indent: str) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or (indent and len(line) <= _LINE_WIDTH):
        return line
    inner = indent + " "
    if isinstance(value, dict):
        entries = [f"{_laid_out(key, inner)}: {_laid_out(each, inner)}" for key, each in value.items()]
    elif any(isinstance(each, dict | list | str) and len(str(each)) > _LINE_WIDTH / 4 for each in value):
        entries = [_laid_out(each, inner) for each in value]
    else:
        return line
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{line[-1]}"


def columns_of(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def to_csv(rows: Sequence[Mapping[str, Any]]) -> str:
    columns = columns_of(rows)
    return csv_text([columns, *([row.get(column) for column in columns] for row in rows)])
