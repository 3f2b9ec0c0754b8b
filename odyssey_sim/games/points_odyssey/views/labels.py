"""From the engine's numbers back to the ids in the rule files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.engine.state import Move, Seat, Table
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.terms import Action

_LARGEST_AMOUNT = 2**62


class Names:
    def __init__(self, ids: Iterable[str]) -> None:
        self.ids: Sequence[str] = list(ids)

    def __call__(self, number: int) -> str:
        """A faulty bot's number that names nothing is shown as it is."""
        return self.ids[number] if 0 <= number < len(self.ids) else f"#{number}"

    def or_none(self, number: int) -> str | None:
        return None if number == NONE else self(number)

    def number(self, name: str | None) -> int:
        return NONE if name is None else self.ids.index(name)

    def members(self, bits: int) -> list[str]:
        return [name for number, name in enumerate(self.ids) if bits >> number & 1]

    def amounts(self, row: Iterable[int]) -> dict[str, int]:
        """The entries of a row that are not zero."""
        return {name: int(amount) for name, amount in zip(self.ids, row, strict=False) if amount}


class Labels:
    def __init__(self, rules: schema.Rules) -> None:
        self.achievement = Names(rules.achievements)
        self.card = Names(rules.cards)
        self.category = Names(rules.categories)
        self.character = Names(rules.characters)
        self.city = Names(rules.cities)
        self.event = Names(rules.events)
        self.hotel = Names(rules.hotels)
        self.programme = Names(rules.programmes)
        self.ticket = Names(rules.ticket_deck)

    def goals(self, table: Table) -> list[str]:
        return [self.ticket(goal) for goal in table.goals if goal != NONE]

    def hand(self, me: Seat) -> list[str]:
        return [self.ticket(me.hand.tickets[position]) for position in range(me.hand.count)]

    def offer(self, me: Seat) -> tuple[list[str], list[str]]:
        """The latest tickets offered, and those of them kept."""
        offered = [self.ticket(me.offer.tickets[position]) for position in range(me.offer.count)]
        return offered, [ticket for position, ticket in enumerate(offered) if me.answer.kept >> position & 1]

    def move(self, move: Move) -> dict[str, Any]:
        """A move as it was asked for, in the form of the JSON replay."""
        programme = self.programme(move.programme)
        details: dict[int, dict[str, Any]] = {
            Action.TRANSFER: {"bank": self.programme(move.bank), "to": programme, "amount": int(move.amount)},
            Action.FLY: {"airline": programme, "via": self.city.or_none(move.via), "to": self.city(move.to)},
            Action.STAY: {"brand": programme},
            Action.APPLY: {"card": self.card(move.card)},
            Action.REST: {"bank": self.programme(move.bank)},
            Action.DRAW: {},
            Action.ASSIGN: {"category": self.category(move.category), "card": self.card.or_none(move.card)},
        }
        if move.action not in details:
            return {"do": f"#{move.action}"}
        return {"do": Action(move.action).name.lower(), **details[move.action]}

    def fill(self, move: Move, action: Mapping[str, Any]) -> None:
        """The reverse of `move`."""
        move.action = Action[action["do"].upper()]
        partner = action["to"] if action["do"] == "transfer" else action.get("airline", action.get("brand"))
        move.bank, move.programme = self.programme.number(action.get("bank")), self.programme.number(partner)
        move.card = self.card.number(action.get("card"))
        move.category = self.category.number(action.get("category"))
        move.amount = max(0, min(action.get("amount", 0), _LARGEST_AMOUNT))
        if action["do"] == "fly":
            move.via, move.to = self.city.number(action["via"]), self.city.number(action["to"])
