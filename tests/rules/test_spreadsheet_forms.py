"""However a spreadsheet saves the tables, the rules are those of the clean files."""

import csv
import re

import pytest

from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import Folder, as_csv

pytestmark = pytest.mark.filterwarnings("error::odyssey_sim.core.errors.InputWarning")


def cells(rows, change):
    """Apply a change to every cell but the names, which are free text."""
    header = rows[0]
    return [
        [c if h == "name" and row is not header else change(c) for h, c in zip(header, row, strict=True)]
        for row in rows
    ]


def numbers(rows, change):
    return cells(rows, lambda cell: change(float(cell)) if re.fullmatch(r"-?[\d.]+", cell) else cell)


def grouped(gap, mark, places=None):
    def write(number):
        text = f"{number:,.10g}" if places is None else f"{number:,.{places}f}"
        return text.translate(str.maketrans({",": gap, ".": mark}))

    return write


def with_total(rows, label):
    def total(column):
        return f"{sum(map(float, column)):.10g}" if all(re.fullmatch(r"-?[\d.]+", c) for c in column) else ""

    return [*rows, [label, *map(total, list(zip(*rows[1:], strict=True))[1:])]]


FORMS = {
    "byte-order mark": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "Unicode text": lambda rows: as_csv(rows, "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda rows: as_csv(numbers(rows, grouped("\xa0", ",")), ";").encode("cp1252"),
    "old Mac line ends": lambda rows: as_csv(rows).replace("\n", "\r"),
    "doubled carriage returns": lambda rows: as_csv(rows).replace("\n", "\r\r\n"),
    "sep line": lambda rows: "sep=;\n" + as_csv(rows, ";"),
    "sep line, unusual": lambda rows: "sep=^\n" + as_csv(rows, "^"),
    "all quoted, with spaces": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "each line in one cell": lambda rows: as_csv([[line] for line in as_csv(rows).splitlines()]),
    "Markdown": lambda rows: as_csv(
        [["", *row, ""] for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]], "|"
    ),
    "capitals": lambda rows: as_csv(cells(rows, str.upper)),
    "small letters": lambda rows: as_csv(cells(rows, str.lower)),
    "stray spaces": lambda rows: as_csv(cells(rows, lambda cell: f"\xa0{cell}\u200b ")),
    "header in words": lambda rows: as_csv([[cell.replace("_", " ").title() for cell in rows[0]], *rows[1:]]),
    "columns reversed": lambda rows: as_csv(row[::-1] for row in rows),
    "notes first": lambda rows: as_csv(
        [["Notes", *rows[0]], *(["#1; total,\nsee", *row] for row in rows[1:])]
    ),
    "empty rows and columns": lambda rows: as_csv(
        line for row in rows for line in (["", *row[:1], "", *row[1:], ""], [], [""] * 9)
    ),
    "title": lambda rows: "Draft 3, by Ann; do not share\n\n" + as_csv(rows, ";"),
    "header repeated": lambda rows: as_csv([*rows[:3], rows[0], *rows[3:]]),
    "comments": lambda rows: (
        as_csv([*rows, ["# cut:"], ["#" + rows[1][0], *rows[1][1:]]]) + "// a, b, c, d, e, f\n"
    ),
    "total": lambda rows: as_csv(with_total(rows, "Grand Total:")),
    "total without a label": lambda rows: as_csv(with_total(rows, "")),
    "12,500": lambda rows: as_csv(numbers(rows, grouped(",", "."))),
    "12,500 with semicolons": lambda rows: as_csv(numbers(rows, grouped(",", ".")), ";"),
    "12,500 beside 1,4": lambda rows: as_csv(numbers(rows, grouped(",", ",")), ";"),
    "12.500 and 1,4": lambda rows: as_csv(numbers(rows, grouped(".", ",")), ";"),
    "12.500 with tabs": lambda rows: as_csv(numbers(rows, grouped(".", ",")), "\t"),
    "12.500,00": lambda rows: as_csv(numbers(rows, grouped(".", ",", 2)), ";"),
    "12'500": lambda rows: as_csv(numbers(rows, grouped("\u2019", ".")), ";"),
    "quoted decimal commas": lambda rows: as_csv(numbers(rows, grouped("", ","))),
    "12500.0": lambda rows: as_csv(numbers(rows, str)),
    "12500.000": lambda rows: as_csv(numbers(rows, grouped("", ".", 3))),
    "1,25E+04": lambda rows: as_csv(numbers(rows, lambda number: f"{number:.6E}".replace(".", ",")), ";"),
    "formula noise": lambda rows: as_csv(numbers(rows, lambda number: f"{number * (1 + 2e-16):.17g}")),
    "kept as text": lambda rows: as_csv(cells(rows, lambda cell: f'="{cell}"')),
    "TRUE and FALSE": lambda rows: as_csv(cells(rows, lambda c: {"yes": "TRUE", "no": "FALSE"}.get(c, c))),
    "WAHR and FALSCH": lambda rows: as_csv(cells(rows, lambda c: {"yes": "WAHR", "no": "FALSCH"}.get(c, c))),
}


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_rules(tmp_path, game_id, form):
    game = get_game(game_id)
    folder = Folder(tmp_path, game)
    for name in (f"{spec.name}.csv" for spec in game.tables):
        folder.write(name, FORMS[form](folder.rows(name)))
    assert folder.rules().model_dump_json() == load_ruleset(game).rules.model_dump_json()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
def test_accents_survive(folder, encoding):
    folder.write(
        "hotels.csv", folder.read("hotels.csv").replace("Park Hyatt New", "Hôtel €").encode(encoding)
    )
    assert folder.rules().hotels["NYC-hyatt"].name == "Hôtel € York"


def test_a_name_cannot_drive_the_terminal(folder):
    folder.replace("hotels.csv", "Park Hyatt New York", '"\x1b[31m[bold]Park\x07\nHyatt\u202e"')
    assert folder.rules().hotels["NYC-hyatt"].name == "[bold]Park Hyatt"


@pytest.mark.parametrize(
    "cell", ["delta, american", "Delta/American", "delta & american", "delta and american"]
)
def test_lists_in_a_cell(folder, cell):
    folder.replace("routes.csv", "10000,delta american", f'10000,"{cell}"')
    assert folder.rules().routes["ATL-MIA"].airlines == ["delta", "american"]


@pytest.mark.parametrize("name", ["Routes.CSV", "routes.txt", "routes.tsv"])
def test_file_names(folder, name):
    folder.replace("routes.csv", "ATL,BOS,12500", "ATL,BOS,7")
    (folder.path / "routes.csv").rename(folder.path / name)
    assert folder.rules().routes["ATL-BOS"].miles == 7
