"""The findings say what moved: seats, content that one side has, and a change that alters no game."""

import re
from dataclasses import replace

import pytest

import odyssey_sim
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.wording import UNMET, seats_in_words
from tests.studies.clones import NAMES, OPTIONS, VARIANT

UNREACHED = "co_op.target_vp"  # in a game that is not cooperative


def compare(games=60, **options):
    return odyssey_sim.compare(against=VARIANT, games=games, **OPTIONS | options)


@pytest.mark.parametrize(
    ("verdicts", "words"),
    [
        (["balanced"] * 3, "are balanced, with win rates from 30.0% (seat 3) to 10.0% (seat 1)."),
        (["balanced", "inconclusive", "inconclusive"], "more games to judge them: seats 2 and 3 are incon"),
        (["underpowered", "inconclusive", "balanced"], "seat 1 is underpowered; seat 2 is inconclusive."),
    ],
)
def test_the_seats_are_judged_with_their_certainty(verdicts, words):
    rate = Estimate(0, 0, 0, 0)
    row = Rate(appearances=1, win_rate=rate, fair_share=1 / 3, verdict=None, mean_vp=rate)
    rows = [
        replace(row, seat=seat, win_rate=rate._replace(value=seat / 10), verdict=verdict)
        for seat, verdict in enumerate(verdicts, start=1)
    ]
    assert words in seats_in_words(rows)


def test_unfair_seats_lead_the_headline_of_fair_characters():
    result = odyssey_sim.simulate(
        variants="balanced", settings={"award_tickets": 1}, games=120, band=0.6, jobs=1
    )
    assert "games: the seats are unfair" in result.findings[0]


def test_a_team_has_no_verdict_on_its_seats_and_a_draft_is_named():
    team, draft = odyssey_sim.simulate(variants=["co-op", "open-table"], games=6, jobs=1).findings[:2]
    assert "seat" not in team and "order of the draft" in draft


def test_compare_names_the_change_and_the_seats_that_move():
    result = odyssey_sim.compare(settings={"award_tickets": 1}, games=300, jobs=1)
    assert "with award_tickets=1 (was 2)" in result.findings[0]
    assert re.search(r"The seats move: .*seat 1 rises from", result.findings[0])
    assert result.summary["seats"]["1"]["interval"][0] > 0


def test_compare_shows_what_only_one_side_has(tmp_path):
    (tmp_path / "swap.toml").write_text(
        'remove = ["characters.cy", "achievements.hyatt_week"]\n'
        'characters.di = { home = "ATL", starter_card = "bilt", spend = { dining = 1 }, income_vp = 100 }'
    )
    result = compare(variants=f"{VARIANT}+{tmp_path / 'swap.toml'}")
    assert result.summary["added"]["characters"]["di"]["win_rate"] == 1
    assert list(result.summary["removed"]["characters"]) == ["cy"]
    assert list(result.summary["removed"]["measures"]) == ["achievements.hyatt_week"]
    assert "Added: di (win rate 100.0%, overpowered)." in result.findings


def test_compare_tells_no_altered_game_from_no_altered_win():
    unmet = compare(settings={UNREACHED: 1})
    assert unmet.summary["altered_games"] == 0 and UNMET in unmet.findings[0]
    for_all = compare(settings={f"characters.{name}.income_vp": 1 for name in NAMES})
    assert "scores changed in 60 of the games, but no win changed hands" in for_all.findings[0]


def test_sweep_reports_the_seats():
    result = odyssey_sim.sweep({"award_tickets": [1, 6]}, games=200, jobs=1)
    scarce, plenty = (point["seats"] for point in result.summary["cells"][0]["points"])
    assert scarce["1"]["verdict"] == "overpowered" and scarce["6"]["win_rate"] < plenty["6"]["win_rate"]
    assert result.findings[1].startswith("The seats are unfair at 1")
    assert len(result.seat_sweep) == 2 * 6


def test_sweep_says_which_values_give_the_same_results():
    assert UNMET in odyssey_sim.sweep({UNREACHED: [1, 2]}, games=20, **OPTIONS).findings[0]
    partly = odyssey_sim.sweep({"rounds": [2, 3], UNREACHED: [1, 2]}, games=20, **OPTIONS)
    assert "exactly the same at (2, 1) and (2, 2) and at (3, 1) and (3, 2)" in " ".join(partly.findings)


def test_explain_names_a_skill_that_never_came_into_play():
    settings = {"characters.ann.extra_cards": 1, "card_limit": 20, "characters.ann.income_vp": 1}
    findings = odyssey_sim.explain("ann", settings=settings, games=20, **OPTIONS).findings
    (unmet,) = (finding for finding in findings if UNMET in finding)
    assert "extra_cards" in unmet and "income_vp" not in unmet
