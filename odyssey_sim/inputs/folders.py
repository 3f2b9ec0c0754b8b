"""A folder of rules: rules.toml, the game's tables and variants/."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.files import write_file
from odyssey_sim.core.installed import DEFAULT_GAME, locate_game
from odyssey_sim.core.trees import flatten
from odyssey_sim.inputs.documents import read_toml, validate_document
from odyssey_sim.inputs.drafts import Draft
from odyssey_sim.inputs.fields import WORDS, FormatVersion, Text, Tree, split_words
from odyssey_sim.inputs.mistakes import Mistake
from odyssey_sim.inputs.rulebook import Rulebook
from odyssey_sim.inputs.tables import TableSpec, read_table

COOKBOOK = "cookbook"
MAIN_FILE = "rules.toml"
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")  # Excel saves tabs and UTF-16 as .txt
_RULE_SUFFIXES = (*_TABLE_SUFFIXES, ".toml", ".xlsx", ".xls", ".ods", ".numbers")
_NO_RULES = (".", "~", "readme", "notes", "licen")
_EXPORT_ADVICE = "'odyssey-sim rules export DIR' writes a complete folder."


class Heading(BaseModel):
    """The keys of rules.toml or a variant that are not rules."""

    format: FormatVersion = 1
    game: Text | None = None
    description: Text = ""
    remove: Annotated[list[str], WORDS] = []


def read_rule_file(path: Path, game: Rulebook | None = None) -> tuple[Tree, Heading]:
    tree = read_toml(path)
    given = {key.lower(): tree.pop(key) for key in list(tree) if key.lower() in Heading.model_fields}
    heading = validate_document(given, Heading, str(path))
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
    return read_rule_file(_main_file(folder, _files_in(folder)))[1].game or DEFAULT_GAME


def variants_in(folder: Path, shelf: str = "variants") -> dict[str, Path]:
    if not (folder / shelf).is_dir():
        return {}
    files = _files_in(folder / shelf).items()
    return {path.stem: path for name, path in files if name.endswith(".toml") and name[0] != "."}


def read_folder(game: Rulebook, folder: Path, also_read: Sequence[Path] = ()) -> Draft:
    """`also_read` are variant files, which are no strays if they lie in the folder."""
    files = _files_in(folder)
    main_file = _main_file(folder, files)
    tree, heading = read_rule_file(main_file, game)
    draft = Draft(game, origins={(): str(main_file)})
    read = {main_file}
    for spec in game.tables:
        names = (spec.name + suffix for suffix in _TABLE_SUFFIXES)
        path = next((files[name] for name in names if name in files), folder / f"{spec.name}.csv")
        read.add(path)
        _add_table(draft, path, spec, tree)
    for name, path in files.items():
        is_spare = path not in read and name.endswith(_RULE_SUFFIXES) and not name.startswith(_NO_RULES)
        if is_spare and path.resolve() not in map(Path.resolve, also_read):
            listed = ", ".join(sorted(each.name for each in read))
            _warn([f"{path} is ignored. The rules are read from {listed} and variants/."])
    tables = {spec.name for spec in game.tables}
    shadowed = (
        flatten(tree).keys() & flatten({name: draft.tree[name] for name in tables & tree.keys()}).keys()
    )
    _warn(f"{main_file} sets {key}, so its cell in the table is ignored" for key in sorted(shadowed))
    draft.change(tree, str(main_file))
    for key in heading.remove:
        draft.remove(key, str(main_file))
    # Only a table's entries can be misspelt in rules.toml; the rest of it is new by nature.
    draft.added = {path: beside for path, beside in draft.added.items() if path[0] in tables}
    return draft


def export_folder(game: Rulebook, folder: Path, *, overwrite: bool = False) -> list[Path]:
    """Copy the shipped rules, and return the files written."""
    shipped = game.data_folder
    sources = sorted(path for path in shipped.rglob("*") if path.suffix in (".csv", ".toml"))
    copies = {folder / path.relative_to(shipped): path for path in sources}
    try:
        if not overwrite and (present := [path for path in copies if path.exists() or path.is_symlink()]):
            others = f" and {len(present) - 1} more of its files" if len(present) > 1 else ""
            raise InputError(
                f"{folder} already has {present[0].relative_to(folder)}{others}. "
                "Choose another folder, or add --overwrite to lose the edits in this one."
            )
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot write the rules here ({error.strerror})") from None
    return [write_file(copy, source.read_bytes()) for copy, source in copies.items()]


def _files_in(folder: Path) -> dict[str, Path]:
    """By their names in lower case, which wins if a folder has both."""
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir())}
    except FileNotFoundError:
        raise InputError(f"{folder}: no such folder. {_EXPORT_ADVICE}") from None
    except NotADirectoryError:
        raise InputError(f"{folder}: this is a file; name the folder that holds {MAIN_FILE}") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot read this folder ({error.strerror})") from None


def _main_file(folder: Path, files: dict[str, Path]) -> Path:
    if MAIN_FILE not in files:
        raise InputError(f"{folder / MAIN_FILE}: no such file. {_EXPORT_ADVICE}")
    return files[MAIN_FILE]


def _add_table(draft: Draft, path: Path, spec: TableSpec, settings: Tree) -> None:
    draft.tree[spec.name], draft.origins[spec.name,] = {}, str(path)
    columns = _spread_columns(spec, settings)
    if columns is None:  # validation reports the list
        draft.unread.add(spec.name)
        return
    try:
        table = read_table(path, spec, columns)
    except InputError as error:
        lines = str(error).splitlines() if path.exists() else [f"{error}. {_EXPORT_ADVICE}"]
        draft.mistakes += [Mistake(str(path), 0, line) for line in lines]
        draft.unread.add(spec.name)
        return
    _warn(table.warnings)
    draft.tree[spec.name] = table.entries
    draft.mistakes += table.mistakes
    draft.rows |= {(spec.name, key): row for key, row in table.rows.items()}
    draft.origins |= {(spec.name, key): str(path) for key in table.rows}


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
