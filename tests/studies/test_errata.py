import re
from contextlib import suppress

import pytest

import odyssey_sim
from odyssey_sim import InputError
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.abilities import levers_of
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.keys import list_keys
from odyssey_sim.rules.rulesets import load_ruleset, recipe_files, variant_files
from odyssey_sim.studies.errata import errata

GAME = get_game("points-odyssey")
RAW_KEY = re.compile(r"\w_\w|[a-z]\.[a-z]|None")


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"characters.executive.income_vp": 1}, "The Executive scores 1 VP at every income (was 2)."),
        (
            {"cards.amex_gold.signup_bonus": 25000},
            "The Gold Card has a signup bonus of 25,000 points (was 20,000).",
        ),
        ({"achievements.hyatt_week.needs": 3}, "Hyatt Week needs 3 nights with Hyatt (was 5)."),
        ({"seats.6.start_vp": 4}, "Seat 6 starts with 4 VP (new)."),
        ({"turn_order": "snake"}, "Even rounds are played in reverse seat order."),
        (
            {"by_players.3.rounds": 12, "by_players.4.rounds": 12},
            "With 3 and 4 players, a game has 12 rounds (was 10).",
        ),
        ({"characters.executive.extra_cards": 0}, "The Executive may no longer hold 1 more card."),
        ({"characters.nomad.stay_vp": -2}, "The Nomad loses 2 VP for each stay (new)."),
        (
            {"characters.foodie.category_earn_percent.dining": 10},
            "The Foodie earns 10% more points on dining, and no longer earns 44% fewer points on dining.",
        ),
        ({"events.road_trip.copies": 0}, "Leave out the event Road Trip."),
        (
            {
                "characters.student": {
                    "home": "IAH",
                    "starter_card": "double_cash",
                    "income_vp": 2,
                    "spend": dict.fromkeys(load_ruleset(GAME).rules.categories, 0) | {"dining": 3, "rent": 1},
                }
            },
            "Add the character Student, which starts in Houston, starts with Double Cash, scores 2 VP at "
            "every income and has spending weights of 3 for dining and 1 for rent.",
        ),
    ],
)
def test_a_change_reads_as_the_cards_do(settings, sentence):
    assert errata(load_ruleset(GAME), load_ruleset(GAME, settings=settings)) == [sentence]


@pytest.mark.parametrize("game", [get_game(each) for each in game_ids()], ids=game_ids())
def test_no_variant_recipe_or_knob_shows_a_raw_key(game):
    printed = load_ruleset(game)
    turned = {each.key.split(".")[-1]: each for each in levers_of(printed).knobs if each.high != each.value}
    changed = [load_ruleset(game, name) for name in variant_files(game) | recipe_files(game)]
    changed += [printed.with_settings({each.key: each.high}) for each in turned.values()]
    for ruleset in changed:
        for sentences in (errata(printed, ruleset), errata(ruleset, printed)):
            assert sentences and not RAW_KEY.search(" ".join(sentences)), sentences


@pytest.mark.parametrize("game", [get_game(each) for each in game_ids()], ids=game_ids())
def test_every_kind_of_key_has_words_of_the_games_own(game):
    printed, tried = load_ruleset(game), set()
    for key, value, _ in list_keys(printed.rules):
        branch, *rest = key.split(".")
        is_entry = isinstance(getattr(printed.rules, branch), dict)
        kind = (branch, *rest[1:2]) if is_entry else key
        if kind in tried or not isinstance(value, int | float):
            continue
        with suppress(InputError):
            changed = printed.with_settings({key: not value if isinstance(value, bool) else value + 1})
            tried.add(kind)
            (sentence,) = errata(printed, changed)
            assert re.fullmatch(r"(?!Change )[A-Z\d][^{}_]*\.", sentence), key
    assert len(tried) > 20


def test_a_fix_includes_the_settings_that_it_began_from():
    result = odyssey_sim.rebalance(
        settings={"card_limit": 3}, vary="characters.nomad.new_city_vp=1,3", games=24, players=3, budget=2000
    )
    assert "- A player may hold 3 cards (was 2).\n" in result.files["changes.md"]
    assert "- The Nomad scores 1 VP for each new city (was 3).\n" in result.files["changes.md"]


def test_figures_that_differ_by_player_count_share_a_sentence():
    settings = {
        "by_players.3.rounds": 12,
        "by_players.5.rounds": 11,
        "by_players.6.card_limit": 3,
        "effects.gift": {"owner": "characters.nomad", "when": "game_end", "do": "gain_vp", "amount": 2},
        "by_players.3.effects.gift.enabled": False,
    }
    assert errata(load_ruleset(GAME), load_ruleset(GAME, settings=settings)) == [
        "With 3 players, a game has 12 rounds (was 10). Make that 11 with 5 players.",
        "With 4, 5 and 6 players, add the rule Gift for the character Nomad: "
        "“At the end of the game, you gain 2 VP.”",
        "With 6 players, a player may hold 3 cards (was 2).",
    ]


def test_a_player_count_is_not_told_of_seats_that_it_lacks():
    gift = {"owner": "seats.6", "when": "game_end", "do": "gain_vp", "amount": 2}
    base = load_ruleset(GAME)
    changed = base.with_settings({"seats.4.start_vp": 1, "seats.5.start_vp": 2, "effects.gift": gift})
    assert errata(base, changed, [4]) == ["Seat 4 starts with 1 VP (new)."]
    assert len(errata(base, changed)) == 3


def test_a_new_card_is_described_once_and_each_counts_figure_is_named():
    base = load_ruleset(GAME)
    card = base.rules.cards["amex_gold"].model_dump() | {"name": "Cafe Card"}
    changed = base.with_settings({"cards.cafe": card, "by_players.6.cards.cafe.signup_bonus": 28000})
    added, at_six = errata(base, changed)
    assert added.startswith("Add the card Cafe Card, which")
    assert added.endswith("a rate of 4 on dining, 3 on groceries, 3 on flights and 1 on everything else.")
    assert at_six == "With 6 players, the Cafe Card has a signup bonus of 28,000 points (was 20,000)."
