import io
import re
import sys

import pytest

import odyssey_sim
from odyssey_sim.engine.registry import get_game
from odyssey_sim.present.hotseat.terminal import CLOSE_PRIVATE_SCREEN, OPEN_PRIVATE_SCREEN, folded
from odyssey_sim.rules.rulesets import load_ruleset

# The Executive, in Atlanta with the Sapphire Preferred, has nothing but 30,000 Chase and 30,000 Amex points.
RICH = [
    *("--players", 3, "--human", "executive", "--bots", "idle.py", "--set", "income=0"),
    *("--set", "opening_deal=0", "--set", "opening_keep=0", "--set", "race_goals=0"),
    *("--set", "start_points.chase=20000", "--set", "start_points.amex=30000"),
]


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Type these lines, then end the input."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "idle.py").write_text("def take_turn(rules, table, me):\n    pass\n")
    events = load_ruleset(get_game("points-odyssey")).rules.events
    calm = "".join(f"events.{name}.copies = {int(name == 'road_trip')}\n" for name in events)
    (tmp_path / "calm.toml").write_text(calm)

    def run(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments)

    return run


@pytest.fixture
def rich(play):
    return lambda *lines: play(lines, *RICH, "--variant", "calm.toml").out


def typed(action):
    if action["do"] == "fly":
        route = f"via {action['via']}" if action["via"] else "nonstop"
        return [f"fly {action['airline']} to {action['to']} {route}"]
    if action["do"] == "draw":
        return ["draw", " ".join(action["kept"])][: len(action["drawn"])]
    if action["do"] == "assign":
        return [f"assign {action['category']} {action['card'] or 'best'}"]
    return [" ".join(str(value) for name, value in action.items() if name != "approved")]


@pytest.mark.parametrize(
    ("variant", "bots"),
    [("base", "random"), ("expert", "greedy"), ("open-table", "hotel-hoarder"), ("co-op", "ticket-chaser")],
)
def test_people_who_type_the_bots_moves_get_the_bots_scores(play, variant, bots):
    game = odyssey_sim.replay(3, players=3, variants=variant, bots=bots, settings={"rounds": 5})
    lines = [seat["character"] for seat in game["seats"] if variant == "open-table"]
    lines += [",".join(seat["tickets"]) for seat in game["seats"] if variant != "expert"]
    for turn in game["turns"]:
        lines += [line for action in turn["actions"] for line in typed(action)] + ["end"]
    finished = play(
        lines, "--index", 3, "--players", 3, "--variant", variant, "--human", "all", "--set", "rounds=5"
    )
    assert (finished.code, "Not allowed" in finished.out) == (0, False)
    scores = dict(re.findall(r"Seat (\d), \w+ \(human\): (-?\d+) VP", finished.out))
    assert [int(scores[seat]) for seat in "123"] == [final["vp"] for final in game["final"]]


def test_the_menu_gives_a_trips_price_and_vp_and_its_number_books_it(rich):
    # Atlanta's Marriott is printed at 32,000 points and 3 VP: 75% of that, and 2 x 3 + 1 + the Executive's 4.
    out = rich("1")
    assert re.search(
        r"Travel +1 +Stay at Atlanta.* \+11 VP; 24,000 marriott points; transfer 24,000 (chase|amex)", out
    )
    assert "[marriott -24,000]\n      +11 VP (hotels 7, skills 4)" in out


def test_a_trip_that_would_take_the_build_is_confirmed_first(rich):
    out = rich("transfer 1000 chase hyatt", "stay marriott", "", "stay marriott", "1", "draw")
    before, after = out.split("Nothing done.")
    assert "Its transfers take your Build.\nWhich?" in before
    assert "stay at Atlanta" not in before
    assert "stay at Atlanta" in after
    assert "This needs the Build, which is used" in after


def test_a_move_can_be_chosen_piece_by_piece(rich):
    out = rich("t amex", "hilton", "3", "999", "1,234", "as", "1")
    assert "Choose a number from 1 to 3." in out
    assert "below the minimum transfer" in out
    assert "[amex -1,234, hilton +2,468]" in out
    assert "put dining on sapphire_preferred" in out


