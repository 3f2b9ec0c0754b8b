"""How one set of rules differs from another, in sentences that could be printed for players."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from odyssey_sim.core.trees import Change, changes, leaves
from odyssey_sim.core.words import capitalised, spoken, spoken_path
from odyssey_sim.effects.wording import owner_in_words
from odyssey_sim.engine.abilities import levers_of
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import Row
from odyssey_sim.rules.keys import list_keys
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.studies.wording import in_words

_EFFECTS = "effects"
_FIGURE = re.compile(r"(\d+(?:[,.]\d+)*)")


class Erratum(Row):
    change: str


def errata(printed: Ruleset, changed: Ruleset) -> list[str]:
    """What holds at every player count comes first."""
    counts = changed.game.player_counts
    played = counts if printed.by_players or changed.by_players else counts[:1]
    where: dict[str, list[int]] = {}
    for players in played:
        for sentence in dict.fromkeys(sentences(printed.at(players), changed.at(players))):
            where.setdefault(sentence, []).append(players)
    alike: dict[str, dict[str, list[int]]] = {}
    for sentence, own in where.items():
        if len(own) < len(played):
            alike.setdefault(_FIGURE.sub("", sentence), {})[sentence] = own
    return [each for each, own in where.items() if len(own) == len(played)] + [
        sentence for each in alike.values() for sentence in _by_players(each)
    ]


def _by_players(alike: dict[str, list[int]]) -> list[str]:
    """Sentences that differ in one figure become one, as in "With 3/4 players: A stay scores 6/5 VP"."""
    by_count = sorted((players, sentence) for sentence, own in alike.items() for players in own)
    counts = [str(players) for players, _ in by_count]
    parts = list(zip(*(_FIGURE.split(sentence) for _, sentence in by_count), strict=False))
    if len(set(counts)) < len(counts) or sum(len(set(each)) > 1 for each in parts) != 1:
        return [f"With {in_words(own)} players: {each}" for each, own in alike.items()]
    merged = "".join("/".join(each) if len(set(each)) > 1 else each[0] for each in parts)
    return [f"With {'/'.join(counts)} players: {merged}"]


def errata_table(printed: Ruleset, *changed: Ruleset) -> Table:
    rows = [Erratum(variant=own.name, change=each) for own in changed for each in errata(printed, own)]
    return Table.of("The changes, as errata", rows)


def sentences(printed: Ruleset, changed: Ruleset, near: str = "") -> Iterator[str]:
    """For one player count. With `near`, only of the changes under or around that key."""
    before, after = printed.rules.model_dump(), changed.rules.model_dump()
    differences = [each for each in changes(before, after) if not near or _overlap(each.key, near)]
    if not differences:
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
            said = [erratum(changed.rules, each) for each in parts]
            if all(said):
                yield from filter(None, said)
            else:
                yield _plainly(whole, before if whole.after is None else after, meanings.get(whole.key, ""))


def _overlap(key: str, other: str) -> bool:
    return all(a == b for a, b in zip(key.casefold().split("."), other.casefold().split("."), strict=False))


def _parts(change: Change) -> list[Change]:
    """A seat's bonuses are told one by one, though they come and go as one entry."""
    if change.path[0] != "seats" or len(change.path) != 2:
        return [change]
    if change.after is None:
        return [Change(path, value, None) for path, value in leaves(change.before, change.path)]
    return [Change(path, None, value) for path, value in leaves(change.after, change.path)]


def _of_effect(printed: Ruleset, changed: Ruleset, key: str) -> Iterator[str]:
    def told(ruleset: Ruleset) -> str:
        effect = ruleset.rules.effects.get(key)
        if not (effect and effect.enabled):
            return ""
        tree, path = ruleset.rules.model_dump(), effect.owner.split(".")
        owner = owner_in_words(effect, lambda own: spoken_path([own], tree.get(path[0])))
        return f"({capitalised(owner)}) {ruleset.game.wordings(ruleset.rules)[f'{_EFFECTS}.{key}']}"

    name, was, now = spoken(key).capitalize(), told(printed), told(changed)
    if now != was and not now:
        yield f"Leave out the rule {name}."
    elif now != was:
        yield f"The rule {name} now reads: {now}" if was else f"A new rule, {name}: {now}"


def _plainly(change: Change, tree: Mapping[str, Any], meaning: str) -> str:
    place = spoken_path(change.path, tree)
    if change.after is None:
        return f"Leave out {place}."
    if isinstance(change.after, Mapping):
        facts = (
            f"{' '.join(map(spoken, path))} {_value(value)}"
            for path, value in leaves(change.after)
            if value and path != ("name",)
        )
        return f"Add {place}: {', '.join(facts) or 'no figures'}."
    was = "new" if change.before is None else f"was {_value(change.before)}"
    about = f" That is: {spoken(meaning).rstrip('.')}." if meaning and len(change.path) == 1 else ""
    return f"{capitalised(place)}: {_value(change.after)} ({was}).{about}"


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return in_words([_value(each) for each in value]) if value else "none"
    return f"{value:,.10g}" if isinstance(value, int | float) else spoken(str(value))
