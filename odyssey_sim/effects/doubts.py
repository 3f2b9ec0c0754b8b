"""Effects that can never fire, as far as that shows without playing."""

from collections.abc import Callable, Iterator, Mapping

from odyssey_sim.effects.conditions import ENDLESS, Condition
from odyssey_sim.effects.notation import Effect
from odyssey_sim.effects.packing import unmet_tags
from odyssey_sim.effects.vocabulary import ROUND_START, SETUP, Kind
from odyssey_sim.rules.fields import Problem

_ONE_AT_A_TIME = ("character", "event")


def idle_effects(
    effects: Mapping[str, Effect],
    players: int,
    rounds: int,
    most: Mapping[str, int],
    own_reason: Callable[[Effect], str | None],
) -> Iterator[Problem]:
    """`most` is the highest that some counts can be, and `own_reason` what else the game knows."""
    for name, effect in effects.items():
        if effect.enabled and (
            reason := next(_reasons(effect, players, rounds, most), None) or own_reason(effect)
        ):
            yield Problem(("effects", name), f"can never fire: {reason}")


def _reasons(effect: Effect, players: int, rounds: int, most: Mapping[str, int]) -> Iterator[str]:
    branch, _, name = effect.owner.partition(".")
    owner = effect.vocabulary.owners.get(branch)
    if branch == "seats" and int(name) > players:
        yield f"there is no seat {name}"
    if owner and owner.is_drawn and effect.trigger.number in (SETUP, ROUND_START):
        yield f"a card that is drawn is held until the round ends, so never at {effect.when}"
    for test in unmet_tags(effect):
        yield f"'{test}' needs a move that has one, and {effect.when} has none"
    first, last = (0, 0) if effect.trigger.number == SETUP else (1, rounds)
    spans = {word: (0, highest) for word, highest in most.items()} | {"round": (first, last)}
    spans |= {"players": (players, players)} | dict.fromkeys(("seat", "turn", "rank"), (1, players))
    groups: dict[tuple[str, bool], list[Condition]] = {}
    for test in effect.tests:
        groups.setdefault((test.word, test.of_owner and effect.by != "owner"), []).append(test)
    for (word, _), tests in groups.items():
        span = (
            (0, 1)
            if tests[0].reading.kind in (Kind.FLAG, Kind.PLACE)
            else spans.get(word, (-ENDLESS, ENDLESS))
        )
        if not (_names_agree(tests) if tests[0].reading.names else _numbers_agree(tests, *span)):
            reach = f" ({word} is {span[0]} to {span[1]} here)" if word in spans else ""
            yield f"{' and '.join(map(repr, map(str, tests)))} cannot hold{reach}"


def _numbers_agree(tests: list[Condition], low: int, high: int) -> bool:
    edges = {low, high} | {edge + step for test in tests for edge in test.bounds for step in (-1, 0, 1)}
    return any(
        all((test.bounds[0] <= value <= test.bounds[1]) != test.negated for test in tests)
        for value in edges
        if low <= value <= high
    )


def _names_agree(tests: list[Condition]) -> bool:
    banned = {name for test in tests if test.negated for name in test.values}
    wanted = [set(test.values) - banned for test in tests if not test.negated]
    is_single = tests[0].reading.kind != Kind.MEMBER or tests[0].word in _ONE_AT_A_TIME
    return bool(set.intersection(*wanted)) if is_single and wanted else all(wanted)
