from collections.abc import Mapping
from typing import Annotated

from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import HIDDEN, KEY, PERCENT, VP, Row, keyed
from odyssey_sim.stats.intervals import Estimate


class Trip(Row):
    stops: Annotated[int, KEY]
    rate: Annotated[Estimate, PERCENT]
    worth: Annotated[Estimate, ".1f", VP]
    by_airline: Annotated[Mapping[str, float], ".2f"]
    note: Annotated[str, HIDDEN]


TRIP = Trip(
    players=4,
    character="ann",
    stops=0,
    rate=Estimate(0.5, 0.4, 0.6, 0.05),
    worth=Estimate(7, 6, 8, 0.5),
    by_airline={"delta": 1.0, "united": 2.0},
    note="",
)


def test_one_declaration_gives_the_columns_their_order_and_their_formats():
    table = Table.of("Trips", [TRIP], hidden=["delta"])
    assert list(table.rows[0].items()) == [
        *(("players", 4), ("character", "ann"), ("stops", 0)),
        *(("rate", 0.5), ("low", 0.4), ("high", 0.6), ("worth", 7), ("vp_low", 6), ("vp_high", 8)),
        *(("delta", 1.0), ("united", 2.0), ("note", "")),
    ]
    hidden = dict.fromkeys(["vp_low", "vp_high", "delta", "note"])
    assert table.formats == {"rate": ".1%", "worth": ".1f", "united": ".2f"} | hidden


def test_json_has_intervals_and_no_keys():
    figures = {"rate": 0.5, "interval": [0.4, 0.6], "worth": 7, "vp_interval": [6, 8]}
    assert keyed([TRIP], "stops") == {"0": figures | {"delta": 1.0, "united": 2.0, "note": ""}}


def test_flat_rows_get_their_types_back():
    (row,) = Table.of("Trips", [TRIP]).typed(Trip)
    assert (row.character, row.seat, row.worth.interval, row.by_airline) == (
        "ann",
        0,
        [6, 8],
        TRIP.by_airline,
    )
    assert row.columns() == TRIP.columns()
