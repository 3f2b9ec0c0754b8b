import csv

import pytest

import odyssey_sim
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset, recipe_files, variant_files

pytestmark = pytest.mark.filterwarnings("error::odyssey_sim.core.errors.InputWarning")
EVERY = [
    (game, name) for game in map(get_game, game_ids()) for name in variant_files(game) | recipe_files(game)
]
AWKWARD = """
cities.ATL.name = "=1+1, \\"Café\\""
cities.MIA.hub = true
start_points.chase = 0
cards.bilt.rates.gas = 1.25
characters.nomad.minimum_rate.amex.gas = 2
by_players.3.remove = ["tickets.NYC-LAX", "events.road_trip"]
by_players.4.routes.ATL-BOS.airlines = ["united", "delta"]
by_players.5.achievements.rich = { counts = "points", needs = 90000, vp = 3 }
"""


def same_rules(game, variant, path, **settings):
    odyssey_sim.export_rules(path, game=game.id, variant=variant, settings=settings)
    wanted, read = load_ruleset(game, str(variant), settings), load_ruleset(game, data=path)
    return all(read.at(count).digest == wanted.at(count).digest for count in game.player_counts)


@pytest.mark.parametrize(("game", "variant"), EVERY, ids=[name for _, name in EVERY])
def test_an_exported_variant_is_that_variant(game, variant, tmp_path):
    assert same_rules(game, variant, tmp_path / "rules")


@pytest.mark.parametrize("target", ["rules", "rules.xlsx"])
def test_nothing_is_lost_of_awkward_changes(target, tmp_path):
    (variant := tmp_path / "awkward.toml").write_text(AWKWARD)
    assert same_rules(get_game("points-odyssey"), f"second-edition+strike+{variant}", tmp_path / "a" / target)
    own = {"cities.seattle.extra_miles": 500, "flights.atlanta-boston.icons": [3, 7]}
    assert same_rules(get_game("frequent-flyer"), "ground-stop", tmp_path / "b" / target, **own)


def test_the_tables_hold_the_changed_figures(cli, tmp_path):
    changes = ["--variant", "second-edition", "--set", "by_players.4.cards.bilt.min_spend=700"]
    assert cli("rules", "export", tmp_path, *changes, "--set", "cards.bilt.name==1", "--players", 4).code == 0
    cards = {row["id"]: row for row in csv.DictReader((tmp_path / "cards.csv").read_text().splitlines())}
    assert cards["amex_gold"]["signup_bonus"] == "25000"
    assert (cards["bilt"]["min_spend"], cards["bilt"]["name"]) == ("700", "'=1")
    assert "by_players" not in (tmp_path / "rules.toml").read_text()
