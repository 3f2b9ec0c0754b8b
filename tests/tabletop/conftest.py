import textwrap
from pathlib import Path

import pytest

from odyssey_sim.tabletop import syllabus

HEAD = "from odyssey_sim.tabletop import NOBODY, SEAT, Design, choose, draw, roll, score, win\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a game, whose line 1 is the import, into the working folder."""
    monkeypatch.chdir(tmp_path)

    def written(text, name="mine.py", head=HEAD):
        Path(name).write_text(head + textwrap.dedent(text).lstrip("\n"))
        return name

    return written


@pytest.fixture
def short_course(monkeypatch):
    """A second's training, which is plenty for a game of a few decisions."""
    monkeypatch.setattr(syllabus, "_USUAL_WORK", 200_000)
