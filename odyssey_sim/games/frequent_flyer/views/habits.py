"""What one seat did in a finished game, for telling two ways of playing apart."""

from collections.abc import Iterator
from typing import Any

from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.terms import Source
from odyssey_sim.learning.ability import Habit

_PURCHASES = ("buys {} destinations", "buys {} upgrades", "buys {} automatic flights")
_ARRIVALS = {
    Source.HOME: "checks off {} visits at home",
    Source.ROLLED: "checks off {} cities by the die",
    Source.FREE_CHOICE: "checks off {} cities by free choice",
    Source.PAID_CHOICE: "checks off {} cities that it paid to choose",
    Source.AUTOMATIC_FLIGHT: "checks off {} cities by automatic flight",
    Source.CARD: "checks off {} cities by cards",
}


def habits(rules: Rules, state: Any, seat: int) -> Iterator[Habit]:
    player = state.table.players[seat]
    yield from map(Habit, _PURCHASES, state.usage.redemptions[player.home].tolist())
    yield Habit("ends with {} miles", int(player.miles))
    for source, phrase in _ARRIVALS.items():
        yield Habit(phrase, int(player.sources[source]), int(player.sources[source]))
    for number, key in enumerate(rules.effects):
        yield Habit(
            f"gets the effect {Habit.quoted(key)} {{}} times", int(state.table.ledger.fired[number, seat])
        )
