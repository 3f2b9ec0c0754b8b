"""`run`, `replay` and `rules show` as a designer or a script uses them."""

import json
import re
import shlex

import pytest

from odyssey_sim import simulate

CHARACTERS = {"consultant", "family", "nomad", "foodie", "landlord", "executive"}
SMALL = ("--games", 60, "--jobs", 1)


def test_run_gives_a_cell_for_each_variant_and_player_count(cli):
    done = cli(
        "run",
        *SMALL,
        "--seed",
        3,
        "--players",
        3,
        "--players",
        6,
        "--variant",
        "base",
        "--variant",
        "sprint",
        "--json",
    )
    assert (done.code, done.json["seed"]) == (0, 3)
    cells = done.json["cells"]
    assert [(cell["variant"], cell["players"], cell["games"]) for cell in cells] == [
        (variant, players, 60) for variant in ("base", "sprint") for players in (3, 6)
    ]
    for cell in cells:
        assert cell["characters"].keys() == CHARACTERS
        assert list(cell["seats"]) == [str(seat + 1) for seat in range(cell["players"])]
        assert cell["bots"].keys() == {"greedy", "ticket-chaser", "hotel-hoarder"}
        for row in (row for group in ("characters", "seats", "bots") for row in cell[group].values()):
            assert row.keys() >= {"appearances", "win_rate", "interval", "fair_share", "verdict", "mean_vp"}
            assert 0 <= row["interval"][0] <= row["win_rate"] <= row["interval"][1] <= 1
            assert row["fair_share"] == pytest.approx(1 / cell["players"])


def test_the_command_and_the_python_call_are_the_same_run(cli):
    printed = cli("run", *SMALL, "--seed", 8, "--set", "rounds=5", "--bots", "greedy,random", "--json").json
    result = simulate(games=60, jobs=1, seed=8, settings={"rounds": 5}, bots=["greedy", "random"])
    assert printed["cells"] == result.to_json()["cells"]
    rates = result.characters.set_index("character")["win_rate"].to_dict()
    assert rates == {name: row["win_rate"] for name, row in printed["cells"][0]["characters"].items()}


def test_the_table_names_the_characters_bots_seed_and_rules(cli):
    done = cli("run", *SMALL, "--seed", 4242, "--variant", "expert", "--set", "card_limit=3")
    assert done.code == 0
    for word in (*CHARACTERS, "greedy", "hotel-hoarder", "4242", "expert", "card_limit"):
        assert word in done.out


def test_a_character_made_unbeatable_is_called_overpowered(cli):
    done = cli("run", *SMALL, "--set", "characters.foodie.income_vp=100", "--json")
    rows = done.json["cells"][0]["characters"]
    assert (rows["foodie"]["win_rate"], rows.pop("foodie")["verdict"]) == (1, "overpowered")
    assert {row["verdict"] for row in rows.values()} == {"underpowered"}


@pytest.mark.parametrize("games", ["1000", "1_000", "1,000", "1e3", "1k", "0.001M"])
def test_ways_to_write_a_number_of_games(cli, games):
    done = cli("run", "--games", games, "--jobs", 1, "--set", "rounds=1", "--json")
    assert done.json["cells"][0]["games"] == 1000


@pytest.mark.parametrize("command", ["run", "replay"])
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--set card_limt=3", ["card_limt", "card_limit"]),
        ("--set characters.executive.incme_vp=0", ["incme_vp", "income_vp"]),
        ("--set characters.exective.income_vp=0", ["exective", "executive"]),
        ("--set rounds=31", ["rounds", "30"]),
        ("--set rounds=many", ["rounds", "many"]),
        ("--set rounds", ["KEY=VALUE"]),
        ("--bots gredy", ["gredy", "greedy"]),
        ("--bots nowhere/bot.py", ["nowhere/bot.py"]),
        ("--bots exective=greedy", ["exective", "executive"]),
        ("--bots greedy:thrft=1", ["thrft", "thrift"]),
        ("--characters nomad,foody,family --players 3", ["foody", "foodie"]),
        ("--characters nomad,foodie,family", ["6 players", "only 3"]),
        ("--variant sprnt", ["sprnt", "sprint"]),
        ("--game points-odysey", ["points-odysey", "points-odyssey"]),
        ("--players 2", ["--players", "3"]),
        ("--players 7", ["--players", "6"]),
        ("--seed -1", ["--seed"]),
        ("--games 0", ["--games"]),
    ],
)
def test_bad_input_is_named_with_a_suggestion(cli, command, arguments, words):
    done = cli(command, *arguments.split(), "--json")
    assert (done.code, done.out) == (2, "")
    assert [word for word in words if word not in done.err] == []


