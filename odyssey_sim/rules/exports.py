"""`rules export`: the shipped rules as a folder of files, or as one workbook."""

from pathlib import Path

import tomlkit

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import require_writable, write_file, write_files
from odyssey_sim.rules.fields import FORMAT
from odyssey_sim.rules.rulebook import Rulebook
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.rules.sources import MAIN_FILE


def export_folder(game: Rulebook, folder: Path, *, overwrite: bool = False) -> list[Path]:
    """Copy the shipped rules, and return the files written."""
    shipped = game.data_folder
    sources = sorted(path for path in shipped.rglob("*") if path.suffix in (".csv", ".toml"))
    copies = {folder / path.relative_to(shipped): path.read_bytes() for path in sources}
    if game.file:
        tree = {"format": FORMAT, "game": game.id, **load_ruleset(game).rules.model_dump()}
        copies = {folder / MAIN_FILE: tomlkit.dumps(tree).encode()}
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


def export_workbook(game: Rulebook, path: Path, *, overwrite: bool = False) -> list[str]:
    """Returns the names of its sheets."""
    from odyssey_sim.core.spreadsheets import as_bytes  # late: openpyxl is slow to import
    from odyssey_sim.rules.workbook_export import RulesWorkbook

    if path.suffix.lower() != ".xlsx":
        raise InputError(
            f"{path}: a workbook is written as .xlsx; your spreadsheet can then save it otherwise"
        )
    require_writable(path, "rules export", replaces=overwrite)
    book = RulesWorkbook(game).book
    write_file(path, as_bytes(book))
    return list(book.sheetnames)
