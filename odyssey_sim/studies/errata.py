"""How one set of rules differs from another, in sentences that could be printed for players."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from odyssey_sim.core.trees import Change, changes, leaves
from odyssey_sim.core.words import capitalised, in_words, spoken, spoken_path
from odyssey_sim.effects.wording import owner_in_words
from odyssey_sim.engine.abilities import levers_of
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import Row
from odyssey_sim.rules.keys import list_keys
from odyssey_sim.rules.rulesets import Ruleset

_EFFECTS, _SEATS = "effects", "seats"
_FIGURE = re.compile(r"(\d+(?:[,.]\d+)*)")


class Erratum(Row):
    change: str


def errata(printed: Ruleset, changed: Ruleset, counts: Sequence[int] = ()) -> list[str]:
    """What holds at each of these player counts, or by default at every one, comes first."""
    counts = counts or changed.game.player_counts
    printed, changed = (with_seats(each, max(counts)) for each in (printed, changed))
    played = counts if printed.by_players or changed.by_players else counts[:1]
    first = changed.at(played[0])
    added = set.intersection(*(_added(printed.at(each), changed.at(each)) for each in played))
    where: dict[str, list[int]] = {}
    for players in played:
        # A new card or character is described once, and another count's values as changes to that.
        here = changed.at(players)
        said = [
            *_told(printed.at(played[0]), first, lambda change: change.path in added),
            *_told(printed.at(players), here, lambda change: change.path not in added),
            *_told(first, here, lambda change: change.path[:2] in added),
        ]
        for sentence in dict.fromkeys(said):
            where.setdefault(sentence, []).append(players)
    alike: dict[str, dict[str, list[int]]] = {}
    for sentence, own in where.items():
        if len(own) < len(played):
            alike.setdefault(_FIGURE.sub("", sentence), {})[sentence] = own
    names = tuple(name for each in (printed, changed) for name in _names(each.rules.model_dump()))
    return [each for each, own in where.items() if len(own) == len(played)] + [
        sentence for each in alike.values() for sentence in _by_players(each, names)
    ]


def with_seats(ruleset: Ruleset, seats: int) -> Ruleset:
    """Without the bonuses and effects of any later seat."""
    empty = [f"{_SEATS}.{seat}" for seat in range(seats + 1, ruleset.game.player_counts[-1] + 1)]

    def seated(rules: Any) -> Any:
        kept = {
            branch: {
                key: each
                for key, each in own.items()
                if getattr(each, "owner", f"{branch}.{key}") not in empty
            }
            for branch in (_SEATS, _EFFECTS)
            if isinstance(own := getattr(rules, branch, None), dict)
        }
        return rules.model_copy(update=kept)

    by_players = {count: seated(own) for count, own in ruleset.by_players.items()}
    return replace(ruleset, rules=seated(ruleset.rules), by_players=by_players)


def _added(printed: Ruleset, changed: Ruleset) -> set[tuple[str, ...]]:
    return {
        path
        for path, before, after in changes(printed.rules.model_dump(), changed.rules.model_dump())
        if before is None
        and isinstance(after, Mapping)
        and len(path) == 2
        and path[0] not in (_EFFECTS, _SEATS)
    }


def _by_players(alike: dict[str, list[int]], names: tuple[str, ...]) -> list[str]:
    """Of sentences that differ in their only figure, all but the first are cut down to that figure."""
    whole = [
        f"With {in_words(own)} players, {each if each.startswith(names) else each[0].lower() + each[1:]}"
        for each, own in alike.items()
    ]
    counts = [players for own in alike.values() for players in own]
    parts = [each for each in zip(*map(_FIGURE.split, alike), strict=False) if len(set(each)) > 1]
    figures = _FIGURE.findall(next(iter(alike)).partition(" (was ")[0])
    if len(set(counts)) < len(counts) or len(parts) != 1 or figures != [parts[0][0]]:
        return whole
    others = [
        f"{figure} with {in_words(own)} players" for figure, own in zip(parts[0], alike.values(), strict=True)
    ]
    return [f"{whole[0]} Make that {in_words(others[1:])}."]


def _names(tree: Mapping[str, Any]) -> Iterator[str]:
    return (value for path, value in leaves(tree) if path[-1] == "name" and value)


def errata_table(printed: Ruleset, *changed: Ruleset) -> Table:
    rows = [Erratum(variant=own.name, change=each) for own in changed for each in errata(printed, own)]
    return Table.of("The changes, as errata", rows)


def sentences(printed: Ruleset, changed: Ruleset, near: str = "") -> Iterator[str]:
    """For one player count. With `near`, only of the changes under or around that key."""
    return _told(printed, changed, lambda change: not near or _overlap(change.key, near))


def _told(printed: Ruleset, changed: Ruleset, is_wanted: Callable[[Change], bool]) -> Iterator[str]:
    before, after = printed.rules.model_dump(), changed.rules.model_dump()
    if not (differences := list(filter(is_wanted, changes(before, after)))):
        return
    erratum = levers_of(changed).errata
    meanings = {each.key: each.meaning for each in list_keys(changed.rules)}
    effects = {key for each in (printed, changed) for key in each.game.wordings(each.rules)}
    for whole in differences:
        if whole.path[0] == _EFFECTS and ".".join(whole.path[:2]) in effects:
            yield from _of_effect(printed, changed, whole.path[1])
        elif whole.path == ("turn_order",) and whole.after in RULE_TEXTS:
            yield RULE_TEXTS[whole.after]
        else:
            parts = [each for each in _parts(whole) if each.before or each.after or each is whole]
            rules = printed.rules if whole.after is None and len(whole.path) == 2 else changed.rules
            said = [erratum(rules, each) for each in parts]
            if None not in said:
                yield from filter(None, said)
            else:
                yield _plainly(whole, before if whole.after is None else after, meanings.get(whole.key, ""))


def _overlap(key: str, other: str) -> bool:
    return all(a == b for a, b in zip(key.casefold().split("."), other.casefold().split("."), strict=False))


def _parts(change: Change) -> list[Change]:
    """A seat's bonuses, or any group within an entry, come and go as one but are told one by one."""
    is_group = isinstance(change.before or change.after, Mapping)
    if not is_group or (change.path[0] != _SEATS and len(change.path) < 3):
        return [change]
    if change.after is None:
        return [Change(path, value, None) for path, value in leaves(change.before, change.path)]
    return [Change(path, None, value) for path, value in leaves(change.after, change.path)]


