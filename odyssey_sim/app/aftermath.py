"""After a game: its replay, the learner's review, and people's habits."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import cast

from odyssey_sim.api.recordings import Rows, seat_rows
from odyssey_sim.api.stepping import with_networks
from odyssey_sim.app.tables import Table
from odyssey_sim.app.workspace import Conflict, Workspace
from odyssey_sim.bots.specs import learner_of, resolve_bot
from odyssey_sim.core.errors import OdysseyError
from odyssey_sim.core.words import capitalised
from odyssey_sim.engine.abilities import Replays, able
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.saved_games import read_game
from odyssey_sim.play.seating import HUMAN, human_seats, seated
from odyssey_sim.play.second_opinions import second_opinions
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable

MOST_LISTED = 100
_WORTH_TELLING = 0.5
_PEOPLE = "People"


def _finished(table: Table) -> Recording:
    if not table.game.finished:
        raise Conflict("That would show hidden things, so it waits until the game is over.")
    return table.game.recording


def replay_page(table: Table) -> str:
    recording = _finished(table)
    return cast(Playable, recording.game).replay_page(recording, recording.index, "")


def review(table: Table) -> Json:
    recording = _finished(table)
    learner = with_networks(learner_of(recording.game), recording.match)
    opinions = sorted(second_opinions(recording, table.scene, learner), key=lambda each: -each.stake)
    told = [each._asdict() for each in opinions if each.stake >= _WORTH_TELLING]
    return {"opinions": told, "unit": table.scene().stake_unit, "level": len(opinions) - len(told)}


def saved_games(workspace: Workspace) -> Json:
    """A file that cannot be read is listed with its fault."""
    listed: Rows = []
    habits: dict[tuple[str, str, int], dict[str, Rows]] = {}
    for name, path in list(workspace.games().items())[:MOST_LISTED]:
        written = path.stat().st_mtime_ns
        heading = {"name": name, "saved": f"{datetime.fromtimestamp(written / 1e9):%Y-%m-%d %H:%M}"}
        try:
            about, seats = _read(path, written)
        except OdysseyError as error:
            listed.append(heading | {"error": str(error)})
            continue
        listed.append(heading | about)
        for who, row in seats:
            habits.setdefault((about["title"], about["variant"], len(about["bots"])), {}).setdefault(
                who, []
            ).append(row)
    return {"games": listed, "habits": [_habits(*each) for each in habits.items()]}


@lru_cache(2 * MOST_LISTED)
def _read(path: Path, written: int) -> tuple[Json, list[tuple[str, Json]]]:
    recording = Recording(*read_game(path))
    match, is_finished = recording.match, bool(recording.play().final)
    about = {"title": match.game.title, "variant": match.ruleset.name, "is_finished": is_finished}
    seats = list(_seats(recording)) if is_finished and human_seats(match) else []
    return about | {"bots": [name for _, name in match.seating]}, seats


def _seats(recording: Recording) -> Iterator[tuple[str, Json]]:
    """Besides those who played: the reference bot in the people's seats, with the same deal."""
    match, index, game = recording.match, recording.index, recording.game
    names = [*getattr(game, "habits_counted", {}).values(), "vp"]

    def kept(row: Json) -> Json:
        return {game.score_unit if name == "vp" else name: row[name] for name in names}

    for row in seat_rows(match, recording.transcript()):
        yield _PEOPLE if row["bot"] == HUMAN else f"{row['bot']}, at the same tables", kept(row)
    reference = resolve_bot(game, game.yardstick)
    alone = seated(match, [(character, reference) for character, _ in match.seating])
    for row in seat_rows(alone, able(game, Replays, "be replayed yet").transcript(alone, index)):
        if row["seat"] in human_seats(match):
            yield f"{reference.name}, in the people's seats", kept(row)


def _habits(where: tuple[str, str, int], seats: dict[str, Rows]) -> Json:
    order = sorted(seats, key=lambda who: (who != _PEOPLE, "people" not in who, who))
    columns = list(seats[_PEOPLE][0])
    return {
        "title": "{}, {}, {} players".format(*where),
        "columns": ["Seats played", *map(capitalised, columns)],
        "rows": {
            who: [len(seats[who]), *(round(fmean(row[each] for row in seats[who]), 1) for each in columns)]
            for who in order
        },
    }
