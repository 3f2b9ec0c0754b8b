"""What the engine does around a designer's rules: seats, ties, chance, limits and secrets."""

import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.runs import local
from odyssey_sim.sdk.testing import GameContract
from odyssey_sim.studies.request import Request
from odyssey_sim.tabletop.game import _from_text

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PIG, HARBOUR = str(EXAMPLES / "pig.py"), str(EXAMPLES / "harbour.py")
ONE_OPTION = 'game = Design("Mine", players={}, scores=(0, 9){})\nGO = game.option("go")\n'
SEALED_BIDS = """
    game = Design("Bids", players=2, scores=(0, 9))
    game.field("bid", (0, 3), per_seat=True, secret=True)
    game.field("prize", (0, 9), secret=True)
    game.pile("hand", ["ace", "king"], per_seat=True, secret=True)
    BID = game.option("bid {}", (1, 3))

    def play(rules, table):
        table.prize = 6 + roll(table, NOBODY, 3)
        for seat in range(2):
            table.hand[seat, 1] = 2 + seat
        for seat in range(2):
            table.bid[seat] = choose(table, seat, range(BID + 1, BID + 4)) - BID
        score(table, 0 if table.bid[0] >= table.bid[1] else 1, table.prize)
"""


def outcomes(game, games=1, bots="random", **options):
    return Request.of(game=game, **options).only_match("a test", [bots]).play(np.arange(games)).outcomes


@pytest.mark.parametrize(
    ("players", "more", "rules", "wins"),
    [
        (3, "", "table.scores[1] = 2", [0, 60, 0]),
        (3, "", "table.scores[0] = -1", [0, 30, 30]),
        (3, "", "table.scores[0] = 5; win(table, 2)", [0, 0, 60]),
        ((2, 6), "", "table.scores[-1] = len(table.scores)", [0, 0, 0, 0, 0, 60]),
        (2, ", cooperative=True", "win(table, 1)", [60, 60]),
        (2, ", cooperative=True", "table.scores[0] = 9\n    if rules is None: win(table, 1)", [0, 0]),
        (1, "", "table.scores[0] = 8", [0]),
        (1, "", "table.scores[0] = 9", [60]),
    ],
)
def test_who_wins(write, players, more, rules, wins):
    game = write(ONE_OPTION.format(players, more) + f"def play(rules, table):\n    {rules}\n")
    assert outcomes(f"{game}:plain").win[0].tolist() == wins


def test_rows_have_as_many_seats_as_there_are_players(write):
    rules = "def play(rules, table):\n    table.scores[:] = 4\n    table.scores[-1] += min(table.scores)\n"
    assert outcomes(write(ONE_OPTION.format((2, 4), "") + rules), players=3).score.tolist() == [[4, 4, 8]]


def test_an_endless_game_is_stopped_scored_and_reported(write):
    rules = """
def play(rules, table):
    while True:
        choose(table, 0, [GO])
        table.scores[1] += 1
"""
    game = write(ONE_OPTION.format(2, ", most_decisions=7") + rules)
    assert outcomes(game, 3).score.tolist() == outcomes(f"{game}:plain", 3).score.tolist() == [[0, 7]] * 3
    assert "limit of 7 decisions: 100" in str(
        odyssey_sim.simulate(game=game, bots="random", games=9).findings
    )
    assert "limit" not in str(odyssey_sim.simulate(game=PIG, bots="random", games=9).findings)


def test_dice_piles_and_repeated_options_have_their_odds(write):
    game = write("""
        game = Design("Odds", players=3, scores=(0, 9))
        game.pile("bag", {"red": 3, "blue": 1})
        NO, YES = game.option("no"), game.option("yes")

        def play(rules, table):
            table.scores[0] = roll(table, 0, 4)
            table.scores[1] = draw(table, 1, table.bag) + draw(table, 1, table.bag)
            table.scores[2] = choose(table, 2, (NO, NO, NO, YES))
    """)
    scores = outcomes(game, 8000).score
    assert scores.mean(axis=0) == pytest.approx([2.5, 0.5, 0.5], abs=0.04)
    assert (set(scores[:, 0]), set(scores[:, 1])) == ({1, 2, 3, 4}, {0, 1})
    assert not outcomes(game, 50, settings={"bag.blue": 0}).score[:, 1].any()


