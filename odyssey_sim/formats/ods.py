"""LibreOffice's workbooks (OpenDocument), read from the XML for the same reasons as Excel's."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from odyssey_sim.formats.cells import MOST_ROWS, Cell, error_cell, number_cell, styled_cell, unsaved_cell
from odyssey_sim.formats.pages import Page

CONTENT = "content.xml"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_COLUMN_STYLE = f"{_TABLE}default-cell-style-name"


class Ods:
    def __init__(self, archive: ZipFile) -> None:
        roots = [
            fromstring(archive.read(each)) for each in ("styles.xml", CONTENT) if each in archive.namelist()
        ]
        self._styles = {
            each.get(f"{_STYLE}name"): each for root in roots for each in root.iter(f"{_STYLE}style")
        }
        self._tables = {each.attrib[f"{_TABLE}name"]: each for each in roots[-1].iter(f"{_TABLE}table")}
        self.names = list(self._tables)
        self.hidden = {
            name
            for name, table in self._tables.items()
            if self._property(table.get(f"{_TABLE}style-name"), f"{_TABLE}display") == "false"
        }

    def page(self, name: str) -> Page:
        page, table = Page(), self._tables[name]
        columns = {
            place: column
            for places, column in _spans(table.iter(f"{_TABLE}table-column"), "columns", 0)
            for place in places
        }
        page.hidden_columns = {place for place, column in columns.items() if _is_hidden(column)}
        for numbers, row in _spans(table.iter(f"{_TABLE}table-row"), "rows", 1):
            cells = {}
            for places, element in _spans(iter(row), "columns", 0):
                if element.tag != f"{_TABLE}table-cell" or not self._cell(element, None):
                    continue
                for place in places:
                    usual = row.get(_COLUMN_STYLE) or columns.get(place, row).get(_COLUMN_STYLE)
                    cells[place] = self._cell(element, element.get(f"{_TABLE}style-name", usual))
                down, across = (_count(element, f"{kind}-spanned") for kind in ("rows", "columns"))
                if down * across > 1:
                    top, left = numbers[0], places[0]
                    page.merges.append((range(top, top + down), range(left, left + across)))
            for number in islice(numbers, MOST_ROWS + 1 - len(page.rows) if cells else 0):
                page.rows[number] = dict(cells)
                if _is_hidden(row):
                    page.hidden_rows.add(number)
        return page

    def _cell(self, element: Element, style: str | None) -> Cell:
        kind, is_struck = element.get(f"{_OFFICE}value-type"), self._is_struck(style, False)
        lines = element.findall(f"{_TEXT}p")
        runs = [run for line in lines for run in (*self._runs(line, is_struck), (" ", False))]
        if "error" in (value for key, value in element.items() if key.endswith("value-type")):
            cell = error_cell(styled_cell(runs))
        elif kind in ("float", "currency", "percentage"):
            cell = number_cell(float(element.attrib[f"{_OFFICE}value"]), is_percent=kind == "percentage")
        elif value := element.get(f"{_OFFICE}{kind}-value"):  # a date, a time or a switch
            cell = Cell(value)
        elif element.get(f"{_TABLE}formula") and not (kind or lines):
            cell = unsaved_cell()
        else:
            return styled_cell(runs)
        cell.is_struck = is_struck
        return cell

    def _runs(self, element: Element, is_struck: bool) -> Iterator[tuple[str, bool]]:
        """An element without text is a space, a tab or a line break."""
        is_struck = self._is_struck(element.get(f"{_TEXT}style-name"), is_struck)
        yield element.text or ("" if len(element) else " "), is_struck
        for inner in element:
            yield from self._runs(inner, is_struck)
            yield inner.tail or "", is_struck

    def _is_struck(self, style: str | None, otherwise: bool) -> bool:
        lines = {self._property(style, f"{_STYLE}text-line-through-{each}") for each in ("style", "type")}
        return otherwise if lines == {None} else "none" not in lines

    def _property(self, name: str | None, key: str) -> str | None:
        """A style's own, or else its parent's."""
        if name is None or (style := self._styles.get(name)) is None:
            return None
        own = next((each.get(key) for each in style if key in each.attrib), None)
        return own or self._property(style.get(f"{_STYLE}parent-style-name"), key)


def _is_hidden(element: Element) -> bool:
    """By hand: a filter has another word."""
    return element.get(f"{_TABLE}visibility") == "collapse"


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _spans(elements: Iterator[Element], kind: str, first: int) -> Iterator[tuple[range, Element]]:
    """Each with the rows or columns over which it repeats."""
    span = range(first, first)
    for element in elements:
        span = range(span.stop, span.stop + _count(element, f"{kind}-repeated"))
        yield span, element
