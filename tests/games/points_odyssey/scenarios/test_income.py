"""Income, cards and transfers. A plain character starts with 3,000 Chase and Freedom Unlimited (1.4x)."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from tests.games.points_odyssey.scenarios.stage import only


def spender(new_game, category, card="freedom_unlimited", **settings):
    ann = {"spend": only(category), "starter_card": card}
    return new_game(income=3000, characters={"ann": ann}, **settings)


def gain(game, event="quiet"):
    """What the next turn's event and income bring."""
    before = game.balances()
    return game.turn(event).balances() - before


def test_spend_falls_in_five_chunks_by_the_characters_weights(new_game):
    chunks = Counter()
    for seed in range(4):
        game = new_game("foodie", income=3000, rounds=30, seed=seed)
        for _ in range(30):
            spend = game.turn().spend
            assert sum(spend.values()) == 3000
            assert all(dollars % 600 == 0 for dollars in spend.values())
            chunks.update({category: dollars // 600 for category, dollars in spend.items()})
    weights = {"dining": 45, "groceries": 25, "travel": 10, "transit": 8, "other": 12}
    assert chunks.keys() == weights.keys()
    assert chisquare([chunks[name] for name in weights], [6 * n for n in weights.values()]).pvalue > 0.001


def test_the_signup_bonus_is_paid_once_when_the_minimum_spend_is_reached(new_game):
    game = spender(new_game, "other", "sapphire_reserve")  # 1x; 25,000 after $4,000
    assert [gain(game) for _ in range(3)] == [{"chase": 3000}, {"chase": 28000}, {"chase": 3000}]


def test_exactly_the_minimum_spend_is_enough(new_game):
    assert gain(spender(new_game, "other", "sapphire_preferred")) == {"chase": 3000 + 20000}


def test_dollars_are_never_multiplied_toward_the_minimum_spend(new_game):
    game = spender(new_game, "dining", "sapphire_reserve")
    assert gain(game, "double_dip_dining") == {"chase": 3000 * 3 * 2}


def test_delta_gold_earns_miles_but_pays_its_bonus_to_amex(new_game):
    assert gain(spender(new_game, "flights", "delta_gold")) == {"delta": 9000, "amex": 18000}


def test_spend_goes_on_the_card_with_the_best_rate(new_game):
    game = spender(new_game, "dining")
    game.turn().apply("amex_gold")
    assert gain(game) == {"amex": 3000 * 4 + 20000}


def test_on_equal_rates_the_card_held_longest_earns(new_game):
    game = spender(new_game, "dining", "custom_cash")
    game.turn().apply("amex_gold")
    assert gain(game) == {"citi": 12000}


def test_an_assignment_is_free_applies_from_the_next_income_and_can_be_cleared(new_game):
    game = spender(new_game, "other")
    game.turn().apply("amex_gold")
    before = game.balances()
    game.assign("other", "amex_gold")
    assert game.balances() == before
    assert gain(game) == {"amex": 3000 + 20000}
    assert gain(game) == {"amex": 3000}
    game.assign("other", None)
    game.rest("chase")  # the Build is still there
    assert gain(game) == {"chase": 4200}


def test_percentages_round_down_one_after_another_in_the_ruled_order(new_game):
    skills = {"category_earn_percent": {"dining": -44}, "bank_earn_percent": {"bilt": 35}, "earn_percent": 8}
    ann = {"spend": only("dining"), "starter_card": "bilt", **skills}
    game = new_game(income=1015, characters={"ann": ann})
    # 1,015 x 3 = 3,045; x 56% = 1,705; x 150% = 2,557; x 135% = 3,451; x 108% = 3,727 (3,729 unrounded)
    assert gain(game, "rent_day") == {"bilt": 3727}


def test_a_card_with_no_minimum_spend_pays_as_soon_as_it_is_held(new_game):
    game = new_game().turn()
    game.apply("double_cash")
    assert game.balances() == {"chase": 3000, "citi": 8000}


def test_any_number_of_players_may_hold_the_same_card(new_game):
    game = new_game()
    for seat in (1, 2, 3):
        game.turn(seat=seat).apply("bilt")
    assert all(game.cards(seat) == ["freedom_unlimited", "bilt"] for seat in (1, 2, 3))


@pytest.mark.parametrize(
    ("odds", "third_card", "cards"), [(100, "amex_gold", 3), (0, "amex_gold", 2), (0, "double_cash", 3)]
)
def test_only_a_premium_third_card_needs_an_approval_roll(new_game, odds, third_card, cards):
    game = new_game(card_limit=3, approval_percent=odds)
    game.turn().apply("amex_platinum")
    assert len(game.cards()) == 2
    game.turn().apply(third_card)
    assert len(game.cards()) == cards


def test_approval_comes_at_its_stated_odds(new_game):
    premium = ["sapphire_preferred", "sapphire_reserve", "amex_gold", "amex_platinum", "strata_premier"]
    approved = 0
    for seed in range(10):
        game = new_game(card_limit=6, sure_approval_below=0, approval_percent=25, seed=seed)
        for card in premium:
            for seat in (1, 2, 3):
                game.turn(seat=seat).apply(card)
                approved += card in game.cards(seat)
    assert 20 <= approved <= 56  # 150 rolls: a mean of 37.5, give or take 3.3 standard deviations


def test_rest_adds_3000_to_the_bank_of_any_held_card(new_game):
    game = new_game()
    game.turn().apply("delta_gold")
    game.turn().rest("amex")
    game.turn().rest("chase")
    assert game.balances() == {"chase": 6000, "amex": 3000}


@pytest.mark.parametrize(
    ("bank", "partner", "ratio"),
    [
        *[("chase", partner, 1) for partner in ("united", "hyatt", "marriott")],
        *[("amex", "delta", 1), ("amex", "hilton", 2), ("amex", "marriott", 1)],
        *[("citi", "american", 1), ("citi", "hilton", 1)],
        *[("bilt", partner, 1) for partner in ("united", "american", "hyatt", "marriott")],
    ],
)
def test_a_transfer_is_any_whole_amount_times_the_ratio(new_game, bank, partner, ratio):
    game = new_game().turn()
    game.give(chase=0)
    game.give(**{bank: 2000})
    game.transfer(bank, partner, 1234)
    assert game.balances() == {bank: 766, partner: 1234 * ratio}


def test_the_transfer_the_build_and_the_travel_come_in_any_order(new_game):
    game = new_game().turn()
    game.give(united=5000)
    game.fly("united", "BOS")
    game.rest("chase")
    game.transfer("chase", "hyatt", 6000)
    assert game.balances() == {"hyatt": 6000}


def test_a_second_transfer_is_allowed_in_place_of_the_build(new_game):
    game = new_game().turn()
    game.transfer("chase", "united", 1000)
    game.transfer("chase", "hyatt", 2000)
    assert game.balances() == {"united": 1000, "hyatt": 2000}
