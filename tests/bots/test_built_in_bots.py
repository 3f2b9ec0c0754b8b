"""One contract for every built-in bot of every game, and the order of their strength."""

import pytest

import odyssey_sim
from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.studies.bots_check import answer as bot_check

EVERY_BOT = [(game, bot) for game in game_ids() for bot in built_in_bots(get_game(game))]


def column(frame, key, name):
    return dict(zip(frame[key], frame[name], strict=True))


@pytest.mark.parametrize(("game", "bot"), EVERY_BOT)
@pytest.mark.costly
def test_it_keeps_to_the_rules_and_the_interface_at_every_table(game, bot, monkeypatch):
    monkeypatch.setattr(bot_check, "_SEEDS", 1)
    assert odyssey_sim.check_bot(bot, game=game, games=12).summary["problems"] == []


@pytest.mark.parametrize("game", game_ids())
def test_each_is_listed_with_its_own_description(cli, game):
    listed = cli("bots", "list", "--game", game, "--json").json
    assert list(listed) == list(built_in_bots(get_game(game)))
    assert len({bot["description"] for bot in listed.values()} - {""}) == len(listed)


def test_six_greedy_bots_average_70_vp():
    assert odyssey_sim.simulate(games=720, bots="greedy").bots.mean_vp[0] >= 70


def test_the_strategies_differ_as_their_names_say():
    hoarder, chaser = (
        odyssey_sim.simulate(games=720, bots=bot).sources for bot in ("hotel-hoarder", "ticket-chaser")
    )
    assert hoarder.hotels.mean() > 1.5 * chaser.hotels.mean()
    assert chaser.tickets.mean() > hoarder.tickets.mean()


@pytest.mark.parametrize("bot", ["greedy", "ticket-chaser", "planner:budget=10:training=0"])
def test_it_visits_more_cities_once_its_character_is_paid_well_for_them(bot):
    def cities(vp):
        settings = {"characters.consultant.new_city_vp": vp, "characters.consultant.ticket_vp": 0}
        sources = odyssey_sim.simulate(games=120, bots=bot, settings=settings).sources
        return column(sources, "character", "skills")["consultant"] / vp

    assert cities(20) > cities(1) + 0.5


@pytest.mark.parametrize("bot", ["greedy", "tuned", "hotel-hoarder", "planner:budget=10:training=0"])
def test_it_stays_more_often_once_its_character_is_paid_for_it(bot):
    before, after = (
        column(odyssey_sim.simulate(games=120, bots=bot, settings=settings).travel, "character", "stays")
        for settings in ({}, {"characters.consultant.stay_vp": 20})
    )
    assert after["consultant"] > before["consultant"] + 0.5
