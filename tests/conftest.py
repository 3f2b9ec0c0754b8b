import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from odyssey_sim.cli import main
from odyssey_sim.matches.linking import CHECKED

# An index out of bounds must fail a test. Those of the pinned games lift this, to play as users do.
os.environ[CHECKED] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run `odyssey-sim` in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return run