REFUSALS = {
    "99": "Choose a number from the menu",
    "1²": "Choose a number from the menu",
    "dance": "'dance' is not known here",
    "a": "could be apply or assign or achievements",
    "fly ATL": "must end somewhere other than where it began",
    "fly BOS nonstop united": "does not fly this route",
    "fly via NYC ATL": "must end somewhere other than where it began",
    "fly NYC BOS": "'BOS' is not known here",
    "fly via": "'via' is not known here",
    "apply sapphire_preferred": "You already hold",
    "apply amex_gould": "Did you mean 'amex_gold'?",
    "rest citi": "hold no card from that bank",
    "stay hyatt": "no hotel in this city",
    "transfer 5k chase delta": "does not transfer there",
    "transfer 30001 chase united": "balance is too low",
    "transfer 1e99 chase united": "balance is too low",
    "transfer -5000 chase united": "below the minimum",
    "transfer 1500.5 chase united": "not a whole number",
    "assign dining bilt": "do not hold that card",
    "end now": "one word too many",
}


def test_a_wrong_entry_gets_its_reason_and_changes_nothing(rich):
    out = rich(*REFUSALS, "transfer all chase united")
    for entry, reason in REFUSALS.items():
        assert reason in out.split(f"> {entry}\n")[1].splitlines()[0]
    assert "[chase -30,000, united +30,000]" in out


def test_a_person_cannot_overrun_the_engines_limit_on_moves(rich):
    out = rich(*["assign all best"] * 8, "end")
    assert out.count("a turn holds at most 64 moves") == 1
    assert "Round 2 of 10" in out


def test_a_menu_number_keeps_its_meaning_as_the_turn_goes_on(rich):
    menus = rich("1", "10", "1").split("== Seat")[1:]
    before, after_travel, _, after_build = (
        dict(re.findall(r"(?m)^\w* +(\d+)  (\w+)", menu)) for menu in menus
    )
    assert after_travel.items() < before.items()
    assert after_travel == dict(
        zip(["8", "9", "10", "11", "13"], ["Apply", "Rest", "Draw", "Transfer", "End"], strict=True)
    )
    assert after_build == {"13": "End"}


def test_the_number_of_a_move_that_is_gone_gives_the_reason(rich):
    assert "> 10\n  Not allowed. This needs the Build, which is used." in rich("9", "10")


def test_undo_takes_back_a_trip_with_its_transfers(rich):
    before, _, after = rich("1", "undo", "undo").split("== Seat")[1:]
    assert before.split("> ")[0] == after.split("> ")[0]
    assert "there is no move to undo" in after


def test_a_trip_out_of_reach_is_refused_with_its_price(play):
    poor = ["--set", "start_points.chase=0", "--set", "start_points.amex=0", "--variant", "calm.toml"]
    out = play(["stay marriott"], *RICH[:-4], *poor).out
    assert "You can raise only 10,000 marriott points this turn. It costs 24,000 marriott points." in out


def test_the_opening_prompt_shows_the_award_tickets_of_round_one(play):
    out = play(["players"], "--players", 3, "--set", "award_tickets=5").out
    assert "Award tickets left (united 5, delta 5, american 5" in out


def test_a_draft_keeps_each_characters_number(play):
    out = play(["2", "2", "3"], "--players", 3, "--variant", "open-table", "--human", "all").out
    assert "That character is taken" in out
    assert re.findall(r"(\d)  Pick (\w+)", out.rpartition("== Seat 3:")[2].partition("> ")[0]) == [
        ("1", "consultant"),
        ("4", "foodie"),
        ("5", "landlord"),
        ("6", "executive"),
    ]


def test_looking_around_makes_no_move(rich):
    out = rich("?", "players", "map bos", "cards", "achievements", "characters")
    for line in [
        r"transfer AMOUNT\|all",
        r"executive: 2 VP\n +City +ATL\n +Points +chase 30,000, amex 30,000\n +Tickets +0 open",
        r"to ATL +12,500 +delta",
        r"amex_gold +Bonus: 25,000 amex points after \$3,000",  # 20,000 and the Executive's 25%
        r"Hub Master +5 VP +1 of 4 hubs",
        r"executive +Starts in ATL.*Scores 2 VP at every income",
    ]:
        assert re.search(line, out)
    assert out.count("== Seat") == 1


