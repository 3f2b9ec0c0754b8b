"""Tables that must not pass in silence."""

import pytest

from odyssey_sim.core.errors import InputWarning
from tests.inputs.folders import as_csv


def add_notes_column(folder, name):
    folder.replace(name, "\n", ",notes\n")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("routes.csv", "BOS,12500", "BOS,12,500", "row 2: the comma splits 12,500"),
        ("hotels.csv", "45000", "45,000", "row 2: the comma splits 45,000"),
        ("routes.csv", "delta american", "delta,american", "row 6: 5 cells under a header of 4"),
        ("cards.csv", "1.4", "1,4", "row 2: 17 cells under a header of 16"),
        ("routes.csv", "ATL,DEN", ",DEN", "row 3: no 'a'"),
        ("routes.csv", "ATL,DEN", "#REF!,DEN", "unknown city '#REF!'"),
        ("routes.csv", "BOS,12500", "BOS,", "row 2 (ATL-BOS), miles: is empty"),
        ("routes.csv", "miles", "milage", "row 1: no column 'miles'. Is it 'milage'?"),
        ("routes.csv", "miles", "miles (thousands)", "row 1: no column 'miles'"),
        ("routes.csv", "airlines", "airlines,Miles", "2 columns are called 'miles'"),
        ("tickets.csv", "origin,", "BOS,NYC,5,2\norigin,", "row 1: this entry is above the header"),
        ("tickets.csv", "SEA,MIA", ",,5,2\nSEA,MIA", "row 3: no 'origin' or 'destination'"),
        ("tickets.csv", "SEA,MIA", "\n\nnyc,lax", "row 5: duplicate: nyc-lax is already in row 2"),
    ],
)
def test_refused(folder, name, old, new, words):
    folder.replace(name, old, new)
    assert words in folder.error()
    assert name in folder.error()


@pytest.mark.parametrize("price", ["45,000,4", "45,500,4,"])
def test_a_notes_column_does_not_hide_a_split_number(folder, price):
    add_notes_column(folder, "hotels.csv")
    folder.replace("hotels.csv", "45000,4", price)
    assert "row 2: the comma splits 45," in folder.error()


def test_an_open_quote_does_not_swallow_rows(folder):
    add_notes_column(folder, "hotels.csv")
    folder.replace("hotels.csv", "45000,4", '45000,4,"too dear')
    assert "hotels.csv, row 2: a quotation mark is left open" in folder.error()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "this file is empty"),
        (b"PK\x03\x04...", "a workbook"),
        (b"\xff\xfea", "damaged"),
        (bytes(range(256)), "no row names the columns"),
        (b"id,name\n" + b'"' + b"x" * 200_000, "quotation mark"),
        (b"id,name\n" + b"x,1\n" * 2001, "limit of 2,000 filled rows"),
        (b"," * (20 * 2**20 + 1), "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_table_is_one_problem_and_hides_no_other(folder, content, words):
    folder.write("cities.csv", content)
    folder.replace("tickets.csv", "11,4", "11,-4")
    heading, first, second = folder.error().splitlines()
    assert heading == "2 problems in the rules:"
    assert first.startswith("  cities.csv: ") and words in first
    assert "tickets.csv, row 2" in second


def test_a_missing_table(folder):
    (folder.path / "hotels.csv").unlink()
    assert folder.error().startswith("hotels.csv: no such file")


def test_an_unknown_column_warns(folder):
    header, *rows = folder.rows("routes.csv")
    folder.write("routes.csv", as_csv([[*header, "seats"], *([*row, "2"] for row in rows)]))
    with pytest.warns(InputWarning, match="routes.csv, row 1: column 'seats' is ignored"):
        folder.rules()


def test_a_footnote_warns(folder):
    folder.append("tickets.csv", "Source: the third playtest, in May")
    with pytest.warns(InputWarning, match="row 42: 'Source: the third playtest in May' is no entry"):
        assert len(folder.rules().tickets) == 40


def test_an_unread_file_warns_but_a_readme_does_not(folder):
    folder.write("README.txt", "Hello")
    folder.rules()
    folder.write("routes (1).csv", folder.read("routes.csv"))
    with pytest.warns(InputWarning, match=r"routes \(1\).csv is ignored"):
        folder.rules()


def test_an_entry_may_be_called_total(folder):
    folder.append("cards.csv", "total,Total,citi,no,1,1,citi" + ",1" * 9)
    assert folder.rules().cards["total"].bank == "citi"


def test_a_cell_that_rules_toml_overrides_warns(folder):
    folder.append("rules.toml", "[routes.ATL-BOS]\nmiles = 1")
    with pytest.warns(InputWarning, match="sets routes.ATL-BOS.miles, so its cell in the table is ignored"):
        folder.rules()
