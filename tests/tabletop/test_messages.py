"""A mistake in a game's file, or in a bot's, gets the file, the line and what to do."""

import pytest

START = 'game = Design("Mine", players=2, scores=(0, 9))\nGO, STOP = game.option("go"), game.option("stop")\n'
PLAY = "def play(rules, table):\n    "


def failure(cli, game, *more, code=2):
    finished = cli("run", "--game", game, "--games", 2, *(more or ("--bots", "random")))
    assert (finished.code, "Traceback" in finished.err) == (code, False)
    return finished.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('game.number("goal", 50, (0, 9))', "goal is 50, which is outside its range of 0 to 9"),
        ('game.number("odds", 0.5, (0, 1))', "must be a whole number"),
        ('game.number("Big Goal", 1, (0, 9))', "one word in lower case"),
        ('game.field("scores", (0, 9))', "'scores' is taken"),
        ('game.field("pot", 100)', "give a range such as (0, 10)"),
        ('game.field("pot", (9, 0))', "(low, high)"),
        ('game.option("Go")', "two are called 'go'"),
        ('game.option("bid", (0, 3))', 'option("bid {}", (0, 10))'),
        ('game.option("bid {}", (0, 300))', "at most 256 options"),
        ('game.character("Hare", speed=2)', "unknown skill 'speed'"),
        ("import random", "Take chance from roll and draw"),
        ("x = (", "SyntaxError"),
        ("print(pot)", "NameError"),
    ],
)
def test_a_wrong_declaration(cli, write, line, cause):
    told = failure(cli, write(f"{START}{line}\n{PLAY}pass\n"))
    assert "mine.py, line 4: " in told
    assert cause in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAY + "pass\n", "needs one game = Design"),
        (START, "needs a function play(rules, table)"),
        (START + f'game.character("Hare")\n{PLAY}pass\n', "2 players need at least 2 characters"),
        (START + f'game.field("pot", (0, "gaol"))\n{PLAY}pass\n', "unknown number 'gaol'"),
    ],
)
def test_a_missing_part(cli, write, text, cause):
    assert cause in failure(cli, write(text))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("table.scores[0] = sum(x for x in table.scores)", "square brackets"),
        ("table.scores[0] = table.pott", "there is no field 'pott'"),
        ("choose(0, [GO, STOP])", "Write choose(table, seat, options)"),
        ("table.scores[0] = WORTH[1]", "Declare WORTH with game.number"),
        ("best = max(range(2), key=lambda seat: table.scores[seat])", "keeps the best so far"),
        ("table.scores[0] = game.most_decisions", "from rules"),
        ("table.scores[0] /= 2", "Divide with //"),
        ("table.scores[0] = max(0, table.scores[1] / 2)", "Divide with //"),
        ("half = table.scores[1] * 0.5; score(table, 0, half)", "Divide with //"),
        ("rules.goal -= 1", "rules may only be read"),
        ("draw(table, 0, rules.deck)", "rules may only be read"),
        ("table.scores[0] = WORHT", "'WORHT' is not defined. Did you mean 'WORTH'?"),
        ("return 1", "play returns nothing"),
        ("choose(table, 0, ['go', 'stop'])", "what game.option gave"),
    ],
)
def test_what_cannot_be_compiled(cli, write, line, advice):
    told = failure(cli, write(f"{START}WORTH = {{1: 2}}\n{PLAY}{line}\n"))
    assert "mine.py, line 6: " in told
    assert advice in told
    assert not any(jargon in told for jargon in ("int64", "unicode_type", "Cannot bind"))


def test_a_forgotten_import(cli, write):
    game = write(f"{START}{PLAY}win(table, 0)\n", head="from odyssey_sim.tabletop import Design\n")
    assert "line 5: 'win' is not defined. Add it to the import" in failure(cli, game)


def test_a_rounded_fraction_is_no_mistake(cli, write):
    game = write(f"{START}{PLAY}half = 7 / 2; half = int(half); table.scores[0] = half + round(7 / 3)\n")
    assert cli("replay", "--game", f"{game}:plain", "--bots", "random", "--json").json["final"][0]["vp"] == 5


def test_the_rules_are_not_changed_under_another_name(cli, write):
    game = write(f'{START}game.number("goal", 5, (0, 9))\n{PLAY}mine = rules; mine.goal = 4\n')
    assert "changed a number in rules" in failure(cli, game)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("table.scores[2] = 1", "IndexError"),
        ("table.scores[0] = 1 // table.scores[1]", "divide by zero"),
        ("choose(table, 2, [GO])", "no such seat"),
        ("choose(table, 0, [GO + 7])", "no game.option(...) stands for"),
        ("choose(table, 0, range(0))", "offers no options"),
        ("draw(table, 0, table.scores)", "empty pile"),
    ],
)
def test_a_crash_in_compiled_rules_has_its_line(cli, write, line, cause):
    told = failure(cli, write(f"{START}{PLAY}{line}\n"))
    assert "failed in game 0 of seed 1" in told
    assert "mine.py, line 5: " in told
    assert cause in told


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (
            "def choose(rules, table, seat, options):\n    return 5",
            "it chose 5, and the options are 0 (go), 1",
        ),
        ("def choose(rules, table, seat, options):\n    pass", "must return one of its options, not None"),
        ("def choose(table):\n    return 0", "choose(rules, table, seat, options)"),
        ("def choose(rules, table, seat, options):\n    table.scores[0] = 9", "bot.py, line 3"),
        ("def choose(rules, table, seat, options):\n    win(table, seat)", "a bot may call roll, but not"),
    ],
)
def test_a_faulty_bot(cli, write, bot, cause):
    game = write(f"{START}{PLAY}choose(table, 0, [GO, STOP])\n")
    assert cause in failure(cli, game, "--bots", write(bot, "bot.py"), code=4)


def test_a_missing_file_says_how_to_start(cli, write):
    assert "games new" in failure(cli, "absent.py")
