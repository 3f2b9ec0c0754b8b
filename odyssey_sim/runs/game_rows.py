"""`--per-game`: a row for each player of each game, streamed to Parquet files of a fixed number of games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from odyssey_sim.core.files import replacing
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.results.saved_runs import FORMAT
from odyssey_sim.runs.game_loop import GameLoop, Integers
from odyssey_sim.runs.match import Match, Played
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.runs.runner import LARGEST_BATCH, Chunk, Task
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.stats.tallies import Tally

ROWS_PER_FILE = 2**17
_ROWS = "game rows"


def row_writer(task: Task, folder: Path, step: int, start: int) -> "RowWriter | None":
    """None for a task whose games are only a means, such as the trials that fit a bot's weights."""
    if isinstance(task, TallyTask | PairedTask):
        return RowWriter(RowTask(task), folder, step, start)
    return None


def _encoded(rows: pa.Table) -> bytes:
    """pyarrow is never given a path, which it would take for a URI if it held a colon."""
    sink = pa.BufferOutputStream()
    pq.write_table(rows.combine_chunks(), sink, compression="zstd", write_page_checksum=True)
    return bytes(sink.getvalue())


def _read_whole(file: Path) -> pa.Table:
    """Checksums guard the pages, and encoding them again guards the rest."""
    stored = file.read_bytes()
    rows = pq.ParquetFile(pa.BufferReader(stored), page_checksum_verification=True).read()
    if _encoded(rows) != stored:
        raise ValueError(f"{file} is damaged")
    return rows


class _Witness:
    """Stands in for a match, and keeps the outcomes that its task would only add up."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._seen: list[tuple[Integers, Integers]] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._match, name)

    def play(self, indices: Integers) -> Played:
        return self.play_at(self._match.game_loop(), indices)

    def play_at(self, game_loop: GameLoop, indices: Integers) -> Played:
        played = self._match.play_at(game_loop, indices)
        seen = played.outcomes
        self._seen.append(
            (indices, np.dstack([seen.character, seen.bot, seen.win, seen.score, seen.sources]))
        )
        return played

    @property
    def rows(self) -> Integers:
        """In the order of the games, which a learner plays network by network."""
        games, rows = map(np.concatenate, zip(*self._seen, strict=True))
        return rows[games.argsort()]


@dataclass(frozen=True)
class RowTask:
    """A task's tally, and beside it an array by game, seat (of each match in turn) and column."""

    task: TallyTask | PairedTask

    @property
    def matches(self) -> Sequence[Match]:
        return [self.task.match] if isinstance(self.task, TallyTask) else self.task.matches

    def __call__(self, start: int, stop: int) -> Tally:
        witnesses: list[Any] = [_Witness(match) for match in self.matches]
        if isinstance(self.task, TallyTask):
            tally = replace(self.task, match=witnesses[0])(start, stop)
        else:
            tally = replace(self.task, matches=witnesses)(start, stop)
        return tally | {_ROWS: np.concatenate([witness.rows for witness in witnesses], axis=1)}


class RowWriter:
    def __init__(self, task: RowTask, folder: Path, step: int, start: int) -> None:
        self.task, self._folder, self._step, self._start = task, folder, step, start
        self._seats = [
            (arm, match, seat) for arm, match in enumerate(task.matches) for seat in range(match.players)
        ]
        self._games_per_file = max(1, ROWS_PER_FILE // len(self._seats))
        self.largest_chunk = max(1, min(LARGEST_BATCH, self._games_per_file // 4))
        self._open: tuple[int, list[pa.Table]] = (start, [])
        """The first game of the file that is being filled, and the rows from there on."""

    @property
    def is_full(self) -> bool:
        return sum(map(len, self._open[1])) >= self._games_per_file * len(self._seats)

    def take(self, chunk: Chunk) -> Chunk:
        """Keeps a chunk's rows, and returns it without them."""
        self._open[1].append(self._table(chunk.start, chunk.tally[_ROWS]))
        return chunk._replace(tally={name: sums for name, sums in chunk.tally.items() if name != _ROWS})

    def write_up_to(self, next_game: int) -> None:
        """The last file may be short; it is written again as it grows."""
        first, tables = self._open
        if not tables:
            return
        rows = pa.concat_tables(tables)[: (next_game - first) * len(self._seats)]
        size = self._games_per_file * len(self._seats)
        while len(rows):
            with replacing(self._file(first)) as temporary:
                temporary.write_bytes(_encoded(rows[:size]))
            if len(rows) < size:
                break
            first, rows = first + self._games_per_file, rows[size:]
        self._open = (first, [rows] if len(rows) else [])

    def take_up(self, next_game: int) -> bool:
        """Carries on from the files of the games before this one. False if some are missing or damaged."""
        left_over = (next_game - self._start) % self._games_per_file
        first, seats = next_game - left_over, len(self._seats)
        full = [self._file(game) for game in range(self._start, first, self._games_per_file)]
        try:
            if any(len(_read_whole(file)) != self._games_per_file * seats for file in full):
                return False
            tables = [_read_whole(self._file(first))[: left_over * seats]] if left_over else []
        except (OSError, ValueError, pa.ArrowException):
            return False
        if sum(map(len, tables)) < left_over * seats:
            return False
        wanted = {*full, *[self._file(first)] * len(tables)}
        for file in set(self._folder.glob(f"part-{self._step:05}-*.parquet")) - wanted:
            file.unlink()  # written after the last checkpoint
        self._open = (first, tables)
        return True

    def _file(self, first_game: int) -> Path:
        return self._folder / f"part-{self._step:05}-{first_game:013}.parquet"

    def _table(self, first_game: int, values: Integers) -> pa.Table:
        games, seats, _ = values.shape
        arms, matches, seat_numbers = zip(*self._seats, strict=True)

        def by_seat(cells: Sequence[Any], kind: pa.DataType) -> pa.Array:
            return pa.array(cells, kind).take(np.tile(np.arange(seats), games))

        def named(column: int, names: list[list[str]]) -> pa.Array:
            offsets = np.cumsum([0, *map(len, names)])[list(arms)]
            return pa.array([name for arm in names for name in arm]).take(
                (values[:, :, column] + offsets).ravel()
            )

        sources = enumerate(matches[0].game.sources, start=4)
        columns = {
            "variant": by_seat([match.ruleset.name for match in matches], pa.string()),
            "players": by_seat([match.players for match in matches], pa.int64()),
            "seed": by_seat([match.seed for match in matches], pa.int64()),
            "game": np.repeat(np.arange(first_game, first_game + games), seats),
            "seat": by_seat([seat + 1 for seat in seat_numbers], pa.int64()),
            "character": named(0, [match.all_characters for match in self.task.matches]),
            "bot": named(1, [match.bot_names for match in self.task.matches]),
            "win": values[:, :, 2].ravel() / WHOLE_WIN,
            "vp": values[:, :, 3].ravel(),
            **{f"vp_{source}": values[:, :, column].ravel() for column, source in sources},
            "step": np.full(games * seats, self._step),
            "arm": by_seat([arm + 1 for arm in arms], pa.int64()),
        }
        return pa.table(columns, metadata={"format": str(FORMAT)})