def _of_effect(printed: Ruleset, changed: Ruleset, key: str) -> Iterator[str]:
    def told(ruleset: Ruleset) -> tuple[str, str] | None:
        effect = ruleset.rules.effects.get(key)
        if not (effect and effect.enabled):
            return None
        branch = effect.owner.partition(".")[0]
        tree, kind = ruleset.rules.model_dump().get(branch, {}), effect.vocabulary.owners.get(branch)
        owner = owner_in_words(effect, lambda own: tree[own].get("name") or spoken(own).title())
        text = ruleset.game.wordings(ruleset.rules)[f"{_EFFECTS}.{key}"]
        return f"the {kind.names} {owner}" if kind and branch != _SEATS else owner, text

    name, was, now = spoken(key).capitalize(), told(printed), told(changed)
    if was and not now:
        yield f"Leave out the rule {name}."
    elif now and not was:
        yield f"Add the rule {name} for {now[0]}: “{now[1]}”"
    elif now and now != was:
        yield f"The rule {name}, for {now[0]}, now reads “{now[1]}”"


def _plainly(change: Change, tree: Mapping[str, Any], meaning: str) -> str:
    """For a game that has no words of its own for it."""
    *above, last = (spoken_path(change.path[:size], tree) for size in range(1, len(change.path) + 1))
    last, group = last.removeprefix(f"{above[-1]}, " if above else ""), above[-1] if above else "rules"
    if change.after is None:
        return f"Leave {last} out of the {group}."
    if isinstance(change.after, Mapping):
        facts = [
            f"{' '.join(map(spoken, path))} set to {_value(value)}"
            for path, value in leaves(change.after)
            if value and path != ("name",)
        ]
        return f"Add {capitalised(last)} to the {group}{f', with {in_words(facts)}' if facts else ''}."
    what = f"{last} of {group.rpartition(', ')[2]}" if above else last
    about = f" ({spoken(meaning).rstrip('.')})" if meaning and not above else ""
    was = "" if change.before is None else f" from {_value(change.before)}"
    return f"Change the {what}{about}{was} to {_value(change.after)}."


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return in_words([_value(each) for each in value]) if value else "none"
    return f"{value:,.10g}" if isinstance(value, int | float) else spoken(str(value))
