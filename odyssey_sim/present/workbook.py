"""A result as a workbook: its findings, then a sheet for each table."""

import json
from typing import Any

from odyssey_sim.core.spreadsheets import add_sheet, as_bytes, new_book
from odyssey_sim.results.result import Result
from odyssey_sim.results.texts import columns_of


def result_workbook(result: Result) -> bytes:
    book, about = new_book(), result.manifest
    lines = [
        *["This run was interrupted."] * result.partial,
        *result.conclusions[:1],
        *result.findings,
        *about["caveats"],
    ]
    notes = [
        f"{name}: {table.title}. {table.note} {table.method}".strip() for name, table in result.tables.items()
    ]
    heading = [f"{about['title']}: {result.kind}"]
    add_sheet(book, "findings", heading, [[line] for line in (*lines, about["command"], "", *notes)])
    for name, table in result.tables.items():
        columns = columns_of(table.rows)
        sheet = add_sheet(
            book, name, columns, ([_cell(row.get(each)) for each in columns] for row in table.rows)
        )
        for column, cells in zip(columns, sheet.iter_cols(min_row=2), strict=False):
            for cell in cells if (table.formats.get(column) or "").endswith("%") else ():
                cell.number_format = "0.0%"
    return as_bytes(book)


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value
