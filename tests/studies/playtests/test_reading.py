"""Every log here is made up."""

import json
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

import odyssey_sim
from odyssey_sim import InputError
from odyssey_sim.studies.playtests.reading import read_log
from odyssey_sim.studies.request import Request

HERE = Path(__file__).parent
PIG = HERE.parents[2] / "docs/examples/pig.py"
GAMES = [
    [("Ann", "executive", 118, 1), ("Bo", "nomad", 104, 0), ("Cy", "family", 77, 0), ("Di", "foodie", 61, 0)],
    [("Bo", "landlord", 95, 0), ("Cy", "nomad", 121, 1), ("Ann", "consultant", 88, 0)],
]
LONG = """Game,Player,Character,Score
1,Ann,Executive,118
1,Bo,Nomad,104
1,Cy,Family,77
1,Di,Foodie,61
2,Bo,Landlord,95
2,Cy,Nomad,121
2,Ann,Consultant,88
"""
LAYOUTS = {
    "plain": LONG,
    "semicolons": LONG.replace(",", ";"),
    "no numbers": "".join(line.partition(",")[2] for line in LONG.splitlines(keepends=True)),
    "numbered once, with a total": LONG.replace("\n1,", "\n,")
    .replace("\n2,", "\n,")
    .replace(",Ann,Ex", "#1,Ann,Ex")
    .replace(",Bo,La", "#2,Bo,La")
    + "Total,,,664\n",
    "sorted by player": "Game,Player,Character,Score\n"
    + "\n".join(sorted(LONG.splitlines()[1:], key=lambda line: line[2:])),
    "the title for a number": LONG.replace("\n1,", "\nPoints Odyssey,").replace("\n2,", "\nPoints Odyssey,"),
    "as people type": LONG.replace("Executive,118", "the EXEC , 90+28")
    .replace("Landlord,95", "Landlrod,95 VP")
    .replace("2,Cy", "Game,Player,Character,Score\n2,cy"),
    "words of a header in a player's row": LONG.replace("Score", "Score,Result,Where")
    .replace("118", "118,win,home")
    .replace("121", "121,1st,home"),
    "a heading of their own": LONG.replace("Character", "Hero"),
    "an evening for a number": LONG.replace("\n2,", "\n1,"),
    "places": """Date,Name,Role,Points,Place,Notes
3 Nov,Ann,Executive,118,1st,close
,Bo,Nomad,104,2nd,
,Cy,Family,77,3rd,
,Di,Foodie,61,4th,
10 Nov,Bo,Landlord,95,2nd,
,Cy,Nomad,121,1st,
,Ann,Consultant,88,3rd,
""",
    "a row for each game": """Our games
Date,Ann's character,Ann's score,Bo char,Bo score,Cy Char,Cy VP,Di role,Di pts,Winner,Ann total,Bo wins
3 Nov,Executive,118,Nomad,104,Family,77,Foodie,61,Ann,118,0
3 Nov,Consultant,88,Landlord,95,Nomad,121,-,-,Nomad,206,0
Total,,206,,199,,198,,61,,,
""",
    "names for headings": """Ann,Score,Bo,Score,Cy,Score,Di,Score,,Ann,Bo,Cy,Di
Executive,118,Nomad,104,Family,77,Foodie,61,,118,104,77,61
Consultant,88,Landlord,95,Nomad,121,,,,206,199,198,61
""",
    "names over headings": """,Ann,,Bo,,Cy,,Di,
Game,Character,Score,Character,Score,Character,Score,Character,Score
1,Executive,118,Nomad,104,Family,77,Foodie,61
2,Consultant,88,Landlord,95,Nomad,121,,
""",
    "numbered chairs": ",".join(f"Player {at},Character {at},Score{at}" for at in range(1, 5))
    + """
Ann,Executive,118,Bo,Nomad,104,Cy,Family,77,Di,Foodie,61
Bo,Landlord,95,Cy,Nomad,121,Ann,Consultant,88,,,
""",
}


@pytest.fixture
def read(tmp_path):
    def log(text, name="log.csv", encoding="utf-8", **options):
        (tmp_path / name).write_text(text, encoding)
        return read_log(tmp_path / name, Request.of(**options))

    return log


def told(log):
    return [
        sorted((each.person, each.character, each.score, each.win) for each in game.players)
        for game in log.games
    ]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_games(read, text):
    log = read(text)
    assert sorted(told(log)) == sorted(map(sorted, GAMES))
    assert not log.left_out
    assert all(each.seat is None for game in log.games for each in game.players)


