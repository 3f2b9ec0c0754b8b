"""A replay says why the game ended as it did, and what each step was."""

import re

import pytest

import odyssey_sim


def log_of(index=0, **options):
    return odyssey_sim.new_game(index=index, seed=1, bots=["greedy"], **options).log()


def test_a_tie_on_vp_gives_the_tie_break():
    options = {"players": 6, "settings": {"rounds": 1}}
    games = (odyssey_sim.new_game(index=each, seed=1, bots=["greedy"], **options) for each in range(200))
    game = next(
        each
        for each in games
        if sorted(each.scores)[-1] == sorted(each.scores)[-2] and " wins " in each.log()[-1]
    )
    view = game.view()
    cities = [len(each["visited"]) for each in view["players"] if each["vp"] == max(game.scores)]
    most, next_most = sorted(cities, reverse=True)[:2]
    expected = f"{most} cities visited to \\w+'s {next_most}" if most > next_most else "level on cities, but"
    assert re.search(f"on the tie-break: {expected}", game.log()[-1])


def test_a_teams_final_scoring_accounts_for_the_jump():
    lines = log_of(variant="co-op", players=4, settings={"co_op.meter_limit": 100})
    (line,) = (each for each in lines if "final scoring" in each)
    before, after, *parts = map(int, re.findall(r"[+-]?\d+", line))
    assert before + sum(parts) == after
    assert f": {after} VP of the " in lines[-1]


def test_income_names_a_signup_bonus_once():
    lines = log_of(players=3, characters="consultant,foodie,landlord")
    bonuses = [each for each in lines if "signup bonus of freedom_unlimited" in each]
    assert 1 <= len(bonuses) <= 3
    assert "freedom_unlimited: +10,000 chase" in bonuses[0]


def test_an_effect_appears_by_its_wording():
    effect = {"owner": "seats.1", "when": "round_end", "do": "gain_vp", "amount": 1}
    text = "\n".join(log_of(players=3, settings={"effects.secret_id": effect}))
    assert "At the end of each round, you gain 1 VP." in text
    assert "secret_id" not in text


@pytest.mark.parametrize("index", range(12))
def test_a_race_names_whoever_had_the_cities_but_was_not_home(index):
    game = odyssey_sim.new_game(
        game="frequent-flyer", variant="express-5", index=index, seed=1, bots=["greedy"]
    )
    verdict, ready = game.log()[-1], sum(each["cities_needed"] == 0 for each in game.view()["players"])
    assert "first to check off 5 cities and land at home" in verdict
    assert ("had not landed at home" in verdict) == (ready > 1)
