import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.abilities import BotFamily
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.ranges import split_ranges
from odyssey_sim.studies.rebalance import answer as rebalance
from odyssey_sim.studies.rebalance.choosing import Aims
from odyssey_sim.studies.rebalance.model import Model, Probe, Sighting
from odyssey_sim.studies.rebalance.parameters import Parameter, choose_parameters, settings_at
from odyssey_sim.studies.rebalance.search import Search
from odyssey_sim.studies.rebalance.variant_file import variant_text
from odyssey_sim.studies.request import Request
from tests.studies.clones import ARGUMENTS, OPTIONS, VARIANT

GAME = get_game("points-odyssey")
KEY = "characters.ann.income_vp"


@pytest.fixture(autouse=True)
def quick_bots_to_confirm_with(monkeypatch):
    families = [BotFamily(name, [name]) for name in ("greedy", "ticket-chaser")]
    monkeypatch.setattr(rebalance, "bot_families", lambda *_: families)


def parameters(vary=(), keep=(), seats=False):
    match = Request.of().only_match("a test")
    chosen = choose_parameters(match.ruleset, [match], split_ranges(vary), keep, seats=seats)
    return {parameter.key: parameter.values for parameter in chosen}


def test_a_planted_advantage_is_removed_and_the_variant_plays_as_reported(cli, tmp_path):
    arguments = [
        "--set",
        f"{KEY}=3",
        "--vary",
        f"{KEY}=0..5",
        "--vary",
        "characters.*.stay_vp",
        "--games",
        5000,
        "--budget",
        "70k",
        "--out",
        tmp_path,
    ]
    result = cli("rebalance", *ARGUMENTS, *arguments, "--json").json
    assert result["found"]
    assert result["changes"] == [{"key": KEY, "before": 3, "after": 0}]
    assert result["search_games"] <= 70_000
    assert result["before"][0]["characters"]["ann"]["verdict"] == "overpowered"
    assert [cell["bots"] for cell in result["other_bots"]] == ["ticket-chaser"]
    assert "- Add the character Ann" in (tmp_path / "changes.md").read_text()
    again = odyssey_sim.simulate(
        **OPTIONS | {"variants": tmp_path / "variant.toml"}, games=5000, seed=result["confirmation_seed"]
    )
    assert (
        again.summary["cells"][0]["characters"]["ann"]["win_rate"]
        == result["cells"][0]["characters"]["ann"]["win_rate"]
    )


def test_identical_characters_need_no_change():
    result = odyssey_sim.rebalance(games=5000, budget="1M", seats=False, **OPTIONS)
    assert (result.summary["found"], result.summary["changes"]) == (True, [])
    assert result.summary["search_games"] < 50_000
    assert result.conclusion.startswith("With no change, and leaving the seats aside, the game is fair")


def test_a_kept_advantage_is_matched_by_the_others():
    result = odyssey_sim.rebalance(
        vary="characters.*.income_vp", keep=KEY, settings={KEY: 4}, games=500, budget="60k", **OPTIONS
    )
    assert {row["key"]: row["after"] for row in result.summary["changes"]} == {
        "characters.bob.income_vp": 4,
        "characters.cy.income_vp": 4,
    }
    assert not result.summary["found"]
    assert result.findings[0].startswith("Not confirmed")


def test_when_there_is_no_fix_it_says_so_and_shows_the_closest(monkeypatch):
    seeds, play = [], Match.play
    monkeypatch.setattr(Match, "play", lambda match, games: seeds.append(match.seed) or play(match, games))
    result = odyssey_sim.rebalance(vary={KEY: "2..5"}, settings={KEY: 5}, games=1000, seed=7, **OPTIONS)
    assert not result.summary["found"]
    assert result.findings[0].startswith("None found")
    assert result.summary["changes"] == [{"key": KEY, "before": 5, "after": 2}]
    assert list(dict.fromkeys(seeds)) == [7, result.summary["confirmation_seed"]]
    assert result.summary["binding"][0]["subject"] == "ann"
    assert f"end of its range: widen {KEY}" in result.findings[1]
    assert "--budget" not in " ".join(result.findings)


