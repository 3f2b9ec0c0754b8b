"""Where rules are kept: a folder of files, or the sheets of a workbook."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.setting_sheets import SETTINGS
from odyssey_sim.inputs.sheets import MOST_MEGABYTES, Tab, column_name
from odyssey_sim.inputs.text import read_text
from odyssey_sim.inputs.workbooks import Book, is_workbook

MAIN_FILE = "rules.toml"
EXPORT_ADVICE = "'odyssey-sim rules export DIR' writes a complete folder."
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")  # Excel saves tabs and UTF-16 as .txt
_RULE_SUFFIXES = (*_TABLE_SUFFIXES, ".toml", ".xlsx", ".xls", ".ods", ".numbers")
_NO_RULES = (".", "~", "readme", "notes", "licen")
_DOWNLOAD = re.compile(r".+ - (?P<sheet>.+?)(?: ?\(\d+\))?\.[ct]sv")  # as Google Sheets names one


def files_in(folder: Path) -> dict[str, Path]:
    """By their names in lower case, which wins if a folder has both."""
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir())}
    except FileNotFoundError:
        raise InputError(f"{folder}: no such folder. {EXPORT_ADVICE}") from None
    except NotADirectoryError:
        raise InputError(
            f"{folder}: this is a file; name the folder that holds {MAIN_FILE}, or an .xlsx or .ods workbook"
        ) from None
    except OSError as error:
        raise InputError(f"{folder}: cannot read this folder ({error.strerror})") from None


class Folder:
    def __init__(self, path: Path) -> None:
        self._path, self._files = path, files_in(path)
        self.main_file = self._files.get(MAIN_FILE)
        self._read = {self.main_file} if self.main_file else set()

    def place(self, name: str) -> str:
        return str(self._find(name) or self._path / f"{name}.csv")

    def tab(self, name: str) -> Tab | None:
        if not (path := self._find(name)):
            return None
        self._read.add(path)
        return Tab(str(path), read_text(path, MOST_MEGABYTES))

    def lacks(self, name: str) -> str:
        file = MAIN_FILE if name == SETTINGS else f"{name}.csv"
        return f"{self._path / file}: no such file. {EXPORT_ADVICE}"

    def unread(self, known: Sequence[str], also_read: Sequence[Path]) -> Iterator[tuple[str, str]]:
        """What was passed over, each with a warning if it may have been meant as rules."""
        listed = ", ".join(sorted(each.name for each in self._read))
        for name, path in self._files.items():
            is_spare = (
                path not in self._read and name.endswith(_RULE_SUFFIXES) and not name.startswith(_NO_RULES)
            )
            if is_spare and path.resolve() not in map(Path.resolve, also_read):
                yield str(path), f"{path} is ignored. The rules are read from {listed} and variants/."

    def _find(self, name: str) -> Path | None:
        if plain := [self._files[name + each] for each in _TABLE_SUFFIXES if name + each in self._files]:
            return plain[0]
        downloads = [
            path
            for file, path in self._files.items()
            if (parts := _DOWNLOAD.fullmatch(file)) and file[0] != "."
            if column_name(parts["sheet"]) == column_name(name)
        ]
        if len(downloads) > 1:
            raise InputError(f"{downloads[0]} and {downloads[1].name} are both {name}; keep one")
        return next(iter(downloads), None)


class Workbook:
    main_file = None

    def __init__(self, path: Path) -> None:
        self._path, self._book = path, Book(path)
        self._read: set[str] = set()

    def place(self, name: str) -> str:
        return f"{self._path}, sheet {self._find(name) or name}"

    def tab(self, name: str) -> Tab | None:
        if not (title := self._find(name)):
            return None
        self._read.add(title)
        return self._book.tab(title)

    def lacks(self, name: str) -> str:
        return f"{self._path}: no sheet '{name}'. 'odyssey-sim rules export FILE.xlsx' writes them all."

    def unread(self, known: Sequence[str], also_read: Sequence[Path]) -> Iterator[tuple[str, str]]:
        absent = [name for name in known if not self._find(name)]
        for title in self._book.names:
            if title not in self._read:
                place, close = f"{self._path}, sheet {title}", get_close_matches(title.lower(), absent, 1)
                yield place, f"{place} is ignored. Should it be called '{close[0]}'?" if close else ""

    def _find(self, name: str) -> str | None:
        return next((each for each in self._book.names if column_name(each) == column_name(name)), None)


Source = Folder | Workbook


def open_source(path: Path) -> Source:
    return Workbook(path) if is_workbook(path) else Folder(path)
