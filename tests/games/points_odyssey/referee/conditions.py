"""Whether one of an effect's conditions holds."""

import operator
from typing import Any, NamedTuple

COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
COMPARISONS |= {">": operator.gt, ">=": operator.ge}
CITY_FACTS = {"new_city", "stayed_here", "home", "is_here", "rival_here", "hub", "east_coast", "west_coast"}
MOVE_NAMES = {"airline", "brand", "route", "card"}


class Occasion(NamedTuple):
    """Who sets an effect off, where, and the names in their move."""

    actor: Any
    city: str
    names: dict


class Condition:
    def __init__(self, text, brand=None):
        self.brand = brand
        words = text.split()
        self.is_turned = words[0] == "not"
        subject, *comparison = words[self.is_turned :]
        self.word = subject.removeprefix("owner_")
        self.is_about_owner = subject != self.word
        self.sign, self.values = (comparison[0], comparison[1::2]) if comparison else (None, [])

    @property
    def is_about_the_trip(self):
        return self.word in {"city", *CITY_FACTS, *MOVE_NAMES}

    def holds(self, table, occasion, owner):
        player = owner if self.is_about_owner else occasion.actor
        if self.sign is None:
            return self._fact(table, player, occasion.city) != self.is_turned
        names = self._names(table, player, occasion)
        if names is None:
            answer = COMPARISONS[self.sign](count(table, player, self.word, self.brand), int(self.values[0]))
        else:
            answer = any(value in names for value in self.values) == (self.sign == "==")
        return answer != self.is_turned

    def _names(self, table, player, occasion):
        match self.word:
            case "city":
                return [occasion.city]
            case "character":
                return [player.character["id"]]
            case "holds":
                return player.cards
            case "event":
                return [table.event]
            case "spent_on":
                return table.spend
            case word if word in MOVE_NAMES:
                return [occasion.names.get(word)]

    def _fact(self, table, player, city):
        place = table.book["cities"][city]
        return {
            "leading": player in table.at_extreme(max),
            "trailing": player in table.at_extreme(min),
            "travelled": player.travelled_last_turn,
            "new_city": city not in player.journey,
            "stayed_here": city in player.stay_cities,
            "home": city == player.journey[0],
            "is_here": city == player.city,
            "rival_here": any(rival.city == city for rival in table.rivals(player)),
            "hub": place["hub"] == "yes",
            "east_coast": place["coast"] == "east",
            "west_coast": place["coast"] == "west",
        }[self.word]


def count(table, player, word, brand):
    match word:
        case "round":
            return table.round
        case "players":
            return len(table.players)
        case "seat":
            return player.seat
        case "turn":
            return table.order.index(player) + 1
        case "rank":
            return 1 + sum(rival.vp > player.vp for rival in table.players)
        case "behind":
            return max(rival.vp for rival in table.players) - player.vp
    return player.progress({"counts": word, "brand": brand})
