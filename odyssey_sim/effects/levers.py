"""What studies may change in effects and in the turn order."""

from collections.abc import Iterator, Mapping

from odyssey_sim.effects.notation import Effect
from odyssey_sim.effects.wording import Namer, wording
from odyssey_sim.engine.abilities import Choice, Factor, Knob, recognisable
from odyssey_sim.engine.turn_order import TurnOrder

TURN_ORDERS = Choice("turn_order", [each.name.lower() for each in TurnOrder])


def _has_size(effect: Effect) -> bool:
    """An amount of 0 then makes it do nothing."""
    return effect.amount is not None and bool(effect.action.purse or effect.action.is_modifier)


def effect_factors(effects: Mapping[str, Effect], owner: str, name: Namer) -> Iterator[Factor]:
    for key, effect in effects.items():
        field, value, without = (
            ("amount", effect.amount, 0) if _has_size(effect) else ("enabled", True, False)
        )
        if effect.owner == owner and effect.enabled and value:
            yield Factor(
                f"effects.{key}.{field}", f"effects.{key}.{field}", value, without, wording(effect, name)
            )


def effect_knobs(effects: Mapping[str, Effect], characters: str) -> Iterator[Knob]:
    """Up to a few times the present amount, in round steps, and never 0. `characters` is their branch."""
    for key, effect in effects.items():
        if effect.enabled and (amounts := effect.action.amounts) and effect.amount is not None:
            step = 1000 if effect.action.purse == "points" else 5 if "%" in effect.action.phrase else 1
            reach = max(3 * abs(effect.amount), 5 * step)
            low, high = (max(-reach, amounts[0]), 0) if effect.amount < 0 else (0, min(reach, amounts[-1]))
            low, high = recognisable(effect.amount, low, high, step)
            branch, _, name = effect.owner.partition(".")
            yield Knob(
                f"effects.{key}.amount",
                effect.amount,
                low,
                high,
                step,
                name if branch == characters else None,
            )
