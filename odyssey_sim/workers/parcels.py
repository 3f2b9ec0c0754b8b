"""A task as bytes, for a worker in another process. It holds its rules and its bots' source."""

import pickle
import zlib
from functools import lru_cache

from odyssey_sim.matches.stalls import watched
from odyssey_sim.workers.runner import Chunk, Task, play_chunk


def pack(task: Task) -> bytes:
    return zlib.compress(pickle.dumps(task))


def play_parcel(parcel: bytes, start: int, stop: int) -> Chunk:
    return watched(lambda: play_chunk(_unpack(parcel), start, stop))


@lru_cache(maxsize=4)  # so that a match packs its rules once, not for each chunk
def _unpack(parcel: bytes) -> Task:
    task: Task = pickle.loads(zlib.decompress(parcel))
    return task
