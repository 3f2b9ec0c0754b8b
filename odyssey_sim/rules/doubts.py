"""What valid rules may not mean: parts that never come into play, prices out of scale, values replaced."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from statistics import median_high
from typing import NamedTuple

from odyssey_sim.core.trees import flatten
from odyssey_sim.rules.fields import Problem
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.layers import Layers
from odyssey_sim.rules.remedies import place_of
from odyssey_sim.rules.rulesets import Ruleset

_OUT_OF_SCALE = 500  # times less than the usual price


class Doubt(NamedTuple):
    key: str
    place: str
    """The file, with the row or the key."""
    message: str
    players: list[int]
    variant: str | None = None
    """When a folder is checked, the variant of it that raises the doubt."""


def doubts_of(ruleset: Ruleset, layers: Layers, counts: Sequence[int]) -> list[Doubt]:
    """`layers` are those that the ruleset was validated from."""
    found: dict[tuple[str, str, str], list[int]] = {}
    for count in counts:
        own = ruleset.at(count)
        for problem in dict.fromkeys([*_out_of_scale(own), *own.game.doubts(own.rules, count)]):
            place = place_of(layers.at(count), problem.path)
            found.setdefault((".".join(problem.path), place, problem.message), []).append(count)
    return [Doubt(*doubt, players) for doubt, players in found.items()]


def cautions(played: Iterable[Ruleset]) -> list[str]:
    """What a reader must know before any verdict on these rules. Of those with one name, the first speaks."""
    rulesets = {each.name: each for each in reversed(list(played))}
    sentences = []
    for ruleset in reversed(rulesets.values()):
        sentences += [f"Check {'.'.join(each.path)}: {each.message}" for each in _out_of_scale(ruleset)]
        sentences += replacements(ruleset)
    return list(dict.fromkeys(sentences))


def replacements(ruleset: Ruleset) -> Iterator[str]:
    by_setting: dict[tuple[str, str], dict[str, str]] = {}
    for (_, count, *path), before, after in ruleset.replaced:
        by_setting.setdefault((".".join(path), as_text(after)), {})[count] = as_text(before)
    for (key, value), lost in by_setting.items():
        values = ", ".join(f"{lost[count]} at {count} players" for count in sorted(lost))
        yield (
            f"{key}={value} holds at every player count, and replaces {values}. "
            f"To change one count alone, set by_players.{min(lost)}.{key}."
        )


def _out_of_scale(ruleset: Ruleset) -> Iterator[Problem]:
    """Such as a map's lengths of 1 to 6, taken for prices beside hotels at 25,000."""
    values = flatten(ruleset.rules.model_dump())
    prices = {
        pattern: own
        for pattern in ruleset.game.prices
        if (own := {key: value for key, value in values.items() if fnmatchcase(key, pattern) and value})
    }
    usual, dearest = max(((median_high(own.values()), each) for each, own in prices.items()), default=(0, ""))
    for pattern, own in prices.items():
        if small := {key: value for key, value in own.items() if value * _OUT_OF_SCALE < usual}:
            span = " to ".join(f"{each:,}" for each in sorted({min(small.values()), max(small.values())}))
            key, which = next(iter(small)), f"it is {span}"
            if len(small) > 1:
                key, which = pattern.partition(".")[0], f"{len(small)} values of {pattern} are {span}"
            yield Problem(
                tuple(key.split(".")),
                f"{which}, while {dearest} is about {usual:,}. Are they on the same scale? "
                "If not, no win rate will mean much until they are.",
            )
