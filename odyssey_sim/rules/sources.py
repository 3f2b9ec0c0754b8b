"""Where rules are kept: a folder of files, or the sheets of a workbook."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.cells import Sheet
from odyssey_sim.formats.delimited import SUFFIXES, read_delimited
from odyssey_sim.formats.headers import column_name
from odyssey_sim.formats.workbooks import SUFFIXES as WORKBOOK_SUFFIXES
from odyssey_sim.formats.workbooks import is_workbook, open_workbook

MAIN_FILE, SETTINGS = "rules.toml", "settings"
EXPORT_ADVICE = "'odyssey-sim rules export DIR' writes a complete folder."
_RULE_SUFFIXES = (*SUFFIXES, *WORKBOOK_SUFFIXES, ".toml")
_NO_RULES = (".", "~", "readme", "notes", "licen")
_DOWNLOAD = re.compile(r"^.+ - (.+?)(?: ?\(\d+\))?$")  # as Google Sheets names one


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


class Source(ABC):
    main_file: Path | None = None

    def __init__(self, path: Path, titles: dict[str, str], hidden: Collection[str] = ()) -> None:
        """`titles` has, for each file or sheet, the part of its name that says what it holds."""
        self.path, self._titles, self._hidden = path, titles, hidden
        self._read: dict[str, str] = {}

    def find(self, name: str) -> str | None:
        """The exact name wins. Without it, one that differs in punctuation will do, if it has no rival."""
        exact = [each for each, title in self._titles.items() if title.lower() == name]
        found = [each for each in exact if each.lower().startswith(f"{name}.")] or exact or self._near(name)
        if not any(column_name(self._titles[each]) == column_name(name) for each in found):
            return None
        if len(found) > 1:
            raise InputError(
                f"{self.path}: '{found[0]}' and '{found[1]}' could both be the {name}. "
                f"Call one '{name}', and the other something else."
            )
        return None if found[0] in self._hidden and found[0].lower() != name else found[0]

    def sheet(self, name: str) -> Sheet:
        if found := self.find(name):
            self._read[name] = found
            return self._open(found)
        titles = {title.lower(): each for each, title in self._titles.items()}
        close = self._near(name) or [titles[each] for each in get_close_matches(name, titles, 1, 0.8)]
        advice = f"If '{close[0]}' holds them, rename it" if close else "If you renamed it, change that back"
        raise InputError(f"{self._lacks(name)} {advice}; for no {name} at all, keep just the header.")

    def _near(self, name: str) -> list[str]:
        return [each for each, title in self._titles.items() if column_name(name) in column_name(title)]

    @abstractmethod
    def unread(self, also_read: Sequence[Path]) -> Iterator[tuple[str, str]]:
        """What was passed over, each with a warning if it may have been meant as rules."""

    @abstractmethod
    def _open(self, found: str) -> Sheet: ...

    @abstractmethod
    def _lacks(self, name: str) -> str: ...


class Folder(Source):
    def __init__(self, path: Path) -> None:
        self._files = files_in(path)
        tables = [
            each for name, each in self._files.items() if name.endswith(SUFFIXES) and name[0] not in ".~"
        ]
        super().__init__(path, {each.name: _DOWNLOAD.sub(r"\1", each.stem) for each in tables})
        self.main_file = self._files.get(MAIN_FILE)
        if not (self.main_file or self.find(SETTINGS)):
            raise InputError(f"{path / MAIN_FILE}: no such file. {EXPORT_ADVICE}")

    def unread(self, also_read: Sequence[Path]) -> Iterator[tuple[str, str]]:
        read = sorted([*self._read.values(), *([self.main_file.name] if self.main_file else [])])
        advice = f"The rules are read from {', '.join(read)} and variants/."
        for name, path in self._files.items():
            is_spare = (
                path.name not in read and name.endswith(_RULE_SUFFIXES) and not name.startswith(_NO_RULES)
            )
            if is_spare and path.resolve() not in map(Path.resolve, also_read):
                yield str(path), f"{path} is ignored. {advice}"

    def _open(self, found: str) -> Sheet:
        return read_delimited(self.path / found)

    def _lacks(self, name: str) -> str:
        return f"{self.path / name}.csv: no such file."


class Workbook(Source):
    def __init__(self, path: Path) -> None:
        self._book = open_workbook(path)
        super().__init__(path, {name: name for name in self._book.names}, self._book.hidden)

    def unread(self, also_read: Sequence[Path]) -> Iterator[tuple[str, str]]:
        for title in (each for each in self._titles if each not in self._read.values()):
            place, is_aside = f"{self.path}, sheet {title}", title in self._hidden or title[0] in "#_"
            twins = [
                found for name, found in self._read.items() if title in self._near(name) and not is_aside
            ]
            advice = "To say that it is your own, start its name with #."
            yield place, f"{place} is ignored, and sheet {twins[0]} is read. {advice}" if twins else ""

    def _open(self, found: str) -> Sheet:
        return self._book.sheet(found)

    def _lacks(self, name: str) -> str:
        return f"{self.path}: no sheet '{name}'."


def open_source(path: Path) -> Source:
    return Workbook(path) if is_workbook(path) else Folder(path)
