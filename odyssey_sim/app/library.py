"""A design's history: its variants, runs and games, each with the rules that it used."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path, PurePath
from typing import cast

from odyssey_sim.app import requests
from odyssey_sim.app.changes import changed_paths
from odyssey_sim.app.designs import Designs, rules_of_run, saved_game, saved_run
from odyssey_sim.app.drafts import Drafts
from odyssey_sim.app.habits import habits
from odyssey_sim.app.messages import conclusion_of, without_flags
from odyssey_sim.app.names import file_name
from odyssey_sim.app.tables import Tables
from odyssey_sim.app.workspace import LOG_SUFFIXES, Workspace, move, named
from odyssey_sim.core.errors import InputError, OdysseyError
from odyssey_sim.core.files import write_file
from odyssey_sim.core.words import capitalised, counted, in_words
from odyssey_sim.engine.game import Game
from odyssey_sim.play.accounts import Frames
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.results.result import Result
from odyssey_sim.rules.keys import as_typed
from odyssey_sim.rules.mistakes import Mistaken
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.errata import errata

_GIVEN_NAME = re.compile(r"[a-z]+-\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{4}")
_MOST_CACHED = 300


class Library:
    """Each public method answers one address. A file that cannot be read is listed with its fault."""

    def __init__(self, workspace: Workspace, drafts: Drafts, designs: Designs, tables: Tables) -> None:
        self._workspace, self._drafts, self._designs, self._tables = workspace, drafts, designs, tables

    def shelves(self, game: str) -> Json:
        """The latest first."""
        own, printed = self._workspace.game(game), self._workspace.printed(self._workspace.game(game))
        items: list[Json] = [
            item | ({"changes": len(changed_paths(printed, rules, _counts(item)))} if rules else {})
            for shelf in ("variant", "run", "game")
            for item, rules in self._shelf(own, shelf)
        ]
        finished = [each["name"] for each in items if each.get("is_finished")]
        return {
            "items": sorted(items, key=lambda each: each["saved"], reverse=True),
            "logs": list(self._workspace.logs()),
            "habits": habits(saved_game(self._workspace.games()[each]) for each in finished),
        }

    def unfinished(self, game: str) -> Json:
        items = (item for item, _ in self._shelf(self._workspace.game(game), "game"))
        return {"items": [each for each in items if each.get("is_finished") is False]}

    def runs_of(self, body: requests.Rules) -> Json:
        """Every run of the game, each marked with whether it used just these rules."""
        game, ruleset = self._workspace.game(body.game), None
        with suppress(InputError):  # such as a draft with a mistake
            ruleset = self._designs.of(body).ruleset

        def is_current(item: Json, rules: Ruleset) -> bool:
            return bool(
                ruleset
                and item["players"] == body.players
                and not changed_paths(ruleset, rules, [body.players])
            )

        return {
            "runs": [
                item | {"is_current": is_current(item, rules)}
                for item, rules in self._shelf(game, "run")
                if rules
            ]
        }

    def differences(self, body: requests.Pair) -> Json:
        """At the second one's player count, unless both are variants."""
        before, after = (self._designs.of(each).ruleset for each in (body.before, body.after))
        is_at_one_count = not {body.before.source, body.after.source}.isdisjoint(("run", "game"))
        return {"changes": errata(before, after, [body.after.players] * is_at_one_count)}

    def rename(self, body: requests.NameWanted) -> Json:
        path = self._path(body)
        if body.shelf == "variant":
            game = self._workspace.game(body.game)
            with self._drafts.editing(game) as draft:
                move(path, new := self._workspace.new_variant_file(game, body.new_name))
                draft.rename_start(body.name, new.stem)
            return {"name": new.stem}
        name = file_name(body.new_name)
        with self._held(body):
            move(path, path.with_name(name + path.suffix * (body.shelf == "game")))
        return {"name": name}

    def add_log(self, body: requests.LogWanted) -> Json:
        """A sheet of real games, for `playtests`. One that is there under that name is put aside."""
        typed = PurePath(body.name)
        if typed.suffix.lower() not in LOG_SUFFIXES:
            raise InputError(f"A log of games has one of the endings {in_words(LOG_SUFFIXES)}.")
        try:
            content = b64decode(body.base64, validate=True)
        except ValueError:
            raise InputError("That file did not arrive whole. Try again.") from None
        path = self._workspace.logs_folder / (file_name(typed.stem) + typed.suffix.lower())
        if path.exists():
            self._workspace.discard(path)
        return {"name": write_file(path, content).name}

    def delete(self, body: requests.ItemWanted) -> Json:
        with self._held(body):
            self._workspace.discard(self._path(body))
        return {}

    def _held(self, item: requests.ItemWanted) -> AbstractContextManager[object]:
        return self._tables.lock_of(item.name) if item.shelf == "game" else nullcontext()

    def _files(self, game: Game, shelf: str) -> dict[str, Path]:
        if shelf == "variant":
            return self._workspace.own_variants(game)
        return self._workspace.runs() if shelf == "run" else self._workspace.games()

    def _path(self, item: requests.ItemWanted) -> Path:
        path = named(item.name, self._files(self._workspace.game(item.game), item.shelf), item.shelf)
        return path.parent if item.shelf == "run" else path

    def _shelf(self, game: Game, shelf: str) -> Iterator[tuple[Json, Ruleset | None]]:
        for name, path in self._files(game, shelf).items():
            saved = (
                datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(timespec="milliseconds")
            )
            item = {"shelf": shelf, "name": name, "title": name, "saved": saved}
            try:
                about, rules = self._about(game, shelf, name, path)
            except OdysseyError as error:
                yield item | {"error": without_flags(str(error))}, None
            else:
                if about:
                    yield item | about | ({} if _GIVEN_NAME.fullmatch(name) else {"title": name}), rules

    def _about(self, game: Game, shelf: str, name: str, path: Path) -> tuple[Json, Ruleset | None]:
        """Nothing if it belongs to another game."""
        if shelf == "variant":
            return {"rules": name}, self._workspace.variant(game, name).ruleset
        if shelf == "game":
            recording = saved_game(path)
            return (_about_game(recording), recording.ruleset) if recording.game.id == game.id else ({}, None)
        return _about_run(game, path, path.stat().st_mtime_ns)


