"""The keys of a ruleset, with those of `by_players`, as `rules show` lists them."""

from collections.abc import Sequence

from odyssey_sim.inputs.keys import Key, list_keys
from odyssey_sim.inputs.player_counts import BY_PLAYERS, key_at
from odyssey_sim.inputs.rulesets import Ruleset

_PATTERN = Key(f"{BY_PLAYERS}.<n>.<key>", None, "any key's value when there are n players")


def keys_of(ruleset: Ruleset, counts: Sequence[int] = ()) -> list[Key]:
    """For one count, the values that it plays with. Otherwise the common ones, then each count's own."""
    if len(counts) == 1:
        return list(list_keys(ruleset.at(counts[0]).rules))
    keys = list(list_keys(ruleset.rules))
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
