"""Whom an effect can reach, for an audit."""

from collections.abc import Sequence

from odyssey_sim.effects.notation import Effect
from odyssey_sim.engine.sitting import MAX_PLAYERS


def out_of_reach(effect: Effect, branch: str, characters: Sequence[str]) -> tuple[str | int, ...]:
    """Whom an effect can never pay or charge. `branch` is that of the owners which are characters."""
    to = "actor" if effect.is_standing else effect.to
    is_owners = to == "owner" or (to == "actor" and effect.by == "owner")
    is_rivals = to == "rivals" or (to == "actor" and effect.by == "rival")
    is_actors = to == "actor" or (to == "owner" and effect.by == "owner")
    left_out: list[str | int] = []
    kind, _, name = effect.owner.partition(".")
    if kind in (branch, "seats") and (is_owners or is_rivals):
        candidates: Sequence[str | int] = characters if kind == branch else range(1, MAX_PLAYERS + 1)
        left_out += [each for each in candidates if (str(each) == name) == is_rivals]
    for test in effect.tests:
        if test.word == "character" and (is_owners if test.of_owner else is_actors):
            left_out += [each for each in characters if (each in test.values) == test.negated]
    return tuple(left_out)