def test_a_goal_that_no_rule_moves_is_named():
    result = odyssey_sim.rebalance(
        vary="characters.*.income_vp", goal="cards.double_cash.use>=50%", games=1500, **OPTIONS
    )
    assert [each["subject"] for each in result.summary["binding"]] == ["cards.double_cash.use"]
    assert "No rule that may change moves it" in result.findings[1]


def test_a_goal_brings_in_the_figures_that_serve_it():
    options = OPTIONS | {"games": 3000, "band": 0.2, "seats": False, "keep": "characters"}
    result = odyssey_sim.rebalance(goal="achievements.hotel_hopper.use>=0.1", **options)
    assert result.summary["found"]
    assert [(row["key"], row["after"] <= 4) for row in result.summary["changes"]] == [
        ("achievements.hotel_hopper.needs", True)  # four rounds allow no more stays than that
    ]


def test_a_limit_comes_before_fairness():
    """Ann's 3 VP an income are unfair, and the limit keeps them."""
    options = OPTIONS | {"settings": {KEY: 3}, "vary": f"{KEY}=0,3", "games": 2000}
    floor = odyssey_sim.simulate(**OPTIONS, settings={KEY: 3}, games=2000).characters.mean_vp[0] - 3
    assert odyssey_sim.rebalance(**options).summary["found"]
    held = odyssey_sim.rebalance(limit=f"characters.ann.mean_vp>={floor:.1f}", **options)
    assert held.summary["changes"] == []
    assert "works against the limit on characters.ann.mean_vp" in held.findings[1]


def test_every_level_is_judged_at_its_own_band():
    options = OPTIONS | {"bots": None, "settings": {KEY: 2}, "vary": f"{KEY}=0..2", "games": 4000}
    summary = odyssey_sim.rebalance(level=["greedy", "ticket-chaser@0.2"], **options).summary
    assert summary["changes"] == [{"key": KEY, "before": 2, "after": 0}]
    assert [(cell["level"], cell["band"], cell["games"]) for cell in summary["cells"]] == [
        (["greedy"], 0.1, 4000),
        (["ticket-chaser"], 0.2, 1000),
    ]


def test_a_learner_is_trained_afresh_for_the_confirmation():
    options = OPTIONS | {"bots": "learner:training=0.002", "settings": {KEY: 9}, "vary": f"{KEY}=0,9"}
    result = odyssey_sim.rebalance(games=100, budget=3000, **options)
    assert [row["after"] for row in result.summary["changes"]] == [0]
    assert {each["variant"] for each in result.manifest["networks"]} == {"clones", "rebalanced"}


def test_by_default_every_skill_stays_alive():
    for key, values in parameters().items():
        printed = flatten(load_ruleset(GAME).rules.model_dump()).get(key, 0)
        assert not printed or all(value * printed > 0 for value in values), key


def test_with_vary_the_seats_are_balanced_only_if_asked():
    """With one award ticket an airline and a shared supply, the first seat flies when the last cannot."""
    options = OPTIONS | {"settings": {"award_tickets": 1, "race_goals": 0}, "games": 2000, "band": 0.2}
    vary = "award_seats=shared,per_player"
    assert odyssey_sim.rebalance(vary=vary, **options).summary["changes"] == []
    changes = odyssey_sim.rebalance(vary=vary, seats=True, **options).summary["changes"]
    assert changes == [{"key": "award_seats", "before": "shared", "after": "per_player"}]


def test_the_workers_do_not_change_the_search():
    one, two = (
        odyssey_sim.rebalance(
            vary="characters.*.stay_vp", settings={KEY: 1}, games=150, **OPTIONS | {"jobs": jobs}
        )
        for jobs in (1, 2)
    )
    assert one.summary == two.summary


