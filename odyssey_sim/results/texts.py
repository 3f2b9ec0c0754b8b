"""The JSON and CSV of a saved run."""

import csv
import io
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_LINE_WIDTH = 200
_NOT_FINITE = "$float"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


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
    columns, text = columns_of(rows), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    table = text.getvalue()
    return table if table.isascii() else "\ufeff" + table  # without the mark, Excel assumes Windows-1252


def _cell(value: Any) -> Any:
    """A spreadsheet would run a name such as `=1+1` as a formula; an apostrophe keeps it text."""
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith("=")):
        return "'" + value
    return value
