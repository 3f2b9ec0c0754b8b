"""A user's file as text, whichever program saved it."""

import codecs
import re
import unicodedata
from pathlib import Path

from odyssey_sim.core.errors import InputError

MEGABYTE = 2**20
_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or another zipped file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def read_text(path: Path, megabytes: int = 1) -> str:
    """With plain line ends and composed accents."""
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot read this file ({error.strerror})") from None
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{path}: this file is over the limit of {megabytes} MB")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            wanted = "CSV" if path.suffix.lower() == ".csv" else "plain text"
            raise InputError(f"{path}: this is {kind}, whatever its name; save it as {wanted}")
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise InputError(f"{path}: this file is damaged or is not text; save it again as UTF-8") from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n")
    return unicodedata.normalize("NFC", text.replace("\r", "\n"))


def _decode(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return data.decode(encoding)
    start = data[:200]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def one_line(text: str) -> str:
    """Single spaces, and nothing that a terminal would obey or an eye would miss."""
    if not text.isprintable():
        text = _CONTROLS.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def excerpt(value: object, length: int = 60) -> str:
    """A user's value, fit to quote in a message."""
    text = one_line(str(value))
    return text if len(text) <= length else f"{text[: length - 3]}..."
