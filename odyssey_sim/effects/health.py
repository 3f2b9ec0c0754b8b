"""How often each effect fires, for design health."""

from collections.abc import Mapping
from typing import Annotated

from odyssey_sim.effects.notation import Effect
from odyssey_sim.effects.wording import Namer, owner_in_words, wording
from odyssey_sim.engine.abilities import Content, Health, Usage
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import Row


class EffectUse(Row):
    effect: str
    owner: str
    per_game: Annotated[float, ".2f"]
    wording: str


def with_effects(health: Health, effects: Mapping[str, Effect], usage: Usage, name: Namer) -> Health:
    """A game's own health, and a table of its effects if it has any."""
    if not effects:
        return health
    rows, content = [], list(health.content)
    for (key, each), times in zip(effects.items(), usage.counters["effects_fired"].tolist(), strict=False):
        if each.enabled:
            owner, words = owner_in_words(each, name), wording(each, name)
            rows.append(EffectUse(effect=key, owner=owner, per_game=times / usage.games, wording=words))
            if not (each.is_standing and each.amount is None):
                content.append(Content("effect", key, times))
    note = "Times that it reaches a player. A block that applies as a move is booked is never counted."
    return Health({**health.tables, "effects": Table.of("Effects", rows, note)}, content, health.remarks)
