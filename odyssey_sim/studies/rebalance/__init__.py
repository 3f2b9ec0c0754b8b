"""`rebalance`: search for a small change that makes a game fair, then confirm it on fresh games."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from odyssey_sim.studies.arguments import FLAG, NAMES, RANGES, TEXTS, Option, count
from odyssey_sim.studies.question import Button, Command
from odyssey_sim.studies.spec_paths import levels_beside

if TYPE_CHECKING:
    from odyssey_sim.studies.request import Request

_VARY = "Change only these: characters.executive, or 'characters.*.income_vp=0..3'. Repeatable."
_JUDGE = "Only these characters must be fair, and only their rules change. Repeatable."
_LEVEL = "A table to be fair at: learner, or quick@0.2. Repeatable."
_GOAL = "Reach this too, such as 'sources.hotels.share>=20%'. Repeatable."


@dataclass(frozen=True, kw_only=True)
class Rebalance(Command):
    """Search for a small change that makes the game fair; --out saves it as variant.toml and errata.

    The change is then confirmed on --games fresh games.
    """

    name, summary = "rebalance", "Search for a small change that balances the game."
    title = "What would balance it?"
    returns = (
        'The main tables are `changes`, `steps` and `characters`, and `files["variant.toml"]` is the variant.'
    )
    button = Button("Search for a fix", {"games": 10_000})
    usual_games, learner_games = 200_000, 40_000

    vary: Annotated[Mapping[str, Any], Option(RANGES, "KEY[=VALUES]", _VARY)] = field(default_factory=dict)
    keep: Annotated[tuple[str, ...], Option(TEXTS, "KEY", "Leave these alone. Repeatable.")] = ()
    max_changes: Annotated[
        int | None,
        Option(count(), "N", "The most rules in which the result may differ from the printed game."),
    ] = None
    judge: Annotated[tuple[str, ...], Option(NAMES, "NAME", _JUDGE)] = ()
    seats: Annotated[
        bool | None,
        Option(
            FLAG,
            None,
            "Judge the seats too. The default, without --vary or --judge.",
            flag="--seats/--no-seats",
        ),
    ] = None
    level: Annotated[tuple[str, ...], Option(TEXTS, "BOTS[@BAND]", _LEVEL, levels_beside)] = ()
    goal: Annotated[tuple[str, ...], Option(TEXTS, "BOUND", _GOAL)] = ()
    limit: Annotated[
        tuple[str, ...], Option(TEXTS, "BOUND", "As --goal, but it comes before fairness. Repeatable.")
    ] = ()
    budget: Annotated[
        int | None, Option(count(), "N", "The most games for the search. Default a multiple of --games.")
    ] = None

    @property
    def judges_seats(self) -> bool:
        """Rules that a designer has picked for the characters' sake would seldom move the seats."""
        return not (self.vary or self.judge) if self.seats is None else self.seats

    def needs_learner(self, request: "Request") -> bool:
        return not self.level
