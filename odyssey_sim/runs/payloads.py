"""A task as bytes, for a worker in another process. It holds its rules and its bots' source."""

import pickle
import zlib
from functools import lru_cache

from odyssey_sim.runs.runner import Chunk, Task, play_chunk
from odyssey_sim.runs.stalls import watched


def pack(task: Task) -> bytes:
    return zlib.compress(pickle.dumps(task))


def play_payload(payload: bytes, start: int, stop: int) -> Chunk:
    return watched(lambda: play_chunk(_unpack(payload), start, stop))


@lru_cache(maxsize=4)  # so that a match packs its rules once, not for each chunk
def _unpack(payload: bytes) -> Task:
    task: Task = pickle.loads(zlib.decompress(payload))
    return task