def test_a_column_for_each_character(read):
    log = read(
        "Date,Executive,Nomad,Family,Foodie,Landlord,Consultant\n1 Nov,118,104,77,61,,\n2 Nov,,121,,,95,88\n",
        encoding="utf-16",
    )
    assert told(log) == [sorted(("", *each[1:]) for each in game) for game in GAMES]


def test_a_sheet_and_an_export_of_the_same_games_agree():
    sheet, export = (
        read_log(HERE / name, Request.of()) for name in ("one-row-per-player.csv", "bg-stats.json")
    )
    assert told(export)[1].pop(0) == ("P1", "consultant", None, 0)  # the export lacks this one score
    assert [told(sheet)[at] for at in (0, 2)] == [told(export)[at] for at in (0, 2)]
    assert told(sheet)[2][0] == ("P1", "executive", 102, 0)  # a tie, which the winner's mark settles
    assert [each.seat for each in sheet.games[1].players] == [0, 1, 2]
    assert [each.seat for each in export.games[1].players] == [0, None, None]
    assert export.left_out == [
        ("play 4 (2026-11-12)", "it is marked as ignored"),
        ("1 play of Another game", "not Points Odyssey"),
    ]


def test_an_export_with_no_winner_or_several(read):
    tree = json.loads((HERE / "bg-stats.json").read_text())
    first, second, third = (play["playerScores"] for play in tree["plays"][:3])
    for each in (*first, *second):
        each["winner"] = False
    third[1]["winner"], first[3]["role"] = True, "Red\N{FULLWIDTH SOLIDUS}Foodie"
    log = read(json.dumps(tree), "export.json")
    assert [[each.win for each in game.players] for game in log.games] == [
        [1, 0, 0, 0],
        [None] * 3,
        [0.5, 0.5, 0, 0],
    ]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Landlord", "Pirate", "no character 'Pirate'"),
        ("Landlord", "Nomad", "it has nomad twice"),
        ("2,Bo,Landlord,95\n", "", "it has 2 players"),
        ("95\n2,Cy,Nomad,121", "\n2,Cy,Nomad,DNF", "neither a winner nor scores"),
    ],
)
def test_a_game_that_cannot_be_used_is_listed(read, old, new, reason):
    log = read(LONG.replace(old, new))
    ((where, why),) = log.left_out
    assert len(log.games) == 1 and where.startswith("game 2 (rows 6 to") and reason in why


def test_two_games_run_together_are_not_taken_for_one(read):
    rows = ["Executive,118,x", "Nomad,104,", "Family,77,", "Foodie,61,", "Landlord,95,x", "Consultant,88,"]
    with pytest.raises(InputError, match="If it is two games, number them"):
        read("\n".join(["Character,Score,Won", *rows]))


def test_games_of_other_rules_are_listed(read):
    text = LONG.replace("Score", "Score,Variant").replace("118", "118,base").replace("95", "95,sprint")
    assert read(text).left_out == [
        ("game 2 (rows 6 to 8)", "it has the rules 'sprint', not 'base'; see --variant")
    ]
    assert told(read(text, variants="sprint")) == [sorted(GAMES[1])]


def test_games_of_a_shipped_variant_are_not_judged_by_the_printed_rules(read):
    text = (
        LONG.replace("Score", "Score,Rules").replace("118", "118,Open Table").replace("95", "95,Open Table")
    )
    with pytest.raises(InputError, match="the rules 'Open Table', not 'base'; see --variant"):
        read(text)
    assert not read(text, variants="open-table").left_out


def test_other_games_and_other_tables_are_listed(read):
    other = "Catan,Ann,,10\nCatan,Bo,,8\nCatan,Cy,,7\n\nNo,Player,Notes,Total\n1,Ann,,9\n1,Bo,,8\n1,Cy,,7\n"
    log = read(LAYOUTS["the title for a number"] + other)
    assert told(log) == list(map(sorted, GAMES))
    assert sorted((where, why[:21]) for where, why in log.left_out) == [
        ("rows 13 to 16", "it is a table with ot"),
        ("rows 9 to 11", "it is a game of Catan"),
    ]


