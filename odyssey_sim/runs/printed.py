"""Telling a game's printed rules, for which its quick bots were written, from all others."""

from functools import cache
from typing import Any, cast

from odyssey_sim.engine.game import Game
from odyssey_sim.rules.rulesets import BASE, Ruleset, load_ruleset


def is_printed(ruleset: Ruleset, players: int) -> bool:
    """By content, so a copy under another name counts, and a printed name over other numbers does not."""
    game = cast(Game, ruleset.game)
    names = sorted((BASE, *game.printed_variants), key=lambda name: name != ruleset.name)
    played = ruleset.at(players).rules.model_dump()
    return any(played == _printed(game, name, players) for name in names)


@cache
def _printed(game: Game, variant: str, players: int) -> Any:
    return load_ruleset(game, variant).at(players).rules.model_dump()
