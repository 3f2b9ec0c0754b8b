"""Only a table of the built-in bots plays without bounds checks."""

import pytest

import odyssey_sim
from odyssey_sim.bots import linking
from odyssey_sim.bots.specs import resolve_bot
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game

GAME = get_game("points-odyssey")


@pytest.fixture(autouse=True)
def as_users_run_it(monkeypatch):
    monkeypatch.delenv(linking.CHECKED)


@pytest.mark.parametrize("game", [get_game(each) for each in game_ids()], ids=game_ids())
def test_the_bots_that_ship_are_built_in(game):
    assert all(resolve_bot(game, name).is_proven for name in (*game.default_bots, *game.ladder))


def test_a_copy_or_an_observer_brings_the_checks_back(tmp_path, monkeypatch):
    (tmp_path / "greedy.py").write_text((GAME.bots_folder / "greedy.py").read_text())
    greedy, weighted, edited = (
        resolve_bot(GAME, spec) for spec in ("greedy", "tuned", str(tmp_path / "greedy.py"))
    )
    unchecked = linking.link(GAME, [greedy, weighted])[0]
    others = [linking.link(GAME, [greedy, edited])[0], linking.link(GAME, [greedy], is_watched=True)[0]]
    monkeypatch.setenv(linking.CHECKED, "1")
    assert others == [linking.link(GAME, [greedy])[0]] * 2
    assert unchecked.address != others[0].address


@pytest.mark.parametrize(
    "write",
    [
        "table.players[(me.number + 1) % 6].city = 10**9",
        "table.players[(me.number + 1) % 6].character = -5",
        "table.players[(me.number + 1) % 6].segments = 10**6",
        "table.goals[0] = 10**12",
        "table.round_number = -(10**9)",
        "table.player_count = 10**6",
        "rules.bank_count = 10**6",
        "rules.city_count = 10**6",
        "me.hand.count = 10**6; me.hand.wants.finished = -1; kit.draw_tickets(me)",
    ],
)
def test_a_bot_that_wrecks_the_game_beside_built_in_ones_gets_a_message(write, tmp_path):
    header = "from odyssey_sim.games.points_odyssey import kit\ndef take_turn(rules, table, me):"
    (tmp_path / "vandal.py").write_text(f"{header}\n    {write}\n    kit.end_turn(me)\n")
    with pytest.raises(odyssey_sim.BotError):
        odyssey_sim.simulate(games=5, jobs=1, bots=[tmp_path / "vandal.py", "greedy"])
