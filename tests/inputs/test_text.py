"""A file's text is the same whichever program saved it."""

import pytest

from odyssey_sim.contract.registry import get_game
from odyssey_sim.core.errors import InputError
from odyssey_sim.inputs.text import read_text

HOTELS = (get_game("points-odyssey").data_folder / "hotels.csv").read_text(encoding="utf-8")
WORDS = ["Café", "é", "Zürich", "São Paulo", "Hôtel €", "\u201cx\u201d \u2013 it\u2019s", "1\xa0000", "5 £"]
SHAPES = ['title = "{}"', 'description = "{}"\nrounds = 12\n', "id;name\nx;{}\n", HOTELS + "# {}\n"]
WESTERN = [
    *["", "\n", "a = 1", "rounds=3", HOTELS],
    *(shape.format(word) for shape in SHAPES for word in WORDS),
    HOTELS.replace("o", "ô", 1) + ";;;;;\n" * 50_000,
    HOTELS.replace(",", "^"),
    "#" * 60 + "\nrounds = 3\n",
    "# Hôtel €\nrounds = 3\n",
    HOTELS * 100 + "€\n",
    HOTELS.replace("000", "\xa0000").replace("\n", ",5 €\n"),
    '# coding: latin-1\ntitle = "Café €"\n',
]
OTHERS = [
    *(shape.format(word) for shape in SHAPES for word in ["東京", "Москва", "✓", "😀", "Łódź"]),
    HOTELS.replace(",", "\u200b ,\xa0"),
    HOTELS.replace("\n", ",✓,☐\n"),
]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "file.csv").write_bytes(data)
        return read_text(tmp_path / "file.csv", megabytes=2)

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_and_long_files_are_read_as_they_were_written(read, encoding, line_end):
    texts = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    assert [text[-50:] for text in texts if read(text.replace("\n", line_end).encode(encoding)) != text] == []


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_read_with_its_western_accents(read, encoding):
    texts = [text for text in WESTERN if max(text, default="") <= "\xff"]
    assert len(texts) > 30
    assert [text[-50:] for text in texts if read(text.encode(encoding)) != text] == []


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("\ufeffname = 'é'".encode("utf-16-be"), "name = 'é'"),
        ("\ufeffname = 'é'".encode("utf-32-be"), "name = 'é'"),
        (b"\xef\xbb\xbf# caf\xe9\nrounds = 12\n", "# café\nrounds = 12\n"),
        (b"# \x81ber\nrounds = 3\n", "# \x81ber\nrounds = 3\n"),
        (b"rounds = 3\r\r\nincome = 0\r\x1a", "rounds = 3\nincome = 0\n"),
        (HOTELS.encode() + bytes(512), HOTELS),
    ],
    ids=["UTF-16 BE", "UTF-32 BE", "stray mark", "another code page", "odd line ends", "padded"],
)
def test_rarer_forms(read, data, text):
    assert read(data) == text


def test_a_file_that_is_cut_off_within_a_letter_is_refused(read):
    with pytest.raises(InputError, match="damaged or is not text"):
        read(HOTELS.encode("utf-16")[:-1])
