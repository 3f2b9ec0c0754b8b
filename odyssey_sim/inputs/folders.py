"""A folder or a workbook of rules as a draft: the settings, the game's tables, and variants/."""

import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.installed import DEFAULT_GAME, locate_game
from odyssey_sim.core.trees import flatten
from odyssey_sim.inputs.documents import read_toml, validate_document
from odyssey_sim.inputs.drafts import Draft
from odyssey_sim.inputs.fields import WORDS, FormatVersion, Text, Tree, split_words
from odyssey_sim.inputs.mistakes import Mistake
from odyssey_sim.inputs.rulebook import Rulebook
from odyssey_sim.inputs.setting_sheets import SETTINGS, Setting, group_sheets, read_group, read_settings
from odyssey_sim.inputs.shapes import fields_of, holds, kind_at, range_at
from odyssey_sim.inputs.sheets import Tab
from odyssey_sim.inputs.sources import Source, files_in, open_source
from odyssey_sim.inputs.tables import TableSpec, read_table

COOKBOOK = "cookbook"


class Heading(BaseModel):
    """The keys of rules.toml or a variant that are not rules."""

    format: FormatVersion = 1
    game: Text | None = None
    description: Text = ""
    remove: Annotated[list[str], WORDS] = []


def read_rule_file(path: Path, game: Rulebook | None = None) -> tuple[Tree, Heading]:
    return _with_heading(read_toml(path), str(path), game)


def _with_heading(tree: Tree, path: str, game: Rulebook | None) -> tuple[Tree, Heading]:
    given = {key.lower(): tree.pop(key) for key in list(tree) if key.lower() in Heading.model_fields}
    heading = validate_document(given, Heading, path)
    if heading.game is not None:
        try:
            heading.game = locate_game(heading.game)[0]
        except InputError as error:
            raise InputError(f"{path}, game: {error}") from None
        if game and heading.game != game.id:
            raise InputError(
                f"{path}: these are rules for {heading.game}, not {game.id}; use --game {heading.game}"
            )
    return tree, heading


def game_of(folder: Path) -> str:
    return _main_settings(open_source(folder), None, [])[1].game or DEFAULT_GAME


def variants_in(folder: Path, shelf: str = "variants") -> dict[str, Path]:
    if not (folder / shelf).is_dir():
        return {}
    files = files_in(folder / shelf).items()
    return {path.stem: path for name, path in files if name.endswith(".toml") and name[0] != "."}


def read_folder(game: Rulebook, folder: Path, also_read: Sequence[Path] = ()) -> Draft:
    """`also_read` are variant files, which are no strays if they lie in the folder."""
    source, draft = open_source(folder), Draft(game)
    tree, heading, cells = _main_settings(source, game, draft.skipped)
    main = draft.origins[()] = str(source.main_file or source.place(SETTINGS))
    groups = {} if source.main_file else group_sheets(game)
    for title, branch in groups.items():
        if tab := source.tab(title):
            cells += read_group(tab, branch, draft.skipped)
    for spec in game.tables:
        _add_table(draft, source, spec, tree)
    for place, warning in source.unread(list(groups), also_read):
        draft.skipped.append(place)
        _warn([warning] if warning else [])
    tables = {spec.name for spec in game.tables}
    tabled = flatten({name: draft.tree[name] for name in tables if cells or name in tree})
    given = {cell.key: cell.origin for cell in cells if cell.value} or dict.fromkeys(flatten(tree), main)
    _warn(
        f"{given[key]} sets {key}, so its cell in the table is ignored"
        for key in sorted(given.keys() & tabled)
    )
    for changes, origin in [({key: value}, origin) for key, value, origin in cells] or [(tree, main)]:
        draft.change(changes, origin)
    for key in heading.remove:
        draft.remove(key, main)
    # Only a table's entries can be misspelt in the settings; the rest is new by nature.
    draft.added = {path: beside for path, beside in draft.added.items() if path[0] in tables}
    return draft


def _main_settings(
    source: Source, game: Rulebook | None, skipped: list[str]
) -> tuple[Tree, Heading, list[Setting]]:
    """From rules.toml, or else from the sheet of settings, whose cells are also given one by one."""
    if source.main_file:
        return *read_rule_file(source.main_file, game), []
    if not (tab := source.tab(SETTINGS)):
        raise InputError(source.lacks(SETTINGS))
    cells = list(read_settings(tab, skipped))
    tree, heading = _with_heading({cell.key: cell.value for cell in cells}, tab.place, game)
    return tree, heading, [cell for cell in cells if cell.key in tree]


def _add_table(draft: Draft, source: Source, spec: TableSpec, settings: Tree) -> None:
    place = source.place(spec.name)
    draft.tree[spec.name], draft.origins[spec.name,] = {}, place
    columns = _spread_columns(spec, settings)
    try:
        if not (tab := source.tab(spec.name)):
            raise InputError(source.lacks(spec.name))
        if columns is None:  # validation reports the list
            draft.unread.add(spec.name)
            return
        table = read_table(tab, spec, columns, _fields(draft.game, spec, tab), settings | draft.tree)
    except InputError as error:
        draft.mistakes += [Mistake(place, 0, line) for line in str(error).splitlines()]
        draft.unread.add(spec.name)
        return
    _warn(table.warnings)
    draft.tree[spec.name], draft.letters[spec.name] = table.entries, table.letters
    draft.mistakes += table.mistakes
    draft.skipped += table.skipped
    draft.rows |= {(spec.name, key): row for key, row in table.rows.items()}
    draft.origins |= {(spec.name, key): place for key in table.rows}


def _fields(game: Rulebook, spec: TableSpec, tab: Tab) -> dict[str, bool]:
    """The keys of an entry that a column could hold, `start_points.chase` too; and which are numbers."""
    entry = kind_at(game.schema, (spec.name, ""))
    groups = [name for name in fields_of(entry) if holds(kind_at(entry, [name]), dict)]
    keys = [name for name in fields_of(entry) if name not in groups]
    for name in groups:
        keys += re.findall(rf"\b{name}(?:\.[\w-]+)+", tab.text.lower())
    return {key: range_at(game.schema, f"{spec.name}..{key}") is not None for key in keys}


def _spread_columns(spec: TableSpec, settings: Tree) -> list[str] | None:
    if not spec.spread:
        return []
    names = split_words(
        next((value for key, value in settings.items() if key.lower() == spec.spread[1]), None)
    )
    return [str(name).strip().lower() for name in names] if isinstance(names, list) and names else None


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=1)
