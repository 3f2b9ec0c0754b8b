"""The learner against answers that are known exactly."""

from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.studies.rebalance import answer as rebalancing

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PIG, BOX, HARBOUR = (str(EXAMPLES / name) for name in ("pig.py", "shut_the_box.py", "harbour.py"))
GUESS = """
    game = Design("Guess", players=2, scores=(0, 2))
    game.field("coin", (0, 1), per_seat=True, secret=True)
    OWN, OTHER = game.option("call own {}", (0, 1)), game.option("call other {}", (0, 1))
    OWNS, OTHERS = game.source("own"), game.source("others")

    def play(rules, table):
        for seat in range(2):
            table.coin[seat] = roll(table, seat, 2) - 1
        for seat in range(2):
            score(table, seat, choose(table, seat, [OWN, OWN + 1]) == OWN + table.coin[seat], OWNS)
            call = choose(table, seat, [OTHER, OTHER + 1]) - OTHER
            score(table, seat, call == table.coin[1 - seat], OTHERS)
"""


def cell(**options):
    return odyssey_sim.simulate(**options).summary["cells"][0]


def test_it_plays_by_default_and_uses_its_own_secret_but_not_its_rivals(write, short_course):
    played = cell(game=write(GUESS), games=4000)
    assert list(played["bots"]) == ["learner"]
    for seat in played["characters"].values():
        assert seat["vp_by_source"] == pytest.approx({"own": 1, "others": 0.5, "other": 0}, abs=0.03)


def test_training_is_announced_once_where_there_is_no_progress_bar(cli, write, brief_training):
    assert cli("run", "--game", write(GUESS), "--games", 10).err.count("Training the learner") == 1


def perfect_pig(goal=100):
    """By value iteration: the first seat's chance, and whether to hold, by both scores and the pot."""
    wins, holds = np.ones((goal, goal, goal + 7)), np.zeros((goal, goal, goal), np.int8)
    for total in range(2 * goal - 2, -1, -1):
        own = np.arange(max(total - goal + 1, 0), min(total, goal - 1) + 1)
        other, wins[own, total - own, 0] = total - own, 0.5
        for _ in range(60):
            for pot in range(goal - 1 - own[0], -1, -1):
                a, b = (each[own + pot < goal] for each in (own, other))
                rolled = (1 - wins[b, a, 0] + wins[a, b, pot + 2 : pot + 7].sum(axis=1)) / 6
                held = (1 - wins[b, a + pot, 0]) * (pot > 0)
                wins[a, b, pot], holds[a, b, pot] = np.maximum(rolled, held), held > rolled
    return wins[0, 0, 0], holds


@pytest.mark.costly
def test_pig_is_played_nearly_perfectly(write):
    first_seat, holds = perfect_pig()
    assert first_seat == pytest.approx(0.5306, abs=0.0002)  # Neller and Presser, UMAP Journal 25, 2004
    np.save("holds.npy", holds)
    bot = """
        HOLDS = np.load("holds.npy")

        @jit
        def choose(rules, table, seat, options):
            return HOLDS[table.scores[seat], table.scores[1 - seat], table.pot]
    """
    write(bot, "perfect.py", "import numpy as np\nfrom odyssey_sim.tabletop import jit\n")
    assert cell(game=PIG, bots="learner,perfect.py", games=300_000)["bots"]["learner"]["win_rate"] >= 0.49
    assert cell(game=PIG, games=200_000)["seats"]["1"]["win_rate"] == pytest.approx(first_seat, abs=0.007)


@cache
def best_box(tiles):
    """The mean of the open tiles that perfect play goes on to shut."""

    def after(total):
        ways = (each for size in range(1, 5) for each in combinations(tiles, size) if sum(each) == total)
        return max((total + best_box(tiles - set(each)) for each in ways), default=0)

    two_dice = sum(after(first + second) for first in range(1, 7) for second in range(1, 7)) / 36
    return two_dice if max(tiles, default=0) >= 7 else max(two_dice, sum(map(after, range(1, 7))) / 6)


@pytest.mark.costly
def test_shut_the_box_is_within_a_fiftieth_of_the_optimum():
    score = cell(game=BOX, games=100_000)["seats"]["1"]["mean_vp"]
    assert score == pytest.approx(best_box(frozenset(range(1, 10))), rel=0.02)


@pytest.mark.costly
@pytest.mark.default_players
def test_harbour_is_won_mended_and_audited(monkeypatch):
    # A side check at two players would train all over again, and has no say in what is found.
    monkeypatch.setattr(rebalancing._Confirmation, "other_counts", lambda *_: [])
    bot = str(EXAMPLES / "harbour_bot.py")
    assert (
        cell(game=HARBOUR, bots=["learner", bot, bot], games=20_000)["bots"]["learner"]["interval"][0] > 0.4
    )
    assert (
        cell(game=HARBOUR, bots=[bot, "random", "random"], games=2000)["bots"]["harbour_bot"]["win_rate"]
        > 0.7
    )
    fix = odyssey_sim.rebalance(game=HARBOUR).summary
    assert {each["verdict"] for each in fix["before"][0]["characters"].values()} != {"balanced"}
    assert fix["found"]
    parts = odyssey_sim.audit(game=HARBOUR, settings={"prices.silk": 20}).summary["components"]
    assert [key for key, each in parts.items() if each["call"] == "dominant"] == ["options.sell_silk"]
