"""Replays, measures and health tables tell the same story as the games."""

from collections import Counter

import numpy as np
import pytest

from odyssey_sim.engine.abilities import Usage
from odyssey_sim.games.frequent_flyer import GAME
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS
from tests.games.frequent_flyer.scenes import BASE, CITIES, match, only_card

GAMES = 12


@pytest.fixture(scope="module")
def mixed():
    return match("greedy,random,jet-setter,upgrader", variant="express-10", settings={"start_miles": 20_000})


@pytest.fixture(scope="module")
def transcripts(mixed):
    return [GAME.transcript(mixed, index) for index in range(GAMES)]


@pytest.fixture(scope="module")
def health(mixed):
    outcomes, counters = mixed.play(np.arange(GAMES))
    return GAME.health(
        mixed.ruleset.rules,
        Usage(
            GAMES,
            mixed.players,
            Counter(CITIES[home] for home in outcomes.character.flat),
            counters,
            {"turn_limit_reached": 0},
        ),
    )


def actions(game, seat=None):
    return [action for turn in game["turns"] if seat in (None, turn["seat"]) for action in turn["actions"]]


def told(played):
    lines = []
    GAME.replay(played, 0, lines.append)
    return "\n".join(lines)


def test_a_transcripts_miles_and_marks_add_up(transcripts):
    for game in transcripts:
        for seat, (start, final) in enumerate(zip(game["seats"], game["final"], strict=True), start=1):
            own = actions(game, seat)
            assert start["miles"] + sum(action["miles"] for action in own) == final["miles"]
            cities = {start["home"], *(action["city"] for action in own if action["do"] == "land")}
            assert len(cities) == final["vp"] == 1 + sum(action.get("marked", 0) for action in own)


def test_measures_count_what_the_transcripts_show(mixed, transcripts):
    names = [measure.name for measure in GAME.measures(mixed.ruleset.rules)]
    for game, measures in zip(transcripts, mixed.play(np.arange(GAMES)).outcomes.measures, strict=True):
        counts = Counter(action.get("by", action["do"]) for action in actions(game))
        assert dict(zip(names, measures, strict=True)) == {
            "turns": len(game["turns"]),
            "rounds": game["turns"][-1]["round"],
            "turn_limit_reached": 0,
            "flights": counts["land"],
            "cards": counts["card"],
            "turns_lost": counts["lose_turn"],
            "redemptions.choose_city": counts["paid_choice"],
            "redemptions.upgrade": counts["upgrade"],
            "redemptions.automatic_flight": counts["automatic_flight"],
        }


def test_health_counts_each_card(health, transcripts):
    drawn = Counter(
        (each["deck"], each["card"]) for game in transcripts for each in actions(game) if "deck" in each
    )
    assert {(row["deck"], row["card"]): row["per_game"] for row in health.tables["cards"].rows} == {
        (cabin, card): drawn[cabin, card] / GAMES
        for cabin, deck in zip(CABINS, BASE.decks, strict=True)
        for card in deck
    }


def test_health_averages_redemptions_and_miles_by_home(health, transcripts):
    for row in health.tables["redemptions"].rows:
        lives = [
            (
                sum(action["do"] == "upgrade" for action in actions(game, seat + 1)),
                game["final"][seat]["miles"],
            )
            for game in transcripts
            for seat, start in enumerate(game["seats"])
            if start["home"] == row["character"]
        ]
        assert [row["upgrade"], row["miles_left"]] == pytest.approx(np.mean(lives, axis=0))


def test_health_follows_the_leaders(health, transcripts):
    def leaders_credit(game):
        marks = np.array([turn["after"]["vp"] for turn in game["turns"] if turn["round"] == 5])
        return np.array([final["win"] for final in game["final"]])[marks == marks.max()].mean()

    row = health.tables["leads"].rows[4]
    assert (row["round"], row["leader_win_rate"]) == (
        5,
        pytest.approx(np.mean([*map(leaders_credit, transcripts)])),
    )


def test_the_text_tells_every_step_and_the_winner(mixed, transcripts):
    text, game = told(mixed), transcripts[0]
    assert text.count("\n    ") == len(actions(game))
    winner = game["turns"][-1]["seat"]
    assert [line.split(",")[0] for line in text.splitlines() if ", wins" in line] == [f"  Seat {winner}"]


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ({"effect": "gain_miles", "amount": 1500}, "gain 1,500 miles (+1,500 miles)"),
        ({"effect": "lose_miles", "amount": 9000}, "lose up to 9,000 miles (-5,000 miles)"),
        ({"effect": "move_forward", "amount": 1}, "move forward 1"),
        ({"effect": "lose_turn", "amount": 2}, "lose 2 turns"),
        ({"effect": "roll_again"}, "roll again"),
        ({"effect": "go_to_city", "city": "new_york"}, "go to New York"),
        ({"effect": "upgrade"}, "upgrade to first class"),
        (
            {"effect": "city_bonus", "amount": 5000, "city": "memphis"},
            "gain 5,000 miles if Memphis is checked off",
        ),
    ],
)
def test_the_text_explains_each_card_and_the_turn_limit(card, words):
    text = told(
        match(
            "miser",
            2,
            settings=only_card(**card) | {"board.icon_spacing": 1, "die_sides": 1, "turn_limit": 2},
        )
    )
    assert f"draws the coach card 'test': {words}" in text
    assert "The turn limit of 2 ends the game" in text


def test_a_run_states_the_assumptions_the_length_and_the_unfinished_games(cli):
    run = cli("run", "--game", GAME.id, "--games", 50, "--set", "turn_limit=3", "--details")
    text = " ".join(run.out.split())
    assert "components are assumed" in text
    assert "turns in a game: 12.0" in text
    assert "games ended by the turn limit: 100.0%" in text
    assert "The turn limit ended 50 of 50 games." in text
