"""Tables that must not pass in silence."""

import pytest

from odyssey_sim.core.errors import InputWarning
from tests.rules.folders import as_csv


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
        ("routes.csv", "ATL,DEN", "#REF!,DEN", "row 3: the spreadsheet could not work this cell out"),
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
        (b"PK\x03\x04\x14\x00...", "is not text"),
        (b"\xff\xfea\x00b", "damaged"),
        (bytes(range(1, 256)), "no row names the columns"),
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


def add_column(folder, name, heading, cell):
    header, *rows = folder.rows(name)
    folder.write(name, as_csv([[*header, heading], *([*row, cell] for row in rows)]))


@pytest.mark.parametrize(
    ("name", "heading", "cell", "words"),
    [
        ("routes.csv", "seats", "2", "unknown column 'seats'. If it holds notes, start its heading with #"),
        ("routes.csv", "in the game?", "no", "unknown column 'in the game?'"),
        ("characters.csv", "incom_vp", "2", "Did you mean 'income_vp'?"),
        ("characters.csv", "", "2", "column M has values and no heading"),
        ("characters.csv", "#REF!", "2", "could not work this cell out"),
    ],
)
def test_a_column_that_could_be_a_rule_is_refused(folder, name, heading, cell, words):
    add_column(folder, name, heading, cell)
    assert folder.error().startswith(f"{name}, row 1: ") and words in folder.error()


def test_a_misspelt_optional_column_is_refused(folder):
    folder.replace("cities.csv", "coast", "coastline")
    assert "unknown column 'coastline'. Did you mean 'coast'?" in folder.error()


def test_a_column_of_words_that_no_key_could_take_warns(folder):
    add_column(folder, "routes.csv", "artist", "Ann")
    with pytest.warns(InputWarning, match="routes.csv, row 1: column 'artist' is ignored"):
        folder.rules()


@pytest.mark.parametrize(
    "error", ["#NV", "#N/D", "#¡REF!", "#¿NOMBRE?", "#BEZUG!", "#\u041d/\u0414", "#N/A", "Err:502"]
)
@pytest.mark.parametrize(("name", "cell"), [("tickets.csv", "NYC"), ("hotels.csv", "Park Hyatt New York")])
def test_a_spreadsheets_error_is_no_comment_and_no_name(folder, name, cell, error):
    folder.replace(name, cell, error)
    assert folder.error() == (
        f"{name}, row 2: the spreadsheet could not work this cell out, and wrote {error}; mend its formula."
    )


@pytest.mark.parametrize(("name", "row"), [("cards.csv", "gold_plus"), ("tickets.csv", "NYC")])
def test_an_entry_that_is_only_begun_is_refused(folder, name, row):
    folder.append(name, row)
    assert f"{name}, row {len(folder.rows(name))}" in folder.error()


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


def test_a_key_in_both_a_table_and_rules_toml_needs_one_value(folder):
    folder.append("rules.toml", '[routes.ATL-MIA]\nmiles = "10k"\nairlines = ["Delta", "american"]')
    assert folder.rules().routes["ATL-MIA"].miles == 10_000
    add_column(folder, "characters.csv", "income_vp", "0")
    assert folder.error() == (
        "rules.toml, characters.executive.income_vp: is 2 here, but 0 in characters.csv, row 7. "
        "Keep one of the two."
    )


def test_a_sheet_downloaded_beside_rules_toml_is_not_passed_over(folder):
    folder.write("My game - Skills.csv", "id,income_vp\nexecutive,0\n")
    assert "is 0 here, but 2 in rules.toml" in folder.error()


def test_two_files_for_one_table_are_refused(folder):
    folder.write("routes.txt", folder.read("routes.csv"))
    assert "'routes.csv' and 'routes.txt' could both be the routes" in folder.error()
