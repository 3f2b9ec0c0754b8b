"""A designer's bot, `choose(rules, table, seat, options)`, as a hook that the engine can call."""

import inspect
import operator
from collections.abc import Callable, Sequence
from typing import Any

from odyssey_sim.compiler.entries import is_compiled
from odyssey_sim.compiler.jit import jit
from odyssey_sim.compiler.native import Hook
from odyssey_sim.compiler.records import NONE, read_only
from odyssey_sim.core.errors import BotError
from odyssey_sim.tabletop.layout import Layout
from odyssey_sim.tabletop.records import Rules, Seat, Table

Choose = Callable[[Any, Any, int, Any], Any]


def as_hook(layouts: Sequence[Layout], choose: Any, path: str) -> Hook:
    """`layouts` are those of every player count."""
    try:
        inspect.signature(getattr(choose, "py_func", choose)).bind("rules", "table", "seat", "options")
    except TypeError:
        raise BotError(f"{path}: a bot needs a function choose(rules, table, seat, options)") from None
    if not is_compiled(choose):
        return _plain({each.players: each.views(compiled=False) for each in layouts}, choose)
    hook: Hook = _no_choice
    for layout in layouts:
        hook = _compiled(layout, choose, hook)
    return hook


def _plain(views: dict[int, Any], choose: Choose) -> Hook:
    def hook(rules: Rules, table: Table, me: Any) -> None:
        own_rules, own_table = (read_only(view(table)) for view in views[table.player_count])
        choice = choose(own_rules, own_table, int(me.number), me.options[: me.option_count].tolist())
        if not hasattr(choice, "__index__"):
            raise TypeError(f"choose must return one of its options, not {choice!r}")
        me.choice = max(NONE, min(operator.index(choice), 2**31))

    return hook


def _compiled(layout: Layout, choose: Choose, otherwise: Hook) -> Hook:
    players, (rules_in, table_in) = layout.players, layout.views(compiled=True)

    def hook(rules: Rules, table: Table, me: Any) -> None:
        if table.player_count == players:
            me.choice = choose(rules_in(table), table_in(table), me.number, me.options[: me.option_count])
        else:
            otherwise(rules, table, me)

    return jit(hook)


@jit
def _no_choice(rules: Rules, table: Table, me: Seat) -> None:
    me.choice = NONE
