import pytest

from odyssey_sim.training import kept


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """For networks alone: the compiled code stays shared."""
    monkeypatch.setattr(kept, "cache_root", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "networks"
