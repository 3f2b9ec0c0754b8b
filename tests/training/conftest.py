import pytest

from odyssey_sim.training import course


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """For networks alone: the compiled code stays shared."""
    monkeypatch.setattr(course, "cache_root", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "networks"
