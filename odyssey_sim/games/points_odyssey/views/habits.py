"""What one seat did in a finished game, for telling two ways of playing apart."""

from collections.abc import Iterator
from typing import Any

from odyssey_sim.games.points_odyssey.rules.schema import Rules
from odyssey_sim.games.points_odyssey.rules.terms import Source
from odyssey_sim.learning.ability import Habit

_SOURCES = {
    Source.TICKETS: "tickets",
    Source.RACE_GOALS: "race goals",
    Source.HOTELS: "hotels",
    Source.SKILLS: "its skills",
    Source.MOST_CITIES: "the most cities",
    Source.LONGEST_ROUTE: "the longest route",
    Source.LEFTOVERS: "leftover points",
    Source.EFFECTS: "effects",
}


def habits(rules: Rules, state: Any, seat: int) -> Iterator[Habit]:
    table = state.table
    player, earned = table.players[seat], state.achievements[: table.round_number, seat].tolist()
    for number, (key, achievement) in enumerate(rules.achievements.items()):
        has = int(player.achievements >> number & 1)
        first = next((turn for turn, held in enumerate(earned, 1) if held >> number & 1), table.round_number)
        vp = achievement.vp * rules.achievement_vp_percent // 100
        yield Habit(f"earns {Habit.quoted(achievement.name or key)}", has, has * vp, has * first)
    for source, name in _SOURCES.items():
        vp = int(player.sources[source])
        yield Habit(f"scores {{}} VP from {name}", vp, max(vp, 0))
    yield Habit("takes {} flights", int(player.flights))
    yield Habit("visits {} cities", int(player.visited).bit_count())
    yield Habit("makes {} transfers", int(player.transfers))
    yield Habit("completes {} tickets", int(player.tickets_completed))
    yield Habit("ends with {} points", int(player.balances.sum()))
    for key, brand in rules.brands.items():
        nights = int(player.brand_nights[rules.programmes.index(key)])
        yield Habit(f"stays at {{}} {Habit.quoted(brand.name or key)} hotels", nights)
    for number, (key, card) in enumerate(rules.cards.items()):
        yield Habit(f"holds {Habit.quoted(card.name or key)}", int(player.held_cards >> number & 1))
    for number, (key, city) in enumerate(rules.cities.items()):
        yield Habit(f"ends the game in {Habit.quoted(city.name or key)}", int(player.city == number))
    for number, key in enumerate(rules.effects):
        yield Habit(f"gets the effect {Habit.quoted(key)} {{}} times", int(table.ledger.fired[number, seat]))
