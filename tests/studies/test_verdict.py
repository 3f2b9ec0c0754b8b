import pytest

import odyssey_sim
from odyssey_sim.bots.specs import resolve_mix
from odyssey_sim.engine.abilities import BotFamily, Levers, Reading
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.studies.verdict import answer as verdict
from tests.studies.clones import DECISIVE, OPTIONS, VARIANT

GAME = get_game("points-odyssey")
PLANTED = {"characters.ann.income_vp": DECISIVE}


@pytest.fixture
def grid(monkeypatch):
    """Choose the bots and the readings."""

    def use(families, readings=()):
        monkeypatch.setattr(verdict, "bot_families", lambda *_: families)
        monkeypatch.setattr(verdict, "levers_of", lambda _: Levers(readings=readings))

    return use


def test_a_decisive_skill_is_overpowered_under_every_reading():
    result = odyssey_sim.verdict("ann", settings=PLANTED, games=60, **OPTIONS)
    assert result.summary["verdict"] == "overpowered"
    assert result.summary["depends_on"] == {"bots": [], "readings": []}
    assert set(result.grid.query("character == 'ann'").win_rate) == {1}
    assert {"standard", "card_limit", "first_flight_once", "award_seats"} < set(result.grid.reading)
    assert "ann is overpowered at 3 players" in result.findings[0]
    assert "underpowered in most combinations: bob" in result.findings[-1]


def test_identical_characters_are_balanced_and_few_games_leave_it_open(grid):
    grid([BotFamily("greedy", ["greedy"])])
    verdicts = [odyssey_sim.verdict("ann", variants=VARIANT, games=n).summary["verdict"] for n in (5000, 50)]
    assert verdicts == ["balanced", "inconclusive"]


def test_it_names_the_reading_that_reverses_the_verdict(grid):
    fine = Reading("fine", "eating out is fined", {"characters.ann.category_vp.dining": -2 * DECISIVE})
    grid([BotFamily("greedy", ["greedy"])], [fine, Reading("longer", "games are longer", {"rounds": 5})])
    result = odyssey_sim.verdict("ann", variants=VARIANT, settings=PLANTED, games=60)
    assert result.summary["depends_on"] == {"bots": [], "readings": ["fine"]}
    assert "if eating out is fined, with greedy bots, it is underpowered at 3 players" in " ".join(
        result.findings
    )


def test_it_names_the_bots_that_reverse_the_verdict(grid):
    grid([BotFamily("expert", ["random", "ann=greedy"]), BotFamily("novice", ["greedy", "ann=random"])])
    summary = odyssey_sim.verdict("ann", variants=VARIANT, games=200).summary
    assert summary["verdict"] == "overpowered"
    assert summary["depends_on"] == {"bots": ["novice"], "readings": []}


@pytest.mark.parametrize(("full_grid", "readings"), [(False, ["standard"]), (True, ["standard", "longer"])])
def test_slow_bots_play_fewer_games(grid, full_grid, readings):
    grid([BotFamily("slow", ["greedy"], 20)], [Reading("longer", "games are longer", {"rounds": 5})])
    rows = odyssey_sim.verdict("ann", variants=VARIANT, games=600, full_grid=full_grid).summary["grid"]
    assert [(row["reading"], row["appearances"]) for row in rows] == [(each, 60) for each in readings]


def test_the_games_own_grid_is_playable():
    for variant in ("base", "expert"):
        ruleset = load_ruleset(GAME, variant)
        readings = GAME.levers(ruleset.rules).readings
        assert len(
            {ruleset.digest, *(ruleset.with_settings(each.settings).digest for each in readings)}
        ) == 1 + len(readings)
        assert ("apply_needs_travel" in [each.name for each in readings]) == (variant == "expert")
    assert all(resolve_mix(GAME, family.bots, []).dealt for family in GAME.levers(ruleset.rules).bot_families)


def test_a_team_gets_no_verdict(cli):
    finished = cli("verdict", "executive", "--variant", "co-op")
    assert finished.code == 2
    assert "everyone wins or loses together" in finished.err
