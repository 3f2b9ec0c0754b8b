"""A design's numbers as rules like any other game's, with the levers that their ranges give."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import create_model

from odyssey_sim.core.trees import Change, flatten
from odyssey_sim.core.words import spoken, spoken_path
from odyssey_sim.engine.abilities import BotFamily, Factor, Knob, Levers
from odyssey_sim.engine.sitting import MAX_CAST
from odyssey_sim.rules.fields import Id, Name, Section, Tree, setting, whole
from odyssey_sim.tabletop.design import Design, Number

_MOST_STEPS = 40
_SHARED_WEIGHT = 4.0
"""A number that everyone plays by comes after the skills, and after one that was declared as 0 for a fix.

It changes the best strategy, so what it does before the learner has adapted is a poor guide.
"""


def schema_of(design: Design) -> type[Section]:
    fields = {name: _setting(each) for name, each in design.numbers.items()}
    if design.characters:
        own = {name: _setting(each, default=each.value) for name, each in design.skills.items()}
        character: Any = _section("Character", {"name": (Name, setting("name", default="")), **own})
        fields["characters"] = (dict[Id, character], setting("by id", max_length=MAX_CAST))
    return _section("Rules", fields)


def _section(name: str, fields: Mapping[str, Any]) -> type[Section]:
    section: type[Section] = create_model(name, __base__=Section, **fields)
    return section


def _setting(number: Number, **options: Any) -> tuple[Any, Any]:
    if not isinstance(number.value, dict):
        return Annotated[int, whole(number.low, number.high)], setting(number.meaning, **options)
    kinds = {kind: _setting(number._replace(value=value)) for kind, value in number.value.items()}
    return _section("Kinds", kinds), setting(number.meaning)


def tree_of(design: Design) -> Tree:
    numbers: Tree = {name: each.value for name, each in design.numbers.items()}
    return numbers | ({"characters": design.characters} if design.characters else {})


def levers(design: Design, tree: Tree) -> Levers:
    knobs = [
        _knob(key, value, number, None)._replace(
            by_default=not number.is_copies, weight=_SHARED_WEIGHT if value and design.skills else 1.0
        )
        for name, number in design.numbers.items()
        for key, value in flatten({name: tree[name]}).items()
    ]
    knobs += [
        _knob(f"characters.{character}.{name}", values[name], skill, character)
        for character, values in tree.get("characters", {}).items()
        for name, skill in design.skills.items()
    ]
    factors, families = partial(_factors, design, tree), [BotFamily("casual", ["casual"])]
    return Levers(factors, knobs=knobs, bot_families=families, errata=partial(_erratum, design))


def _erratum(design: Design, rules: Any, change: Change) -> str | None:
    if not (isinstance(change.before, int) and isinstance(change.after, int)):
        return None
    name, *rest = change.path
    if name == "characters":
        whom, number = spoken_path(rest[:1], rules.model_dump()[name]), design.skills[rest[1]]
    else:
        whom, number = spoken("".join(rest)), design.numbers[name]
    opening = f"For {whom}, change" if whom else "Change"
    return f"{opening} {number.meaning.rstrip('.')} from {change.before:,} to {change.after:,}."


def _knob(key: str, value: int, number: Number, character: str | None) -> Knob:
    steps = (each * 10**power for power in range(10) for each in (1, 2, 5))
    step = next(each for each in steps if (number.high - number.low) / each <= _MOST_STEPS)
    return Knob(key, value, number.low, number.high, step, character)


def _factors(design: Design, tree: Tree, character: str) -> Iterator[Factor]:
    for name, skill in design.skills.items():
        if (value := tree["characters"][character][name]) != skill.value:
            yield Factor(name, f"characters.{character}.{name}", value, skill.value, skill.meaning)
