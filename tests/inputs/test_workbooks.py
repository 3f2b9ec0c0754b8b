import csv
import shutil
import subprocess

import openpyxl
import pytest

import odyssey_sim
from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.inputs.exports import export_workbook
from odyssey_sim.inputs.rulesets import load_ruleset
from tests.inputs.folders import GAME

pytestmark = pytest.mark.filterwarnings("error::odyssey_sim.core.errors.InputWarning")


@pytest.fixture
def book(tmp_path):
    export_workbook(GAME, tmp_path / "game.xlsx")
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


def test_a_sheet_that_is_missing_or_misnamed_is_reported(book, read):
    book["effects"].title = "effect"
    with pytest.warns(InputWarning, match="sheet effect is ignored"):
        read()
    del book["effect"], book["routes"]
    with pytest.raises(InputError, match="no sheet 'routes'"):
        read()


@pytest.mark.parametrize("content", [b"", b"a,b\n", b"PK\x03\x04 cut short"])
def test_a_file_that_is_no_workbook_is_refused(tmp_path, cli, content):
    (tmp_path / "game.xlsx").write_bytes(content)
    done = cli("rules", "check", tmp_path / "game.xlsx")
    assert (done.code, "not a workbook" in done.err) == (2, True)


@pytest.mark.slow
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
