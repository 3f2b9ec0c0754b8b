"""Which columns of a sheet hold what: by their headings or, under people's names, by their cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.core.words import capitalised
from odyssey_sim.formats.cells import Row
from odyssey_sim.formats.csv_text import csv_text
from odyssey_sim.formats.headers import column_name
from odyssey_sim.formats.number_cells import looks_like_number
from odyssey_sim.formats.text import excerpt
from odyssey_sim.studies.conclusions import character_names
from odyssey_sim.studies.playtests.log import Log, Written

# By field, its headings as `column_name` gives them, from the likeliest.
_OWN = {
    "character": "character char role faction persona homecity home city playedas",
    "score": "finalscore finalvp totalvp totalscore score vp vps victorypoints finalpoints "
    "totalpoints points pts total final visits",
    "seat": "seat seatno seatnumber seatorder turnorder playerorder playorder order startposition",
    "won": "won win winner result outcome iswinner",
    "place": "place rank finish placing finalplace",
    "person": "player playername name person who tester playtester",
}
_COMMON = {
    "game": "gameno gamenumber gamenum gameid playid playno game play match session table test playtest "
    "id no",
    "date": "date playdate dateplayed day when timestamp",
    "variant": "variant version rules edition",
    "bot": "bot",
}
_HEADINGS = {name: words.split() for name, words in (_OWN | _COMMON).items()}
_WORDS = {word: name for name in _OWN for word in _HEADINGS[name] if word not in ("total", "final")}
_RUNNING = re.compile(r"(?i)\b(running|cumulative|overall|sum|avg|average|mean|wins|totals?|so far)\b")
_SEAT = re.compile(r"(?i)\bseat ?(\d)\b")


@dataclass
class Columns:
    """One player's."""

    places: dict[str, int] = field(default_factory=dict)
    fixed: dict[str, str] = field(default_factory=dict)
    """What the heading itself says, as "Ann's score" names a person."""


class Layout(NamedTuple):
    header: Row
    last_heading: int
    """The number of the header's last row."""
    players: Sequence[Columns]
    """One, where each row is a player's."""
    common: dict[str, int]

    def written(self, row: Row) -> list[Written]:
        """The players who are there."""
        winner = {"won": row.at(self.common["won"])} if "won" in self.common else {}
        return [
            Written(**(winner | each.fixed | cells))
            for each in self.players
            if _is_there(cells := {name: row.at(at) for name, at in each.places.items()})
        ]

    def unread(self) -> list[str]:
        used = {*self.common.values(), *(at for each in self.players for at in each.places.values())}
        return [
            f"'{excerpt(cell, 30)}'" for at, cell in enumerate(self.header.cells) if cell and at not in used
        ]


def _is_there(cells: Mapping[str, str]) -> bool:
    """A sheet for six fills the empty chairs with dashes, and may have their names or seats already."""
    filled = {name for name, cell in cells.items() if cell.strip("-\N{EN DASH}\N{EM DASH}")}
    return bool(filled - {"seat", "won"}) or filled == {"seat", "won"}


def is_header(row: Row, log: Log) -> bool:
    """A player's row may have such words too, as "win" and "home", but beside a number or a character."""
    if any(looks_like_number(cell) or log.character(cell) for cell in row.cells):
        return False
    return len(_places(row, _OWN)) > 1 or sum(column_name(cell) in _WORDS for cell in row.cells) > 2


def _places(header: Row, names: Iterable[str]) -> dict[str, int]:
    headings = ["no" if cell == "#" else column_name(cell) for cell in header.cells]
    found = {name: next((each for each in _HEADINGS[name] if each in headings), None) for name in names}
    return {name: headings.index(heading) for name, heading in found.items() if heading}


def _holds_characters(rows: Sequence[Row], at: int, log: Log) -> bool:
    cells = [row.at(at) for row in rows if row.at(at).strip("-")]
    return 2 * sum(bool(log.character(cell)) for cell in cells) > len(cells)


def by_player(rows: Sequence[Row], log: Log, needs_characters: bool) -> Layout | None:
    """If the first of these rows heads a row for each player."""
    header, own = rows[0], _places(rows[0], _OWN)
    if own.keys().isdisjoint(("score", "won", "place")):
        return None
    headings, noun = [column_name(cell) for cell in header.cells], column_name(log.game.character_noun)
    if noun in headings:
        own.setdefault("character", headings.index(noun))
    taken = {at for name, at in own.items() if name != "person"}
    cast = [at for at in range(len(headings)) if at not in taken and _holds_characters(rows[1:], at, log)]
    if "character" not in own and len(cast) == 1:  # under a heading such as Hero, or Name
        own = {name: at for name, at in own.items() if at not in cast} | {"character": cast[0]}
    if own.keys().isdisjoint(("character",) if needs_characters else ("person", "seat")):
        return None
    if any(headings.count(headings[own[name]]) > 1 for name in ("character", "score") if name in own):
        return None
    common = _places(header, _COMMON)
    if "game" in common and headings[common["game"]] in ("id", "no"):
        numbers = [row.at(common["game"]) for row in rows[1:]]
        common = {
            name: at for name, at in common.items() if name != "game" or len(set(numbers)) < len(numbers)
        }
    return Layout(header, header.number, [Columns(own)], common)


