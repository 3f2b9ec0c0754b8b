import pytest

from odyssey_sim.core.installed import game_ids
from odyssey_sim.rules.fields import Problem
from tests.rules.folders import GAME, Folder, as_csv


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mine")


@pytest.mark.parametrize("game", game_ids())
def test_an_export_checks_clean_and_holds_the_shipped_rules(cli, tmp_path, game):
    assert cli("rules", "export", tmp_path / "a" / "b", "--game", game).code == 0
    checked = cli("rules", "check", tmp_path / "a" / "b", "--json")
    assert (checked.code, checked.err, checked.json["game"], checked.json["changes"]) == (0, "", game, [])


def test_export_overwrites_only_when_asked(cli, tmp_path):
    (tmp_path / "routes.csv").write_text("mine")
    refused = cli("rules", "export", tmp_path)
    assert refused.code == 2 and "--overwrite" in refused.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert cli("rules", "export", tmp_path, "--overwrite").code == 0
    assert (tmp_path / "routes.csv").read_text().startswith("a,b,miles")


def test_a_file_is_no_folder(cli, folder):
    for command in ("export", "check"):
        refused = cli("rules", command, folder.path / "routes.csv")
        assert refused.code == 2 and "routes.csv" in refused.err


def test_check_lists_the_changes(cli, folder):
    folder.replace("routes.csv", "ATL,BOS,12500", "ATL,BOS,13000")
    folder.replace("tickets.csv", "NYC,LAX", "LAX,NYC")
    assert cli("rules", "check", folder.path).out.splitlines()[-3:] == [
        "  routes.ATL-BOS.miles: 12500 -> 13000",
        "  tickets.NYC-LAX: removed",
        "  tickets.LAX-NYC: added",
    ]


def test_check_lists_every_mistake_at_once(cli, folder):
    folder.append("cities.csv", "PDX,Portland,45.5,-122.7,west,no")
    folder.replace("routes.csv", "ATL,DEN", "ATL,DNE")
    folder.append("routes.csv", "BOS,ATL,1,delta")
    folder.replace("hotels.csv", "45000", "-45000")
    folder.replace("cards.csv", "10000", "99999999999999999999")
    folder.write("tickets.csv", as_csv(folder.rows("tickets.csv")[:13]))
    checked = cli("rules", "check", folder.path)
    assert (checked.code, checked.out) == (2, "")
    expected = [
        "6 problems",
        "cards.csv, row 2 (freedom_unlimited), signup_bonus: must be from 0 to 10,000,000",
        "cities.csv, row 18 (PDX): unreachable",
        "hotels.csv, row 2 (NYC-hyatt), points: must be from 0",
        "routes.csv, row 3 (ATL-DNE): unknown city 'DNE'. Did you mean 'DEN'?",
        "routes.csv, row 48 (BOS-ATL): duplicate of ATL-BOS",
        "too few tickets to deal: 6 players need 15, not 12",
    ]
    for line, words in zip(checked.err.splitlines(), expected, strict=True):
        assert words in line


def test_check_for_a_smaller_table(cli, folder):
    folder.write("tickets.csv", as_csv(folder.rows("tickets.csv")[:13]))
    checked = cli("rules", "check", folder.path, "--players", 4)
    assert checked.code == 0 and "for 3 and 4 players" in checked.out
    assert "Warning: variant 'expert': too few tickets" in checked.err


def test_check_reads_the_variants(cli, folder):
    folder.write("variants/long.toml", "rounds = 99")
    checked = cli("rules", "check", folder.path)
    assert checked.code == 2 and "long.toml, rounds: must be from 1 to 30" in checked.err


def test_a_folder_for_another_game(cli, folder):
    refused = cli("run", "--game", "frequent-flyer", "--data", folder.path)
    assert refused.code == 2 and "use --game points-odyssey" in refused.err


def test_show_gives_value_and_range(cli):
    shown = cli("rules", "show", "executive.income_vp", "--set", "characters.executive.income_vp=7", "--json")
    assert shown.json == {
        "characters.executive.income_vp": {"value": 7, "meaning": "VP at every income", "range": [-500, 500]}
    }


def test_an_edited_folder_plays_like_the_same_setting(cli, folder):
    folder.replace("hotels.csv", "45000,4", "1000,40")
    folder.write(
        "hotels.csv", as_csv(folder.rows("hotels.csv"), ";").replace("000;", ".000;").encode("utf-16")
    )

    def characters(*options):
        return cli("run", "--games", 60, "--jobs", 1, "--json", *options).json["cells"][0]["characters"]

    by_setting = characters("--set", "hotels.NYC-hyatt.points=1000", "--set", "hotels.NYC-hyatt.vp=40")
    assert characters("--data", folder.path) == by_setting != characters()


def test_check_takes_a_stack_over_a_folder(cli, folder, tmp_path):
    folder.replace("rules.toml", "rounds = 10", "rounds = 9")
    (tmp_path / "v.toml").write_text("rounds = 8\nby_players.4.rounds = 7")
    checked = cli("rules", "check", f"base+{tmp_path / 'v.toml'}", "--data", folder.path, "--players", "4..5")
    assert "for 4 and 5 players" in checked.out
    assert checked.out.splitlines()[-2:] == ["  rounds: 9 -> 8", "  by_players.4.rounds: 8 -> 7"]


def test_check_takes_the_game_from_a_variant_file_and_judges_each_count(cli, tmp_path):
    (tmp_path / "f.toml").write_text('game = "frequent-flyer"\nturn_limit = 500')
    assert cli("rules", "check", tmp_path / "f.toml", "--json").json["game"] == "frequent-flyer"
    (tmp_path / "v.toml").write_text('by_players.4.remove = ["tickets.[A-R]*"]')
    refused = cli("rules", "check", tmp_path / "v.toml")
    assert refused.code == 2 and "4 players need 11" in refused.err


def test_check_warns_of_doubts_with_their_places_and_counts(cli, tmp_path, monkeypatch):
    def doubts(self, rules, players):
        yield Problem(("routes", "ATL-BOS"), "is never flown")
        if rules.rounds == 1:
            yield Problem(("rounds",), "is too few")

    monkeypatch.setattr(type(GAME), "doubts", doubts)
    (path := tmp_path / "v.toml").write_text("by_players.4.rounds = 1")
    checked = cli("rules", "check", path, "--json")
    assert [(each["key"], each["players"]) for each in checked.json["warnings"]] == [
        ("routes.ATL-BOS", [3, 4, 5, 6]),
        ("rounds", [4]),
    ]
    assert checked.code == 0 and "routes.csv, row 2 (ATL-BOS): is never flown\n" in checked.err
    assert f"Warning: {path}, by_players.4.rounds: is too few (at 4 players)" in checked.err


def test_show_lists_values_by_count_or_those_of_one(cli):
    def values(*options):
        shown = cli("rules", "show", "card_limit", "--set", "by_players.4.card_limit=7", "--json", *options)
        return {key: each["value"] for key, each in shown.json.items()}

    assert values() == {"card_limit": 2, "by_players.4.card_limit": 7}
    assert values("--players", 4) == {"card_limit": 7}
