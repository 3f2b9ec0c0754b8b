import pytest

import odyssey_sim
from tests.studies.clones import ARGUMENTS, DECISIVE, OPTIONS, ROUNDS, by


def health(settings, games=1000):
    return odyssey_sim.simulate(games=games, settings=settings, **OPTIONS).tables


def test_content_that_cannot_be_used_is_dead():
    tables = health(
        {
            "hotels.NYC-hyatt.points": "9M",
            "routes.ATL-MIA.miles": "9M",
            "achievements.transfer_titan.needs": 1,
        }
    )
    dead = {(row["kind"], row["name"]): row["uses"] for row in tables["dead_content"].rows}
    assert dead["achievement", "sixty_night_legend"] == dead["route", "ATL-MIA"] == 0
    assert ("achievement", "transfer_titan") not in dead
    assert ("card", "freedom_flex") not in dead  # everyone starts with it
    assert any("sixty_night_legend" in row["remark"] for row in tables["health"].rows)


def test_a_few_games_call_nothing_dead():
    assert health({}, games=50)["dead_content"].rows == []


def test_a_runaway_leader_wins_from_the_first_round_by_its_bonus():
    tables = health({"characters.bob.income_vp": DECISIVE}, games=300)
    assert [row["leader_win_rate"] for row in tables["leads"].rows] == [1] * ROUNDS
    assert {row["share"] for row in tables["lead_shares"].rows if row["character"] == "bob"} == {1}
    (margins,) = tables["winning_margins"].rows
    assert margins["mean"] == pytest.approx(DECISIVE * ROUNDS, abs=25)
    assert margins["tied"] == 0


def test_without_award_tickets_all_is_sold_out_and_nobody_flies():
    tables = health({"award_tickets": 0}, games=100)
    assert {row[airline] for row in tables["sold_out"].rows for airline in ("united", "delta")} == {1}
    assert {row["per_game"] for row in tables["routes"].rows} == {0}
    assert {row["flights"] for row in tables["travel"].rows} == {0}
    assert all(row["wasted_travel"] > 0.2 for row in tables["travel"].rows)


def test_the_tables_agree_with_each_other():
    tables = health({}, games=500)
    assert sum(row["claim_rate"] for row in tables["hotels"].rows) == pytest.approx(
        sum(row["stays"] for row in tables["travel"].rows)
    )
    assert by("seat", tables["sold_out"])[1]["united"] == 0  # nobody has flown yet in the round
    assert sum(row["share"] for row in tables["lead_shares"].rows) == pytest.approx(ROUNDS)
    assert sum(row["count"] for row in tables["margins"].rows) == 500


def test_details_and_json_show_it(cli):
    assert "Design health" not in cli("run", *ARGUMENTS, "--games", 20).out
    assert "Design health" in cli("run", *ARGUMENTS, "--games", 20, "--details").out
    assert len(cli("run", *ARGUMENTS, "--games", 20, "--json").json["cells"][0]["health"]["leads"]) == ROUNDS


def test_a_team_has_no_leader_or_margin():
    tables = odyssey_sim.simulate(variants="co-op", games=20, jobs=1).tables
    assert "hotels" in tables
    assert not {"leads", "winning_margins"} & tables.keys()
