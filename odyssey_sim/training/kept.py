"""Trained networks in the cache, so that the same rules are trained for only once."""

import hashlib
import os
import warnings
from contextlib import suppress
from pathlib import Path

from odyssey_sim.bots.identity import code_version, digest
from odyssey_sim.compiler.cache import cache_root, prune_unused_in
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.engine.game import Game
from odyssey_sim.learning.networks import SUFFIX, Networks, read_networks


def folder() -> Path:
    return cache_root() / "networks"


def key_of(training: object) -> str:
    """A digest of all that decides it: the rules, the plans and the code."""
    return digest([training, code_version()])[:32]


def kept_networks(key: str, game: Game) -> Networks | None:
    """A file that no longer has the digest in its name is damaged, and is dropped."""
    with suppress(OSError, InputError):
        for path in folder().glob(f"{key}-*{SUFFIX}"):
            if path != _path(key, path.read_text("latin-1")):
                path.unlink()
                continue
            with suppress(OSError):
                os.utime(path)  # so that it is not pruned
            return read_networks(path, game)
    return None


def keep_networks(key: str, networks: Networks) -> Networks:
    text = networks.as_text()
    try:
        write_file(_path(key, text), text, durable=False)
    except InputError as error:
        warnings.warn(f"{error}, so the next run will train again", stacklevel=1)
    prune_unused_in(folder())
    return networks


def _path(key: str, text: str) -> Path:
    return folder() / f"{key}-{hashlib.sha256(text.encode()).hexdigest()[:16]}{SUFFIX}"
