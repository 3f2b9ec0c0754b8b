import json
import re
from pathlib import Path

import pytest

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
PUBLIC_MODULES = {"odyssey_sim", "odyssey_sim.games.points_odyssey"}

BRIEF_TRAINING = """
from odyssey_sim.training import evidence
from odyssey_sim.training import plans

plans.iterations_for, evidence._TESTED_SEATS, evidence._EXPLORING_ITERATIONS = lambda *_: 1, 120, 1
"""

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def assert_clean_with_a_chart(notebook):
    outputs = [output for cell in code_cells(notebook) for output in cell["outputs"]]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert [each for each in outputs if each["output_type"] == "error" or each.get("name") == "stderr"] == []


@each_notebook
def test_it_is_committed_with_its_outputs_and_imports_only_what_is_public(path):
    notebook = json.loads(path.read_text(encoding="utf-8"))
    cells = code_cells(notebook)
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    assert_clean_with_a_chart(notebook)
    source = "\n".join("".join(cell["source"]) for cell in cells)
    assert set(re.findall(r"^(?:from|import) (odyssey_sim\S*)", source, re.MULTILINE)) <= PUBLIC_MODULES


@pytest.mark.costly
@each_notebook
def test_it_runs(path, monkeypatch):
    pytest.importorskip("nbclient")
    from notebooks.refresh import executed

    monkeypatch.setenv("ODYSSEY_SIM_NOTEBOOK_GAMES", "100")
    monkeypatch.delenv("MPLBACKEND", raising=False)  # the kernel sets its own
    assert_clean_with_a_chart(executed(path, BRIEF_TRAINING))
