"""How often each effect fires, for design health."""

from collections.abc import Mapping
from typing import Annotated

from odyssey_sim.effects.notation import Effect
from odyssey_sim.effects.wording import Namer, owner_in_words, wording
from odyssey_sim.engine.abilities import Content, Usage
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import Row


class EffectUse(Row):
    effect: str
    owner: str
    per_game: Annotated[float, ".2f"]
    wording: str


def effects_table(effects: Mapping[str, Effect], usage: Usage, name: Namer) -> Table:
    rows = [
        EffectUse(
            effect=key,
            owner=owner_in_words(each, name),
            per_game=int(times) / usage.games,
            wording=wording(each, name),
        )
        for (key, each), times in zip(effects.items(), usage.counters["effects_fired"], strict=False)
        if each.enabled
    ]
    note = "Times that it reaches a player. A block that applies as a move is booked is never counted."
    return Table.of("Effects", rows, note)


def effect_content(effects: Mapping[str, Effect], usage: Usage) -> list[Content]:
    return [
        Content("effect", key, int(times))
        for (key, each), times in zip(effects.items(), usage.counters["effects_fired"], strict=False)
        if each.enabled and not (each.is_standing and each.amount is None)
    ]
