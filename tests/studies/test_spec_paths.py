"""A file that a spec names is found from the spec's folder."""

from pathlib import Path

import pytest

from odyssey_sim.studies.spec_paths import files_beside, levels_beside

MINE = Path("specs", "mine.py")


def test_a_level_keeps_its_bots_together_and_its_band():
    levels = levels_beside(Path("specs/fix.toml"), ["greedy, mine.py@0.2", "default", "mine.py:risk=1"])
    assert levels == [f"greedy,{MINE}@0.2", "default", f"{MINE}:risk=1"]


def test_a_table_of_bots_keeps_its_pins():
    assert files_beside(Path("specs/run.toml"), {"nomad": "mine.py"}) == [f"nomad={MINE}"]


@pytest.mark.parametrize("level", ['"mine.py"', '["mine.py"]'])
def test_a_spec_looks_for_its_level_beside_itself(cli, tmp_path, level):
    (tmp_path / "fix.toml").write_text(f'command = "rebalance"\nlevel = {level}')
    refused = cli("experiment", tmp_path / "fix.toml", "--out", tmp_path / "out")
    assert f"{tmp_path / 'mine.py'}: no such bot file" in refused.err
