"""Writing a CSV file, in which text stays text."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(map(_cell, row) for row in rows)
    table = text.getvalue()
    return table if table.isascii() else "\ufeff" + table  # without the mark, Excel assumes Windows-1252


def _cell(value: Any) -> Any:
    """A spreadsheet would run a name such as `=1+1` as a formula; an apostrophe keeps it text."""
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and (value.startswith(_FORMULA_STARTS) or value.lstrip().startswith("=")):
        return "'" + value
    return value
