import pytest
from pydantic import BaseModel

from odyssey_sim.core.errors import InputError
from odyssey_sim.rules.documents import read_document, read_toml
from odyssey_sim.rules.fields import FormatVersion, Section


class Step(Section):
    games: int


class Spec(BaseModel, extra="forbid"):
    format: FormatVersion = 1
    title: str = ""
    steps: list[Step] | None = None


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "spec.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        'title = "Café"\r\n'.encode("utf-16"),
        'title = "Café"\r'.encode("cp1252"),
        'title = "Cafe\u0301"'.encode("utf-8-sig"),
        "title\xa0= \u201cCafé\u201d",
        '```toml\ntitle = "Café"\n```\n',
    ],
)
def test_saved_and_pasted_forms(saved, content):
    assert read_toml(saved(content)) == {"title": "Café"}


def test_curly_quotes_inside_a_text_stay(saved):
    assert read_toml(saved('title = "a \u201cb\u201d"')) == {"title": "a \u201cb\u201d"}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("income = 3,000", "without commas"),
        ("rate = 1,4", "with a point"),
        ("enabled = True", "true or false"),
        ("home = NYC", "double quotes"),
        ("rounds: 12", "key = value"),
        ("rounds =", "value is missing"),
        ("share = 25%", "plain number"),
        ('data = "C:\\Users"', "with /"),
        ("format = 1", "already given"),
    ],
)
def test_a_syntax_error_gives_the_line_and_a_remedy(saved, line, advice):
    with pytest.raises(InputError) as raised:
        read_toml(saved(f"format = 1\n{line}\n"))
    assert f"spec.toml, line 2: not valid TOML: `{line}`" in str(raised.value)
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a = " + "[" * 5000, "nested"),
        ("a = " + "9" * 5000, "too long"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
        ("format = 2", "from a newer Odyssey Sim"),
        ("titel = 'x'", "titel: unknown key. Did you mean 'title'"),
        ("[[steps]]\ngames = 1\ngame = 2", "game: unknown key. Did you mean 'games'"),
        ("[[steps]]\ngames = 1\ntitle = 'x'", "move this one above the first section"),
        ("[[steps]]\ngames = 'many'", "games: needs a whole number, not 'many'"),
    ],
    ids=lambda text: text[:20],
)
def test_refused(saved, content, words):
    with pytest.raises(InputError, match=words):
        read_document(saved(content), Spec)
