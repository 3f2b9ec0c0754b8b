"""Excel's workbooks (ECMA-376), Strict ones too.

Read from the XML, since the libraries that show strikes and hidden rows are slow on far or empty cells, and
refuse files that Excel opens. Tags are matched in any namespace.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from xml.etree.ElementTree import Element, XMLPullParser, fromstring
from zipfile import ZipFile

from odyssey_sim.formats.cells import (
    MOST_ROWS,
    Cell,
    error_cell,
    number_cell,
    styled_cell,
    text_cell,
    unsaved_cell,
)
from odyssey_sim.formats.pages import Block, Page
from odyssey_sim.formats.text import MEGABYTE

_BUILT_IN_FORMATS = {"9": "0%", "10": "0%"} | {str(code): "d" for code in (*range(14, 23), 45, 46, 47)}
_ONLY_PRINTED = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_EMPTY_ROW = re.compile(rb"<row r=[^>]*+(?:(?<=/)>|>(?:<c [^>]*+(?:(?<=/)>|></c>))*+</row>)")
_ESCAPE = re.compile(r"_x(00[0-9A-F]{2})_")


class _Style(NamedTuple):
    number_format: str = ""
    """Without the text that it only prints."""
    is_struck: bool = False


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        (main,) = self._linked("", "officeDocument").values()
        book, parts = self._xml(main), self._linked(main, "worksheet")
        self._parts: dict[str, str] = {}
        self.hidden: set[str] = set()
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            if part := parts.get(next(value for key, value in sheet.items() if key.endswith("}id"))):
                self._parts[sheet.attrib["name"]] = part
            if sheet.get("state", "visible") != "visible":
                self.hidden.add(sheet.attrib["name"])
        self.names = list(self._parts)
        is_from_1904 = any(_is_on(each.get("date1904")) for each in book.iterfind("{*}workbookPr"))
        self._first_day = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
        self._strings = [each for root in self._roots(main, "sharedStrings") for each in root]
        self._styles = [each for root in self._roots(main, "styles") for each in _styles(root)]

    def page(self, name: str) -> Page:
        page, number, part = Page(), 0, self._parts[name]
        filters = [each for table in self._roots(part, "table") for each in table.iterfind("{*}autoFilter")]
        for element in self._elements(part):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                number = int(element.get("r", number + 1))
                if cells := dict(self._cells(element)):
                    page.rows[number] = cells
                    if _is_on(element.get("hidden")) or element.get("ht") == "0":
                        page.hidden_rows.add(number)
                if len(page.rows) > MOST_ROWS:
                    break
                element.clear()
            elif tag == "col" and _is_on(element.get("hidden")):
                page.hidden_columns.update(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif tag == "mergeCell":
                page.merges.append(_block(element.attrib["ref"]))
            elif tag == "autoFilter":
                filters.append(element)
        # The file does not say why a row is hidden. Within a filter that is in use, the filter hid it.
        for each in filters:
            if each.find("{*}filterColumn/*") is not None:
                filtered, _ = _block(each.attrib["ref"])
                page.hidden_rows = {row for row in page.hidden_rows if row not in filtered}
        return page

    def _elements(self, part: str) -> Iterator[Element]:
        parser: XMLPullParser[Element] = XMLPullParser()
        with self._archive.open(part) as file:
            while chunk := file.read(MEGABYTE // 8):
                parser.feed(_EMPTY_ROW.sub(b"", chunk))  # formatting can leave a million of them
                yield from (event[-1] for event in parser.read_events() if isinstance(event[-1], Element))
        parser.close()

    def _cells(self, row: Element) -> Iterator[tuple[int, Cell]]:
        place = -1
        for element in row:
            place = _column(address) if (address := element.get("r")) else place + 1
            if len(element) and (cell := self._cell(element)):
                yield place, cell

    def _cell(self, element: Element) -> Cell:
        kind, value, number = element.get("t", "n"), element.findtext("{*}v", ""), int(element.get("s", 0))
        style = self._styles[number] if number < len(self._styles) else _Style()
        text = self._strings[int(value)] if kind == "s" and value else element.find("{*}is")
        if text is not None:
            return styled_cell(list(_runs(text, style.is_struck)))
        if not value:
            cell = unsaved_cell() if kind != "str" and element.find("{*}f") is not None else Cell()
        elif kind == "n":
            cell = self._number(float(value), style.number_format)
        elif kind == "b":
            cell = Cell("TRUE" if _is_on(value) else "FALSE")
        else:
            cell = error_cell(value) if kind == "e" else text_cell(value)
        cell.is_struck = style.is_struck
        return cell

    def _number(self, number: float, number_format: str) -> Cell:
        is_date = re.search("[dmyhs]", number_format) and not re.search("(?<![.0])[0#]", number_format)
        if is_date and 0 <= number < 10**6:
            moment = self._first_day + timedelta(seconds=round(number * 86_400))
            return Cell(moment.isoformat().removesuffix("T00:00:00"))
        return number_cell(number, is_percent="%" in number_format)

    def _xml(self, part: str) -> Element:
        return fromstring(self._archive.read(part))

    def _roots(self, part: str, kind: str) -> Iterator[Element]:
        return map(self._xml, self._linked(part, kind).values())

    def _linked(self, part: str, kind: str) -> dict[str, str]:
        """By id, the parts of this kind that a part refers to."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in (self._xml(links) if links in self._archive.namelist() else ())
            if link.attrib["Type"].endswith(f"/{kind}")
        }


def _styles(root: Element) -> Iterator[_Style]:
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
    strikes = dict(enumerate(map(_is_struck, root.iterfind("{*}fonts/*"))))
    for style in root.iterfind("{*}cellXfs/*"):
        code = style.get("numFmtId", "0")
        sections = _ONLY_PRINTED.sub("", own.get(code) or _BUILT_IN_FORMATS.get(code, ""))
        yield _Style(sections.partition(";")[0].lower(), strikes.get(int(style.get("fontId", 0)), False))


def _runs(text: Element, is_struck: bool) -> Iterator[tuple[str, bool]]:
    """A run without a font of its own has the cell's."""
    for run in (text, *text.iterfind("{*}r")):
        words = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), run.findtext("{*}t", ""))
        yield words, is_struck if (font := run.find("{*}rPr")) is None else _is_struck(font)


def _is_struck(font: Element) -> bool:
    return any(_is_on(each.get("val", "1")) for each in font.iterfind("{*}strike"))


def _is_on(value: str | None) -> bool:
    return value in ("1", "true")


def _column(address: str) -> int:
    number = 0
    for letter in address.rstrip("0123456789")[:3].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _block(reference: str) -> Block:
    corners = reference.replace("$", "").split(":")
    rows = [int(each) for each in re.findall(r"\d+", reference)] or [1, 2**20]
    return range(rows[0], rows[-1] + 1), range(_column(corners[0]), _column(corners[-1]) + 1)
