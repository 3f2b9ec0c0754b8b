"""Training: what it makes, that nothing but its spec decides it, and its files."""

import json
import tomllib
from pathlib import Path

import pytest

import odyssey_sim
from odyssey_sim import Cancelled, InputError, charts
from odyssey_sim.core.errors import InputWarning
from odyssey_sim.core.installed import game_ids
from odyssey_sim.engine.registry import get_game
from odyssey_sim.learning.networks import SHIPPED, nearest_shipped, read_networks
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.rules.rulesets import BASE, load_ruleset, variant_files
from odyssey_sim.studies.train import answer as train
from odyssey_sim.training.trainer import Trainer

pytestmark = pytest.mark.costly

ITERATION_GAMES = 64
SMALL = {"games": 3 * ITERATION_GAMES, "players": 3, "networks": 2}
FIXTURE = Path(__file__).parents[1] / "fixtures" / "networks_v1" / "networks.json"
GAMES = [get_game(each) for each in game_ids()]


@pytest.fixture
def iterations(monkeypatch):
    taken, take = [], Trainer.iterate

    def counted(trainer, spread):
        take(trainer, spread)
        taken.append(trainer)

    monkeypatch.setattr(Trainer, "iterate", counted)
    return taken


@pytest.mark.parametrize("game", game_ids())
def test_the_seed_decides_the_networks_and_the_workers_do_not(game):
    one, five, other = (
        odyssey_sim.train(**SMALL, game=game, start="scratch", seed=seed, jobs=jobs).summary["sha256"]
        for seed, jobs in ((1, 1), (1, 5), (2, 1))
    )
    assert one == five != other


def test_from_scratch_it_learns_to_score():
    result = odyssey_sim.train(games=2500, players=3, networks=1, start="scratch")
    assert result.curve.mean_vp.iloc[-1] > result.curve.mean_vp[0] + 20
    assert charts.names(result) == ["learning_curve"]
    assert charts.learning_curve(result).get_title("left")


def test_after_an_interruption_it_carries_on_to_the_same_networks(iterations, own_cache):
    whole = odyssey_sim.train(**SMALL, jobs=1).summary["sha256"]
    iterations.clear()
    with pytest.raises(Cancelled):
        odyssey_sim.train(**SMALL, jobs=1, cancel=lambda: len(iterations) >= 3)
    iterations.clear()
    assert odyssey_sim.train(**SMALL, jobs=1).summary["sha256"] == whole
    assert len(iterations) <= 4
    assert list(own_cache.iterdir()) == []


def test_new_rules_are_trained_once_and_shipped_ones_never(iterations):
    def run(**settings):
        return odyssey_sim.simulate(games=30, players=3, bots="learner:training=0.003", settings=settings)

    shipped = run().manifest["networks"]
    assert not iterations
    first = run(card_limit=3)
    assert len(iterations) == 4
    assert (
        first.manifest["networks"][0]["start"]
        == shipped[0]["sha256"]
        != first.manifest["networks"][0]["sha256"]
    )
    assert run(card_limit=3).to_json() == first.to_json()
    assert len(iterations) == 4


def test_a_saved_file_plays_as_the_networks_that_were_trained(cli, tmp_path):
    path = tmp_path / "mine.json"
    trained = cli("train", "--games", 64, "--players", 3, "--networks", 2, "--save", path, "--json").json
    played = odyssey_sim.simulate(games=30, players=3, bots=path, out=tmp_path / "run")
    assert [each["sha256"] for each in odyssey_sim.load(tmp_path / "run").manifest["networks"]] == [
        trained["sha256"]
    ]
    assert list(played.bots.bot) == ["mine"]
    with pytest.warns(InputWarning, match="trained for other rules"):
        odyssey_sim.simulate(games=5, players=3, bots=path, settings={"rounds": 3})
    assert cli("train", "--games", 64, "--save", path).code == 2  # it exists


def test_a_saved_game_needs_its_file_of_networks_unchanged(tmp_path):
    path = tmp_path / "mine.json"
    odyssey_sim.train(**SMALL, save=path)
    game = odyssey_sim.new_game(players=3, bots=["human", path])
    game.save(tmp_path / "game.json")
    games = [game, odyssey_sim.load_game(tmp_path / "game.json")]
    for each in games:
        while not each.finished:
            each.play(each.legal_moves()[0])
    assert games[0].log() == games[1].log()
    odyssey_sim.train(**SMALL, seed=2, save=path, overwrite=True)
    with pytest.raises(InputError, match=r"mine\.json has changed"):
        odyssey_sim.load_game(tmp_path / "game.json")


