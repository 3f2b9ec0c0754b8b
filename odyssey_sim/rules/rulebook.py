"""What reading rules needs to know of a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel

from odyssey_sim.rules.fields import Problem, Tree
from odyssey_sim.rules.tables import TableSpec


class Rulebook:
    id: str
    player_counts: range
    schema: type[BaseModel]
    data_folder: Path
    """Holds rules.toml, the tables and variants/."""
    file: Path | None = None
    """Of a game in one file, whose numbers are `own_rules` and not in a rules.toml."""
    own_rules: Tree
    tables: ClassVar[Sequence[TableSpec]] = ()
    cross_checks: ClassVar[Sequence[Callable[[Tree], Iterator[Problem]]]] = ()
    """Checks of the rules as a whole. They also run on invalid rules, where they may raise."""
    prices: ClassVar[Sequence[str]] = ()
    """Keys, in which `*` is any id, whose values are paid in the same coin and so share a scale."""

    @property
    def argument(self) -> str:
        """What `--game` takes."""
        return self.id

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
