"""What the page may ask for. It gives only names from lists, and values of rules: never a path."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from odyssey_sim.engine.sitting import MAX_PLAYERS

MOST_EDITS, MOST_MOVES = 500, 32
Word = Annotated[str, Field(max_length=200)]
Value = Annotated[str, Field(max_length=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Edit(Body):
    """Several values if it adds an entry."""

    key: Word
    values: Annotated[dict[Word, Value], Field(max_length=100)] = {}
    """By whole key. With none, the entry at `key` is removed."""


class Rules(Body):
    game: Word
    variant: Word = "base"
    edits: Annotated[list[Edit], Field(max_length=MOST_EDITS)] = []
    players: Annotated[int, Field(ge=1, le=MAX_PLAYERS)]


class FormWanted(Body):
    rules: Rules
    group: Word = ""


class EntryWanted(Body):
    rules: Rules
    branch: Word
    name: Word


class VariantWanted(Body):
    rules: Rules
    name: Word
    replaces: bool = False


class JobWanted(Body):
    kind: Word
    rules: Rules
    bots: Word = ""
    """A built-in bot or the quick mix; none for players who adapt."""
    character: Word = ""
    is_quick: bool = False
    tab: Word = ""


class Seat(Body):
    bot: Word
    character: Word = ""


class GameWanted(Body):
    rules: Rules
    seats: Annotated[list[Seat], Field(max_length=MAX_PLAYERS)]
    seed: Annotated[str, Field(max_length=30)] = ""


class Look(Body):
    seat: int | None = None
    """Whose eyes are at the screen, from 1."""


class Turn(Look):
    version: Word
    """Of the game as this tab last saw it."""
    moves: Annotated[list[dict[str, Any]], Field(max_length=MOST_MOVES)] = []
