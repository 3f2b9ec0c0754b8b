"""What each part of the compiler buys: the same games with it and without it, in CPU seconds.

    python experiments/compiler_parts.py lowering unchecked proof
    python experiments/compiler_parts.py dispatchers --game frequent-flyer

Each part is left out in a process of its own, which starts with an empty cache. docs/compiler.md has results.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

NOTHING = "nothing"
GAMES = {"built-in": 500, "compiled": 500, "plain": 5}  # in one turn of timing, by the kind of bot
LAUNCHES, TURNS = 5, 9  # one process can be a few percent quicker than another throughout


def without_dispatchers(is_cold):
    """Numba's own, with its own cache and no bounds checks. Records and vectors stay."""
    import numba

    from odyssey_sim.compiler import backend, entries, jit  # noqa: F401 (they must see our `jit`)

    jit.jit, jit.inline = numba.njit(cache=True), numba.njit(cache=True, forceinline=True)


def without_lowering(is_cold):
    """Numba's own, with no bounds checks. A plain bot's calls are compiled again later, with ours."""
    if is_cold:
        from odyssey_sim.compiler.backend import bodies, lowering

        bodies._OPTIONS["boundscheck"] = False
        for name in ("incref", "decref", "lower_expr", "lower_inst", "lower_getitem", "lower_setitem"):
            delattr(lowering.RecordLower, name)


def without_unchecked(is_cold):
    os.environ["ODYSSEY_SIM_CHECKED"] = "1"


def without_proof(is_cold):
    if is_cold:
        from odyssey_sim.compiler.backend import building

        building.only_reads = lambda *_: False


PARTS = {
    "dispatchers": without_dispatchers,
    "lowering": without_lowering,
    "unchecked": without_unchecked,
    "proof": without_proof,
}


def work(part, game_id, folder, is_cold):
    """For each kind of bot that it reads, it plays a turn and prints the CPU seconds used so far."""
    PARTS.get(part, lambda _: None)(is_cold)
    from odyssey_sim.bots import linking
    from odyssey_sim.engine.registry import get_game
    from odyssey_sim.studies.request import Request

    linking.core_count = lambda: 1  # so that no second process helps to compile
    if is_cold:
        greedy = (get_game(game_id).bots_folder / "greedy.py").read_text()
        (folder / "compiled.py").write_text(greedy)
        (folder / "plain.py").write_text(greedy.replace("@jit\n", ""))
    matches = {}
    for kind in map(str.strip, sys.stdin):
        if kind not in matches:
            bot = "greedy" if kind == "built-in" else str(folder / f"{kind}.py")
            matches[kind] = Request.of(game=game_id).only_match("timing", [bot])
        matches[kind].play(range(GAMES[kind]))
        print(time.process_time(), flush=True)


class Worker:
    def __init__(self, part, game_id, root, *, is_cold=False):
        folder = Path(root, part)
        folder.mkdir(exist_ok=True)
        self._process = subprocess.Popen(
            [sys.executable, __file__, "--work", part, game_id, folder, "cold" if is_cold else "warm"],
            env=os.environ | {"ODYSSEY_SIM_CACHE": str(folder), "NUMBA_CACHE_DIR": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._used = 0.0
        self.start_seconds, *_ = map(self.seconds, GAMES)

    def seconds(self, kind):
        print(kind, file=self._process.stdin, flush=True)
        before, self._used = self._used, float(self._process.stdout.readline())
        return self._used - before

    def close(self):
        self._process.communicate()


def measure(parts, game_id, root):
    cold, warm = {}, {part: [] for part in parts}
    for part in parts:
        worker = Worker(part, game_id, root, is_cold=True)
        cold[part] = worker.start_seconds
        worker.close()
    ratios = {(part, kind): [] for part in parts for kind in GAMES}
    for _ in range(LAUNCHES):
        workers = {part: Worker(part, game_id, root) for part in parts}
        for kind in [*GAMES] * TURNS:
            seconds = {part: worker.seconds(kind) for part, worker in workers.items()}
            for part in parts:
                ratios[part, kind].append(seconds[part] / seconds[NOTHING])
        for part, worker in workers.items():
            warm[part].append(worker.start_seconds)
            worker.close()
    print("| left out | first run | later run |", " | ".join(GAMES), "|")
    for part in parts:
        times = " | ".join(f"{median(ratios[part, kind]):.2f}" for kind in GAMES)
        print(f"| {part} | {cold[part]:.0f} s | {median(warm[part]):.1f} s | {times} |")


if __name__ == "__main__" and sys.argv[1:2] == ["--work"]:
    work(sys.argv[2], sys.argv[3], Path(sys.argv[4]), sys.argv[5] == "cold")
elif __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--game", default="points-odyssey")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure([NOTHING, *options.parts], options.game, scratch)
