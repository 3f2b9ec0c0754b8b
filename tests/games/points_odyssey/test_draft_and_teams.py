"""The open-table draft, and what `run` reports for it and for co-op."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from odyssey_sim import BotError, simulate
from odyssey_sim.games.points_odyssey import kit
from tests.games.points_odyssey.matches import new_match, transcripts

CHARACTERS = ["consultant", "family", "nomad", "foodie", "landlord", "executive"]
LAST_AVAILABLE = """
from odyssey_sim.games.points_odyssey import kit

def take_turn(rules, table, me):
    pass

def pick_character(rules, table, me):
    kit.pick(me, int(table.available_characters).bit_length() - 1)
"""


def drafting(pick_character, **options):
    match = new_match(variants="open-table", bots="random", players=3, **options)
    bots = match.bots.map(lambda bot: replace(bot, stand_ins={"pick_character": pick_character}))
    return replace(match, bots=bots)


def test_players_pick_in_seat_order_seeing_the_earlier_picks():
    seen = []

    def pick(rules, table, me):
        available = [name for n, name in enumerate(CHARACTERS) if table.available_characters >> n & 1]
        earlier = [CHARACTERS[player.character] for player in table.players[: me.number]]
        seen.append((me.number, earlier, len(available)))
        kit.pick(me, CHARACTERS.index(available[1]))

    seats = transcripts(drafting(pick), [0])[0]["seats"]
    assert seen == [(0, [], 6), (1, ["family"], 5), (2, ["family", "nomad"], 4)]
    assert [(seat["character"], seat["home"]) for seat in seats] == [
        ("family", "ORD"),
        ("nomad", "DEN"),
        ("foodie", "SFO"),
    ]


@pytest.mark.parametrize(("pick", "seat"), [(0, 2), (5, 1), (99, 1), (-1, 1)])
def test_a_character_that_is_taken_left_out_or_unknown_cannot_be_picked(pick, seat):
    match = drafting(lambda rules, table, me: kit.pick(me, pick), characters=CHARACTERS[:4])
    with pytest.raises(BotError, match=f"(?s)seat {seat}.*no available character"):
        match.play([0])


def test_the_pick_table_of_a_bot_whose_picks_are_known(tmp_path):
    (tmp_path / "last.py").write_text(LAST_AVAILABLE)
    options = {"variants": "open-table", "players": 3, "settings": {"rounds": 1}}
    result = simulate(bots=tmp_path / "last.py", games=10, jobs=1, **options)
    picks = result.to_json()["cells"][0]["picks"]
    assert [picks[name]["pick_rate"] for name in CHARACTERS] == [0, 0, 0, 1, 1, 1]
    assert [picks[name]["first_pick_rate"] for name in CHARACTERS] == [0, 0, 0, 0, 0, 1]
    assert [picks[name]["mean_pick_position"] for name in CHARACTERS] == [None, None, None, 3, 2, 1]


def test_run_reports_pick_rates_and_win_rates_by_pick_position(cli):
    arguments = ("run", "--variant", "open-table", "--players", 4, "--games", 300, "--jobs", 1)
    cell = cli(*arguments, "--json").json["cells"][0]
    assert sum(pick["pick_rate"] for pick in cell["picks"].values()) == pytest.approx(4)
    wins = new_match(variants="open-table", players=4).play(range(300)).outcomes.win
    rates = [cell["pick_positions"][str(position)]["win_rate"] for position in (1, 2, 3, 4)]
    assert rates == pytest.approx(wins.sum(axis=0) / wins.sum())
    assert "pick position" in cli(*arguments).out


def test_run_reports_the_teams_win_rate_by_line_up_and_how_it_lost(cli):
    arguments = ("run", "--variant", "co-op", "--players", 3, "--games", 600, "--jobs", 1)
    cell = cli(*arguments, "--json").json["cells"][0]
    outcomes = new_match(variants="co-op", players=3).play(range(600)).outcomes
    teams = [", ".join(CHARACTERS[n] for n in sorted(row)) for row in outcomes.character]
    won = Counter(team for team, credit in zip(teams, outcomes.win[:, 0], strict=True) if credit)
    assert 0 < won.total() < 600
    assert cell["team"]["win_rate"] == pytest.approx(won.total() / 600)
    assert cell["line_ups"].keys() == set(map(", ".join, combinations(CHARACTERS, 3)))
    for team, row in cell["line_ups"].items():
        assert (row["games"], row["win_rate"]) == (30, pytest.approx(won[team] / 30))
    endings = [cell["measures"][name]["mean"] for name in ("team_wins", "losses.meter", "losses.target")]
    assert sum(endings) == pytest.approx(1)
    assert {row["verdict"] for row in cell["characters"].values()} == {None}
    assert "no verdicts" in " ".join(cli(*arguments).out.split())


@pytest.mark.parametrize(
    ("limit", "target", "ending"), [(1, 0, "losses.meter"), (99, 9999, "losses.target"), (99, 0, "team_wins")]
)
def test_each_ending_is_counted_under_its_own_name(limit, target, ending):
    settings = {"co_op.meter_limit": limit, "co_op.target_vp": target, "race_goals": 0}
    result = simulate(variants="co-op", settings=settings, games=40, jobs=1)
    assert result.to_json()["cells"][0]["measures"][ending]["mean"] == 1
