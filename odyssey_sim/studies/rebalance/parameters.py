"""The rules that a search may change, the values that each may take, and how large a change counts as."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.abilities import Choice, Knob, levers_of
from odyssey_sim.rules.numbers import is_number
from odyssey_sim.rules.player_counts import is_by_players, key_at, split_key
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.ranges import parse_values
from odyssey_sim.studies.rules_check.review import rule_changes

Floats = NDArray[np.float64]
Point = tuple[int, ...]
"""For each parameter, a position in its values."""

_NEW_RULE_COST = 1.5  # so that turning two skills a little is cheaper than giving a new one
_FEW_VALUES = 4
_PROBE_REACH = 0.2  # of a parameter's span: far enough to stand out from chance


@dataclass(frozen=True)
class Parameter:
    key: str
    values: tuple[Any, ...]
    """In rising order if they are numbers."""
    origin: int
    """The position of the value that the rules have now."""
    span: float
    """The size of a change that counts as much as changing a second rule."""
    is_for_a_goal: bool = False
    """Its ends are probed too, since a small step seldom revives what is dead."""
    weight: float = 1.0
    is_new_change: bool = True
    """False if the rules that the search starts from have changed it already."""

    @property
    def is_numeric(self) -> bool:
        return all(map(is_number, self.values))

    @property
    def coordinates(self) -> Floats:
        return np.array(self.values if self.is_numeric else range(len(self.values)), float)

    @property
    def costs(self) -> Floats:
        """By position: 1 for changing the rule at all, more for a larger change, and more if it was zero."""
        distance = np.abs(self.coordinates - self.coordinates[self.origin])
        size = (
            distance / self.span + _NEW_RULE_COST * (self.values[self.origin] == 0) if self.is_numeric else 1
        )
        return np.where(distance > 0, self.weight * (1 + size), 0.0)

    def counts(self, position: int) -> int:
        """Toward --max-changes."""
        return int(self.is_new_change and position != self.origin)

    def probes(self, position: int) -> list[int]:
        """The positions to try, to learn its effect around this one."""
        if not self.is_numeric or len(self.values) <= _FEW_VALUES:
            return [other for other in range(len(self.values)) if other != position]
        offsets = self.coordinates - self.coordinates[position]
        misses = np.abs(np.abs(offsets) - _PROBE_REACH * self.span)
        sides = (np.flatnonzero(offsets < 0), np.flatnonzero(offsets > 0))
        near = {int(side[misses[side].argmin()]) for side in sides if len(side)}
        return sorted((near | ({0, len(self.values) - 1} if self.is_for_a_goal else set())) - {position})


def settings_at(parameters: Sequence[Parameter], point: Point) -> dict[str, Any]:
    return {
        parameter.key: parameter.values[at]
        for parameter, at in zip(parameters, point, strict=True)
        if at != parameter.origin
    }


def cost_of(parameters: Sequence[Parameter], point: Point) -> float:
    return float(sum(parameter.costs[at] for parameter, at in zip(parameters, point, strict=True)))


def count_of(parameters: Sequence[Parameter], point: Point) -> int:
    """Toward --max-changes."""
    return sum(map(Parameter.counts, parameters, point))


def counted(parameters: Sequence[Parameter], printed: Ruleset, start: Ruleset) -> list[Parameter]:
    """Each with its `is_new_change`."""
    made = [f"{each.key}.".casefold() for each in rule_changes(printed, start)]
    return [
        replace(each, is_new_change=not f"{each.key}.".casefold().startswith(tuple(made)))
        for each in parameters
    ]


def choose_parameters(
    start: Ruleset,
    matches: Sequence[Match],
    vary: Mapping[str, Any],
    keep: Sequence[str],
    *,
    seats: bool,
    goals: Collection[str] = (),
    judged: Collection[str] = (),
) -> list[Parameter]:
    """`vary` gives values, or None for the usual ones, by key or pattern; `keep` those to leave alone.

    `goals` names metrics, and `judged` the characters that matter, if not all. A rule that depends on the
    player count has a parameter for each count played, so the others keep theirs.
    """
    places = _places(start, matches)
    usual = [key for key, place in places.items() if place.is_usual]
    knobs = {key: place.knob for key, place in places.items() if place.knob}
    serving = {key for key, knob in knobs.items() if isinstance(knob, Knob) and {*knob.serves} & {*goals}}
    chosen: dict[str, Any] = {}
    if not vary:
        chosen = {key: None for key in usual if key in serving or _is_default(knobs.get(key), seats, judged)}
    for pattern, values in vary.items():
        candidates = list(places) if is_by_players(pattern.partition(".")[0]) else usual
        keys = _matching(pattern, [key for key in candidates if key in knobs])
        if not keys and values is not None:
            keys = _matching(pattern, candidates) or [pattern] * ("*" not in pattern)
        if not keys:
            _match_for(pattern, matches)
            raise InputError(_no_range(pattern, candidates))
        chosen |= dict.fromkeys(keys, values)
    kept, known = set(), [*chosen, *usual]
    for pattern in keep:
        if not (keys := _matching(pattern, known)):
            raise InputError(f"--keep: {unknown('key', pattern, dict.fromkeys(known))}")
        kept.update(keys)
    parameters = [
        replace(
            _parameter(_match_for(key, matches), key, values, knobs.get(key)), is_for_a_goal=key in serving
        )
        for key, values in chosen.items()
        if key not in kept
    ]
    if not (parameters := [parameter for parameter in parameters if len(parameter.values) > 1]):
        raise InputError("there is no rule to change. Name some with their ranges: --vary KEY=LOW..HIGH")
    return parameters


def _is_default(knob: Knob | Choice | None, seats: bool, judged: Collection[str]) -> bool:
    if isinstance(knob, Knob):
        is_wanted = seats if knob.character is None else not judged or knob.character in judged
        return knob.by_default and is_wanted
    return knob is not None and seats


class _Place(NamedTuple):
    knob: Knob | Choice | None
    is_usual: bool
    """False for a count's own key to a rule that all counts share: it is varied only if named."""


