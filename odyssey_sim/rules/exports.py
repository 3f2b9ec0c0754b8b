"""`rules export`: a set of rules as a folder of files, or as one workbook."""

from pathlib import Path
from typing import Any

import tomlkit

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import require_writable, write_file, write_files
from odyssey_sim.formats.csv_text import csv_text
from odyssey_sim.rules.fields import FORMAT, Tree
from odyssey_sim.rules.flat_tables import as_cell, table_of
from odyssey_sim.rules.player_counts import BY_PLAYERS
from odyssey_sim.rules.rulesets import Ruleset, load_ruleset
from odyssey_sim.rules.sources import MAIN_FILE


def export_folder(ruleset: Ruleset, folder: Path, *, overwrite: bool = False) -> list[Path]:
    """Gives the files written. The shipped rules are copied, with their comments and their variants."""
    game, shipped = ruleset.game, ruleset.game.data_folder
    if game.file or ruleset.digest != load_ruleset(game).digest:
        copies = {folder / name: text.encode() for name, text in _as_files(ruleset).items()}
    else:
        sources = sorted(path for path in shipped.rglob("*") if path.suffix in (".csv", ".toml"))
        copies = {folder / path.relative_to(shipped): path.read_bytes() for path in sources}
    try:
        if not overwrite and (present := [path for path in copies if path.exists() or path.is_symlink()]):
            others = f" and {len(present) - 1} more of its files" if len(present) > 1 else ""
            raise InputError(
                f"{folder} already has {present[0].relative_to(folder)}{others}. "
                "Choose another folder, or add --overwrite to lose the edits in this one."
            )
        if blocking := next((each for each in (folder, *folder.parents) if each.is_file()), None):
            raise InputError(f"{folder}: cannot write the rules here ({blocking.name} is a file)")
    except OSError as error:
        raise InputError(f"{folder}: cannot write the rules here ({error.strerror})") from None
    write_files(copies)
    return list(copies)


def _as_files(ruleset: Ruleset) -> dict[str, str]:
    game, files = ruleset.game, {}
    tree = ruleset.rules.model_dump(by_alias=True)
    unusual = ruleset.rules.model_dump(by_alias=True, exclude_defaults=True)
    for spec in game.tables:
        paths, rows = table_of(ruleset, spec)
        files[f"{spec.name}.csv"] = csv_text(
            [[*spec.key, *paths], *(list(map(as_cell, row)) for row in rows)]
        )
        taken = {path.partition(".")[0] for path in paths.values()}
        tree[spec.name] = {
            key: rest
            for key, entry in unusual.get(spec.name, {}).items()
            if (rest := {name: value for name, value in entry.items() if name not in taken})
        }
    for count, own in ruleset.own_values().items():
        layer = {change.key: change.after for change in own}
        removed = [change.key for change in own if change.after is None]
        tree.setdefault(BY_PLAYERS, {})[str(count)] = layer | {"remove": removed or None}
    kept = {name: value for name, value in tree.items() if value != {}}
    return {MAIN_FILE: tomlkit.dumps(_given({"format": FORMAT, "game": game.id, **kept})), **files}


def _given(tree: Tree) -> dict[str, Any]:
    """TOML has no None."""
    given = {name: value for name, value in tree.items() if value is not None}
    return {name: _given(value) if isinstance(value, dict) else value for name, value in given.items()}


def export_workbook(ruleset: Ruleset, path: Path, *, overwrite: bool = False) -> Path:
    from odyssey_sim.core.spreadsheets import as_bytes  # late: openpyxl is slow to import
    from odyssey_sim.rules.workbook_export import RulesWorkbook

    if path.suffix.lower() != ".xlsx":
        raise InputError(
            f"{path}: a workbook is written as .xlsx; your spreadsheet can then save it otherwise"
        )
    require_writable(path, "rules export", replaces=overwrite)
    book = RulesWorkbook(ruleset).book
    return write_file(path, as_bytes(book))