def test_the_bots_tickets_stay_secret_until_they_are_completed(play):
    game = odyssey_sim.replay(players=3)
    out = play(["1 2", *["players", "end"] * 10], "--players", 3).out
    secrets = [ticket for seat in game["seats"][1:] for ticket in seat["tickets"]]
    assert len(secrets) == 4
    assert "Final scores" in out
    assert not [ticket for ticket in secrets if ticket in out.replace(f"completes {ticket}", "")]
    assert "draw tickets:" not in out


def test_people_at_one_terminal_see_their_tickets_on_a_private_screen(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    entries = iter(["", "1 2", "", "1 2", "", "draw", "1", "end", "", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(entries))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = cli("play", "--players", 3, "--human", "1,2", "--seed", 1).out
    private = f"{re.escape(OPEN_PRIVATE_SCREEN)}(.*?){re.escape(CLOSE_PRIVATE_SCREEN)}"
    screens = re.findall(private, out, re.DOTALL)
    assert [set(re.findall(r"== Seat (\d)", screen)) for screen in screens] == [{"1"}, {"2"}, {"1"}, {"2"}]
    public = re.sub(private, "", out, flags=re.DOTALL)
    assert "draw tickets and keep 1" in public
    assert "== Seat" not in public
    assert "of these tickets" not in public


@pytest.mark.parametrize("lines", [[], ["quit"], ["1", "1 1", "1 2", "transfer", "Q"]])
def test_quitting_or_the_end_of_input_ends_the_game_cleanly(play, lines):
    finished = play(lines, "--players", 3)
    assert finished.code == 0
    assert "The game was left unfinished.\n" in finished.out


def test_ctrl_c_ends_the_game_cleanly(cli, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    finished = cli("play")
    assert finished.code == 130
    assert "Error" not in finished.err


def test_a_bot_that_fails_is_blamed_without_asking_the_person_again(play, tmp_path):
    crash = "def take_turn(rules, table, me):\n    assert table.players[0].transfers == 0\n"
    (tmp_path / "fragile.py").write_text(crash)
    finished = play(["1 2", "transfer 1000 chase united", "end"], "--players", 3, "--bots", "fragile.py")
    assert finished.code == 4
    assert "fragile.py, line 2: AssertionError" in finished.err
    assert "Replay it" not in finished.err
    assert finished.out.count("of these tickets") == 1


def test_a_character_whom_the_deal_left_out_takes_the_first_free_seat(play):
    dealt = [seat["character"] for seat in odyssey_sim.replay(players=3)["seats"]]
    absent = min({"consultant", "family", "nomad", "foodie"} - set(dealt))
    out = play(["1 2"] * 2, "--players", 3, "--human", f"{absent},{dealt[0]}").out
    assert f"Seat 1, {dealt[0]} (human)" in out
    assert f"Seat 2, {absent} (human)" in out
    assert re.search(rf"Seat 3, {dealt[2]} \((?!human)", out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--human", 4], "the seats are 1 to 3"),
        (["--human", "nomadd"], "Did you mean 'nomad'?"),
        (["--human", "nomad", "--variant", "open-table"], "has a draft"),
        (["--human", "nomad", "--characters", "family,foodie,landlord"], "leaves out"),
        (["--human", "nomad,family,foodie,landlord"], "more people than the 3 seats"),
    ],
)
def test_people_who_cannot_be_seated_are_told_why(play, arguments, message):
    finished = play([], "--players", 3, *arguments)
    assert finished.code == 2
    assert message in finished.err


def test_a_long_line_goes_on_under_its_column():
    assert folded("Goals  NYC-LAX, SEA-MIA, BOS-DEN", 29) == "Goals  NYC-LAX, SEA-MIA,\n       BOS-DEN"
