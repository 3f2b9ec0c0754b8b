"""A log of real games, and the checks that turn what people wrote into games that can be simulated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple, cast

from odyssey_sim.bots.bot import Bot
from odyssey_sim.core.errors import InputError, suggestion
from odyssey_sim.core.words import counted
from odyssey_sim.engine.game import Game
from odyssey_sim.formats.cells import FLAGS
from odyssey_sim.formats.headers import column_name
from odyssey_sim.formats.number_cells import Notation, NumberCell
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.conclusions import character_names

_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "unknown")
_WINS = ("w", "win", "won", "winner", "wins", "tie", "tied", "draw", "shared", "1st", "*", "🏆")
_LOSSES = ("l", "loss", "lose", "lost", "loser", "2nd", "3rd", "4th", "5th", "6th", *_BLANKS)
_MARKS = dict.fromkeys(_LOSSES, False) | FLAGS | dict.fromkeys(_WINS, True)
_ORDINAL = re.compile(r"(?:seat ?|#|t-?|=)?(\d{1,2})(?:\.0|\.|st|nd|rd|th|=)?", re.IGNORECASE)
_TERM = re.compile(r"[+-]?\d+")
_LARGEST_SCORE = 10**9


class Written(NamedTuple):
    """One player of one game, as the log has it."""

    person: str = ""
    character: str = ""
    seat: str = ""
    score: str = ""
    won: str = ""
    """A mark, or the name of the game's winner."""
    place: str = ""


class Player(NamedTuple):
    """What the log leaves out is empty, or None."""

    person: str
    character: str
    seat: int | None  # from 0
    score: float | None
    win: float | None
    bot: Bot | None = None
    """In a saved game, if it was not a person."""


class Played(NamedTuple):
    label: str
    players: Sequence[Player]


class Remark(NamedTuple):
    where: str
    text: str


