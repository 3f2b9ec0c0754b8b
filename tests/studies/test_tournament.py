import pytest

import odyssey_sim
from tests.studies.clones import DECISIVE, NAMES, OPTIONS

CONTEST = OPTIONS | {"bots": "random,greedy", "games": 720}


def test_a_competent_bot_outranks_random_with_every_character():
    result = odyssey_sim.tournament(ladder=["random", "greedy"], **CONTEST)
    (cell,) = result.summary["cells"]
    assert cell["ranking"] == ["greedy", "random"]
    assert cell["best"] == dict.fromkeys(NAMES, "greedy")
    dealt = [pair["appearances"] for bots in cell["matrix"].values() for pair in bots.values()]
    assert dealt == pytest.approx([360] * 6, abs=45)
    assert cell["ladder"]["random"]["interval"][1] < 1 / 3
    assert cell["ladder"]["greedy"]["win_rate"] == pytest.approx(1 / 3)


def test_a_bot_and_its_twin_are_too_close_to_call():
    result = odyssey_sim.tournament(ladder=[], **CONTEST | {"bots": "greedy,greedy:hotel_reach=0"})
    assert "too close" in result.findings[0]
    assert "ladder" not in result.tables


def test_a_decisive_advantage_is_settled_and_a_small_sample_is_not():
    ladder = {"ladder": "greedy,ticket-chaser", "ladder_games": 60}
    decided = odyssey_sim.tournament(settings={"characters.ann.income_vp": DECISIVE}, **ladder, **CONTEST)
    assert decided.summary["cells"][0]["settled"] == dict.fromkeys(NAMES, True)
    assert odyssey_sim.tournament(**ladder, **CONTEST).summary["cells"][0]["settled"] == dict.fromkeys(
        NAMES, False
    )


def test_it_works_for_the_second_game(cli):
    (cell,) = cli("tournament", "--game", "frequent-flyer", "--games", 1500, "--json").json["cells"]
    assert (cell["ranking"][0], cell["ranking"][-1]) == ("greedy", "random")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "greedy"], "two different bots"),
        (["--bots", "greedy,nomad=random"], "pinned"),
        (["--ladder", "greedy,planer"], "Did you mean 'planner'"),
        (["--variant", "co-op"], "together"),
    ],
)
def test_bad_requests_are_refused(cli, arguments, message):
    finished = cli("tournament", *arguments)
    assert finished.code == 2
    assert message in finished.err
