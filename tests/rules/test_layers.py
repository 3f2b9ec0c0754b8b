"""Values by player count, and stacked variants."""

import pytest

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.player_counts import laid_over, parse_players
from odyssey_sim.rules.rulesets import load_ruleset
from tests.rules.folders import GAME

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


def test_a_plain_value_lists_the_values_by_count_that_it_replaces(cli):
    setting = ["--variant", "second-edition", "--set", "stay_vp_multiplier=4"]
    lost = {f"by_players.{count}.stay_vp_multiplier": (9 - count, 4) for count in (3, 4, 5, 6)}
    compared = cli(
        "compare", *setting, "--against", "second-edition", "--games", 12, "--jobs", 1, "--json"
    ).json
    assert {each["key"]: (each["before"], each["after"]) for each in compared["changes"]} == {
        "stay_vp_multiplier": (3, 4),
        **lost,
    }
    sentence = "replaces 6 at 3 players, 5 at 4 players, 4 at 5 players, 3 at 6 players"
    assert sentence in cli("run", *setting, "--games", 12, "--jobs", 1).out
    assert sentence in cli("rules", "show", "stay", *setting).err


def test_so_does_a_later_file_but_for_the_counts_that_it_gives_again(stack, cli):
    stack("by_players.3.rounds = 5\nby_players.4.rounds = 6", "rounds = 8\nby_players.4.rounds = 6")
    assert cli("rules", "check", "0.toml+1.toml").out.splitlines()[-3:] == [
        "  rounds: 10 -> 8",
        "  by_players.4.rounds: 8 -> 6",
        "  by_players.3.rounds: 5 -> 8",
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {"tickets.NYC-MSY.vp": 5},
        {"tickets.nyc-msy.vp": 5, "tickets.nyc-msy.penalty": 1},
        {"tickets.MSY-SEA.vp": 5, "tickets.MSY-SEA.penalty": 1},
    ],
)
def test_what_a_count_leaves_out_stays_out(stack, settings):
    text, ticket = f"by_players.3.remove = {NO_MSY}", next(iter(settings)).split(".")[1].upper()
    for ruleset in (stack(text, settings=settings), stack(text).with_settings(settings)):
        assert ruleset.at(6).rules.tickets[ticket].vp == 5
        assert ruleset.at(3).rules == stack(text).at(3).rules


def test_a_file_may_lie_on_a_copy_of_itself(stack):
    text = f"tickets.NYC-MSY.vp = 5\n[by_players.3]\nrounds = 12\nremove = {NO_MSY}"
    assert stack(text, text).digest == stack(text).digest


def test_an_edit_reaches_an_entry_that_only_one_count_has(stack):
    text = "by_players.4.routes.SEA-MIA = { miles = 100, airlines = ['delta'] }"

    def prices(ruleset):
        return [getattr(ruleset.at(count).rules.routes.get("SEA-MIA"), "miles", None) for count in (3, 4)]

    assert prices(stack(text, "routes.SEA-MIA.miles = 200")) == [None, 200]
    assert prices(stack(text, "routes.SEA-MIA = { miles = 200, airlines = ['delta'] }")) == [200, 200]