def printed_as_clones(tmp_path, settings):
    """So that no change is counted before the search."""
    odyssey_sim.export_rules(tmp_path / "data", variant=VARIANT, settings=settings)
    return OPTIONS | {"variants": None, "data": tmp_path / "data"}


def test_max_changes_keeps_the_most_useful_as_rules_check_counts_them(cli, tmp_path):
    options = printed_as_clones(tmp_path, {KEY: 5, "characters.bob.income_vp": 2}) | {
        "games": 1500,
        "budget": "60k",
    }
    vary = [f"characters.{name}.income_vp=0..5" for name in ("ann", "bob")]
    free = odyssey_sim.rebalance(vary=vary, **options)
    assert [(row["changes"], row["key"]) for row in free.summary["steps"]] == [
        (0, ""),
        (1, KEY),
        (2, "characters.bob.income_vp"),
    ]
    assert free.summary["steps"][0]["strongest"] > 1.5 > 1.15 > free.summary["steps"][-1]["strongest"]
    held = odyssey_sim.rebalance(vary=vary, max_changes=1, out=tmp_path / "one", **options)
    checked = cli("rules", "check", tmp_path / "one/variant.toml", "--data", options["data"], "--json").json
    assert [each["key"] for each in checked["changes"]] == [KEY]
    assert "It has all the changes that --max-changes allows." in held.findings


def test_the_changes_that_it_starts_from_count_too_and_may_be_turned_again():
    options = {"settings": {"characters.nomad.new_city_vp": 5}, "players": 3, "bots": "greedy", "games": 200}
    result = odyssey_sim.rebalance(vary="characters.nomad", max_changes=1, **options)
    assert [each["key"] for each in result.summary["changes"]] == ["characters.nomad.new_city_vp"]


def test_a_new_character_is_balanced_by_its_own_skill_and_the_rest_are_left_unfair():
    settings = {KEY: 8, "characters.cy.ticket_vp": 40}
    result = odyssey_sim.rebalance(judge="Cy", settings=settings, games=3000, band=0.2, **OPTIONS)
    assert [each["key"] for each in result.summary["changes"]] == ["characters.cy.ticket_vp"]
    assert result.summary["cells"][0]["characters"]["ann"]["verdict"] == "overpowered"
    assert result.summary["found"]


def test_a_fix_goes_by_its_folder(tmp_path):
    for name, vp in (("mild", 1), ("bold", 0)):
        result = odyssey_sim.rebalance(
            vary=f"{KEY}={vp},9", settings={KEY: 9}, games=200, out=tmp_path / name, **OPTIONS
        )
        assert result.summary["cells"][0]["variant"] == name
    options = OPTIONS | {"variants": tmp_path / "bold/variant.toml", "games": 20}
    summary = odyssey_sim.compare(against=tmp_path / "mild/variant.toml", **options).summary
    assert (summary["variant"], summary["against"]) == ("bold", "mild")


def test_ctrl_c_gives_the_best_so_far_as_unconfirmed(cli, tmp_path, monkeypatch):
    def stopped(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "_near_rounds", stopped)
    arguments = ["--set", f"{KEY}=9", "--vary", f"{KEY}=0,9", "--games", 500, "--out", tmp_path, "--json"]
    finished = cli("rebalance", *ARGUMENTS, *arguments)
    assert (finished.code, finished.json["found"], finished.json["partial"]) == (130, False, True)
    assert finished.json["changes"] == [{"key": KEY, "before": 9, "after": 0}]
    assert "Unconfirmed" in (tmp_path / "variant.toml").read_text()
    assert load_ruleset(GAME, str(tmp_path / "variant.toml")).rules.characters["ann"].income_vp == 0


