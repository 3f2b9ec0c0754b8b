"""The compile cache, tried on a two-file module so that nothing takes long to compile."""

import errno
import importlib
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from odyssey_sim.compiler import IS_OFF, cache
from tests.compiler.noting import noting_compiles

pytestmark = pytest.mark.skipif(IS_OFF, reason="nothing is compiled")

CALLEE = "from odyssey_sim.compiler.jit import jit\nSTEP = {}\n@jit\ndef add(x):\n    return x {} STEP\n"
CALLER = (
    "from odyssey_sim.compiler.jit import jit\nfrom tiny_callee import add\n"
    "@jit\ndef twice(x):\n    return add(add(x))\n"
)
PRODUCTS = 2  # of a function that Python calls: its body, and a program
DAY = 24 * 3600


class Install:
    def __init__(self, folder, root):
        self.folder, self.root = folder, root
        folder.mkdir()
        (folder / "tiny_caller.py").write_text(CALLER)
        self.edit()

    def edit(self, step=1, sign="+"):
        (self.folder / "tiny_callee.py").write_text(CALLEE.format(step, sign))

    def start(self):
        """As a new process would. Gives twice(10), and whether that was compiled."""
        self.forget()
        importlib.invalidate_caches()
        twice = importlib.import_module("tiny_caller").twice
        return noting_compiles(lambda: twice(10))

    def forget(self):
        for remembered in (cache._folder, cache._prune_unused, cache._warn_unwritable):
            remembered.cache_clear()
        for name in ("tiny_caller", "tiny_callee"):
            sys.modules.pop(name, None)

    def entries(self, name=""):
        return sorted(self.root.glob(f"compiled-*/{name}*"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    install = Install(tmp_path / "site-packages", tmp_path / "cache")
    monkeypatch.setenv("ODYSSEY_SIM_CACHE", str(install.root))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(install.folder)
    yield install
    install.forget()


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_a_second_start_compiles_nothing_and_the_install_is_never_written_to(install):
    before = sorted(install.folder.rglob("*"))
    assert install.start() == (12, True)
    assert install.start() == (12, False)
    assert sorted(install.folder.rglob("*")) == before


@pytest.mark.parametrize(("edit", "expected"), [({"step": 3}, 16), ({"sign": "-"}, 8)])
def test_an_edit_in_another_file_is_noticed_and_undoing_it_is_free(install, edit, expected):
    install.start()
    install.edit(**edit)
    assert install.start() == (expected, True)
    install.edit()
    assert install.start() == (12, False)


@pytest.mark.parametrize(
    "damage",
    [
        lambda own, other: b"",
        lambda own, other: own[: len(own) // 2],
        lambda own, other: own[:500] + bytes([own[500] ^ 1]) + own[501:],
        lambda own, other: other,
    ],
    ids=["empty", "cut short", "one bit", "another function's"],
)
def test_a_damaged_entry_is_compiled_again_and_mended(install, damage):
    install.start()
    (add,) = install.entries("add")
    for twice in install.entries("twice"):
        twice.write_bytes(damage(twice.read_bytes(), add.read_bytes()))
    assert install.start() == (12, True)
    assert install.start() == (12, False)


def test_an_unwritable_cache_costs_one_warning(install):
    install.root.write_text("a file where the folder should be")
    with pytest.warns(UserWarning, match="ODYSSEY_SIM_CACHE") as said:
        assert install.start() == (12, True)
    assert len(said) == 1


def test_a_full_disk_leaves_no_scraps(install, monkeypatch):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.warns(UserWarning, match="No space left"):
        assert install.start() == (12, True)
    assert install.entries() == []


def test_entries_are_as_readable_as_any_other_file(install):
    install.start()
    assert {path.stat().st_mode for path in install.entries()} == {
        (install.folder / "tiny_caller.py").stat().st_mode
    }


def test_only_the_latest_versions_of_a_function_stay_unless_they_are_in_use(install, monkeypatch):
    monkeypatch.setattr(cache, "VERSIONS_KEPT", 2)
    for step in (1, 2, 3):
        install.edit(step)
        install.start()
    assert len(install.entries("twice")) == 3 * PRODUCTS
    for path in install.entries():
        age(path, DAY)
    install.edit(2)
    install.start()
    install.edit(4)
    install.start()
    assert len(install.entries("twice")) == 2 * PRODUCTS
    install.edit(2)
    assert install.start() == (14, False)


def test_old_toolchains_and_unused_entries_go_and_the_users_files_stay(install):
    install.start()
    unused = install.entries()[0].with_name("gone-0-0.bin")
    unused.touch()
    recent = [install.root / f"compiled-{number:020}" for number in range(cache.VERSIONS_KEPT)]
    old, own = install.root / f"compiled-{'f' * 20}", install.root / "compiled-notes"
    for days, folder in [*enumerate(recent, start=1), (40, old), (40, own)]:
        folder.mkdir()
        (folder / "entry.bin").touch()
        age(folder, days * DAY)
    age(unused, 40 * DAY)
    install.edit(2)
    install.start()
    assert [path for path in (*recent, old, own, unused) if not path.exists()] == [recent[-1], old, unused]


@pytest.mark.costly
def test_two_cold_starts_at_once(install):
    command = [sys.executable, "-c", "import tiny_caller; print(tiny_caller.twice(10))"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    starts = [
        subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        for _ in range(2)
    ]
    assert [start.communicate()[0] for start in starts] == ["12\n", "12\n"]
    assert len(install.entries()) == 1 + PRODUCTS
    assert install.start() == (12, False)


@pytest.mark.costly
def test_cached_code_that_needs_numbas_run_time_parts_loads_in_a_new_process(install):
    (install.folder / "wordy.py").write_text(
        "import numpy as np\nfrom odyssey_sim.compiler.jit import jit\n@jit\ndef count(n):\n"
        "    return len([hash('word'), np.random.random()]) + np.ones(n).sum()\n"
    )
    script = "import wordy, tests.compiler.noting as n; print(*n.noting_compiles(lambda: wordy.count(3)))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(install.folder), *sys.path])}
    printed = [subprocess.check_output([sys.executable, "-c", script], env=environment) for _ in range(2)]
    assert [each.split() for each in printed] == [[b"5.0", b"True"], [b"5.0", b"False"]]


@pytest.mark.costly
def test_a_warm_run_does_not_import_numba():
    script = "import sys, odyssey_sim; odyssey_sim.simulate(games=10); print('numba' in sys.modules)"
    printed = [subprocess.check_output([sys.executable, "-c", script]) for _ in range(2)]
    assert printed[-1].strip() == b"False"
