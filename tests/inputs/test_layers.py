"""Values by player count, and stacked variants."""

import pytest

from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.inputs.player_counts import laid_over, parse_players
from odyssey_sim.inputs.rulesets import load_ruleset
from tests.inputs.folders import GAME

NO_MSY = '["cities.MSY", "*.MSY-*", "*.*-MSY"]'


@pytest.fixture
def stack(tmp_path, monkeypatch):
    """Load these texts as a stack of files."""
    monkeypatch.chdir(tmp_path)

    def load(*texts, settings=None):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.toml").write_text(text)
        return load_ruleset(GAME, "+".join(f"{number}.toml" for number in range(len(texts))), settings)

    return load


def rounds(ruleset):
    return [ruleset.at(players).rules.rounds for players in (3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("card_limit = 3", [5, 6, 7, 7]),
        ("rounds = 8", [8, 8, 8, 8]),
        ("by_players.4.rounds = 9\nrounds = 8", [8, 9, 8, 8]),
        ("By-Players.6.Rounds = 9", [5, 6, 7, 9]),
        ('remove = ["by_players.3.rounds"]', [7, 6, 7, 7]),
        ('remove = ["by_players.4"]', [5, 7, 7, 7]),
        ('remove = ["by_players"]', [7, 7, 7, 7]),
    ],
)
def test_a_count_wins_within_a_layer_and_a_later_layer_over_both(stack, later, expected):
    assert rounds(stack("by_players.3.rounds = 5\nby_players.4.rounds = 6\nrounds = 7", later)) == expected


def test_settings_are_one_more_layer(stack):
    ruleset = stack("by_players.3.rounds = 5", settings={"by_players.4.rounds": 6})
    assert rounds(ruleset.with_settings({"card_limit": 3})) == [5, 6, 10, 10]
    changed = ruleset.with_settings({"rounds": 8})
    assert rounds(changed) == [8, 8, 8, 8]
    assert changed.arguments == ("--variant", "0.toml", "--set", "rounds=8")
    assert laid_over({"by_players.3.Rounds": 5, "income": 1}, {"rounds": 8}) == {"income": 1, "rounds": 8}


def test_the_main_file_has_values_by_count(folder):
    folder.append("rules.toml", "\n[by_players.5]\nrounds = 5\nroutes.ATL-BOS.miles = 1")
    ruleset = load_ruleset(GAME, data=folder.path)
    assert rounds(ruleset) == [10, 10, 5, 10]
    assert [ruleset.at(players).rules.routes["ATL-BOS"].miles for players in (5, 6)] == [1, 12_500]


def test_another_game_has_them_for_its_own_counts():
    ruleset = load_ruleset(get_game("frequent-flyer"), settings={"by_players.2.turn_limit": 77})
    assert ruleset.at(2).rules.turn_limit == 77 != ruleset.at(3).rules.turn_limit


def test_every_mistake_names_its_file_and_whole_key(stack):
    with pytest.raises(InputError) as refusal:
        stack(
            "card_limit = 0\nby_players.4.rounds = 99\nby_players.7.rounds = 5\nby_players.5 = 1",
            'by_players.3.roudns = 5\nby_players.6.remove = ["cities.MSY"]',
        )
    message = str(refusal.value)
    assert message.count("card_limit") == 1
    for words in (
        "0.toml, by_players.4.rounds: must be from 1 to 30",
        "0.toml, by_players.7.rounds: '7' is not a player count",
        "0.toml, by_players.5: needs a count and a key",
        "1.toml, by_players.3.roudns: unknown key. Did you mean 'rounds'?",
        "(DFW-MSY): unknown city 'MSY'. Did you mean 'MSP'? (with the values of by_players.6)",
    ):
        assert words in message


def test_removal_works_through_layers(stack):
    at_three = f"by_players.3.remove = {NO_MSY}"
    assert ["MSY" in stack(at_three).at(players).rules.cities for players in (3, 4)] == [False, True]
    assert "MSY" not in stack(at_three, f"remove = {NO_MSY}", f"remove = {NO_MSY}").at(4).rules.cities
    added = "by_players.4.routes.SEA-MIA = { miles = 1, airlines = ['delta'] }"
    assert stack(added, 'remove = ["routes.SEA-MIA"]').digest == load_ruleset(GAME).digest
    with pytest.raises(InputError, match=r"1\.toml, remove: unknown entry"):
        stack(added, 'remove = ["routes.SEA-XXX"]')


def test_a_stack_takes_names_and_files_with_a_plus_of_their_own(tmp_path):
    (tmp_path / "c++").mkdir()
    (path := tmp_path / "c++" / "a+b.toml").write_text("rounds = 7")
    ruleset = load_ruleset(GAME, f"base+sprint+{path}+expert+open-table", {"opening_deal": 3})
    assert ruleset.name == "base+sprint+a+b+expert+open-table"
    rules = ruleset.rules
    assert (rules.achievement_vp_percent, rules.rounds, rules.opening_keep) == (50, 7, 3)


@pytest.mark.parametrize(("text", "words"), [("sprint+", "on each side"), ("sprint+exprt", "'expert'")])
def test_a_bad_stack(text, words):
    with pytest.raises(InputError, match=words):
        load_ruleset(GAME, text)


def test_the_base_undoes_nothing():
    with pytest.warns(InputWarning, match="undoes none"):
        assert load_ruleset(GAME, "sprint+base").rules.rounds == 4


def test_ranges_of_players():
    assert parse_players(["5..6, 3", 4, "3..3"], range(3, 7)) == (5, 6, 3, 4)
    for text, words in {
        "6..3": "write 3..6",
        "3..": "write a range",
        "3-6": "as 3..6",
        "2..6": "not 2",
    }.items():
        with pytest.raises(InputError, match=words):
            parse_players([text], range(3, 7))
