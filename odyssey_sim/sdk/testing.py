"""What the shared layers rely on in every game, as tests that a game's own package can run."""

import json
import pickle
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from odyssey_sim.bots.specs import resolve_bot
from odyssey_sim.compiler.records import field_names
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.abilities import Replays, bot_families, levers_of
from odyssey_sim.engine.sitting import (
    MAX_CAST,
    MAX_HOOKS,
    MAX_MEASURES,
    MAX_PLAYERS,
    MAX_SOURCES,
    WHOLE_WIN,
)
from odyssey_sim.play.seating import seat_people
from odyssey_sim.play.stepping import SteppedGame
from odyssey_sim.play.steps import Steps
from odyssey_sim.rules.keys import list_keys
from odyssey_sim.rules.rulesets import BASE, variant_files
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.soundness import first_flaw
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import ask

_GAMES = np.arange(40)
_MOST_MOVES = 10_000


class GameContract:
    """For pytest: `class TestMyGame(GameContract): game = "my-game"`."""

    game: ClassVar[str]

    def _match(self, variant: str = BASE) -> Match:
        return Request.of(game=self.game, variants=variant, seed=7).only_match("the contract")

    def _every_variant(self) -> Iterator[Match]:
        return map(self._match, (BASE, *variant_files(self._match().game)))

    def test_it_fits_the_limits(self) -> None:
        match = self._match()
        game, names = match.game, [each.name for each in match.game.measures(match.ruleset.rules)]
        assert 1 <= game.player_counts[0] <= match.players <= MAX_PLAYERS, f"1 to {MAX_PLAYERS} may play"
        assert len(match.all_characters) <= MAX_CAST, f"at most {MAX_CAST} characters"
        assert len(set(names)) == len(names) <= MAX_MEASURES, f"at most {MAX_MEASURES} measures, named apart"
        assert 0 < len(game.sources) <= MAX_SOURCES, f"1 to {MAX_SOURCES} sources"
        assert 0 < len(game.engine.hooks) <= MAX_HOOKS, f"1 to {MAX_HOOKS} hooks"
        seat = field_names(game.engine.hook_records[2])
        assert set(game.engine.fixed_seat_fields) <= set(seat), "fixed_seat_fields names the seat's fields"

    def test_the_bots_that_it_names_exist(self) -> None:
        match = self._match()
        families = bot_families(match.game, match.ruleset)
        for bot in (*match.game.ladder, *(bot for family in families for bot in family.bots)):
            resolve_bot(match.game, bot)

    def test_every_key_is_explained(self) -> None:
        bare = [key.key for key in list_keys(self._match().ruleset.rules) if not key.meaning]
        assert not bare, f"declare these with setting(...): {bare}"

    def test_rules_survive_being_written_out_and_read_back(self) -> None:
        ruleset = self._match().ruleset
        assert ruleset.with_settings({}).digest == ruleset.digest, "validating valid rules changes them"

    def test_every_table_gives_sound_outcomes(self) -> None:
        for largest in self._every_variant():
            request = Request.of(game=self.game, seed=largest.seed)
            ruleset = request.load(largest.ruleset.name)
            for players in ruleset.playable_counts(len(largest.characters)):
                match = request.match(ruleset, players)
                flaw = first_flaw(match, match.play(_GAMES).outcomes)
                assert not flaw, f"{match.label}: {flaw[1]}"

    def test_a_game_depends_on_its_seed_and_index_alone(self) -> None:
        match = self._match()
        together = match.play(_GAMES).outcomes
        for games in (_GAMES[::-1], _GAMES[[17]]):
            alone = Outcomes(*(column[games] for column in together))
            assert _same(alone, match.play(games).outcomes), "a game depends on those played before it"
        assert not _same(together, replace(match, seed=8).play(_GAMES).outcomes), "the seed has no effect"

    def test_usage_adds_up_over_games(self) -> None:
        whole, first, rest = (self._match().play(games).usage for games in (_GAMES, _GAMES[:15], _GAMES[15:]))
        assert not whole or any(counts.any() for counts in whole.values()), "no usage is counted"
        for name in whole:
            assert np.array_equal(whole[name], first[name] + rest[name]), f"usage.{name} is not a sum"

    def test_a_match_can_travel_to_a_worker(self) -> None:
        match = self._match()
        arrived = pickle.loads(pickle.dumps(match))
        assert _same(match.play(_GAMES).outcomes, arrived.play(_GAMES).outcomes), "it plays other games there"

    def test_a_runs_tables_are_plain_tidy_rows(self) -> None:
        for name, table in ask(Run(), Request.of(game=self.game, games=40)).tables.items():
            columns = {tuple(row) for row in json.loads(json.dumps(table.rows))}
            assert len(columns) <= 1, f"the rows of {name} differ in their columns"
            assert all(each[:2] == ("variant", "players") for each in columns), f"{name} lacks its heading"

    def test_its_levers_are_accepted_and_change_the_rules(self) -> None:
        match = self._match()
        ruleset, levers = match.ruleset, levers_of(match.ruleset)
        removals = [{each.key: each.without} for who in match.all_characters for each in levers.factors(who)]
        for change in (*(reading.settings for reading in levers.readings), *removals):
            assert ruleset.with_settings(change).digest != ruleset.digest, f"{change} changes nothing"
        values = flatten(
            ruleset.with_settings({each.key: each.value for each in levers.knobs}).rules.model_dump()
        )
        assert flatten(ruleset.rules.model_dump()).items() <= values.items(), (
            "a knob's value is not the rules'"
        )
        for knob in levers.knobs:
            assert knob.low <= values[knob.key] <= knob.high, f"{knob.key} starts outside its range"

    def test_its_replays_show_the_game_that_a_run_counts(self) -> None:
        for match in self._every_variant():
            if isinstance(match.game, Replays):
                _require_true_replay(match, match.game)

    def test_stepping_plays_the_game_that_a_run_counts(self) -> None:
        match = self._match()
        if isinstance(match.game, Steps):
            scores = match.play([3]).outcomes.score[0].tolist()
            assert SteppedGame(seat_people(match, 3, []), 3).scores == scores, "stepping changes bots' moves"
            _require_first_moves_end(SteppedGame(seat_people(match, 3, ["1"]), 3))


def _require_first_moves_end(game: SteppedGame) -> None:
    for _ in range(_MOST_MOVES):
        game.play(json.loads(json.dumps(game.legal_moves()[0])))
        if game.finished:
            return
    raise AssertionError("taking the first legal move every time does not end the game")


def _same(first: Outcomes, second: Outcomes) -> bool:
    return all(np.array_equal(one, other) for one, other in zip(first, second, strict=True))


def _require_true_replay(match: Match, game: Replays) -> None:
    character, bot, win, score = (column[0].tolist() for column in match.play([3]).outcomes[:4])
    shown, lines = json.loads(json.dumps(game.transcript(match, 3))), list[str]()
    game.replay(match, 3, lines.append)
    seats = [(match.all_characters[who], match.bot_names[by]) for who, by in zip(character, bot, strict=True)]
    finals = [(vp, credit / WHOLE_WIN) for vp, credit in zip(score, win, strict=True)]
    assert (shown["seed"], shown["index"]) == (7, 3), f"{match.label}: the transcript names another game"
    assert [(each["character"], each["bot"]) for each in shown["seats"]] == seats, (
        f"{match.label}: other seats"
    )
    assert [(each["vp"], each["win"]) for each in shown["final"]] == finals, f"{match.label}: other scores"
    assert len(lines) > len(shown["turns"]) > 0, f"{match.label}: the replay leaves out turns"
