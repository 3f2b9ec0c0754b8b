"""A one-file game as the shared layers see it. It has every ability, and its file supplies none of them."""

import copyreg
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, cast

from odyssey_sim.bots.source import code_digest, read_python
from odyssey_sim.bots.specs import LEARNER, BotMix, resolve_bot
from odyssey_sim.compiler.entries import Entry
from odyssey_sim.compiler.records import snapshot
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.installed import PLAIN
from odyssey_sim.core.paths import shipped
from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import Content, HasLevers, Health, Levers, ReportsHealth, Seated, Usage
from odyssey_sim.engine.auditing import WAYS, Audits, Component, Denial
from odyssey_sim.engine.game import Game, Measure, Mode
from odyssey_sim.engine.wiring import Engine
from odyssey_sim.learning.ability import Habit, Learns, Syllabus
from odyssey_sim.play.log import Log
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.steps import Position
from odyssey_sim.present.playable import Playable
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.ranking import sample, winners_against_losers
from odyssey_sim.tabletop import bots, engine, records, schema, syllabus, views
from odyssey_sim.tabletop.design import OTHER, as_id
from odyssey_sim.tabletop.features import Features
from odyssey_sim.tabletop.layout import Layout
from odyssey_sim.tabletop.source import Script

_USUAL_COMPONENTS = 40  # a larger family of options is audited only when asked for
_CLEARLY, _ENOUGH_PAIRS = 3, 20  # times as often, and of a winner and a loser
_LOWEST_WINS = (
    "its winners mostly score less than its losers, and a higher score must always be better.\n"
    "  If the lowest score wins, count penalties as negative points: write score(table, seat, -penalty) "
    "or table.scores[seat] -= penalty, give Design a range such as scores=(-60, 0), and call win only to "
    "break a tie.\n  If the scores do not decide who wins, keep those numbers in a field of your own."
)
_lock = threading.RLock()


def open_game(argument: str) -> "FileGame":
    """As `--game` takes it. The file is read each time, so a notebook plays what was last saved."""
    path = Path(argument.removesuffix(PLAIN)).expanduser()
    if not path.is_file():
        raise InputError(f"{path}: no such file. 'odyssey-sim games new NAME' writes a game to start from.")
    return _from_text(argument, str(path.absolute()), read_python(path, "game"))


@cache
def _from_text(argument: str, whole_path: str, text: str) -> "FileGame":
    return FileGame(argument, Path(whole_path), text)


def _rules_of(game: "FileGame", tree: object) -> Any:
    """A generated schema cannot be pickled, so a worker makes its own."""
    return game.schema.model_validate(tree)


