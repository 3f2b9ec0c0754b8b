"""Opening an .xlsx or .ods file. Each sheet is read when it is first asked for, and only once."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from odyssey_sim.core.errors import InputError
from odyssey_sim.formats.cells import MOST_MEGABYTES, Sheet
from odyssey_sim.formats.ods import CONTENT, Ods
from odyssey_sim.formats.pages import Page
from odyssey_sim.formats.text import excerpt, read_bytes
from odyssey_sim.formats.xlsx import Xlsx

_UNREAD_SUFFIXES = (".xls", ".xlsb", ".numbers", ".fods", ".gsheet")
SUFFIXES = (".xlsx", ".xlsm", ".ods", *_UNREAD_SUFFIXES)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


class Book:
    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        with self._reading():
            archive = ZipFile(io.BytesIO(content))
            self._reader = Ods(archive) if CONTENT in archive.namelist() else Xlsx(archive)
        self.names, self.hidden = self._reader.names, self._reader.hidden
        self._pages: dict[str, Page] = {}

    def sheet(self, name: str) -> Sheet:
        if name not in self._pages:
            with self._reading():
                page = self._reader.page(name)
                page.spread_merges()
            self._pages[name] = page
        return Sheet(f"{self._path}, sheet {name}", self._pages[name].grids, is_in_workbook=True)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a damaged archive fails in many ways
            raise InputError(
                f"{self._path}: this is not a workbook, or it is damaged or has a password "
                f"({excerpt(error)}). Open it in a spreadsheet, and save it as .xlsx."
            ) from None


def open_workbook(path: Path) -> Book:
    content = read_bytes(path, MOST_MEGABYTES)
    if path.suffix.lower() in _UNREAD_SUFFIXES:
        raise InputError(f"{path}: {path.suffix} files are not read. Save it as .xlsx in your spreadsheet.")
    return _book(path, content)


_book = lru_cache(maxsize=1)(Book)  # a command loads the same file for each of its variants
