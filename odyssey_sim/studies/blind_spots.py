"""Changed rules that the bots at the table did not touch, so that their games say nothing of them."""

from collections.abc import Iterable, Iterator, Sequence

from odyssey_sim.core.shell import as_command
from odyssey_sim.learning.ability import Learns
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.wording import few_of

_TOUCHED = 0.01  # uses per game


def untouched(keys: Iterable[str], cells: Sequence[Cell]) -> list[str]:
    """Those that belong to a card, an achievement or the like which hardly came up in any of these cells."""
    used: dict[str, bool] = {}
    for cell in cells:
        for each in cell.health().content:
            used[each.key] = used.get(each.key, False) or each.uses >= _TOUCHED * cell.games
    idle = [component for component, is_used in used.items() if not is_used]
    return [key for key in keys if any(f".{component}." in f".{key}." for component in idle)]


def pointer_to_exploits(keys: Sequence[str], match: Match) -> Iterator[str]:
    if keys and isinstance(match.game, Learns) and not match.mode.is_drafted:
        command = as_command(
            ["odyssey-sim", "exploits", *match.ruleset.arguments, "--players", str(match.players)]
        )
        yield (
            f"These bots hardly or never touched {few_of(list(keys))}, and a player who aims for it might. "
            f"To look for one: {command}"
        )
