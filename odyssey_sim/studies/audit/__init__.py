"""`audit`: what each part of a game is worth, and how much of a result is luck."""

from dataclasses import dataclass, field
from typing import Annotated

from odyssey_sim.studies.arguments import NAMES, Option
from odyssey_sim.studies.question import Button, Command


@dataclass(frozen=True, kw_only=True)
class Audit(Command):
    """Price every card, event, achievement and the like by denying it to one seat; weigh luck against skill.

    Each component plays --games games.
    """

    name, summary = "audit", "What is each card, event and achievement worth?"
    title = "What is each part worth?"
    returns = "The main tables are `components`, `ways`, `luck`, `mirrors` and `duels`."
    details, without = None, ("per_game",)
    button = Button("Audit every part", {"games": 1_000})
    usual_games, learner_games = 60_000, 4_000

    include: Annotated[
        tuple[str, ...], Option(NAMES, "KIND", "Also price these: tickets, routes or hotels. Repeatable.")
    ] = ()
    only: Annotated[
        tuple[str, ...], Option(NAMES, "KEY", "Price just these: cards, or 'events.free_*'. Repeatable.")
    ] = ()
    is_brief: bool = field(default=False, compare=False)
    """Prices alone, without luck, mirrors or duels."""
