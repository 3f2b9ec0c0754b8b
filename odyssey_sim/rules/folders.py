"""A folder or a workbook of rules as a draft: the settings, the game's tables, and variants/."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from odyssey_sim.core.errors import InputError, InputWarning, errors_at
from odyssey_sim.core.installed import DEFAULT_GAME, is_game_file, locate_game
from odyssey_sim.core.trees import flatten
from odyssey_sim.formats.headers import Columns
from odyssey_sim.formats.tables import Table
from odyssey_sim.formats.text import excerpt
from odyssey_sim.rules.documents import read_toml, validate_document
from odyssey_sim.rules.drafts import Draft, Place
from odyssey_sim.rules.fields import WORDS, FormatVersion, Text, Tree, listed_words
from odyssey_sim.rules.mistakes import Mistake, Mistaken
from odyssey_sim.rules.rulebook import Rulebook
from odyssey_sim.rules.shapes import fields_of, is_open_group
from odyssey_sim.rules.sources import SETTINGS, Source, files_in, open_source
from odyssey_sim.rules.tables import TableSpec, columns_of, entries_in, paths_of

Given = list[tuple[Tree, str]]
"""Values, in parts that each have one origin."""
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
        with errors_at(f"{path}, game"):
            heading.game = heading.game if is_game_file(heading.game) else locate_game(heading.game)[0]
        if game and Path(heading.game).name != game.id:
            raise InputError(
                f"{path}: these are rules for {heading.game}, not {game.id}; use --game {heading.game}"
            )
    return tree, heading


def game_of(folder: Path) -> str:
    source = open_source(folder)
    if source.main_file:
        return read_rule_file(source.main_file)[1].game or DEFAULT_GAME
    return _read_settings(_settings_table(source), None)[1].game or DEFAULT_GAME


def variants_in(folder: Path, shelf: str = "variants") -> dict[str, Path]:
    if not (folder / shelf).is_dir():
        return {}
    files = files_in(folder / shelf).items()
    return {path.stem: path for name, path in files if name.endswith(".toml") and name[0] != "."}


def group_sheets(game: Rulebook) -> dict[str, str]:
    """For what rules.toml holds besides the settings: by sheet, the branch whose entries are its rows."""
    tables = {spec.name: spec.extras for spec in game.tables}
    groups = [name for name in fields_of(game.schema) if is_open_group(game.schema, name)]
    extras = {extras: name for name, extras in tables.items() if extras}
    return extras | {name: name for name in groups if name not in tables}


def read_folder(game: Rulebook, folder: Path, also_read: Sequence[Path] = ()) -> Draft:
    """`also_read` are variant files, which are no strays if they lie in the folder."""
    source, draft = open_source(folder), Draft(game)
    if source.main_file:
        main, (tree, heading) = str(source.main_file), read_rule_file(source.main_file, game)
        given = [(tree, main)]
    else:
        table = _settings_table(source, fields_of(game.schema))
        main, (given, heading) = table.sheet.place, _read_settings(table, game)
        _take_notes(draft, table)
    draft.origins[()] = main
    known = {key.lower(): value for part, _ in given for key, value in part.items()}
    tables = {spec.name: spec for spec in game.tables}
    groups = group_sheets(game)
    # Each may name what those before it hold: hotels name brands, and skills characters.
    extras = [title for title, branch in groups.items() if branch in tables]
    for title in [*(each for each in groups if each not in extras), *tables, *extras]:
        try:
            if title in tables:
                _add_table(draft, source, tables[title], known)
            elif source.find(title) or not source.main_file:
                given += _read_group(draft, source, title, groups[title], known)
        except InputError as error:
            draft.mistakes.append(Mistake(str(error), 0, str(error)))
            draft.unread.add(title)
    if not draft.unread.isdisjoint(groups):  # too much else would follow from that
        raise Mistaken(draft.mistakes)
    for place, warning in source.unread(also_read):
        draft.skipped.append(place)
        _warn([warning] if warning and not draft.unread else [])
    for changes, origin in given:
        draft.change(changes, origin, is_layer=False)
    for key in heading.remove:
        draft.remove(key, main)
    # Only a table's entries can be misspelt in the settings; the rest is new by nature.
    draft.added = {path: beside for path, beside in draft.added.items() if path[0] in tables}
    return draft


def _settings_table(source: Source, keys: Iterable[str] = ()) -> Table:
    columns = Columns(["key"], ["key", "value"], notes=("meaning", "range"), known=set(keys))
    table = Table(source.sheet(SETTINGS), columns)
    if table.faults:
        raise InputError("\n".join(line for _, line in table.faults))
    return table


def _read_settings(table: Table, game: Rulebook | None) -> tuple[Given, Heading]:
    tree, origins = Tree(), {}
    for key, row, entry in entries_in(table, TableSpec(SETTINGS, ["key"], []), {"value": "value"}):
        if entry:
            tree[key], origins[key] = entry["value"], table.at(row, "value")
        else:
            table.skipped.append(f"{table.sheet.at(row)}: '{excerpt(key)}', which has no value")
    tree, heading = _with_heading(tree, table.sheet.place, game)
    return [({key: value}, origins[key]) for key, value in tree.items()], heading


def _read_group(draft: Draft, source: Source, title: str, branch: str, known: Tree) -> Given:
    spec, given = TableSpec(branch, ["id"], []), Given()
    table = Table(source.sheet(title), columns_of(spec, draft.game.schema, [], known))
    entries = entries_in(table, spec, paths_of(table, spec, []))
    for key, row, entry in entries:
        given.append(({f"{branch}.{key}": {}}, table.at(row, "id")))
        for name, value in flatten(entry).items():
            given.append(({f"{branch}.{key}.{name}": value}, table.at(row, name)))
    known.setdefault(branch, {key: entry for key, _, entry in entries})
    _take_notes(draft, table)
    if table.faults:
        draft.unread.add(title)
    return given


def _add_table(draft: Draft, source: Source, spec: TableSpec, known: Tree) -> None:
    draft.tree[spec.name] = entries = Tree()
    sheet, spread = source.sheet(spec.name), listed_words(spec.spread and known.get(spec.spread[1]))
    draft.origins[spec.name,] = sheet.place
    if spec.spread and not spread:  # validation reports the list
        draft.unread.add(spec.name)
        return
    table = Table(sheet, columns_of(spec, draft.game.schema, spread, known))
    paths = paths_of(table, spec, spread)
    for key, row, entry in entries_in(table, spec, paths):
        entries[key] = {spec.spread[0]: {}} | entry if spec.spread else entry
        draft.origins[spec.name, key] = Place.of(table, row, spec.key[0])
        for column, path in paths.items():
            draft.origins[spec.name, key, *path.split(".")] = Place.of(table, row, column)
    known[spec.name] = entries
    _take_notes(draft, table)
    if not table.has_sound_header:
        draft.unread.add(spec.name)


def _take_notes(draft: Draft, table: Table) -> None:
    _warn(table.warnings)
    draft.skipped += table.skipped
    draft.mistakes += [Mistake(table.sheet.place, row, line) for row, line in table.faults]


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=1)