@pytest.mark.parametrize("arguments", ["--index -1", "--count 0", "--players 3 --players 4"])
def test_replay_needs_one_definite_game(cli, arguments):
    done = cli("replay", *arguments.split())
    assert (done.code, done.out) == (2, "")


def test_the_text_replay_tells_the_same_game_as_the_json(cli):
    arguments = ("replay", "--seed", 6, "--index", 41, "--players", 3)
    game, text = cli(*arguments, "--json").json, cli(*arguments).out
    position = 0
    for turn in game["turns"]:
        for action in turn["actions"]:
            if action["do"] in ("fly", "transfer"):
                position = text.index(
                    action["to"] if action["do"] == "fly" else f"{action['amount']:,}", position
                )
    assert position > 0
    assert all(str(seat["vp"]) in text[position:] for seat in game["final"])


FAULTY_BOT = """
from odyssey_sim.games.points_odyssey import kit

{decorator}
def take_turn(rules, table, me):
    if table.round_number == 2 and rules.rest_points == 1234 and kit.roll(me.dice, 60) == 0:
        {fault}
"""


@pytest.mark.parametrize(
    ("decorator", "fault", "cause"),
    [
        ("@kit.jit", "kit.transfer(me, 0, rules.bank_count, 5)", "below the minimum"),
        ("@kit.jit", "me.hand.tickets[99 + me.number] = 0", "line 7"),
        ("", "raise ValueError('no idea')", "line 7: ValueError: no idea"),
    ],
    ids=["illegal move", "compiled crash", "python crash"],
)
def test_a_faulty_bot_stops_the_run_with_a_command_that_replays_it(cli, tmp_path, decorator, fault, cause):
    bot = tmp_path / "my bots" / "clumsy.py"
    bot.parent.mkdir()
    bot.write_text(FAULTY_BOT.format(decorator=decorator, fault=fault))
    arguments = ["--bots", f"greedy,nomad={bot}", "--seed", 12, "--variant", "sprint", "--players", 3]
    arguments += ["--set", "rest_points=1234", "--characters", "nomad,family,foodie,landlord"]

    failures = [cli("run", "--games", 2000, "--jobs", jobs, *arguments, "--json") for jobs in (1, 2)]
    assert [(failure.code, failure.out) for failure in failures] == [(4, "")] * 2
    message, other = (failure.err[failure.err.index("Error: ") :] for failure in failures)
    assert message == other
    assert cause in message and "Traceback" not in message
    index = int(re.search(r"bot 'clumsy' failed in game (\d+) of seed 12", message)[1])

    program, *command = shlex.split(message.partition("Replay it with: ")[2])
    replayed = cli(*command)
    assert (program, replayed.code) == ("odyssey-sim", 4)
    assert replayed.err.endswith(message)
    assert "nomad" in replayed.out.lower()  # the game is told up to the fault
    assert index > 0
    assert cli("run", "--games", index, "--jobs", 1, *arguments).code == 0  # and it was the first


def test_rules_show_gives_each_key_a_value_and_a_meaning(cli):
    keys = cli("rules", "show", "--json").json
    assert all(entry["meaning"] for entry in keys.values())
    by_the_rulebook = {
        **dict.fromkeys(["random_homes", "bonuses_expire", "first_flight_once", "apply_needs_travel"], False),
        **dict.fromkeys(["connections_count", "tickets_count_past_landings"], True),
        **{
            "rounds": 10,
            "opening_pool": 5,
            "card_limit": 2,
            "approval_percent": 100,
            "award_seats": "shared",
        },
        **{"characters.executive.income_vp": 2, "characters.executive.stay_vp": 4},
    }
    assert {key: keys[key]["value"] for key in by_the_rulebook} == by_the_rulebook
    assert re.search(r"^card_limit = 2 +# \w", cli("rules", "show").out, re.MULTILINE)


def test_every_line_of_rules_show_can_be_given_back_to_set(cli):
    shown = cli("rules", "show", "--variant", "sprint").out
    settings = re.findall(r"^(\S+) = (.*?) +# ", shown, re.MULTILINE)
    assert len(settings) > 500
    done = cli("rules", "show", "--json", *(f"--set={key}={value}" for key, value in settings))
    assert json.loads(done.out) == cli("rules", "show", "--variant", "sprint", "--json").json


def test_rules_show_suggests_a_key(cli):
    done = cli("rules", "show", "card_limt")
    assert done.code == 2
    assert "card_limit" in done.err
