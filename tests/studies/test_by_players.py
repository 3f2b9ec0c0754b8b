"""Every study plays the rules of its player count."""

import shlex
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim import InputError
from odyssey_sim.charts import catalogue
from odyssey_sim.core.errors import InputWarning
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.studies.rebalance.parameters import choose_parameters
from odyssey_sim.studies.rebalance.variant_file import variant_text
from odyssey_sim.studies.request import Request
from tests.rules.folders import GAME

SMALL = {"games": 12, "bots": "greedy", "jobs": 1}
KEY = "characters.executive.income_vp"
MINE = f"""
rounds = 3
by_players.4.{KEY} = 100
[by_players.3]
rounds = 2
cities.PDX = {{ name = "Portland", latitude = 45.5, longitude = -122.7 }}
routes.PDX-SEA = {{ miles = 5000, airlines = ["delta"] }}
remove = ["achievements.hyatt_week"]
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(MINE)


def test_a_saved_run_has_the_rules_that_each_count_played():
    odyssey_sim.simulate(variants="mine.toml", players="3..5", out="run", **SMALL)
    result = odyssey_sim.load("run")
    wins = {cell["players"]: cell["characters"]["executive"]["win_rate"] for cell in result.summary["cells"]}
    assert wins[4] == 1 > wins[5]
    assert [result.rules_at("mine", players)["rounds"] for players in (3, 4, 5)] == [2, 3, 3]
    assert "PDX" in [text.get_text() for text in catalogue.sketch(result, "map", players=3).texts]


def test_resume_sees_a_change_at_any_count():
    options = {"variants": "mine.toml", "players": [3, 5], "out": "run", **SMALL}
    odyssey_sim.simulate(**options)
    Path("mine.toml").write_text(MINE.replace("rounds = 2", "rounds = 1"))
    with pytest.raises(InputError, match="the rules differ"):
        odyssey_sim.simulate(**options, resume=True)


def test_the_quoted_replay_command_plays_the_same_game(cli):
    match = Request.of(variants="expert+mine.toml", players=3, bots="greedy").only_match("a test")
    replayed = cli(*shlex.split(match.replay_command(5))[1:], "--json").json
    assert len(replayed["turns"]) == 2 * 3
    assert [seat["vp"] for seat in replayed["final"]] == match.play([5]).outcomes.score[0].tolist()


def test_a_saved_game_keeps_its_counts_rules():
    odyssey_sim.new_game(variant="mine.toml", players=3).save("game.json")
    assert odyssey_sim.load_game("game.json").match.ruleset.rules.rounds == 2


def test_specs_take_stacks_from_their_own_folder_and_ranges():
    Path("specs").mkdir()
    Path("specs/a+b.toml").write_text("by_players.4.rounds = 1")
    Path("specs/run.toml").write_text(
        'command = "run"\nvariants = "../mine.toml+a+b.toml"\nplayers = "3..4"\n'
        "settings = { by_players.3.card_limit = 1 }"
    )
    result = odyssey_sim.experiment("specs/run.toml", settings={"card_limit": 3}, **SMALL)
    played = [result.rules_at("mine+a+b", players) for players in (3, 4)]
    assert [(rules["rounds"], rules["card_limit"]) for rules in played] == [(2, 3), (1, 3)]
    Path("specs/gate.toml").write_text(
        '[[checks]]\nname = "x"\nmetrics = "seats.1.win_rate"\nmax = 1\n'
        'variant = "sprint+a+b.toml"\nplayers = "3..4"'
    )
    checked = odyssey_sim.check("specs/gate.toml", **SMALL)
    assert [checked.rules_at("sprint+a+b", players)["rounds"] for players in (3, 4)] == [4, 1]


def test_a_sweep_replaces_a_counts_value_or_moves_that_count_alone():
    def rates(key, players):
        cells = odyssey_sim.sweep({key: [-100, 100]}, variants="mine.toml", players=players, **SMALL).summary
        return [[p["characters"]["executive"]["win_rate"] for p in cell["points"]] for cell in cells["cells"]]

    assert rates(KEY, 4) == [[0, 1]]
    four, five = rates(f"by_players.4.{KEY}", [4, 5])
    assert four == [0, 1] and five[0] == five[1]
    with pytest.raises(InputError, match="add --players 4"):
        rates(f"by_players.4.{KEY}", 5)


def test_a_setting_for_a_count_that_is_not_played_is_pointed_out():
    with pytest.warns(InputWarning, match="no game here has 4 players"):
        odyssey_sim.simulate(settings={"by_players.4.rounds": 1}, players=3, **SMALL)


def test_explain_takes_away_the_counts_own_value():
    skills = odyssey_sim.explain("executive", variants="mine.toml", players=4, **SMALL).summary["skills"]
    assert skills["income_vp"]["vp_effect"] == pytest.approx(3 * 100, abs=10)


def test_verdict_plays_each_counts_rules_under_every_reading():
    grid = odyssey_sim.verdict("executive", variants="mine.toml", players="4..5", **SMALL).summary["grid"]
    assert {row["win_rate"] for row in grid if row["players"] == 4} == {1}
    assert min(row["win_rate"] for row in grid if row["players"] == 5) < 1


def test_rebalance_varies_a_rule_by_count_where_it_differs_by_count():
    request = Request.of(variants="mine.toml")
    start = request.load("mine.toml")
    matches = [request.match(start, players) for players in (4, 5)]
    vary = {KEY: None, "card_limit": "2..3", "by_players.5.award_tickets": None}
    parameters = choose_parameters(start, matches, vary, (), seats=False)
    assert {parameter.key: parameter.values[parameter.origin] for parameter in parameters} == {
        f"by_players.4.{KEY}": 100,
        f"by_players.5.{KEY}": 2,
        "card_limit": 2,
        "by_players.5.award_tickets": 2,
    }
    with pytest.raises(InputError, match="no games of 3 players"):
        choose_parameters(start, matches, {"by_players.3.rounds": "1..2"}, (), seats=False)


def test_a_written_variant_keeps_every_counts_values():
    changed = load_ruleset(GAME, "mine.toml", {"by_players.5.rounds": 7})
    Path("written.toml").write_text(variant_text(load_ruleset(GAME), changed, ""))
    assert load_ruleset(GAME, "written.toml").digest == changed.digest