def _places(start: Ruleset, matches: Sequence[Match]) -> dict[str, _Place]:
    """By every key that could be varied."""
    varying = [change.key for own in start.own_values().values() for change in own]
    places: dict[str, _Place] = {}
    for match in matches:
        levers = levers_of(match.ruleset)
        knobs: dict[str, Knob | Choice] = {
            knob.key: knob for knob in levers.knobs if knob.character in (None, *match.characters)
        }
        knobs |= {choice.key: choice for choice in levers.choices}
        for key in {**knobs, **flatten(match.ruleset.rules.model_dump())}:
            varies = any(f"{key}.".startswith(f"{each}.") for each in varying)
            if not varies:
                places.setdefault(key, _Place(knobs.get(key), is_usual=True))
            places[key_at(match.players, key)] = _Place(knobs.get(key), is_usual=varies)
    return places


def _match_for(key: str, matches: Sequence[Match]) -> Match:
    count = split_key(key)[0]
    if not (match := next((each for each in matches if count in (None, each.players)), None)):
        raise InputError(f"--vary {key}: the search plays no games of {count} players; see --players")
    return match


def _matching(pattern: str, keys: list[str]) -> list[str]:
    """A key stands for those under it too, and for its values at each player count."""
    pattern = pattern.strip().casefold()
    return [
        key
        for key in keys
        if any(
            fnmatchcase(name.casefold(), each)
            for name in (key, split_key(key)[1])
            for each in (pattern, f"{pattern}.*")
        )
    ]


def _no_range(pattern: str, keys: list[str]) -> str:
    if _matching(pattern, keys):
        return f"--vary {pattern}: it has no usual range here, so give one, as in {pattern}=0..4"
    return f"--vary: {unknown('key', pattern, keys)}"


def _parameter(match: Match, key: str, given: Any, knob: Knob | Choice | None) -> Parameter:
    """The present value is always allowed."""
    if isinstance(knob, Choice):
        given, knob = knob.words if given is None else given, None
    if knob and given is None:
        now = knob.value
        values = list(range(-(-knob.low // knob.step) * knob.step, knob.high + 1, knob.step))
    else:
        now = _value_of(match.ruleset, key)
        values = parse_values(key, given, knob.step if knob else 1)
        if all(map(is_number, values)) and is_number(now):
            _checked(match, key, min(values))
            _checked(match, key, max(values))
        else:
            values = [_checked(match, key, value) for value in values]
    values = [value for place, value in enumerate([now, *values]) if value not in [now, *values][:place]]
    if not all(map(is_number, values)):
        return Parameter(key, tuple(values), 0, 1.0)
    values.sort()
    span = knob.high - knob.low if knob else values[-1] - values[0]
    return Parameter(key, tuple(values), values.index(now), span, weight=knob.weight if knob else 1.0)


def _value_of(ruleset: Ruleset, key: str) -> Any:
    """An entry that is not there yet, such as a character's points in another bank, counts as zero."""
    known = {name.casefold(): value for name, value in flatten(ruleset.rules.model_dump()).items()}
    return known.get(split_key(key)[1].casefold(), 0)


def _checked(match: Match, key: str, value: Any) -> Any:
    try:
        return _value_of(match.with_rules(match.ruleset.with_settings({key: value})).ruleset, key)
    except InputError as error:
        raise InputError(str(error).replace("--set", "--vary")) from None
