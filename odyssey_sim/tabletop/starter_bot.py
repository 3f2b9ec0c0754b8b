"""Takes its first option four times in five, and otherwise any."""

from typing import Any

from odyssey_sim.tabletop import roll, jit  # isort: skip


@jit  # without this line it runs as plain Python: slower, but any code works
def choose(rules: Any, table: Any, seat: int, options: Any) -> int:
    # `rules` and `table` are the game's own, as this seat sees them. Seats count from 0.
    # `options` are the numbers that game.option(...) gave. Return one of them.
    if roll(table, seat, 5) > 1:
        return int(options[0])
    return int(options[roll(table, seat, len(options)) - 1])
