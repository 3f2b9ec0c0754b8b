"""Rule folders to edit in tests."""

import csv
import io

import pytest

from odyssey_sim.core.errors import InputError
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.exports import export_folder
from odyssey_sim.rules.rulesets import load_ruleset

GAME = get_game("points-odyssey")


class Folder:
    def __init__(self, path, game=GAME):
        self.path, self.game = path, game
        export_folder(load_ruleset(game), path)

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def write(self, name, content):
        (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def append(self, name, text):
        self.write(name, f"{self.read(name)}{text}\n")

    def rows(self, name):
        return list(csv.reader(io.StringIO(self.read(name))))

    def rules(self, variant="base", settings=None):
        return load_ruleset(self.game, str(variant), settings, self.path).rules

    def error(self, variant="base", settings=None):
        with pytest.raises(InputError) as raised:
            self.rules(variant, settings)
        return str(raised.value).replace(f"{self.path}/", "")


def as_csv(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()
