"""People's habits in their saved games, beside those of bots."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from statistics import fmean

from odyssey_sim.api.recordings import Rows, seat_rows
from odyssey_sim.bots.specs import resolve_bot
from odyssey_sim.core.words import capitalised
from odyssey_sim.engine.abilities import Replays, able
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.seating import HUMAN, human_seats, seated
from odyssey_sim.play.steps import Json

_PEOPLE = "People"
_MOST_CACHED = 200


def habits(finished: Iterable[Recording]) -> list[Json]:
    """A table for each variant and player count."""
    tables: dict[tuple[str, int], dict[str, Rows]] = {}
    for recording in (each for each in finished if human_seats(each.match)):
        table = tables.setdefault((recording.ruleset.name, recording.players), {})
        for who, row in _cached_seats(recording):
            table.setdefault(who, []).append(row)
    return [_table(*each) for each in tables.items()]


@lru_cache(_MOST_CACHED)
def _cached_seats(recording: Recording) -> list[tuple[str, Json]]:
    return list(_seats(recording))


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


def _table(where: tuple[str, int], seats: dict[str, Rows]) -> Json:
    order = sorted(seats, key=lambda who: (who != _PEOPLE, "people" not in who, who))
    columns = list(seats[_PEOPLE][0])
    return {
        "title": "{}, {} players".format(*where),
        "columns": ["Seats played", *map(capitalised, columns)],
        "rows": {
            who: [len(seats[who]), *(round(fmean(row[each] for row in seats[who]), 1) for each in columns)]
            for who in order
        },
    }
