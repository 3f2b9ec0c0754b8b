"""The studies in games that are not won on the highest score, and where the learner's networks disagree."""

import io
import tomllib
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim import charts
from odyssey_sim.core.errors import InputWarning
from odyssey_sim.present.layout import certainty
from odyssey_sim.runs.match import Match

GOLF = """
    game = Design("Golf", players={}, scores=(0, 6))
    GO = game.option("go")

    def play(rules, table):
        for seat in range(table.players):
            score(table, seat, {}roll(table, seat, 6))
        {}
"""
# A seat that sprints wins unless a rival is faster. Shopping earns coins, which decide nothing.
RACE = """
    game = Design("Race", players=2, scores=(0, 9))
    game.skill("start", 0, (0, 9), "steps ahead at the start")
    game.character("The Hare", start=4)
    game.character("The Tortoise")
    WALK, SPRINT, REST, SHOP = [game.option(each) for each in ("walk", "sprint", "rest", "shop")]
    WAVE = game.option("wave {}", (1, 2))

    def play(rules, table):
        steps = [0.0, 0.0]
        for seat in range(2):
            choose(table, seat, [WAVE + 1, WAVE + 2])
            sprints = choose(table, seat, [WALK, SPRINT]) == SPRINT
            steps[seat] = rules.start[seat] + 20 * sprints + roll(table, seat, 10000) / 1000
            COINS
        win(table, 0 if steps[0] > steps[1] else 1)
"""
COINS = "score(table, seat, 9 * (choose(table, seat, [REST, SHOP]) == SHOP))"
FLOOD = """
    game = Design("Flood", players=2, scores=(0, 1), cooperative=True)
    GO = game.option("go")

    def play(rules, table):
        if roll(table, 0, 2) == 3:
            win(table, 0)
"""


def race(write, coins=COINS):
    return {"game": write(RACE.replace("COINS", coins)), "bots": "random", "jobs": 1}


@pytest.mark.parametrize(
    ("players", "ending"),
    [(3, "win(table, table.scores.argmin())"), (1, "if table.scores[0] < 4: win(table, 0)")],
)
def test_a_game_that_the_lowest_score_wins_is_refused(cli, write, players, ending):
    finished = cli("replay", "--game", write(GOLF.format(players, "", ending)), "--bots", "random")
    assert finished.code == 2
    assert "score(table, seat, -penalty)" in finished.err


def test_penalties_with_a_tie_break_keep_their_margins(write):
    game = write(GOLF.format(3, "-", "win(table, table.scores.argmax())"))
    assert "winning_margins" in odyssey_sim.simulate(game=game, bots="random", games=50).tables


@pytest.mark.parametrize("coins", [COINS, "pass"])
def test_a_race_is_audited_by_its_wins(write, coins):
    result = odyssey_sim.audit(**race(write, coins), games=4000)
    found = result.summary
    assert [key for key, each in found["components"].items() if each["call"] == "dominant"] == [
        "options.sprint"
    ]
    # Half the time both or neither sprint, and 4 steps of 10 then win all but 0.6 * 0.6 / 2 of the games.
    ahead = found["duels"]["hare"]["tortoise"]["finishes_ahead"]
    assert ahead == pytest.approx(0.25 + 0.5 * 0.82, abs=0.03)
    assert "percentage points" in next(each for each in result.findings if each.startswith("Dominant"))
    assert not found["ways"]  # nobody can avoid waving
    assert {"dice", "cards"} & set(found["luck"]["these bots"]) == {"dice"}
    assert "percentage points" in certainty(result)
    assert "mirrors" not in charts.names(result)
    assert "Win rate" in charts.draw(result, "components").get_xlabel()


def test_a_race_has_no_margins(write):
    options = race(write)
    assert "winning_margins" not in odyssey_sim.simulate(**options, games=50).tables
    with pytest.raises(odyssey_sim.InputError, match="there is no margin"):
        odyssey_sim.replay(**options, largest_margin=True)


@pytest.mark.parametrize("coins", [COINS, "pass"])
def test_a_race_is_rebalanced_by_its_wins(write, coins):
    fix = odyssey_sim.rebalance(**race(write, coins), games=8000, keep=["characters.tortoise"]).summary
    assert fix["found"]
    assert fix["errata"][0].startswith("For The Hare, change steps ahead at the start from 4 to ")


