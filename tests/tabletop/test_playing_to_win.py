"""Planted games in which the best play, and each measure of depth, is known from the rules."""

from itertools import product
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim import charts
from odyssey_sim.tabletop import syllabus

pytestmark = pytest.mark.costly

# Behind, only the long shot can win, though it scores less. Ahead, the gamble scores more and can lose.
GAMBLE = """
    game = Design("Gamble", players=2, scores=(0, 10))
    SAFE, GAMBLE = game.option("play safe"), game.option("gamble")

    def play(rules, table):
        is_ahead = roll(table, 0, 2) == 1
        table.scores[0], table.scores[1] = (4 if is_ahead else 1), 5
        if choose(table, 0, [SAFE, GAMBLE]) == SAFE:
            table.scores[0] += 2
        elif roll(table, 0, 2 if is_ahead else 4) == 1:
            table.scores[0] += 6
"""
THREAT = """
    game = Design("Threat", players=3, scores=(0, 8))
    PASS, HIT = game.option("pass"), game.option("hit {}", SEAT)

    def play(rules, table):
        table.scores[:] = 2
        table.scores[0], table.scores[roll(table, 0, 2)] = 5, 6
        choice = choose(table, 0, [PASS, HIT + 1, HIT + 2])
        if choice != PASS:
            table.scores[0] -= 1
            table.scores[choice - HIT] -= 3
"""
# To work is better for oneself, and to sabotage is worse for the Giant.
GIANT = """
    game = Design("Giant", players=3, scores=(0, 12))
    GIANT = game.character("Giant")
    game.character("Elf")
    game.character("Imp")
    WORK, SABOTAGE = game.option("work"), game.option("sabotage")

    def play(rules, table):
        giant = list(table.characters).index(GIANT)
        table.scores[giant] = 5
        for seat in range(3):
            if seat != giant and choose(table, seat, [WORK, SABOTAGE]) == WORK:
                table.scores[seat] += 2
            elif seat != giant:
                table.scores[giant] -= 2
        for seat in range(3):
            table.scores[seat] += roll(table, seat, 6)
"""
# Each player is alone with their dice. The first turn has one best move, and the second has two.
TRADES = """
    game = Design("Trades", players=2, scores=(0, 16))
    game.number("fame", 4, (0, 4))
    game.field("round", (1, 2))
    STRONG, WEAK, IDLE = game.option("open strongly"), game.option("open weakly"), game.option("idle")
    GOLD, FAME, BEG = game.option("seek gold"), game.option("seek fame"), game.option("beg")

    def play(rules, table):
        table.round = 1
        for seat in range(2):
            table.scores[seat] += [4, 2, 0][choose(table, seat, [STRONG, WEAK, IDLE])]
        table.round = 2
        for seat in range(2):
            table.scores[seat] += [4, rules.fame, 0][choose(table, seat, [GOLD, FAME, BEG]) - GOLD]
        for seat in range(2):
            table.scores[seat] += roll(table, seat, 12)
"""
# Nothing that is chosen matters. One coin decides, in the round that the rules say.
COIN = """
    game = Design("Coin", players=2, scores=(0, 1))
    game.number("toss", 1, (1, 6))
    game.field("round", (1, 5))
    LEFT, RIGHT = game.option("left"), game.option("right")

    def play(rules, table):
        for number in range(1, 7):
            table.round = number
            if number == rules.toss:
                table.scores[roll(table, NOBODY, 2) - 1] = 1
            for seat in range(2 if number < 6 else 0):
                choose(table, seat, [LEFT, RIGHT])
"""
KINGMAKER = """
    game = Design("Crown", players=3, scores=(0, 6))
    CROWN = game.option("crown {}", SEAT)

    def play(rules, table):
        table.scores[choose(table, 2, [CROWN, CROWN + 1]) - CROWN] = 6
"""
FIRST_COME = """
    game = Design("First come", players=3, scores=(0, 12))
    game.field("prize", (0, 1))
    TAKE, LEAVE = game.option("take"), game.option("leave")

    def play(rules, table):
        table.prize = 1
        for seat in range(3):
            if table.prize and choose(table, seat, [TAKE, LEAVE]) == TAKE:
                table.scores[seat], table.prize = 1, 0
        for seat in range(3):
            table.scores[seat] += roll(table, seat, 12)
"""


@pytest.fixture(autouse=True)
def _course(monkeypatch):
    monkeypatch.setattr(syllabus, "_USUAL_WORK", 1_500_000)


def first_seat(game, **options):
    return odyssey_sim.simulate(game=game, games=4000, **options).summary["cells"][0]["seats"]["1"][
        "win_rate"
    ]


def chance(lead, sides, rivals=1):
    """Of a player who leads by so much, before everyone adds a die."""
    throws = [(own + lead, *others) for own, *others in product(range(sides), repeat=rivals + 1)]
    return sum((each[0] == max(each)) / each.count(max(each)) for each in throws) / len(throws)


def depth(game, **options):
    return odyssey_sim.depth(game=game, games=4000, **options).summary["cells"]


def test_it_gambles_when_behind_and_plays_safe_when_ahead(write):
    assert first_seat(write(GAMBLE)) == pytest.approx((1 / 4 + 1) / 2, abs=0.03)
    assert first_seat("mine.py", bots="learner:ambition=0") == pytest.approx((0 + 1 / 2) / 2, abs=0.03)


