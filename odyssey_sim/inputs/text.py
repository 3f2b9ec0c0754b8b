"""A user's file as text, whichever program saved it."""

import re
import unicodedata
from pathlib import Path

import charset_normalizer

from odyssey_sim.core.errors import InputError

MEGABYTE = 2**20
# Latin-1 takes the five bytes that Windows-1252 lacks.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_STRAY_MARK = "\xef\xbb\xbf"  # UTF-8's, on a file that was then edited as Windows-1252
_UNDECODED_MARKS = ("\xff\xfe", "\xfe\xff")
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
    # With a sample of one byte it goes by what decodes. Judging by what looks like prose, it takes a table
    # with many symbols for Chinese in UTF-16, or for Windows-1252.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    # Zeros are padding, or the other half of each letter in UTF-16 without a mark.
    text = str(match).lstrip("\ufeff").removeprefix(_STRAY_MARK).replace("\x00", "").rstrip("\x1a")
    if match is None or text.startswith(_UNDECODED_MARKS):
        raise InputError(f"{path}: this file is damaged or is not text; save it again as UTF-8")
    return unicodedata.normalize("NFC", re.sub(r"\r\r\n|\r\n?", "\n", text))


def one_line(text: str) -> str:
    """Single spaces, and nothing that a terminal would obey or an eye would miss."""
    if not text.isprintable():
        text = _CONTROLS.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def excerpt(value: object, length: int = 60) -> str:
    """A user's value, fit to quote in a message."""
    text = one_line(str(value))
    return text if len(text) <= length else f"{text[: length - 3]}..."
