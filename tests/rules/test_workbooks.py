import csv
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import odyssey_sim
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.exports import export_workbook
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME

pytestmark = pytest.mark.filterwarnings("error::odyssey_sim.core.errors.InputWarning")
SHIPPED = load_ruleset(GAME).digest
VERSION_1_DIGESTS = {
    "points-odyssey": "20976737d87cf3898a671a809f602bb12c0984fc6203e8d0b48514d54b8e6314",
    "frequent-flyer": "f97af565aacd866f23870faa42055999e20a90544b605612f959a2857a8c90bb",
}


@pytest.fixture
def book(tmp_path):
    export_workbook(load_ruleset(GAME), tmp_path / "game.xlsx")
    return openpyxl.load_workbook(tmp_path / "game.xlsx")


@pytest.fixture
def read(book, tmp_path):
    def saved_and_read():
        book.save(tmp_path / "game.xlsx")
        return load_ruleset(GAME, data=tmp_path / "game.xlsx")

    return saved_and_read


def cell(sheet, key, column):
    row = next(row for row in sheet if row[0].value == key)
    return row[[each.value for each in sheet[1]].index(column)]


@pytest.mark.parametrize("name", ["points-odyssey", "frequent-flyer"])
def test_a_workbook_and_its_downloaded_sheets_hold_the_whole_rules(name, tmp_path, cli):
    game, path = get_game(name), tmp_path / "game.xlsx"
    assert cli("rules", "export", path, "--game", name).code == 0
    assert cli("rules", "export", path, "--game", name).code == 2
    assert cli("rules", "check", path, "--json").json["changes"] == []
    (downloads := tmp_path / "downloads").mkdir()
    for sheet in openpyxl.load_workbook(path).worksheets[:-2]:
        assert sheet.freeze_panes == "A2"
        with (downloads / f"My game - {sheet.title.title()}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(sheet.values)
    assert {load_ruleset(game, data=each).digest for each in (path, downloads)} == {load_ruleset(game).digest}


def test_it_explains_its_keys_and_offers_their_words(book):
    assert cell(book["settings"], "rounds", "range").value.startswith("1 to ")
    assert "VP" in cell(book["skills"], "id", "income_vp").comment.text
    assert {"B2:B500"} <= {str(each.sqref) for each in book["events"].data_validations.dataValidation}


def test_percentages_titles_fractions_and_other_sheets_are_ordinary(book, read):
    for each in (
        cell(book["characters"], "family", "dining"),
        cell(book["settings"], "stay_price_percent", "value"),
    ):
        each.value, each.number_format = each.value / 100, "0%"
    book["routes"].insert_rows(1)
    book["routes"]["A1"] = "Routes, third draft"
    book["routes"].merge_cells("A1:D1")
    book["hotels"].merge_cells("A2:A4")
    book.create_sheet("Ideas")["A1"] = "=1/0"
    assert read().digest == load_ruleset(GAME).digest


def test_a_row_adds_an_effect_and_a_cell_a_skill(book, read):
    effect = {"id": "gift", "owner": "characters.foodie", "when": "game_end", "do": "gain_vp", "amount": 3}
    book["effects"].append([effect.get(each.value) for each in book["effects"][1]])
    cell(book["skills"], "foodie", "income_vp").value = 1
    rules = read().rules
    assert (rules.effects["gift"].amount, rules.characters["foodie"].income_vp) == (3, 1)


@pytest.mark.parametrize(
    ("sheet", "address", "value", "cause"),
    [
        ("tickets", "C3", "lots", "not a number"),
        ("tickets", "C3", 0.125, "whole"),
        ("tickets", "A3", "Atlantis", "Atlantis"),
        ("tickets", "E3", "#REF!", "mend its formula"),
        ("routes", "C5", "=C4*2", "no saved value"),
        ("cities", "B2", "=A2", "no saved value"),
        ("settings", "B4", 1000, "must be from"),
        ("settings", "B4", "=5+5", "no saved value"),
        ("events", "B2", "magic", "magic"),
    ],
)
def test_a_mistake_names_its_sheet_and_cell(book, read, sheet, address, value, cause):
    book[sheet][address] = value
    with pytest.raises(InputError, match=f"game.xlsx, sheet {sheet}, cell {address}.*{cause}"):
        read()


@pytest.mark.parametrize(
    ("sheet", "title", "advice"),
    [
        ("skills", "Character skills", "If 'Character skills' holds them, rename it"),
        ("achievements", "Awards", "If you renamed it, change that back"),
        ("effects", "effect", "If 'effect' holds them"),
        ("routes", "Map", "If you renamed it"),
    ],
)
def test_an_absent_sheet_never_means_none(book, read, sheet, title, advice):
    book[sheet].title = title
    with pytest.raises(InputError, match=rf"^\S+: no sheet '{sheet}'. {advice}"):
        read()


def test_the_exact_name_wins_and_two_near_ones_are_refused(book, read):
    backup = book.copy_worksheet(book["routes"])
    backup.title, backup.sheet_state = "_routes", "hidden"
    book.move_sheet(backup, -len(book.sheetnames) + 2)
    (edited := book["routes"])["C2"] = 13_000
    assert read().rules.routes["ATL-BOS"].miles == 13_000
    for title in ("Routes!", "routes v2"):
        edited.title = title
        with pytest.raises(InputError, match=f"'_routes' and '{title}' could both be the routes"):
            read()
    edited.title = "Map"
    with pytest.raises(InputError, match="no sheet 'routes'"):
        read()


@pytest.mark.parametrize(
    ("sheet", "column", "heading"),
    [("skills", "income_vp", None), ("skills", "income_vp", "#REF!"), ("cities", "coast", None)],
)
def test_a_column_that_has_lost_its_heading_is_refused(book, read, sheet, column, heading):
    (lost := cell(book[sheet], "id", column)).value = heading
    with pytest.raises(InputError, match=f"sheet {sheet}, cell {lost.coordinate}: "):
        read()


def test_two_values_for_one_key_are_refused_with_both_places(book, read):
    book["settings"].append(["characters.executive.income_vp", 2])
    assert read().digest == SHIPPED
    book["settings"].cell(row := book["settings"].max_row, 2, 0)
    skill = cell(book["skills"], "executive", "income_vp").coordinate
    with pytest.raises(InputError, match=f"skills, cell {skill}.* 2 here, but 0 in .*settings, cell B{row}"):
        read()


def strike(cells):
    for each in cells:
        each.font = Font(strike=True)


def test_a_row_that_is_struck_through_is_left_out_and_listed(book, read, cli, tmp_path):
    book["hotels"].merge_cells("A2:A4")
    strike([*book["tickets"][2], *book["achievements"][2], *book["hotels"][3][1:]])
    read()
    checked = cli("rules", "check", tmp_path / "game.xlsx", "--json").json
    assert {each["key"]: each["after"] for each in checked["changes"]} == dict.fromkeys(
        ["tickets.NYC-LAX", "achievements.million_miler", "hotels.NYC-marriott"]
    )
    assert sum("struck through" in each for each in checked["skipped"]) == 3


def test_a_cell_that_is_struck_alone_is_refused(book, read):
    strike([book["tickets"]["C2"]])
    book["routes"]["D6"] = CellRichText("delta ", TextBlock(InlineFont(strike=True), "american"))
    with pytest.raises(InputError, match=r"(?s)cell D6: part of this cell is struck.*cell C2: this cell is"):
        read()


@pytest.mark.parametrize("sheet", ["tickets", "events", "settings"])
def test_a_row_hidden_by_hand_is_refused_and_one_hidden_by_a_filter_is_read(book, read, sheet):
    book[sheet].row_dimensions[5].hidden = True
    book[sheet].auto_filter.ref = book[sheet].dimensions
    with pytest.raises(InputError, match=f"sheet {sheet}, row 5: this row is hidden. To keep it.*to cut it"):
        read()
    book[sheet].auto_filter.add_filter_column(0, ["NYC"])
    assert read().digest == SHIPPED


def test_a_hidden_column_is_read_only_if_the_table_needs_it(book, read):
    book["cities"].column_dimensions["C"].hidden = True
    assert read().digest == SHIPPED
    book["skills"].column_dimensions[cell(book["skills"], "id", "income_vp").column_letter].hidden = True
    with pytest.raises(InputError, match="column 'income_vp' is hidden"):
        read()


@pytest.mark.parametrize("sheet", ["airlines", "brands", "events"])
def test_totals_notes_and_the_header_again_are_no_entries(book, read, sheet):
    header = [each.value for each in book[sheet][1]]
    for row in (["Total"], ["Total", 3], ["TODO"], ["TODO", "add one more"], header, ["# later", "x"]):
        book[sheet].append(row)
    assert read().digest == SHIPPED


def test_an_entry_sorted_above_its_header_is_refused(book, read):
    book["airlines"].insert_rows(1)
    book["airlines"]["A1"], book["airlines"]["B1"] = "alaska", "Alaska"
    with pytest.raises(InputError, match="airlines, row 1: this entry is above the header"):
        read()


def test_only_a_percentage_may_be_shown_as_one(book, read):
    bonus = cell(book["events"], "transfer_bonus_united", "amount")
    bonus.value, bonus.number_format = 0.3, "0%"
    book["tickets"]["C2"].number_format = "0_%"
    assert read().digest == SHIPPED
    book["effects"].append(["gift", "everyone", "income", None, None, "gain_vp", 0.1])
    book["effects"]["G2"].number_format = "0%"
    with pytest.raises(InputError, match=r"cell G2.*'10%' is a percentage"):
        read()


def test_an_old_workbook_is_asked_for_as_xlsx(tmp_path, cli):
    (tmp_path / "x.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(60))
    for command in (["rules", "check"], ["rules", "show", "--data"]):
        done = cli(*command, tmp_path / "x.xls")
        assert (done.code, "Save it as .xlsx" in done.err) == (2, True)


@pytest.mark.parametrize("name", ["points-odyssey", "frequent-flyer"])
def test_a_version_1_workbook_opens_whole(name):
    """Never update these fixtures: they stand for the workbooks that designers have."""
    path, game = Path(__file__).parents[1] / "fixtures" / "workbooks_v1" / f"{name}.xlsx", get_game(name)
    assert load_ruleset(game, data=path).digest == VERSION_1_DIGESTS[name]


@pytest.mark.parametrize("content", [b"", b"a,b\n", b"PK\x03\x04 cut short"])
def test_a_file_that_is_no_workbook_is_refused(tmp_path, cli, content):
    (tmp_path / "game.xlsx").write_bytes(content)
    done = cli("rules", "check", tmp_path / "game.xlsx")
    assert (done.code, "not a workbook" in done.err) == (2, True)


@pytest.mark.costly
@pytest.mark.skipif(not shutil.which("soffice"), reason="this needs LibreOffice")
@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_round_trip_through_libreoffice_gives_formulas_their_values(book, tmp_path, suffix):
    book["tickets"]["C2"] = "=5+6"
    share = cell(book["characters"], "family", "dining")
    share.value, share.number_format = "=15/100", "0%"
    book["hotels"].merge_cells("A2:A4")
    book.save(tmp_path / "game.xlsx")
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'user').as_uri()}", "--headless"]
    subprocess.run(
        [*command, "--convert-to", suffix, "--outdir", "out", "game.xlsx"], cwd=tmp_path, check=True
    )
    assert load_ruleset(GAME, data=tmp_path / f"out/game.{suffix}").digest == load_ruleset(GAME).digest


def test_a_result_saves_as_a_workbook_in_which_text_stays_text(tmp_path):
    (tmp_path / "=SUM(1).toml").write_text("rounds = 2")
    result = odyssey_sim.simulate(games=12, variants=tmp_path / "=SUM(1).toml")
    book = openpyxl.load_workbook(odyssey_sim.save_report(result, tmp_path / "result.xlsx"))
    assert (book["characters"]["A2"].value, book["characters"]["A2"].data_type) == ("=SUM(1)", "s")
    header, *rows = book["characters"].values
    assert [row[header.index("win_rate")] for row in rows] == pytest.approx(list(result.characters.win_rate))
    assert len(book.sheetnames) == len(result.tables) + 1
