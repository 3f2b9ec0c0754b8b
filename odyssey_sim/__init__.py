"""Odyssey Sim: a Monte Carlo balance simulator with AI players.

The names in `__init__.pyi`, `charts`, `sdk` and each game's `kit` are the public API. They load on first use,
so that importing the package, and `odyssey-sim --help`, are instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
