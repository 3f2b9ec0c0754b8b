"""Charts of a result. Each takes the result and optionally a matplotlib Axes, and returns the Axes.

`variant=` and `players=` choose a part of a result that has several. A chart with room for only one shows
the first variant at the largest player count, and says so under its title.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
