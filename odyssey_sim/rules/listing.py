"""The keys of a ruleset, with those of `by_players`, as `rules show` lists them."""

from collections.abc import Iterator, Sequence

from odyssey_sim.rules.keys import Key, list_keys
from odyssey_sim.rules.player_counts import BY_PLAYERS, key_at
from odyssey_sim.rules.rulesets import Ruleset

_PATTERN = Key(f"{BY_PLAYERS}.<n>.<key>", None, "any key's value when there are n players")


def keys_of(ruleset: Ruleset, counts: Sequence[int] = ()) -> list[Key]:
    """For one count, the values that it plays with. Otherwise the common ones, then each count's own."""
    if len(counts) == 1:
        return list(_worded(ruleset.at(counts[0])))
    keys = list(_worded(ruleset))
    common = {key.key: key.value for key in keys}
    for count, own in ruleset.own_values().items():
        if counts and count not in counts:
            continue
        if removed := [change.key for change in own if change.after is None]:
            keys.append(Key(key_at(count, "remove"), removed, "left out at this player count"))
        keys += [
            key._replace(key=key_at(count, key.key))
            for key in list_keys(ruleset.by_players[count])
            if key.value not in (None, common.get(key.key))
        ]
    return [*keys, _PATTERN]


def _worded(ruleset: Ruleset) -> Iterator[Key]:
    """An entry that has a printed wording opens with it."""
    wordings = dict(ruleset.game.wordings(ruleset.rules))
    for key in list_keys(ruleset.rules):
        if (entry := key.key.rpartition(".")[0]) in wordings:
            yield Key(entry, None, wordings.pop(entry))
        yield key
