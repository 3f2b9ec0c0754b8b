"""What reading rules needs to know of a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel

from odyssey_sim.rules.fields import Problem, Tree
from odyssey_sim.rules.tables import TableSpec


class Rulebook:
    id: ClassVar[str]
    player_counts: ClassVar[range]
    schema: ClassVar[type[BaseModel]]
    data_folder: ClassVar[Path]
    """Holds rules.toml, the tables and variants/."""
    tables: ClassVar[Sequence[TableSpec]] = ()
    cross_checks: ClassVar[Sequence[Callable[[Tree], Iterator[Problem]]]] = ()
    """Checks of the rules as a whole. They also run on invalid rules, where they may raise."""
    prices: ClassVar[Sequence[str]] = ()
    """Keys, in which `*` is any id, whose values are paid in the same coin and so share a scale."""

    def names(self, tree: Tree) -> Mapping[str, Sequence[str]]:
        """For each kind of thing that rules refer to, the ids that these unvalidated rules define."""
        return {}

    def table_problems(self, rules: Any, players: int) -> Iterator[str]:
        """Why these rules cannot be played by this many."""
        return iter(())

    def doubts(self, rules: Any, players: int) -> Iterator[Problem]:
        """Parts of these valid rules that can never come into play with this many. `rules check` warns."""
        return iter(())

    def wordings(self, rules: Any) -> Mapping[str, str]:
        """By key, what some entries of these rules would say in print."""
        return {}