def test_skills_follow_their_characters_and_sources_add_up(write):
    game = write("""
        game = Design("Skills", players=2, scores=(0, 9))
        game.skill("gift", 1, (0, 9))
        game.character("The Hare", gift=5)
        game.character("Tortoise")
        GO, GIFTS = game.option("go"), game.source("gifts")

        def play(rules, table):
            for seat in range(2):
                score(table, seat, rules.gift[seat], GIFTS)
                table.scores[seat] += 2
    """)
    result = odyssey_sim.simulate(game=game, bots="random", games=4, settings={"characters.tortoise.gift": 3})
    by_source = {who: each["vp_by_source"] for who, each in result.summary["cells"][0]["characters"].items()}
    assert by_source == {"hare": {"gifts": 5, "other": 2}, "tortoise": {"gifts": 3, "other": 2}}


@pytest.mark.parametrize("game", [PIG, HARBOUR])
def test_plain_python_plays_the_same_games(game):
    assert np.array_equal(outcomes(game, 5).score, outcomes(f"{game}:plain", 5).score)


def test_a_game_travels_without_its_file(write):
    match = Request.of(game=write(SEALED_BIDS)).only_match("a test", ["random"])
    sent, scores = pickle.dumps(match), match.play(range(9)).outcomes.score
    Path("mine.py").unlink()
    _from_text.cache_clear()
    assert np.array_equal(pickle.loads(sent).play(range(9)).outcomes.score, scores)


@pytest.mark.costly
def test_worker_processes_play_the_same_games(write, monkeypatch, short_course):
    started, start = [], local._start_processes
    monkeypatch.setattr(local, "SECONDS_WORTH_PROCESSES", -1)
    monkeypatch.setattr(local, "_start_processes", lambda count: started.append(count) or start(count))
    bot = write("def choose(rules, table, seat, options):\n    return options[seat]\n", "plain.py", "")
    options = {"game": write(SEALED_BIDS), "bots": [bot, "learner"], "games": 40}
    assert odyssey_sim.simulate(**options, jobs=2).summary == odyssey_sim.simulate(**options, jobs=1).summary
    assert started == [2]


def test_an_edit_is_played_at_once_and_a_comment_trains_nothing(write):
    def opened(text):
        return Request.of(game=write(ONE_OPTION.format(2, "") + text)).game

    first = opened("def play(rules, table):\n    table.scores[0] = 1\n")
    assert opened("# note\ndef play(rules, table):\n    table.scores[0] = 1\n").digest == first.digest
    assert opened("def play(rules, table):\n    table.scores[0] = 2\n").digest != first.digest
    assert outcomes("mine.py").score.tolist() == [[2, 0]]


@pytest.mark.parametrize("decorator", ["", "@jit\n"])
def test_a_bot_sees_only_what_its_seat_may(write, decorator):
    spy = f"""{decorator}def choose(rules, table, seat, options):
    assert table.prize == 0 and table.bid[1 - seat] == 0
    assert table.hand[seat, 1] == 2 + seat and table.hand[1 - seat, 1] == 0
    assert table.hand[1 - seat].sum() == 3 - seat
    return options[seat]
"""
    bot = write(spy, "spy.py", "from odyssey_sim.tabletop import jit\n")
    assert outcomes(write(SEALED_BIDS), 3, bot).win.tolist() == [[0, 60]] * 3


def test_people_see_no_secret_in_the_view_or_the_log(write):
    game = odyssey_sim.new_game(game=write(SEALED_BIDS), bots=["random", "human"])
    view, log = game.view(), "\n".join(game.log())
    assert view["players"][0] == {"character": "seat_1", "vp": 0, "hand": 2}
    assert (view["table"], view["secrets"]) == ({}, {"bid": 0, "hand": {"ace": 0, "king": 3}})
    assert "chooses in secret" in log
    assert not any(word in log for word in ("bid", "prize", "king", "rolls 1", "rolls 2", "rolls 3"))


GIFTS = """
    game = Design("Gifts", players=2, scores=(0, 9))
    game.field("round", (1, 2))
    game.field("chips", (0, 9), per_seat=True, secret=True)
    game.field("owns", (0, 1), each=(4, 6), per_seat=True)
    game.pile("deck", {"4": 2, "6": 1})
    BID = game.option("bid {}", (0, 1), secret=True)
    TAKE, PASS = game.option("take it"), game.option("no thanks")

    def play(rules, table):
        table.chips[:] = 7
        for seat in range(2):
            choose(table, seat, [BID, BID + 1])
        for number in (1, 2):
            table.round = number
            draw(table, NOBODY, table.deck)
            if choose(table, 0, [TAKE, PASS]) == TAKE:
                table.owns[0, 2 + 2 * number] = 1
"""


