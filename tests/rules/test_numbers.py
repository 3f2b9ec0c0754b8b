import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.number_cells import Notation, NumberCell
from odyssey_sim.rules.fields import Range
from odyssey_sim.rules.numbers import parse_count

PRICE, VP, RATE = Range(0, 10**7), Range(-500, 500), Range(0, 50, places=2)


def read(field, cell, separator=",", below=(), beside=()):
    notation = Notation({"own": [cell, *below], "other": beside}, separator)
    return field(NumberCell.of(cell, "own", notation))


@pytest.mark.parametrize(
    ("field", "cell", "number"),
    [
        (PRICE, "$3,000", 3000),
        (PRICE, "$ 3,000.00", 3000),
        (PRICE, "3.000,00 €", 3000),
        (PRICE, "$-", 0),
        (PRICE, "12.5k", 12500),
        (PRICE, "12,500 miles", 12500),
        (PRICE, "1.250.000", 1_250_000),
        (PRICE, "12,50,000", 1_250_000),
        (PRICE, "1.250E+04", 12500),
        (PRICE, "'12500", 12500),
        (PRICE, "12.500", 12500),
        (VP, "(4)", -4),
        (VP, "\u22124", -4),
        (VP, "4-", -4),
        (VP, "+4 VP", 4),
        (RATE, "1.4x", 1.4),
        (RATE, "1,4 \u00d7", 1.4),
        (RATE, "1.400", 1.4),
        (RATE, ",5", 0.5),
        (Range(0, 100, unit="%"), "25 %", 25),
    ],
)
def test_cell(field, cell, number):
    assert read(field, cell) == number


@pytest.mark.parametrize(
    ("field", "cell", "context", "words"),
    [
        (PRICE, "45.000", {"below": ["32000"]}, "could mean 45000 or 45"),
        (PRICE, "10.000", {"separator": ";", "beside": ["1.4"]}, "could mean 10000 or 10"),
        (PRICE, "15,000", {"separator": ";", "below": ["12500,0"]}, "could mean 15000 or 15"),
        (PRICE, "500,000", {"separator": ";", "beside": ["0,500"]}, "could mean 500000 or 500"),
        (VP, "4,000", {"below": ["3"]}, "could mean 4000 or 4"),
        (VP, "4.000", {"separator": ";", "below": ["3"], "beside": ["1,4"]}, "could mean 4000 or 4"),
        (PRICE, "12,5", {}, "not a whole number"),
        (PRICE, "12 50", {}, "not a number"),
        (PRICE, "12500\u00b9", {}, "not a number"),
        (PRICE, "(4", {}, "not a number"),
        (PRICE, "-", {}, "write 0"),
        (PRICE, "=B2*2", {}, "formula's value"),
        (PRICE, "1e999", {}, "must be from 0 to 10,000,000"),
        (RATE, "1e999", {}, "must be from 0 to 50"),
        (RATE, "01. Apr", {}, "into a date"),
        (RATE, "3%", {}, "percentage"),
        (RATE, "1.333", {}, "write 1.33"),
        (RATE, "NaN", {}, "not a number"),
    ],
)
def test_refused_cell(field, cell, context, words):
    with pytest.raises(ValueError, match=words):
        read(field, cell, **context)


def test_the_column_settles_a_cell_that_reads_two_ways():
    assert read(PRICE, "15.000", below=["12.500"]) == 15_000
    assert read(PRICE, "500.000", below=["3000.000"]) == 500


@settings(max_examples=200)
@given(
    st.lists(st.integers(0, 10**7) | st.integers(0, 999).map(lambda n: n * 1000), min_size=1, max_size=4),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from([0, 1, 2]),
    st.sampled_from(",;\t"),
)
def test_a_formatted_column_is_never_misread(prices, marks, places, separator):
    cells = [f"{price:,.{places}f}".translate(str.maketrans(",.", marks)) for price in prices]
    try:
        assert read(PRICE, cells[0], separator, cells[1:]) == prices[0]
    except ValueError:
        assert (marks, places, separator) == (".,", 0, ",")


@pytest.mark.parametrize("text", ["1000000", "1_000_000", "1,000,000", "1e6", "1M", 1e6])
def test_counts(text):
    assert parse_count(text, "--games") == 10**6


@pytest.mark.parametrize("text", ["1.000", "1,5", "1.5", "", "0", "many", "9" * 5000, "1e999"])
def test_refused_counts(text):
    with pytest.raises(InputError, match="--games"):
        parse_count(text, "--games")
