"""Matches for tests, built as the commands build them."""

from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.engine.registry import get_game
from odyssey_sim.studies.request import Request

BUILT_IN_BOTS = sorted(built_in_bots(get_game("points-odyssey")))
QUICK_BOTS = ["greedy", "ticket-chaser", "hotel-hoarder", "random"]


def new_match(**options):
    return Request.of(**options).only_match("a test")


def transcripts(match, indices):
    return [match.game.transcript(match, index) for index in indices]