def _counts(item: Json) -> list[int]:
    return [item["players"]] if "players" in item else []


@lru_cache(_MOST_CACHED)
def _about_run(game: Game, path: Path, _written: int) -> tuple[Json, Ruleset | None]:
    result = saved_run(path)
    if result.manifest["game"] != game.id:
        return {}, None
    left_out = len(result.summary.get("left_out", ()))
    notices = ["This was stopped early, so it covers only what was finished."] * result.partial
    notices += [f"This leaves out {counted(left_out, 'game')}. The report says why."] * bool(left_out)
    about = {"title": _title_of(result), "line": conclusion_of(result), "notices": notices, "fix": []}
    try:
        rules, players = rules_of_run(game, path)
    except Mistaken:
        notices.append("The game has changed since, so this run's rules can no longer be played or printed.")
        return about | {"is_outdated": True}, None
    fix = _fix_in_words(result, rules) if result.kind == "rebalance" else []
    return about | {"rules": rules.name, "players": players, "fix": fix}, rules


def _fix_in_words(result: Result, start: Ruleset) -> list[str]:
    """Without the changes that the search began with."""
    settings = {each["key"]: as_typed(each["after"]) for each in result.summary.get("changes", ())}
    return errata(start, start.with_settings(settings))


def _title_of(result: Result) -> str:
    from odyssey_sim.present.page import question_of

    return capitalised(question_of(result, result))


@lru_cache(_MOST_CACHED)
def _about_game(recording: Recording) -> Json:
    playable = cast(Playable, recording.game)
    log = playable.log(recording, playable.printed_names(recording.ruleset.rules))
    is_finished = bool(recording.play(observer=(frames := Frames(log))).final)
    last = frames.frames[-1] if frames.frames else {"round": 0}
    people = [log.seat_name(seat - 1) for seat in sorted(human_seats(recording.match)) if log.seats]
    stage = f"In round {last['round']}." if last["round"] else "Being set up."
    return {
        "title": f"A game as {in_words(people)}" if people else "A game",
        "rules": recording.ruleset.name,
        "players": recording.players,
        "is_finished": is_finished,
        "line": f"{last['text']}." if is_finished else stage,
    }
