"""What the page may ask for. It gives only names from lists, and values of rules: never a path."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from odyssey_sim.engine.sitting import MAX_PLAYERS

MOST_MOVES = 32
Word = Annotated[str, Field(max_length=300)]
Value = Annotated[str, Field(max_length=1000)]
Players = Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
Point = Annotated[list[Annotated[float, Field(gt=-1e6, lt=1e6)]], Field(min_length=2, max_length=2)]
"""On the map."""
Shelf = Literal["variant", "run", "game"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Rules(Body):
    """Those of a variant, of the draft, or that a saved run or game used."""

    game: Word
    source: Shelf | Literal["draft"] = "variant"
    name: Word = "base"
    """Of the draft, its version as this tab last saw it."""
    players: Players


class View(Body):
    """The part of the draft that a tab shows."""

    game: Word
    players: Players
    group: Word = ""
    entry: Word = ""
    search: Word = ""


class Editing(Body):
    view: View
    is_for_one_count: bool = False


class ValueWanted(Editing):
    key: Word
    value: Value
    is_amended: bool = False
    """It is still being typed, so it takes the place of the step before."""


class EntryWanted(Editing):
    branch: Word
    name: Word
    point: Point | None = None


class KeyWanted(Editing):
    key: Word


class PlaceWanted(KeyWanted):
    point: Point


class StepWanted(Editing):
    version: Word


class StartWanted(Editing):
    rules: Rules


class OlderEdit(Body):
    key: Word
    values: dict[Word, Value]
    """With none, the key is removed."""


class OlderDraft(Editing):
    variant: Word
    edits: list[OlderEdit]


class FixWanted(Editing):
    run: Word


class VariantWanted(Body):
    rules: Rules
    name: Word
    replaces: Word = ""
    """The variant that the person has agreed to replace."""


class ItemWanted(Body):
    shelf: Shelf
    game: Word = ""
    name: Word


class NameWanted(ItemWanted):
    new_name: Word


class LogWanted(Body):
    name: Word
    base64: str


class Pair(Body):
    before: Rules
    after: Rules


class JobWanted(Body):
    kind: Word
    rules: Rules
    against: Rules | None = None
    bots: Word = ""
    """A built-in bot or the quick mix; none for players who adapt."""
    character: Word = ""
    log: Word = ""
    """For `playtests`: a sheet in the work folder, or else the games that were played in the app."""
    most_changes: Annotated[int, Field(ge=1, le=100)] | None = None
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
    frames_shown: int | None = None
    """How many steps of the game the tab has already. It will show the rest one by one."""


class Turn(Look):
    version: Word
    """Of the game as this tab last saw it."""
    moves: Annotated[list[dict[str, Any]], Field(max_length=MOST_MOVES)] = []
