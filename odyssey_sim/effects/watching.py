"""What an observer needs to tell which effects have fired."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np


class Firings:
    """Each call tells of those since the last."""

    def __init__(self, wordings: Mapping[str, str]) -> None:
        self._wordings, self._seen = wordings, np.zeros((), np.int64)

    def _since_last(self, table: Any) -> Iterable[tuple[str, list[int]]]:
        """Each effect with its recipients' seats, one for each time."""
        now = np.array(table.ledger.fired)[: len(self._wordings)]
        new, self._seen, seats = now - self._seen, now, np.arange(now.shape[1])
        names = list(self._wordings)
        return [(names[row], seats.repeat(new[row]).tolist()) for row in np.flatnonzero(new.any(axis=1))]

    def in_words(self, table: Any, name_of_seat: Callable[[int], str]) -> Iterator[str]:
        for effect, seats in self._since_last(table):
            times = Counter(map(name_of_seat, seats))
            whom = ", ".join(who if count == 1 else f"{who} x{count}" for who, count in times.items())
            if len(times) == len(seats) == table.player_count:
                whom = "everyone"
            yield f"effect {effect}, for {whom}: {self._wordings[effect]}"

    def transcribe(self, table: Any, game: dict[str, Any], *, is_in_turn: bool) -> None:
        """Rules without effects add no key."""
        if self._wordings:
            game.setdefault("wordings", self._wordings)
            when = {"round": int(table.round_number), "turn": len(game["turns"]) - 1 if is_in_turn else None}
            game.setdefault("effects", []).extend(
                {"effect": effect, "seat": seat + 1, **when}
                for effect, seats in self._since_last(table)
                for seat in seats
            )
