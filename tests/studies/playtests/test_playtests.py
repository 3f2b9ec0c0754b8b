"""Bots play the logs here, which are labelled as simulated."""

from pathlib import Path

import pytest

import odyssey_sim
from experiments.playtest_logs import Case, simulated_log
from odyssey_sim import charts
from odyssey_sim.engine.registry import get_game
from odyssey_sim.studies.playtests import answer

SAMPLE = Path(__file__).with_name("one-row-per-player.csv")
QUICKLY = {"ladder": "random,greedy", "games": 500, "jobs": 1}


@pytest.fixture
def judged(tmp_path):
    def result(case, **options):
        (tmp_path / "log.csv").write_text(simulated_log(case, 0))
        return odyssey_sim.playtests(tmp_path / "log.csv", **QUICKLY | options)

    return result


def test_the_json_has_what_was_seen_and_what_was_expected(cli):
    found = cli("playtests", SAMPLE, "--bots", "greedy", "--games", 300, "--jobs", 1, "--json").json
    characters = found["characters"]
    assert found["games"] == 3 and found["games_needed"] > 50
    assert [
        (characters[name]["appearances"], characters[name]["wins"]) for name in ("executive", "foodie")
    ] == [(2, 1), (2, 0)]
    assert sum(each["expected_wins"] for each in characters.values()) == pytest.approx(3)
    assert [each["surprising"] for each in characters.values()] == [False] * 6
    assert "too few" in found["conclusion"]


def test_a_planted_gap_is_found_and_measured(judged, tmp_path):
    result = judged(Case(gift=60), out=tmp_path / "run")
    low, high = result.summary["characters"]["landlord"]["interval"]
    assert 0 < low < 60 < high
    assert [name for name, row in result.summary["characters"].items() if row["surprising"]] == ["landlord"]
    assert "40 simulated games disagree" in result.conclusion and "The Landlord scores" in result.conclusion
    assert result.summary["rung"] == "greedy"
    assert result.summary["verdicts"][0]["characters"]["nomad"]["verdict"] == "overpowered"
    assert charts.names(result) == ["gaps", "seat_gaps"]
    assert odyssey_sim.load(tmp_path / "run").conclusion == result.conclusion


def test_a_strong_person_is_not_taken_for_a_strong_character(judged):
    named, unnamed = (judged(Case(games=60, has_expert=True, has_names=each)) for each in (True, False))
    assert unnamed.summary["characters"]["landlord"]["surprising"]
    assert any("does not say who played" in each for each in unnamed.findings)
    assert not named.summary["characters"]["landlord"]["surprising"]
    assert any("P1 had the Landlord in 60 of its 60 games" in each for each in named.findings)
    for game in named.summary["next_games"]:
        assert [each["person"] != "P1" for each in game if each["character"] == "landlord"] == [True]


def test_more_games_and_scores_leave_fewer_to_play(judged):
    cases = (Case(games=60), Case(games=60, has_scores=False), Case(games=10))
    scored, unscored, short = (judged(each).summary["games_needed"] for each in cases)
    assert scored < unscored and scored < short - 30


def test_unknown_seats_are_shared_out_evenly(tmp_path):
    """So the order of the rows, which is often that of the scores, does not count."""
    rows = ["1,Family,90", "1,Landlord,80", "1,Consultant,70", "1,Foodie,60", "1,Nomad,50", "1,Executive,40"]

    def expected(rows):
        (tmp_path / "log.csv").write_text("\n".join(["Game,Character,Score", *rows]))
        found = odyssey_sim.playtests(tmp_path / "log.csv", bots="greedy", games=2400, jobs=1)
        return found.summary["characters"]["executive"]["expected_wins"]

    dealt = odyssey_sim.simulate(bots="greedy", games=2400, jobs=1).summary["cells"][0]["characters"]
    for order in (rows, rows[::-1]):
        assert expected(order) == pytest.approx(dealt["executive"]["win_rate"], abs=0.06)


def test_a_draft_is_simulated_with_the_picks_that_were_made():
    dealt, drafted = (
        odyssey_sim.playtests(SAMPLE, settings={"draft_characters": each}, bots="greedy", games=300, jobs=1)
        for each in (False, True)
    )
    assert drafted.summary["characters"] == dealt.summary["characters"]


def test_a_team_is_not_judged(cli):
    finished = cli("playtests", SAMPLE, "--variant", "co-op")
    assert finished.code == 2 and "wins or loses together" in finished.err


def test_scores_alone_judge_nothing_where_they_do_not_decide(tmp_path, monkeypatch):
    monkeypatch.setattr(get_game("points-odyssey"), "names_winners", True)
    monkeypatch.setattr(answer, "scores_decide", lambda _: False)
    (tmp_path / "log.csv").write_text("Game,Character,Score\n1,Nomad,20\n1,Family,20\n1,Foodie,18\n")
    result = odyssey_sim.playtests(tmp_path / "log.csv", bots="greedy", games=50, jobs=1)
    assert result.conclusion.endswith("since the log names no winner.")