def test_the_model_takes_the_fewest_changes_that_reach_the_aim():
    """A gap of 23 is closed by two tens and three ones; the twos, which are smaller, cannot reach it."""
    steps = {"tens": 10.0, "ones": 1.0, "twos": 2.0, "idle": 0.0}
    each = [Parameter(name, tuple(range(5)), 0, 4) for name in steps]
    probes = [{1: Probe(np.array([-step]), np.zeros(1))} for step in steps.values()]
    model = Model.fit(each, (0,) * 4, np.array([23.0]), probes)
    aims = Aims(*np.array([[-0.1], [0.1], [10.0]]))
    assert settings_at(each, model.propose((0,) * 4, aims, 0)) == {"tens": 2, "ones": 3}
    assert settings_at(each, model.propose((0,) * 4, aims, 0, most_changes=1)) == {"tens": 2}


def test_trials_correct_the_model():
    """The probe said 2 a step, and the trials say 2.5."""
    probes = [{1: Probe(np.array([2.0]), np.zeros(1))}]
    model = Model.fit([Parameter("a", tuple(range(9)), 0, 8)], (0,), np.zeros(1), probes)
    seen = [Sighting((at,), np.array([1 + 2.5 * at]), 0.01) for at in (0, 4)]
    assert model.corrected(seen).at((8,)) == pytest.approx([21], abs=0.05)


def test_the_usual_values_are_printable():
    usual = parameters()
    assert usual["characters.consultant.flight_discount_percent"][:4] == (5, 10, 12, 15)
    assert all(value % 1000 == 0 for value in usual["characters.executive.start_points.chase"])
    assert "award_tickets" not in usual
    assert {"award_tickets", "turn_order"} < parameters(seats=True).keys()


def test_keys_and_ranges_can_be_restricted():
    chosen = parameters(
        ["characters.nomad.*_vp", "characters.executive.stay_vp=0..2", "rounds=9,11"], ["*.income_vp"]
    )
    assert chosen["characters.executive.stay_vp"] == (0, 1, 2, 4)
    assert chosen["rounds"] == (9, 10, 11)
    assert "characters.nomad.new_city_vp" in chosen
    assert not any("income_vp" in key or "family" in key for key in chosen)


@pytest.mark.parametrize("variant", ["sprint", VARIANT])
def test_a_variant_file_gives_back_its_rules(tmp_path, variant):
    changed = load_ruleset(GAME, variant, {"routes.ATL-MIA.airlines": "delta united", "random_homes": True})
    (tmp_path / "v.toml").write_text(variant_text(load_ruleset(GAME), changed, 'a "quoted" word'))
    assert load_ruleset(GAME, str(tmp_path / "v.toml")).digest == changed.digest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "rounds"], "no usual range"),
        (["--vary", "characters.executiv.income_vp"], "Did you mean"),
        (["--vary", "rounds=0..3"], "--vary, rounds: must be from 1"),
        (["--vary", "roundz=1..3"], "Did you mean 'rounds'"),
        (["--keep", "nothing"], "--keep"),
        (["--keep", "characters", "--no-seats"], "no rule to change"),
        (["--goal", "sources.hotels.share"], "METRIC>=NUMBER"),
        (["--goal", "sources.hotel.share>=0.2"], "Did you mean 'sources.hotels.share'"),
        (["--limit", "sources.hotels.share>=20"], "write 20% or 0.2"),
        (["--level", "greedy@2"], "--level greedy@2"),
        (["--level", "greedy", "--bots", "greedy"], "not both"),
        (["--judge", "nomadd"], "Did you mean 'nomad'"),
        (["--max-changes", 0], "--max-changes"),
        (["--max-changes", 1, "--set", "rounds=8", "--set", "card_limit=3"], "2 changes already"),
        (["--budget", 10], "--budget must be at least"),
        (["--variant", "co-op"], "together"),
        (["--variant", "open-table"], "draft"),
        (["--variant", "sprint", "--variant", "expert"], "one --variant"),
    ],
)
def test_bad_requests_are_refused(cli, arguments, message):
    finished = cli("rebalance", *arguments)
    assert finished.code == 2
    assert message in finished.err
