"""Games from a sheet that people kept by hand, with a row for each player or a row for each game."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import in_words
from odyssey_sim.formats.cells import MOST_ROWS, Row, Sheet
from odyssey_sim.formats.delimited import read_delimited
from odyssey_sim.formats.headers import column_name
from odyssey_sim.formats.layout import TOTAL
from odyssey_sim.formats.text import excerpt
from odyssey_sim.formats.workbooks import is_workbook, open_workbook
from odyssey_sim.rules.rulesets import BASE, variant_files
from odyssey_sim.studies.playtests.layouts import Layout, by_game, by_player, example, is_header
from odyssey_sim.studies.playtests.log import Log, Remark

_MOST_TITLE_ROWS = 30
_COMMENT = re.compile(r"//|#($|[#\s])")


def read_sheets(path: Path, log: Log) -> None:
    """Every visible sheet of a workbook that has the look of a log."""
    sheets = [] if is_workbook(path) else [read_delimited(path)]
    if not sheets:
        book = open_workbook(path)
        sheets = [book.sheet(name) for name in book.names if name not in book.hidden]
        log.notes += [Remark(f"sheet {name}", "it is hidden, and is not read") for name in book.hidden]
    found = [(sheet, _find(sheet, log)) for sheet in sheets]
    if not any(table for _, table in found):
        raise InputError(
            f"{path}: no row names the columns of a log. Give each player of each game a row, like this:\n\n"
            f"{example(log)}\n\nOr give each game a row, with headings such as 'Ann character' and "
            "'Ann score'. 'odyssey-sim playtests --template' writes an empty sheet."
        )
    for sheet, table in found:
        name = sheet.place.removeprefix(f"{path}, ") if len(sheets) > 1 else ""
        if table:
            _Reader(log, table[0], f"{name}, " * bool(name)).read(table[1])
        else:
            log.notes.append(Remark(name, "it has no log's headings, and is not read"))


def _find(sheet: Sheet, log: Log) -> tuple[Layout, list[Row]] | None:
    """A header that names characters beats one that could be any table of scores."""
    for needs_characters in (True, False):
        for grid in sheet.grids():
            top = list(islice(grid.rows, 3 * _MOST_TITLE_ROWS))
            for find in (by_player, by_game):
                layouts = (find(top[at:], log, needs_characters) for at in range(len(top[:_MOST_TITLE_ROWS])))
                if layout := next(filter(None, layouts), None):
                    rows = [*top, *grid.rows]
                    if sheet.is_in_workbook and len(rows) > MOST_ROWS:
                        raise InputError(f"{sheet.place}: it has over {MOST_ROWS:,} rows; save it as CSV")
                    return layout, rows
    return None


class _Reader:
    def __init__(self, log: Log, layout: Layout, prefix: str) -> None:
        self.log, self.layout, self.prefix = log, layout, prefix

    def read(self, rows: Sequence[Row]) -> None:
        log, layout = self.log, self.layout
        above = [row for row in rows if row.number < layout.header.number]
        log.is_simulated |= "bot" in layout.common or any("simulated" in _words(row).lower() for row in above)
        if unread := layout.unread():
            log.notes.append(
                Remark(f"{self.prefix}row {layout.header.number}", f"unused: {in_words(unread)}")
            )
        for row in above:
            if any(log.character(cell) for cell in row.cells):
                log.left_out.append(Remark(self.where([row]), "it is above the header"))
        entries = list(filter(self.is_entry, self.under_the_header(rows)))
        games = [[row] for row in entries] if len(layout.players) > 1 else self.grouped(entries)
        titles, variants = ({self.key(game[0], field) for game in games} for field in ("game", "variant"))
        has_titles = any(column_name(log.game.title) in each for each in titles)
        for game in games:
            if reason := self.reason_to_leave_out(game, has_titles, is_mixed=len(variants - {""}) > 1):
                log.left_out.append(Remark(self.where(game), reason))
            else:
                log.add(self.where(game), [each for row in game for each in layout.written(row)])
        if len(named := variants - {""}) == 1 and named != {column_name(log.ruleset.name)}:
            said = f"the log has the rules '{excerpt(min(named))}', and '{log.ruleset.name}' are simulated"
            log.notes.append(Remark(f"{self.prefix}every game", said))

    def under_the_header(self, rows: Sequence[Row]) -> Iterator[Row]:
        """The header may come again. Other headings begin another table, whose columns would be misread."""
        first, last = self.layout.header.number, self.layout.last_heading
        headings = {column_name(" ".join(row.cells)) for row in rows if first <= row.number <= last}
        for row in rows:
            if row.number <= last or column_name(" ".join(row.cells)) in headings:
                continue
            if is_header(row, self.log):
                reason = "it is a table with other headings. If it has games, give it a sheet of its own."
                self.log.left_out.append(Remark(self.where([row, rows[-1]]), reason))
                return
            yield row

    def key(self, row: Row, field: str) -> str:
        return column_name(self.common(row, field))

    def common(self, row: Row, field: str) -> str:
        return row.at(self.layout.common[field]) if field in self.layout.common else ""

    def where(self, rows: Sequence[Row]) -> str:
        first, last = rows[0].number, rows[-1].number
        number = self.common(rows[0], "game")
        place = f"row {first}" if first == last else f"rows {first} to {last}"
        return self.prefix + (f"game {number} ({place})" if number.lstrip("#").isdecimal() else place)

    def is_entry(self, row: Row) -> bool:
        first, players = next(filter(None, row.cells), ""), self.layout.written(row)
        is_cast = any(self.log.character(each.character) for each in players)
        if _COMMENT.match(first) or not players or (not is_cast and any(map(TOTAL.fullmatch, row.cells))):
            if players or any(
                cell for at, cell in enumerate(row.cells) if at not in self.layout.common.values()
            ):
                self.log.notes.append(Remark(self.where([row]), f"'{_words(row)}' is not a game"))
            return False
        return True

    def grouped(self, rows: Sequence[Row]) -> list[list[Row]]:
        """By their number and date, which people often write only on a game's first row."""
        if {self.key(row, "game") for row in rows} - {"", column_name(self.log.game.title)}:
            games: dict[tuple[str, ...], list[Row]] = {}
            key: tuple[str, ...] = ("", "", "")
            for row in rows:
                own = [self.common(row, field) for field in ("game", "date", "variant")]
                key = tuple(new or old for new, old in zip(own, key, strict=True))
                games.setdefault(key, []).append(row)
            return [part for game in games.values() for part in self.if_reused(game)]
        self.log.notes.append(
            Remark(
                f"{self.prefix}row {self.layout.header.number}",
                "with no game numbers, a game ends at a gap, a new date, or where anyone comes again",
            )
        )
        return list(self.split(rows))

    def if_reused(self, rows: list[Row]) -> list[list[Row]]:
        """Several games under one number: it names an evening, or the numbers start again."""
        people = [each.person for row in rows for each in self.layout.written(row) if each.person.strip("?-")]
        are_several = len(rows) > self.log.game.player_counts[-1] or len(people) > len(set(people)) + 1
        return list(self.split(rows)) if are_several else [rows]

    def split(self, rows: Sequence[Row]) -> Iterator[list[Row]]:
        game: list[Row] = []
        seen: set[tuple[int, str]] = set()
        for row in rows:
            (player,), date = self.layout.written(row), self.common(row, "date")
            marks = (player.person.casefold(), self.log.character(player.character), player.seat.strip("0"))
            own = {(at, mark) for at, mark in enumerate(marks) if mark and mark not in "?-"}
            if game and (
                own & seen
                or row.number > game[-1].number + 1
                or date not in ("", self.common(game[0], "date"))
            ):
                yield game
                game, seen = [], set()
            game.append(row)
            seen |= own
        yield from [game] if game else []

    def reason_to_leave_out(self, rows: Sequence[Row], has_titles: bool, *, is_mixed: bool) -> str:
        game, rules = self.log.game, self.log.ruleset.name
        used = [row.at(at) for row in rows for player in self.layout.players for at in player.places.values()]
        if any(cell.is_struck for cell in used):
            return "it is struck through, wholly or in part"
        title, variant = self.key(rows[0], "game"), self.key(rows[0], "variant")
        if has_titles and title and column_name(game.title) not in title:
            return f"it is a game of {excerpt(self.common(rows[0], 'game'))}, not {game.title}"
        is_shipped = variant in map(column_name, [BASE, *variant_files(game)])
        if variant not in ("", column_name(rules)) and (is_mixed or (is_shipped and rules == BASE)):
            return (
                f"it has the rules '{excerpt(self.common(rows[0], 'variant'))}', not '{rules}'; see --variant"
            )
        return ""


def _words(row: Row) -> str:
    return excerpt(" ".join(filter(None, row.cells)), 120)
