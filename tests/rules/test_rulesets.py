"""Variant files and --set."""

import pickle
from pathlib import Path

import pytest

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.keys import as_text, list_keys, parse_settings
from odyssey_sim.rules.rulesets import load_ruleset, variant_files
from tests.rules.folders import GAME

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "rules_v1"


def variant(folder, text):
    folder.write("variants/mine.toml", text)
    return "mine"


def test_layers_apply_in_order(folder):
    folder.replace("rules.toml", "income = 3000", "income = 4000")
    rules = folder.rules(variant(folder, "rounds = 5\ncard_limit = 3"), {"rounds": "6"})
    assert (rules.income, rules.card_limit, rules.rounds) == (4000, 3, 6)


def test_a_variant_adds_entries(folder):
    text = """
        characters.pilot = { home = "pdx", starter_card = "bilt", spend = { flights = 1 }, ticket_vp = 2 }
        cities.PDX = { latitude = 45.512, longitude = -122.658 }
        routes.PDX-SEA = { miles = 5000, airlines = ["delta", "alaska"] }
        airlines.alaska = {}
    """
    rules = folder.rules(variant(folder, text))
    assert (len(rules.characters), rules.characters["pilot"].home) == (7, "PDX")
    assert rules.cities["PDX"].latitude == 45.512
    assert rules.routes["PDX-SEA"].airlines == ["delta", "alaska"]


def test_a_variant_removes_entries(folder):
    text = 'remove = ["cities.msy", "*.MSY-*", "*.*-MSY", "characters.nomad", "characters.*.stay_vp"]'
    rules = folder.rules(variant(folder, text))
    assert not any("MSY" in key for key in [*rules.cities, *rules.routes, *rules.hotels, *rules.tickets])
    assert (len(rules.cities), len(rules.characters), rules.characters["executive"].stay_vp) == (15, 5, 0)


def test_removing_and_adding_replaces_an_entry(folder):
    text = 'remove = "events.rent_day"\nevents.rent_day = { effect = "no_travel" }'
    assert folder.rules(variant(folder, text)).events["rent_day"].target is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('remove = ["cards.blit"]', "remove: unknown entry 'cards.blit'. Did you mean 'bilt'?"),
        ("income = 3.000", "income: '3.000' could mean 3000 or 3"),
        ("rounds = true", "rounds: 'True' is not a number"),
        ("[co_op]\nrounds = 3", "co_op.rounds: unknown key. A key belongs to the [section] above it"),
        ('game = "frequent-flyer"', "use --game frequent-flyer"),
        ("format = 2", "newer Odyssey Sim"),
        ("a." * 50 + "a = 1", "so long a key"),
        ("\n".join(f"cities.C{n} = {{}}" for n in range(1100)), "far past the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_refused_variant(folder, text, words):
    message = folder.error(variant(folder, text))
    assert message.startswith("variants/mine.toml") and words in message


def test_an_empty_variant_warns(folder):
    with pytest.warns(InputWarning, match="changes no rule"):
        folder.rules(variant(folder, "# rounds = 3"))


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("income_vp=0", "Did you mean 'characters.executive.income_vp'?"),
        ("executive.income_vp=0", "Did you mean 'characters.executive.income_vp'?"),
        ("executive.ticket_vp=1", "Did you mean 'characters.executive.ticket_vp'?"),
        ("target_vp=60", "Did you mean 'co_op.target_vp'?"),
        ("round=3", "Did you mean 'rounds'?"),
        ("characters.exec.income_vp=0", "Did you mean 'executive'?"),
        ("characters.executive.incom_vp=0", "Did you mean 'income_vp'?"),
        ("routes.BOS-ATL.miles=1", "Did you mean 'ATL-BOS'?"),
        ("characters.executive=0", "is a group of settings"),
        ("characters.executive.income=0", "Did you mean 'income_vp'?"),
        ("co_op.rounds=3", "Did you mean 'rounds'?"),
        ("events.rent_day.effect=nights", "nights takes no target"),
        ("rounds.x=1", "rounds has no keys under it"),
        ("rounds=31", "must be from 1 to 30, not 31"),
        ("cards.bilt.rates.rent=1,5", "write 1.5"),
        ("start_points.chse=1", "Did you mean 'chase'?"),
    ],
)
def test_a_wrong_setting_gets_the_same_advice_by_either_road(setting, words):
    settings = parse_settings(setting)
    for apply in (
        lambda: load_ruleset(GAME, settings=settings),
        lambda: load_ruleset(GAME).with_settings(settings),
    ):
        with pytest.raises(InputError) as raised:
            apply()
        assert "--set, " in str(raised.value) and words in str(raised.value)


