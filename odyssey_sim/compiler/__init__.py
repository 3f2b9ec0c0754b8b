"""From Python functions over records to machine code. docs/compiler.md explains the stages.

`backend/` holds what builds on numba's internals. A run that finds its code in the cache never imports it.
"""

import os

IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0").strip() not in ("", "0")
"""Everything runs as plain Python."""
