"""A file's text is the same whichever program saved it."""

import pytest

from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.registry import get_game
from odyssey_sim.formats.text import read_text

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


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("\ufeffname = 'é'".encode("utf-16-be"), "name = 'é'"),
        ("\ufeffname = 'é'".encode("utf-32-be"), "name = 'é'"),
        (b"# \x81ber\nrounds = 3\n", "# \x81ber\nrounds = 3\n"),
        (b"rounds = 3\r\r\nincome = 0\r", "rounds = 3\nincome = 0\n"),
    ],
    ids=["UTF-16 BE", "UTF-32 BE", "another code page", "odd line ends"],
)
def test_rarer_forms(read, data, text):
    assert read(data) == text


@pytest.mark.parametrize(
    "data",
    [HOTELS.encode("utf-16")[:-1], HOTELS.encode("utf-16-le"), HOTELS.encode() + bytes(512)],
    ids=["cut off within a letter", "UTF-16 without a mark", "padded"],
)
def test_what_does_not_decode_to_text_is_refused(read, data):
    with pytest.raises(InputError, match=r"damaged or is not text\. Save it again as CSV, in UTF-8"):
        read(data)
