"""What the shared layers rely on in every game. A new game's folder is picked up without an edit here."""

import importlib
import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import odyssey_sim
from odyssey_sim.contract.registry import get_game
from odyssey_sim.contract.sitting import (
    MAX_CAST,
    MAX_HOOKS,
    MAX_MEASURES,
    MAX_PLAYERS,
    MAX_SOURCES,
    WHOLE_WIN,
)
from odyssey_sim.core.installed import game_ids
from odyssey_sim.core.trees import flatten
from odyssey_sim.inputs.keys import list_keys
from odyssey_sim.inputs.rulesets import BASE, load_ruleset, variant_files
from odyssey_sim.matches.bot_specs import built_in_bots, resolve_mix
from odyssey_sim.matches.match import Match

GAMES = np.arange(40)
VARIANTS = [(game, variant) for game in game_ids() for variant in (BASE, *variant_files(get_game(game)))]


@pytest.fixture(params=game_ids())
def game(request):
    return get_game(request.param)


def new_match(game, variant=BASE, players=None):
    ruleset = load_ruleset(game, variant)
    cast = tuple(game.characters(ruleset.rules))
    return Match(ruleset, players or game.player_counts[-1], cast, resolve_mix(game, [], cast), seed=7)


def same(first, second):
    return all(np.array_equal(*pair) for pair in zip(first, second, strict=True))


def test_both_games_are_found():
    assert {"frequent-flyer", "points-odyssey"} <= set(game_ids())


def test_a_game_fits_the_runtime(game):
    rules = load_ruleset(game).rules
    names = [measure.name for measure in game.measures(rules)]
    assert 2 <= game.player_counts[0] <= game.player_counts[-1] <= MAX_PLAYERS
    assert game.player_counts[-1] <= len(game.characters(rules)) <= MAX_CAST
    assert len(set(names)) == len(names) <= MAX_MEASURES
    assert 0 < len(game.sources) <= MAX_SOURCES
    assert 0 < len(game.engine.hooks) <= MAX_HOOKS


def test_the_bots_that_a_game_names_exist(game):
    families = [bot for family in game.bot_families() for bot in family.bots]
    named = {*game.default_bots, *game.ladder, game.default_bots[0], *families}
    assert {bot.partition(":")[0] for bot in named} <= set(built_in_bots(game))


def test_a_kit_has_the_names_that_it_lists(game):
    kit = importlib.import_module(f"odyssey_sim.games.{game.id.replace('-', '_')}.kit")
    assert {"Rules", "Table", "Seat", "Weights", "jit"} <= set(kit.__all__) <= set(vars(kit))


def test_every_key_is_explained(game):
    assert [key.key for key in list_keys(load_ruleset(game).rules) if not key.meaning] == []


@pytest.mark.parametrize(("game_id", "variant"), VARIANTS)
def test_every_variant_gives_sound_outcomes_at_every_table(game_id, variant):
    game = get_game(game_id)
    largest = new_match(game, variant)
    rules = largest.ruleset.rules
    for players in game.player_counts:
        outcomes = replace(largest, players=players).play(GAMES).outcomes
        credit = {0, players * WHOLE_WIN} if game.mode(rules).is_cooperative else {WHOLE_WIN}
        assert set(outcomes.win.sum(axis=1)) <= credit
        assert (outcomes.win >= 0).all()
        assert (outcomes.sources.sum(axis=2) == outcomes.score).all()
        assert all(len(set(line_up)) == players for line_up in outcomes.character)
        for measure, values in zip(game.measures(rules), outcomes.measures.T, strict=True):
            assert not measure.is_rate or 0 <= values.min() <= values.max() <= players**measure.per_player


def test_a_game_depends_on_its_seed_and_index_alone(game):
    match = new_match(game)
    together = match.play(GAMES).outcomes
    assert same((column[::-1] for column in together), match.play(GAMES[::-1]).outcomes)
    assert same((column[[17]] for column in together), match.play([17]).outcomes)
    assert not same(together, replace(match, seed=8).play(GAMES).outcomes)


