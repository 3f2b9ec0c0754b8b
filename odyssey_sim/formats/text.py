"""A user's file as text, whichever program saved it."""

import re
import unicodedata
from pathlib import Path

import charset_normalizer

from odyssey_sim.core.errors import InputError

MEGABYTE = 2**20
# Latin-1 takes the five bytes that Windows-1252 lacks.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot read this file ({error.strerror})") from None
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{path}: this file is over the limit of {megabytes} MB")
    return data


def read_text(path: Path, megabytes: int = 1) -> str:
    """With plain line ends and composed accents."""
    data = read_bytes(path, megabytes)
    # With a sample of one byte it goes by what decodes. Judging by what looks like prose, it takes a table
    # with many symbols for Chinese in UTF-16, or for Windows-1252.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\x00" in (text := str(match)):
        wanted = "CSV" if path.suffix.lower() == ".csv" else "plain text"
        raise InputError(f"{path}: this file is damaged or is not text. Save it again as {wanted}, in UTF-8.")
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