@dataclass
class Log:
    ruleset: Ruleset
    games: list[Played] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    """On how it was read."""
    is_simulated: bool = False
    """It says that bots played it."""
    _people: dict[str, str] = field(default_factory=dict)
    _casts: dict[int, dict[str, str]] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return cast(Game, self.ruleset.game)

    @property
    def has_characters(self) -> bool:
        return self.game.mode(self.ruleset.rules).has_characters

    def character(self, text: str, players: int = 0) -> str | None:
        """By its id or its name, with or without "the", in any case."""
        return self._cast(players).get(_plain(text))

    def add(self, label: str, written: Sequence[Written]) -> None:
        """Among the games, or else among those left out, with the reason."""
        known = len(self.notes)
        try:
            self.games.append(Played(label, self._players(label, written)))
        except InputError as fault:
            del self.notes[known:]
            self.left_out.append(Remark(label, str(fault)))

    def _players(self, label: str, written: Sequence[Written]) -> list[Player]:
        counts, count = self.game.player_counts, len(written)
        if count not in counts or count < 2:
            raise InputError(
                f"it has {counted(count, 'player')}, and the game is for {counts[0]} to {counts[-1]}"
            )
        self.ruleset.require_playable(count)
        people = [self._person(each.person) for each in written]
        cast = [self._character(label, each.character, count) for each in written]
        seats, scores = _seats(written), list(self._scores(label, written))
        chairs = [f"seat {each + 1}" if each is not None else "" for each in seats]
        for values in (people, cast, chairs):
            if twice := next((each for each in values if each and values.count(each) > 1), None):
                raise InputError(f"it has {twice} twice")
        names = [{_plain(each) for each in own if each} for own in zip(people, cast, chairs, strict=True)]
        wins = self._wins(label, written, names, scores)
        if wins[0] is None and count - scores.count(None) < 2:
            raise InputError("it has neither a winner nor scores")
        return list(map(Player, people, cast, seats, scores, wins))

    def _person(self, text: str) -> str:
        return "" if text.lower() in _BLANKS else self._people.setdefault(text.casefold(), str(text))

    def _cast(self, players: int) -> dict[str, str]:
        if players not in self._casts:
            names = character_names(self.ruleset.at(players)) if self.has_characters else {}
            self._casts[players] = {_plain(text): key for key in names for text in (names[key], key)}
        return self._casts[players]

    def _character(self, label: str, text: str, players: int) -> str:
        cast, plain = self._cast(players), _plain(text)
        if text.lower() in _BLANKS or not cast or plain in cast:
            return cast.get(plain, "")
        starting = [name for name in cast if len(plain) > 2 and name.startswith(plain)]
        near = {cast[name] for name in starting or get_close_matches(plain, cast, cutoff=0.8)}
        if len(near) != 1:
            advice = suggestion(text, dict.fromkeys(cast.values()))
            raise InputError(f"these rules have no {self.game.character_noun} '{excerpt(text)}'. {advice}")
        self.notes.append(Remark(label, f"'{excerpt(text)}' is read as {min(near)}"))
        return min(near)

    def _scores(self, label: str, written: Sequence[Written]) -> Iterator[float | None]:
        notation = Notation({"score": [each.score for each in written]}, ",")
        for text in (each.score for each in written):
            try:
                yield None if text.lower() in _BLANKS or not self.game.has_scores else _score(text, notation)
            except ValueError:
                self.notes.append(
                    Remark(label, f"the score '{excerpt(text)}' is not a number, and is unused")
                )
                yield None

    def _wins(
        self, label: str, written: Sequence[Written], names: list[set[str]], scores: list[float | None]
    ) -> Sequence[float | None]:
        """Marks come first, then places, and then the highest score."""
        cells = [each.won for each in written]
        winners = {at for own in range(len(cells)) for at in self._winners(cells, own, names)}
        marks = [at in winners for at in range(len(written))]
        if not any(marks):
            marks = [_ordinal(each.place, "place") == 1 for each in written]
        known = [each for each in scores if each is not None]
        if len(known) == len(scores) and not self.game.names_winners:
            tops = [each == max(known) for each in scores]
            if all(marks) or not any(marks):  # "tie", in a game's one cell for its winner, marks everyone
                marks = tops
            elif any(is_marked and not is_top for is_marked, is_top in zip(marks, tops, strict=True)):
                if sum(marks) > 1:
                    raise InputError("its winners have different scores. If it is two games, number them.")
                self.notes.append(
                    Remark(label, "its winner lacks the highest score; both are used as written")
                )
        return [each / sum(marks) if any(marks) else None for each in marks]

    def _winners(self, cells: list[str], own: int, names: list[set[str]]) -> list[int]:
        """A mark is for the player whose cell it is. A name may stand in anyone's."""
        text, known = cells[own].casefold(), set[str]().union(*names)
        parts = [text] if _plain(text) in known else re.split(r"[,;&/+]| and ", text)
        named = {_plain(self.character(part) or part) for part in parts}
        if named <= known and (text not in _MARKS or len(set(cells)) == 1):  # N may be someone's initial
            return [at for at, each in enumerate(names) if each & named]
        if text in _MARKS:
            return [own] * _MARKS[text]
        if re.fullmatch(r"0?[.,]\d+", text):  # a share of a win
            return [own] * bool(text.strip("0.,"))
        raise InputError(f"its winner '{excerpt(cells[own])}' is neither yes, no nor one of its players")


def _plain(name: str) -> str:
    return column_name(re.sub(r"(?i)^the[ _]", "", name))


def _score(text: str, notation: Notation) -> float:
    """BG Stats keeps a sum such as 90+28 as it was typed."""
    typed = text.replace(" ", "").removeprefix("=")
    if (
        len(terms := _TERM.findall(typed)) > 1
        and "".join(terms) == typed
        and not re.match(r"\d{4}-\d\d-", typed)
    ):
        return float(sum(map(int, terms)))
    score = NumberCell.of(text, "score", notation).number(_LARGEST_SCORE)
    if abs(score) > _LARGEST_SCORE:
        raise ValueError(text)
    return float(score)


def _ordinal(text: str, kind: str) -> int | None:
    if text.lower() in _BLANKS:
        return None
    if not (found := _ORDINAL.fullmatch(text)):
        raise InputError(f"its {kind} '{excerpt(text)}' is not a number")
    return int(found[1])


def _seats(written: Sequence[Written]) -> list[int | None]:
    """Seat 0 is unknown, unless the whole table counts from 0."""
    seats = [_ordinal(each.seat, "seat") for each in written]
    if set(seats) == set(range(len(seats))):
        return seats
    if (last := max(each or 0 for each in seats)) > len(seats):
        raise InputError(f"it has a seat {last} but {len(seats)} players; a row may be missing")
    return [each - 1 if each else None for each in seats]