def test_usage_adds_up_over_games(game):
    match = new_match(game)
    whole, first, second = (match.play(games).usage for games in (GAMES, GAMES[:15], GAMES[15:]))
    assert any(counts.any() for counts in whole.values())
    assert all(np.array_equal(whole[name], first[name] + second[name]) for name in whole)


def test_a_match_can_travel_to_a_worker(game):
    match = new_match(game)
    assert same(match.play(GAMES).outcomes, pickle.loads(pickle.dumps(match)).play(GAMES).outcomes)


def test_rules_survive_being_written_out_and_read_back(game):
    ruleset = load_ruleset(game)
    assert ruleset.with_settings({}).digest == ruleset.digest


@pytest.mark.parametrize(("game_id", "variant"), VARIANTS)
def test_replays_show_the_game_that_a_run_counts(game_id, variant):
    match = new_match(get_game(game_id), variant)
    outcomes = match.play([3]).outcomes
    transcript = json.loads(json.dumps(match.game.transcript(match, 3)))
    assert (transcript["seed"], transcript["index"]) == (7, 3)
    assert [(seat["character"], seat["bot"]) for seat in transcript["seats"]] == [
        (match.all_characters[character], match.bot_names[bot])
        for character, bot in zip(outcomes.character[0], outcomes.bot[0], strict=True)
    ]
    assert [final["vp"] for final in transcript["final"]] == outcomes.score[0].tolist()
    assert [final["win"] for final in transcript["final"]] == (outcomes.win[0] / WHOLE_WIN).tolist()
    lines = []
    match.game.replay(match, 3, lines.append)
    assert len(lines) > len(transcript["turns"]) > 0


def test_a_runs_tables_are_plain_tidy_rows(game):
    for name, table in odyssey_sim.simulate(game=game.id, games=40).tables.items():
        rows = json.loads(json.dumps(table.rows))
        assert len({tuple(row) for row in rows}) <= 1, name
        assert all(list(row)[:2] == ["variant", "players"] for row in rows), name


def test_what_studies_may_change_is_accepted_and_changes_the_rules(game):
    ruleset = load_ruleset(game)
    rules, knobs = ruleset.rules, game.knobs(ruleset.rules)
    changes = [reading.settings for reading in game.readings(rules)]
    changes += [
        {each.key: each.without} for who in game.characters(rules) for each in game.factors(rules, who)
    ]
    assert all(ruleset.with_settings(change).digest != ruleset.digest for change in changes)
    values = flatten(ruleset.with_settings({knob.key: knob.value for knob in knobs}).rules.model_dump())
    assert flatten(rules.model_dump()).items() <= values.items()
    assert all(knob.low <= values[knob.key] <= knob.high for knob in knobs)


def test_the_shared_layers_import_no_game():
    package = Path(odyssey_sim.__file__).parent
    folders = [game_id.replace("-", "_") for game_id in game_ids()]
    shared = [
        path for path in package.rglob("*.py") if not set(path.relative_to(package).parts) & set(folders)
    ]
    naming = re.compile(rf"games(\.| import )({'|'.join(folders)})")
    assert len(shared) > 20
    assert [path.name for path in shared if naming.search(path.read_text(encoding="utf-8"))] == []


def test_run_reports_each_character_seat_and_bot(game, cli):
    (cell,) = cli("run", "--game", game.id, "--games", 100, "--json").json["cells"]
    assert list(cell["characters"]) == game.characters(load_ruleset(game).rules)
    assert set(cell["bots"]) == set(game.default_bots)
    assert sum(seat["win_rate"] for seat in cell["seats"].values()) == pytest.approx(1)


@pytest.mark.parametrize("command", [["run", "--games", 20], ["replay"]], ids=["run", "replay"])
def test_printed_results_name_the_game_and_carry_its_caveats(game, cli, command):
    finished = cli(*command, "--game", game.id)
    assert finished.code == 0
    assert all(words in " ".join(finished.out.split()) for words in (game.title, *game.caveats))
