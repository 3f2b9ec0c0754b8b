"""The rules that a request names: those of a variant, the draft, a saved run or a saved game."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import odyssey_sim
from odyssey_sim.app.changes import changed_paths
from odyssey_sim.app.drafts import EDITED, Drafts, Revision, Start
from odyssey_sim.app.requests import Rules
from odyssey_sim.app.workspace import Conflict, Design, Workspace, named
from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.game import Game
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.saved_games import read_game
from odyssey_sim.results.result import Result
from odyssey_sim.rules.rulesets import BASE, Ruleset
from odyssey_sim.rules.saved_rules import SavedRules
from odyssey_sim.rules.validation import validate_layers

_MOST_CACHED = 300
MOVED_ON = "The rules were changed in another tab, so nothing was done. This is where they stand."


class Designs:
    def __init__(self, workspace: Workspace, drafts: Drafts) -> None:
        self._workspace, self._drafts = workspace, drafts

    def of(self, rules: Rules) -> Design:
        game = self._workspace.game(rules.game)
        if rules.source == "variant":
            return self._workspace.variant(game, rules.name)
        if rules.source == "draft":
            return self._of_draft(self.revision(rules))
        if rules.source == "game":
            match = saved_game(named(rules.name, self._workspace.games(), "game")).match
            ruleset, players = match.ruleset, match.players
        else:
            ruleset, players = rules_of_run(game, named(rules.name, self._workspace.runs(), "run"))
        if ruleset.game.id != game.id:
            raise InputError(f"Those are not rules of {game.title}.")
        with suppress(InputError):
            namesake = self._workspace.variant(game, ruleset.name)
            if not changed_paths(namesake.ruleset, ruleset, [players]):
                return namesake
            is_own = ruleset.name in self._workspace.own_variants(game)
            return self._workspace.design(ruleset, ruleset.name + (" (as it was)" if is_own else EDITED))
        return self._workspace.design(ruleset, ruleset.name)

    def start(self, rules: Rules) -> Start:
        """For a draft that begins with these."""
        design = self.of(rules)
        name, game = design.ruleset.name, self._workspace.game(rules.game)
        if design.variant == BASE:
            return Start(name=BASE)
        self._workspace.loaded(game, design.variant)  # those of a game's older file may no longer fit it
        text = self._workspace.text_of(design.ruleset)
        return Start(name=name, text=text, is_variant=name in self._workspace.variants(game))

    def revision(self, rules: Rules) -> Revision:
        """The draft, if it is as the tab last saw it and can be played."""
        revision = self._drafts.read(self._workspace.game(rules.game)).revision
        if revision.version != rules.name:
            raise Conflict(MOVED_ON)
        if revision.mistakes:
            raise InputError("These rules have a mistake. Put it right, or undo it, first.")
        return revision

    def saved_as(self, revision: Revision) -> str:
        """The designer's own variant that has just these rules, if any has."""
        own = self._workspace.own_variants(revision.game)
        if revision.mistakes or not own:
            return ""
        body = _body(self._workspace.text_of(revision.ruleset))
        for name, path in own.items():
            if _body(path.read_text("utf-8", "replace")) == body:
                return name
        return ""

    def _of_draft(self, revision: Revision) -> Design:
        if not changed_paths(revision.start.ruleset, revision.ruleset):
            return revision.start
        if name := self.saved_as(revision):
            return self._workspace.variant(revision.game, name)
        return self._workspace.design(revision.ruleset, revision.origin.name.removesuffix(EDITED) + EDITED)


def saved_run(path: Path) -> Result:
    return _saved_run(path, path.stat().st_mtime_ns)


def saved_game(path: Path) -> Recording:
    return _saved_game(path, path.stat().st_mtime_ns)


def rules_of_run(game: Game, path: Path) -> tuple[Ruleset, int]:
    """Those that it was asked about, and its largest table. A search's are those that it began with."""
    result = saved_run(path)
    names = [each for each in result.manifest["rules"] if each != result.summary.get("against")]
    name = next(iter(names or result.manifest["rules"]))
    rules, by_players = validate_layers(SavedRules(path.parent, name).layers(game))
    rows = (row for table in result.tables.values() for row in table.rows)
    counts = [row["players"] for row in rows if row.get("players") in game.player_counts]
    return Ruleset(game, name, rules, by_players=by_players), max(counts, default=game.player_counts[-1])


@lru_cache(_MOST_CACHED)
def _saved_run(path: Path, _written: int) -> Result:
    return odyssey_sim.load(path)


@lru_cache(_MOST_CACHED)
def _saved_game(path: Path, _written: int) -> Recording:
    return Recording(*read_game(path))


def _body(text: str) -> list[str]:
    return sorted(line for line in text.splitlines() if not line.startswith("description"))
