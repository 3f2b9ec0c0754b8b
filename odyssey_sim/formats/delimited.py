"""CSV files, whatever their separator."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.cells import MOST_MEGABYTES, Grid, Row, Sheet, text_cell
from odyssey_sim.formats.text import read_text

SUFFIXES = (".csv", ".tsv", ".txt")  # Excel saves tabs and UTF-16 as .txt
_SEPARATORS = ",;\t|"


def read_delimited(path: Path) -> Sheet:
    text = read_text(path, MOST_MEGABYTES)

    def grids() -> Iterator[Grid]:
        stated = re.match(r'"?sep=([^"])', text, re.IGNORECASE)
        for separator in [*(stated.groups() if stated else ()), *_SEPARATORS]:
            if separator in text[:100_000]:
                yield Grid(_rows(path, text, separator), separator)
        # A spreadsheet that expects the other separator puts each line into one cell, and saves it so.
        for outer in ";,":
            lines = "\n".join(row.raw[0] for row in _rows(path, text, outer))
            yield from (Grid(_rows(path, lines, separator), separator) for separator in _SEPARATORS)

    return Sheet(str(path), grids)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    try:
        for number, raw in enumerate(reader, start=1):
            if any(raw) and any(map(str.isalnum, "".join(raw))):
                yield Row(number, list(map(text_cell, raw)), raw)
    except csv.Error:
        raise InputError(f"{path}: a cell runs on and on; look for a quotation mark left open") from None