def test_rounds_follow_their_field_and_hold_their_opening_draws(write):
    game = odyssey_sim.new_game(game=write(GIFTS), bots=["human", "random"])
    for option, number in (("bid_1", 0), ("take_it", 1), ("take_it", 2)):
        assert game.view()["round"] == game.view()["table"]["round"] == number
        game.play({"do": "choose", "option": option})
    log = [line.strip() for line in game.log()]
    assert [log[at + 1][:15] for at, line in enumerate(log) if line[:5] == "Round"] == ["the table draws"] * 2
    told = game.recording.transcript()
    assert [turn["round"] for turn in told["turns"]] == [0, 0, 1, 2]
    assert [(each["round"], each["after_turns"]) for each in told["between_turns"]] == [(1, 2), (2, 3)]


def test_numbered_cards_and_ones_own_secrets_read_plainly(cli, write, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("bid 1\nxyzzy\ntake it\ntake it\n"))
    told = cli("play", "--game", write(GIFTS), "--bots", "human,random").out
    for words in (
        "chooses bid 1 in secret",
        "chooses in secret",
        "owns (+4)",
        "Owns 4, Chips",
        "Take it, No thanks.",
    ):
        assert words in told
    assert "secretly starts with chips 7" in cli("replay", "--game", "mine.py", "--bots", "random").out
    game = odyssey_sim.new_game(game="mine.py")
    assert game.match.game.scene(game.position, str).primer() == ["The starting copies in the deck: 4 x2, 6."]
    with pytest.raises(odyssey_sim.InputError, match="the options now are bid_0, bid_1"):
        game.play({"do": "choose", "option": "take_it"})


def test_a_stepped_game_is_saved_and_never_runs_a_changed_file(write, tmp_path):
    game = odyssey_sim.new_game(game=write(SEALED_BIDS))
    assert game.legal_moves() == [{"do": "choose", "option": f"bid_{each}"} for each in (1, 2, 3)]
    game.play(game.legal_moves()[0])
    loaded = odyssey_sim.load_game(game.save("saved.json"))
    loaded.play({"do": "choose", "option": "bid_2"})
    assert [each["win"] for each in loaded.view()["final"]] == [0, 1]
    write("open('ran', 'w')\n")
    with pytest.raises(odyssey_sim.InputError, match="has changed since the game was saved"):
        odyssey_sim.load_game("saved.json")
    assert not (tmp_path / "ran").exists()


def test_a_replay_adds_up_to_the_scores(cli):
    told = cli("replay", "--game", PIG, "--bots", "random", "--json").json
    scores = {}
    for action in (action for turn in told["turns"] for action in turn["actions"]):
        scores |= {key: value for key, value in action["changes"].items() if key.startswith("scores")}
    assert [scores["scores.1"], scores["scores.2"]] == [each["vp"] for each in told["final"]]
    assert [turn["seat"] for turn in told["turns"][:4]] == [1, 2, 1, 2]
    assert [turn["round"] for turn in told["turns"][:4]] == [1, 1, 2, 2]


def test_it_is_played_in_the_terminal(cli, write, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("7\nbid_3\n"))
    finished = cli("play", "--game", write(SEALED_BIDS), "--bots", "human,random")
    assert finished.code == 0
    assert "Bid 3" in finished.out
    assert "Seat 1 wins" in finished.out


def test_a_spec_finds_its_game_beside_it(write, tmp_path):
    (tmp_path / "specs").mkdir()
    write(SEALED_BIDS, "specs/bids.py")
    Path("specs/run.toml").write_text('command = "run"\ngame = "bids.py"\nbots = "random"\ngames = 10\n')
    assert odyssey_sim.experiment("specs/run.toml").manifest["game"] == "bids.py"
    assert odyssey_sim.load("results/run").manifest["title"] == "Bids"


def test_the_new_game_plays_as_it_is_and_replaces_nothing(cli, write):
    assert cli("games", "new", "deep_dive").code == 0
    result = cli("run", "--game", "deep_dive.py", "--bots", "random", "--games", 30, "--json").json
    assert result["cells"][0]["games"] == 30
    assert 'Design("Deep Dive"' in Path("deep_dive.py").read_text()
    assert cli("games", "new", "deep_dive").code == 2


def test_the_examples_keep_to_their_lengths():
    for name, lines in {"pig.py": 40, "shut_the_box.py": 80, "harbour.py": 150}.items():
        assert len((EXAMPLES / name).read_text().splitlines()) <= lines


@pytest.mark.costly
@pytest.mark.parametrize("name", ["pig.py", "shut_the_box.py", "harbour.py"])
class TestContract(GameContract):
    @pytest.fixture(autouse=True)
    def _game(self, name, short_course):
        self.game = str(EXAMPLES / name)

    def _match(self, variant="base"):
        return Request.of(game=self.game, variants=variant, seed=7).only_match("the contract", ["random"])