@pytest.mark.parametrize(
    ("marks", "wins"),
    [(("Bo", "", ""), [0, 1, 0]), (("Y", "N", "N"), [1, 0, 0]), (("tie",) * 3, [0.5, 0.5, 0])],
    ids=["a name in the first row", "a mark that is also an initial", "a tie for the whole game"],
)
def test_who_won_a_level_game(read, marks, wins):
    rows = "1,Ann,Nomad,90,{}\n1,Bo,Family,90,{}\n1,N,Foodie,70,{}\n".format(*marks)
    (game,) = read(f"Game,Player,Character,Score,Winner\n{rows}").games
    assert [each.win for each in game.players] == wins


def test_characters_under_the_heading_name_are_not_people(read):
    (game,) = read("Game,Name,Score\n1,Nomad,90\n1,Family,80\n1,Foodie,70\n").games
    assert [each[:2] for each in game.players] == [("", "nomad"), ("", "family"), ("", "foodie")]


def test_a_saved_draft_has_the_characters_that_were_picked(tmp_path):
    game = odyssey_sim.new_game(variants="open-table", players=3, bots="human,greedy,greedy")
    game.play(next(each for each in game.legal_moves() if "foodie" in each.values()))
    while not game.finished:
        game.play(game.legal_moves()[-1])
    game.save(tmp_path / "draft.json")
    assert read_log(tmp_path, Request.of()).games[0].players[0].character == "foodie"


def test_a_workbook_with_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Things to try"])
    for title in ("May", "June"):
        sheet = book.create_sheet(title)
        for line in LONG.splitlines():
            sheet.append([int(each) if each.isdecimal() else each for each in line.split(",")])
    for row in sheet["A6:D8"]:
        for cell in row:
            cell.font = Font(strike=True)
    book.save(tmp_path / "log.xlsx")
    log = read_log(tmp_path / "log.xlsx", Request.of())
    assert told(log) == [sorted(GAMES[at]) for at in (0, 1, 0)]
    assert [where for where, _ in log.left_out] == ["sheet June, game 2 (rows 6 to 8)"]
    assert [where for where, _ in log.notes] == ["sheet Sheet"]


def test_a_game_without_characters_is_read_by_seat(read):
    for text in ("Game,Seat,Score\n1,2,101\n1,1,80\n", "Seat 1 score,Seat 2 score\n80,101\n"):
        (game,) = read(text, game=PIG).games
        assert sorted((each.seat, each.score) for each in game.players) == [(0, 80), (1, 101)]


def test_a_layout_that_cannot_be_read_is_shown_one_that_can(read):
    with pytest.raises(InputError, match="like this") as refused:
        read("When,What happened\nMonday,Ann won\n")
    example = "\n".join(line.strip() for line in str(refused.value).split("\n\n")[1].splitlines())
    assert [each.person for each in read(example).games[0].players] == ["Ann", "Bo", "Cy"]


def test_the_template_is_read_once_it_is_filled_in(cli, tmp_path, read):
    path = tmp_path / "sheet.csv"
    assert cli("playtests", "--template", path).code == 0
    assert "no games yet" in cli("playtests", path).err
    filled = path.read_text() + "1,,Ann,Nomad,1,90,\n1,,Bo,Family,2,80,\n1,,Cy,Foodie,3,70,\n"
    assert [each.win for each in read(filled, path.name).games[0].players] == [1, 0, 0]
    assert cli("playtests", "--template", path).code == 2
    assert path.read_text() == filled


def test_a_folder_of_saved_games(tmp_path):
    for name, variant, is_finished in (
        ("a", "sprint", 1),
        ("b", "sprint", 1),
        ("c", "sprint", 0),
        ("d", "base", 1),
    ):
        game = odyssey_sim.new_game(variants=variant, players=3, bots="greedy,human,greedy", seed=ord(name))
        while is_finished and not game.finished:
            game.play(game.legal_moves()[-1])
        game.save(tmp_path / "games" / f"{name}.json")
    (tmp_path / "games" / "e.json").write_text("{")
    result = odyssey_sim.playtests(tmp_path, ladder="random,greedy", games=100, jobs=1)
    assert result.summary["games"] == 2 and list(result.manifest["rules"]) == ["sprint"]
    assert {seat: row["appearances"] for seat, row in result.summary["seats"].items()} == {"2": 2}
    reasons = {each["where"]: each["reason"] for each in result.summary["left_out"]}
    assert list(reasons) == ["c.json", "e.json", "d.json"]
    assert "not finished" in reasons["c.json"] and "other rules (base)" in reasons["d.json"]