def by_game(rows: Sequence[Row], log: Log, needs_characters: bool) -> Layout | None:
    """If the first of these rows heads a row for each game. It may name the people, over a second one."""
    header, last = rows[0], rows[0]
    if len(set(filter(None, header.cells))) < 2 or any(map(looks_like_number, header.cells)):
        return None
    if len(rows) > 1 and is_header(rows[1], log):
        last = rows[1]
        width = max(len(header.cells), len(last.cells))
        header = header._replace(
            cells=[type(last.at(0))(f"{header.at(at)} {last.at(at)}".strip()) for at in range(width)]
        )
    common = _places(header, [*_COMMON, "won"])
    owners: dict[str, Columns] = {}
    owner = ""
    for at, (name, whose) in enumerate(
        _meanings(header, [row for row in rows if row.number > last.number], log)
    ):
        if name and at not in common.values():
            is_new = not whose and (owner not in owners or name in owners[owner].places)
            owner = whose.casefold() or (f"#{at}" if is_new else owner)
            owners.setdefault(owner, Columns(fixed=_said_by(whose, log))).places.setdefault(name, at)
    players = [each for each in owners.values() if "character" in each.places | each.fixed]
    if not needs_characters:
        players = [each for each in owners.values() if "score" in each.places]
    has_results = "won" in common or any(each.places.keys() & {"score", "won", "place"} for each in players)
    is_surely_a_log = (
        needs_characters
        or common.keys() & {"game", "date", "won"}
        or any("seat" in each.fixed for each in players)
    )
    return (
        Layout(header, last.number, players, common)
        if len(players) > 1 and has_results and is_surely_a_log
        else None
    )


def _meanings(header: Row, rows: Sequence[Row], log: Log) -> Iterator[tuple[str, str]]:
    """Of each column: its field, and the rest of its heading, which says whose it is."""
    for at, heading in enumerate(header.cells):
        seat = _SEAT.search(heading)
        words = re.findall(r"[^\W\d_]+\d*|\d+", re.sub(r"['\u2019]s\b", "", _SEAT.sub("", heading)))
        words = [part for word in words for part in _parts(word)]
        named = {_WORDS[word.lower()] for word in words if word.lower() in _WORDS}
        whose = (
            seat[0] if seat else " ".join(word for word in words if word.lower() not in (*_WORDS, "final"))
        )
        if _RUNNING.search(heading) or not heading:
            yield "", ""
        elif named <= {"person"} and _holds_characters(rows, at, log):
            yield "character", whose
        elif log.character(heading):
            yield "score", heading
        elif named:
            yield next(name for name in _OWN if name in named), whose
        else:
            cells = [row.at(at) for row in rows if row.at(at).strip("-")]
            is_numeric = 2 * sum(map(looks_like_number, cells)) > len(cells)
            yield "score" if is_numeric else "person" * bool(seat), whose


def _parts(word: str) -> list[str]:
    """As in "score1"; but P1 is a name."""
    stem = word.rstrip("0123456789")
    return [stem, word[len(stem) :]] if stem.lower() in _WORDS and stem != word else [word]


def _said_by(whose: str, log: Log) -> dict[str, str]:
    """A bare number is only a place in the row, which may be anyone's."""
    if seat := _SEAT.fullmatch(whose):
        return {"seat": seat[1]}
    if log.character(whose):
        return {"character": whose}
    return {"person": whose} if whose and not whose.isdecimal() else {}


def _template(log: Log) -> list[str]:
    character = [capitalised(log.game.character_noun)] * log.has_characters
    return ["Game", "Date", "Player", *character, "Seat", *["Score"] * log.game.has_scores, "Won"]


def example(log: Log) -> str:
    cast = list(character_names(log.ruleset).values())
    lines, scores = [_template(log)], {"Ann": "104", "Bo": "96", "Cy": "81"}
    for seat, person in enumerate(list(scores)[: max(2, log.game.player_counts[0])]):
        character, score = cast[seat : seat + log.has_characters], [scores[person]] * log.game.has_scores
        lines.append(["1", "2030-01-31", person, *character, str(seat + 1), *score, "yes" * (not seat)])
    return "\n".join(f"  {','.join(line)}" for line in lines)


def write_template(path: Path, log: Log) -> Path:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path}: an empty sheet is written as .csv or .xlsx")
    if path.exists():
        raise InputError(f"{path} exists, and may hold your games; give --template another name")
    if path.suffix.lower() == ".csv":
        return write_file(path, csv_text([_template(log)]))
    from odyssey_sim.core import spreadsheets  # late: openpyxl is slow to import

    spreadsheets.add_sheet(book := spreadsheets.new_book(), "playtests", _template(log), [])
    return write_file(path, spreadsheets.as_bytes(book))