class FileGame(Game, ReportsHealth, HasLevers, Audits, Learns, Playable):
    bots_folder = shipped("bots", "tabletop")
    starter_bot = Path(__file__).with_name("starter_bot.py")
    default_bots = (LEARNER,)
    ladder = ("random", "casual", LEARNER)

    def __init__(self, argument: str, file: Path, text: str) -> None:
        self._argument, self._text, self.file, self.id = argument, text, file, file.name
        self._script = self._run(is_plain=argument.endswith(PLAIN))
        self._design = design = self._script.design
        self._layouts = {players: Layout(design, players) for players in design.player_counts}
        self._entries: dict[tuple[Script, int], Entry] = {}
        self._samples: dict[int, tuple[Match, Outcomes]] = {}
        self.has_scores, self.names_winners = bool(design.uses & {"score", "scores"}), "win" in design.uses
        self.title, self.score_unit, self.player_counts = design.title, design.unit, design.player_counts
        self.schema, self.own_rules, self.data_folder = (
            schema.schema_of(design),
            schema.tree_of(design),
            file.with_suffix(""),
        )
        copyreg.pickle(self.schema, lambda rules: (_rules_of, (self, rules.model_dump())))
        self.sources = (*design.sources, OTHER) if design.sources else (as_id(design.unit) or OTHER,)
        self.character_noun = "character" if design.characters else "seat"
        self.hides_hands = any(each.secret and each.per_seat for each in design.fields.values())
        self.form_groups = {"Numbers": list(design.numbers), "Characters": ["characters"]}

    def _run(self, *, is_plain: bool) -> Script:
        name = f"odyssey_game_{self.digest[:16]}{'_plain' * is_plain}"
        return Script(self._argument.removesuffix(PLAIN), self._text, name, is_plain=is_plain)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its text travels, so a worker needs no copy of the file."""
        return _from_text, (self._argument, str(self.file), self._text)

    @property
    def argument(self) -> str:
        return self._argument

    @cached_property
    def digest(self) -> str:
        return code_digest(self._text)

    @property
    def source_files(self) -> list[Path]:
        return [Path(self._script.path)]

    @cached_property
    def engine(self) -> Engine:
        return Engine(
            records.Rules,
            records.State,
            (records.Rules, records.Table, records.Seat),
            {views.CHOOSE: None},
            lambda rules: self.pack(rules, self.player_counts[-1]),
            engine.play_game,
            self._explain_illegal_move,
            table_bytes=self._layouts[self.player_counts[-1]].table_bytes,
            adapt_hook=cache(partial(bots.as_hook, list(self._layouts.values()))),
        )

    def pack(self, rules: Any, players: int) -> records.Rules:
        packed = self._layouts[players].pack(rules.model_dump())
        packed.play_at = self._address(self._script, players)
        return packed

    def _address(self, script: Script, players: int) -> int:
        with _lock:
            if (script, players) not in self._entries:
                self._entries[script, players] = script.entry(self._layouts[players])
            return self._entries[script, players].address

    @cached_property
    def _plain_script(self) -> Script:
        return self._script if self._script.is_plain else self._run(is_plain=True)

    def uncompiled(self, packed: Any, players: int) -> records.Rules | None:
        plain = snapshot(packed)
        plain.play_at = self._address(self._plain_script, players)
        return None if plain.play_at == packed.play_at else cast(records.Rules, plain)

    def _explain_illegal_move(self, rules: Any, state: Any) -> str:
        me, labels = state.seats[state.shown.active_seat], self._layouts[state.table.player_count].options
        offered = ", ".join(f"{each} ({labels[each]})" for each in me.options[: me.option_count].tolist())
        return f"it chose {me.choice}, and the options are {offered}"

    def characters(self, rules: Any) -> list[str]:
        seats = range(1, self.player_counts[-1] + 1)
        return list(rules.characters) if self._design.characters else [f"seat_{each}" for each in seats]

    def mode(self, rules: Any) -> Mode:
        return Mode(self._design.is_cooperative, has_characters=bool(self._design.characters))

    def measures(self, rules: Any) -> list[Measure]:
        design, is_team = self._design, self._design.is_cooperative or 1 in self.player_counts
        stopped = f"games stopped by the limit of {design.most_decisions:,} decisions"
        mean = f"a player's mean {design.unit}"
        measures = [
            Measure("decisions", "decisions in a game"),
            Measure("rounds", "rounds in a game"),
            Measure("stopped", stopped, is_rate=True, is_headline=True, is_rare=True),
            Measure("score", mean, per_player=True, is_headline=self.has_scores, is_for_teams=True),
            Measure("wins", "games won", is_rate=True, is_headline=True, is_for_teams=True),
        ]
        return measures if is_team else measures[:-1]

    def levers(self, rules: Any) -> Levers:
        return schema.levers(self._design, rules.model_dump())

    def health(self, rules: Any, usage: Usage) -> Health:
        counts = usage.counters["choices"].sum(axis=0)
        options = self._layouts[usage.players].option_ids
        return Health(
            content=[Content("option", key, int(counts[number])) for key, number in options.items()]
        )

    def components(self, rules: Any) -> Sequence[Component]:
        return list(dict(self._components()))

    def _components(self) -> Iterator[tuple[Component, list[int]]]:
        """Each with the options that it denies."""
        for family in self._design.families:
            options = family.options(self.player_counts[-1])
            by_default = len(options) <= _USUAL_COMPONENTS and not (family.each and family.each.are_seats)
            for number, label in options.items():
                yield Component("options", as_id(label), label, by_default=by_default), [number]
            if family.each and self._design.families[1:]:
                name = family.name.replace("{}", "...")
                key = as_id(name) or str(family.base)
                yield Component(WAYS, key, f"never chooses '{name}'", may_be_forced=True), list(options)

    def denial(self, match: Seated, component: Component, seat: int) -> Denial:
        table = self.pack(match.ruleset.rules, match.players)
        own = snapshot(table)
        for option in dict(self._components())[component]:
            own.options[option] *= records.DENIED // records.OPEN
        return Denial(table, own)

    def luck(self) -> Mapping[str, Sequence[int]]:
        sources = (("roll", "dice", engine.DICE), ("draw", "cards", engine.CARDS))
        return {name: (stream,) for call, name, stream in sources if call in self._design.uses}

    def _features(self, rules: Any, packed: Any, players: int) -> Features:
        return Features(self._layouts[players], packed, self.characters(rules))

    def syllabus(self, rules: Any, packed: Any, players: int) -> Syllabus:
        features, options = self._features(rules, packed, players), self._layouts[players].options
        sides, can_win = 2 if packed.is_team else players, not self._design.plays_for_score(players)
        decisions = float(self._sample(players)[1].measures[:, 0].mean())
        return syllabus.syllabus(features, options, decisions, sides, can_win=can_win)

    def _sample(self, players: int) -> tuple[Match, Outcomes]:
        """Of random play, under the file's own numbers."""
        if players not in self._samples:
            ruleset, mix = load_ruleset(self), BotMix((resolve_bot(self, self.ladder[0]),))
            match = Match(ruleset, players, tuple(self.characters(ruleset.rules)), mix, 0)
            self._samples[players] = match, sample(match)
        return self._samples[players]

    def require_sense(self, players: int) -> None:
        if self._script.is_plain or not (self.names_winners and self.has_scores):
            return  # plain Python is for debugging, and would print and pause in the sample
        self._address(self._script, players)
        try:
            less, same, more = winners_against_losers(*self._sample(players))
        except InputError:  # a crash is told of the game that was asked for, which a replay can then show
            return
        if less > max(_CLEARLY * more, same, _ENOUGH_PAIRS):
            raise InputError(f"{self._script.path}: {_LOWEST_WINS}")

    def knowledge(self, data: Any, rules: Any, packed: Any, players: int) -> None:
        features = self._features(rules, packed, players)
        features.fill(data)
        data.mistake = (
            features.span + syllabus.ambition(features, can_win=not self._design.plays_for_score(players))
        ) / 100

    def payoffs(self, rules: Any, outcomes: Any) -> Any:
        scores, total = outcomes.score, outcomes.score.sum(axis=1, keepdims=True)
        if self._design.is_cooperative or scores.shape[1] == 1:
            return total + 0.0 * scores
        return scores - (total - scores) / (scores.shape[1] - 1)

    def habits(self, rules: Any, state: Any, seat: int) -> list[Habit]:
        options, unit = self._layouts[state.table.player_count].options, Habit.quoted(self.score_unit)
        habits = [
            Habit(f"chooses '{Habit.quoted(label)}' {{}} times", int(state.usage.choices[seat, number]))
            for number, label in options.items()
        ]
        for source, points in zip(self._design.sources, state.course.sources[seat].tolist(), strict=False):
            habits.append(Habit(f"scores {{}} {unit} from {spoken(source)}", points, points))
        return habits

    def move_in_words(self, rules: Any, players: int, move: int) -> str:
        return self._layouts[players].options[move]

    def appraisals(self, position: Any, memory: Any, data: Any) -> Iterator[tuple[list[Any], Any]]:
        for each in memory.mind.weighed[: memory.mind.count]:
            position.me.choice = each.option
            yield position.read(), each

    def called(self, rules: Any, character: str) -> str:
        return capitalised(self.printed_names(rules)(character))

    def printed_names(self, rules: Any) -> Namer:
        names = {key: each.name for key, each in getattr(rules, "characters", {}).items()}
        return lambda key: names.get(key) or capitalised(spoken(key))

    def positions(self, rules: Any) -> Callable[[str, Any, Any, Any], Position]:
        cast, description = self.characters(rules), self._script.description
        return partial(views.Position, rules, layouts=self._layouts, characters=cast, description=description)

    def log(self, match: Seated, name: Namer) -> Log:
        return views.PlainLog(match, self.printed_names(match.ruleset.rules), self._layouts[match.players])

    def scene(self, position: Position, name: Namer) -> Scene:
        return views.PlainScene(position, self.printed_names(position.written))