def test_a_fair_game_is_tabled_once(write):
    options = race(write) | {"settings": {"characters.hare.start": 0}}
    fix = odyssey_sim.rebalance(**options, games=8000)
    assert (fix.summary["changes"], list(fix.characters["character"])) == ([], ["hare", "tortoise"])


def test_a_team_without_scores_is_told_one_rate_and_its_loss(cli, write):
    options = ("--game", write(FLOOD), "--bots", "random")
    told = cli("run", *options, "--games", 20).out
    assert told.count("Team win rate") == 1
    assert "points" not in told
    assert "seat_1" not in told
    assert cli("replay", *options).out.rstrip().endswith("The team loses")
    compared = cli("compare", *options, "--games", 20, "--details").out
    assert compared.count("Change in the team's win rate") == 1 and "by seat" not in compared


def test_a_game_without_scores_shows_none_to_a_person(cli, write, monkeypatch):
    game = write(
        FLOOD.replace("if roll", "choose(table, 0, [GO, STAY])\n        if roll").replace(
            "GO =", 'STAY = game.option("stay")\n    GO ='
        )
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    told = cli("play", "--game", game, "--bots", "human,random").out
    assert "Stay" in told and "points" not in told


DUEL = """
    game = Design("Duel", players=2, scores=(0, 99))
    game.number("edge", 0, (0, 99))
    game.skill("gift", 0, (0, 99))
    game.character("Ann")
    game.character("Bob")
    GO = game.option("go")

    def play(rules, table):
        for seat in range(2):
            table.scores[seat] = roll(table, seat, 99) + rules.gift[seat] + rules.edge * seat
"""
CURE = "which more games cannot mend: train them longer, with --bots learner:training=4"


@pytest.fixture
def rival_networks(write, monkeypatch):
    """As if each of four networks had its own favourite, and one made much more of any change."""
    play_at = Match.play_at

    def played(match, game_loop, games):
        found = play_at(match, game_loop, games)
        number, outcomes = match.network_numbers(games), found.outcomes
        has_gift = match.ruleset.rules.characters["ann"].gift > 0
        for network, favourite in ((0, 0), (1, int(not has_gift))):
            rows = number == network
            outcomes.win[rows] = 60 * (outcomes.character[rows] == favourite)
        return found

    monkeypatch.setattr(Match, "network_count", 4)
    monkeypatch.setattr(Match, "play_at", played)
    return {"game": write(DUEL), "bots": "random", "games": 4000, "jobs": 1}


def test_the_studies_name_the_networks_and_not_the_games(rival_networks):
    options, gift = rival_networks, "characters.ann.gift"
    compared = odyssey_sim.compare(**options, settings={gift: 1})
    assert "ann rises from" in str(compared.findings)
    for result in (
        compared,
        odyssey_sim.simulate(**options),
        odyssey_sim.sweep({gift: [0, 1]}, **options),
        odyssey_sim.rebalance(**options, vary={"edge": [0, 1]}),
    ):
        told = " ".join(result.findings)
        assert CURE in told
        assert "more games" not in told.replace(CURE, "").lower().replace("--", "")


def test_few_games_are_not_blamed_on_networks(write):
    told = " ".join(odyssey_sim.simulate(game=write(DUEL), bots="random", games=40).findings)
    assert "it takes more games" in told
    assert "networks" not in told


def test_a_starter_gate_stays_tight_however_rough_its_figures(rival_networks):
    with pytest.warns(InputWarning, match=CURE):
        odyssey_sim.check("gate.toml", init=True, **rival_networks)
    drifts = {
        each["name"]: each["drift"]
        for each in tomllib.loads(Path("gate.toml").read_text())["checks"]
        if "drift" in each
    }
    assert drifts["win rates hold still"] <= 0.15
    assert "the sources of the score hold still" not in drifts  # its one source is always the whole
    assert odyssey_sim.check("gate.toml", jobs=1).summary["status"] == "pass"
    changed = odyssey_sim.check("gate.toml", settings={"characters.ann.gift": 1}, jobs=1)
    assert changed.summary["status"] != "pass"
    assert CURE in " ".join(changed.findings)