def test_settings_take_any_case_and_a_percent_sign():
    settings = parse_settings(["Characters.Nomad.Stay-VP = 2", "stay_price_percent=80%"])
    rules = load_ruleset(GAME, settings=settings).rules
    assert (rules.characters["nomad"].stay_vp, rules.stay_price_percent) == (2, 80)


@pytest.mark.parametrize(
    ("key", "value", "meant"),
    [
        ("events.rent_dya.effect", "no_travel", "rent_day"),
        ("by_players.4.events.rentday.effect", "no_travel", "rent_day"),
        ("banks.chse.partners.delta", 1, "chase"),
        ("airlines.detla.name", "Delta", "delta"),
    ],
)
def test_only_a_variant_can_add_an_id_that_is_nearly_an_existing_one(folder, key, value, meant):
    assert f"Did you mean '{meant}'? To add it" in folder.error(settings={key: value})
    folder.rules(variant(folder, f"{key} = {value!r}"))


@pytest.mark.parametrize("name", ["strike", "rent_day_2", "transfer_bonus_marriott"])
def test_a_setting_may_add_any_other_id_and_says_so(name):
    with pytest.warns(InputWarning, match=f"events.{name}, which is new"):
        assert name in load_ruleset(GAME, settings={f"events.{name}.effect": "no_travel"}).rules.events


def test_one_layer_cannot_give_a_key_two_values(folder):
    assert "is 4 here, but 3 in --set" in folder.error(settings={"card_limit": 3, "Card-Limit": 4})
    assert "is 4 here, but 3 in variants/mine.toml" in folder.error(variant(folder, "rounds = 3\nRounds = 4"))


@pytest.mark.parametrize("game_id", game_ids())
def test_every_key_takes_back_the_value_shown_for_it(game_id):
    base = load_ruleset(get_game(game_id))
    shown = {key.key: as_text(key.value) for key in list_keys(base.rules) if key.value is not None}
    assert base.with_settings(shown).digest == base.digest == pickle.loads(pickle.dumps(base)).digest


@pytest.mark.parametrize("game_id", game_ids())
def test_every_shipped_variant_changes_the_rules(game_id):
    game = get_game(game_id)
    assert load_ruleset(game).digest not in {load_ruleset(game, name).digest for name in variant_files(game)}


def test_with_settings_leaves_the_original_alone_and_records_the_last_value():
    base = load_ruleset(GAME, settings={"rounds": 5})
    changed = base.with_settings({"rounds": 6, "characters.nomad.stay_vp": 1})
    assert (base.rules.rounds, base.rules.characters["nomad"].stay_vp) == (5, 0)
    assert changed.arguments == ("--set", "rounds=6", "--set", "characters.nomad.stay_vp=1")


@pytest.mark.filterwarnings("error::odyssey_sim.core.errors.InputWarning")
def test_a_version_1_folder_still_loads_and_plays(cli):
    """Never update this fixture: it stands for the folders that designers have."""
    rules = load_ruleset(GAME, "short", data=VERSION_1).rules
    assert (rules.rounds, list(rules.cities), rules.routes["NYC-ORD"].miles) == (
        3,
        ["NYC", "ORD", "DEN", "LAX"],
        12_500,
    )
    assert (rules.cards["plain"].rates["dining"], rules.characters["banker"].income_vp) == (1.5, 1)
    assert "LAX-hyatt" not in rules.hotels
    run = cli("run", "--data", VERSION_1, "--players", 3, "--games", 30, "--jobs", 1, "--json")
    assert set(run.json["cells"][0]["characters"]) == {"banker", "tourist", "pilot"}
