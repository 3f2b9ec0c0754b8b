import warnings

import pytest

from odyssey_sim.core.errors import InputWarning
from tests.rules.folders import Folder


@pytest.fixture
def folder(tmp_path):
    """The shipped rules, exported. A warning that the test does not expect fails it."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", InputWarning)
        yield Folder(tmp_path / "rules")