def test_a_stepped_game_is_the_runs_game_under_new_rules_too():
    options = {"players": 3, "settings": {"card_limit": 3}}
    bot = "learner:training=0.003"
    game = odyssey_sim.new_game(**options, bots=["human", bot])
    while not game.finished:
        game.play(game.hint(bot)[0])
    trained = odyssey_sim.simulate(**options, games=1, bots=bot).manifest["networks"]
    assert [each.networks.digest for each in game.match.bots.distinct if each.networks] == [
        trained[0]["sha256"]
    ]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda file: file.update(format=2), "format"),
        (lambda file: file.update(kind="something"), "not a file of networks"),
        (lambda file: file["networks"][0].update(weights="AAAA"), "networks.0.weights: damaged"),
        (lambda file: file["networks"].clear(), "networks"),
        (lambda file: file["provenance"].update(game="points-odyssey"), "use --game points-odyssey"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(cli, tmp_path, edit, message):
    file = json.loads(FIXTURE.read_text())
    edit(file)
    (tmp_path / "bad.json").write_text(json.dumps(file))
    finished = cli("run", "--game", "frequent-flyer", "--bots", tmp_path / "bad.json")
    assert finished.code == 2
    assert "bad.json" in finished.err and message in finished.err


def test_format_1_opens_and_plays_the_games_that_it_did():
    as_then = f"{FIXTURE}:ambition=0:breadth=5"
    result = odyssey_sim.simulate(game="frequent-flyer", players=2, games=50, bots=as_then)
    assert result.bots.mean_vp[0] == json.loads(FIXTURE.with_name("played.json").read_text())["mean_vp"]


@pytest.mark.parametrize("game", GAMES, ids=game_ids())
def test_networks_ship_for_every_variant_and_player_count(game):
    for variant in (BASE, *variant_files(game, None)):
        for players in game.player_counts:
            rules = load_ruleset(game, variant).at(players)
            assert nearest_shipped(rules, players).suit(rules, players), (variant, players)


@pytest.mark.parametrize("game", GAMES, ids=game_ids())
def test_each_shipped_file_has_the_spec_that_trained_it(game):
    folder = game.bots_folder / SHIPPED
    specs = [tomllib.loads(path.read_text()) for path in folder.glob("*.toml")]
    assert sorted(spec["save"] for spec in specs) == sorted(path.name for path in folder.glob("*.json"))
    for spec in specs:
        trained, start = read_networks(folder / spec["save"], game).provenance, spec["start"]
        assert abs(trained.games - parse_count(spec["games"], "games")) <= ITERATION_GAMES
        assert trained.start == (start if start == "scratch" else read_networks(folder / start, game).digest)


def test_training_that_could_not_be_saved_is_not_lost(iterations, own_cache, tmp_path, monkeypatch):
    def full(contents):
        raise InputError("the disk is full")

    options = SMALL | {"variants": ["base", "sprint"], "save": tmp_path}
    with monkeypatch.context() as patch, pytest.raises(InputError, match="full"):
        patch.setattr(train, "write_files", full)
        odyssey_sim.train(**options)
    iterations.clear()
    odyssey_sim.train(**options)
    assert not iterations
    assert sorted(each.name for each in tmp_path.glob("*.json")) == ["base.json", "sprint.json"]
    assert list(own_cache.iterdir()) == []


def test_after_ctrl_c_in_the_second_variants_curve_the_same_command_carries_on(iterations, tmp_path):
    options, labels = SMALL | {"variants": ["base", "sprint"], "save": tmp_path}, []
    with pytest.raises(Cancelled):
        odyssey_sim.train(
            **options,
            progress=lambda label, *_: labels.append(label),
            cancel=lambda: "sprint, 3 players" in labels,
        )
    iterations.clear()
    assert len(odyssey_sim.train(**options).summary["trained"]) == 2
    assert not iterations


def test_a_damaged_network_in_the_cache_is_trained_again(own_cache):
    options = {"games": 30, "players": 3, "bots": "learner:training=0.003", "settings": {"card_limit": 3}}
    sound = odyssey_sim.simulate(**options).to_json(), (path := next(own_cache.iterdir())).read_text()
    file = json.loads(path.read_text())
    weights = file["networks"][0]["weights"]
    path.write_text(path.read_text().replace(weights, "A" * 4000 + weights[4000:]))
    assert (odyssey_sim.simulate(**options).to_json(), path.read_text()) == sound