def test_it_pays_to_hurt_the_rival_who_threatens_it(write):
    assert first_seat(write(THREAT)) > 0.99


def test_a_hint_gives_each_options_chance_and_score(write):
    game = odyssey_sim.new_game(game=write(GAMBLE), bots=["human", "random"])
    is_ahead, rated = game.scores[0] == 4, game.hint(options=True)
    expected = (
        {"play_safe": (1, 6), "gamble": (1 / 2, 7)}
        if is_ahead
        else {"gamble": (1 / 4, 2.5), "play_safe": (0, 3)}
    )
    assert [each["moves"][0]["option"] for each in rated] == list(expected)
    for each, (wins, score) in zip(rated, expected.values(), strict=True):
        assert (each["chance"], each["score"]) == (
            pytest.approx(wins, abs=0.06),
            pytest.approx(score, abs=0.5),
        )


def test_a_table_that_gangs_up_stops_the_giant(write):
    result = odyssey_sim.verdict("giant", game=write(GIANT), games=6000)
    found = result.summary["ganged_up"]["3"]
    assert found["usual_win_rate"] == pytest.approx(chance(3, 6, rivals=2), abs=0.03)
    assert found["win_rate"] == pytest.approx(chance(1, 6, rivals=2), abs=0.03)
    assert found["others_vp_change"] == pytest.approx(-2, abs=0.2)
    assert "sabotage" in found["description"]
    assert "When everyone else plays to stop it" in str(result.findings)


def test_choices_openings_strategies_and_skill(write):
    (cell,) = depth(write(TRADES))
    assert (cell["real_choices"], cell["forced_share"]) == pytest.approx((1.5, 0.5), abs=0.08)
    assert (cell["rival_effect"], cell["kingmaker_share"]) == (0, 0)
    for own in cell["characters"].values():
        opening = own["opening"]
        assert (opening["move"], opening["next_best"], opening["share"]) == (
            "open strongly",
            "open weakly",
            1,
        )
        assert opening["edge"] == pytest.approx(chance(0, 12) - chance(-2, 12), abs=0.03)
        assert own["ways_to_win"] >= 2
        assert not any(each["is_viable"] and "'beg'" in each["description"] for each in own["strategies"])
    assert cell["skill"]["casual"]["interval"][0] > 0.6
    (narrower,) = depth("mine.py", settings={"fame": 2})
    assert narrower["real_choices"] == pytest.approx(1, abs=0.02)
    assert [each["ways_to_win"] for each in narrower["characters"].values()] == [1, 1]


def test_the_report_has_a_chart_of_each_measure(write, tmp_path):
    result = odyssey_sim.depth(game=write(TRADES), games=200)
    assert charts.names(result) == [
        "drama",
        "choices",
        "suspense",
        "openings",
        "strategies",
        "skill",
        "interaction",
    ]
    assert odyssey_sim.save_report(result, tmp_path / "depth.html").read_text().count("<img") == 7


def test_when_it_is_decided(write):
    for toss in (1, 3, 6):
        Path(f"toss{toss}.toml").write_text(f"format = 1\ntoss = {toss}\n")
    early, middle, late = depth(write(COIN), variants=["toss1.toml", "toss3.toml", "toss6.toml"])
    assert [each["decided_at"] for each in (early, middle, late)] == pytest.approx([0, 4 / 9, 1], abs=0.02)
    assert [each["played_out_share"] for each in (early, late)] == pytest.approx([1, 0], abs=0.02)
    assert [each["comeback_share"] for each in (early, late)] == pytest.approx([0, 0.5], abs=0.03)
    curve = [each["winners_chance"] for each in middle["suspense"]]
    assert curve == pytest.approx([0.5] * 4 + [1] * 7, abs=0.05)
    for cell in (early, late):
        assert all(each["interval"][0] < 0.5 < each["interval"][1] for each in cell["skill"].values())
        assert cell["influence"] < 0.05  # 0, but for the networks' noise


def test_a_hopeless_player_who_crowns_a_rival_is_a_kingmaker(write):
    (cell,) = depth(write(KINGMAKER))
    assert (cell["kingmaker_share"], cell["influence"]) == pytest.approx((1, 1), abs=0.1)


def test_rivals_who_leave_a_prize_raise_a_players_score(write):
    (cell,) = depth(write(FIRST_COME))
    assert cell["rival_effect"] == pytest.approx(
        1 / 2, abs=0.05
    )  # the first seat now leaves it half the time


def test_the_gate_holds_each_kind_of_measure(write):
    limits = {
        "real_choices": ("min = 1.2", True),
        "forced_share": ("max = 0.2", False),
        "seat_1.opening_share": ("max = 0.8", False),
        "seat_1.opening_edge": ("min = 0.05", True),
        "seat_1.ways_to_win": ("min = 1", True),
        "casual.skill": ("min = 0.55", True),
    }
    checks = [
        f'[[checks]]\nname = "{name}"\nmetrics = "depth.{name}"\n{limit}'
        for name, (limit, _) in limits.items()
    ]
    Path("gate.toml").write_text("\n".join([f'game = "{write(TRADES)}"', "games = 3000", *checks]))
    lines = odyssey_sim.check("gate.toml").summary["checks"]
    assert {each["check"]: each["status"] == "pass" for each in lines} == {
        name: holds for name, (_, holds) in limits.items()
    }
