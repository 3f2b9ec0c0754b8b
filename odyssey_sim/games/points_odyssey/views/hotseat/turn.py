"""A decision in a person's turn: the menu, and the commands that can be typed at it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from odyssey_sim.core.errors import InputError
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.views.bookings import Booking, bookings, price_of
from odyssey_sim.games.points_odyssey.views.hotseat.table import TableScreen
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.entries import fill_slots
from odyssey_sim.present.hotseat.screen import Item
from odyssey_sim.rules.numbers import parse_whole_number

TRIPS_IN_MENU = 6


class TurnScreen(TableScreen):
    vague_reasons = tuple(
        REASONS[Objection[name]]
        for name in ("NO_ROUTE", "ROUND_TRIP", "NO_HOTEL", "NOT_A_PARTNER", "CARD_HELD", "NO_CARD_AT_BANK")
    )

    @cached_property
    def _trips(self) -> list[Booking]:
        return bookings(self.position)

    def status(self) -> list[str]:
        if self.view["turn"]["travel_left"] and not self._trips:
            return [
                *super().status(),
                "Travel   nothing is within reach; 'map' has the prices, and 'fly CITY' says why",
            ]
        return super().status()

    def answer(self, entry: str) -> list[Json]:
        if entry.isdecimal() and 1 <= int(entry) <= TRIPS_IN_MENU and not self.view["turn"]["travel_left"]:
            raise InputError(f"That is a trip, and {REASONS[Objection.TRAVEL_USED]}.")
        return super().answer(entry)

    def menu(self) -> Mapping[int, Item]:
        """First every stay, and the best flight to each of the best few cities."""
        best: dict[tuple[str, str], Booking] = {}
        for trip in sorted(self._trips, key=lambda trip: trip.moves[-1]["do"] != "stay"):
            move = trip.moves[-1]
            best.setdefault((move["do"], move.get("to") or move["brand"]), trip)
        shown = [Item("Travel", trip.cells, trip.moves.copy) for trip in best.values()][:TRIPS_IN_MENU]
        flights = sum(trip.moves[-1]["do"] == "fly" for trip in self._trips)
        can_transfer = False
        with suppress(InputError):
            can_transfer = bool(self.legal("transfer", amount=self.position.rules.minimum_transfer))
        slot = "Build" if self.view["turn"]["transfers_made"] else "Free"
        others = [
            Item("Travel", [f"all {flights} flights..."] if flights > 1 else [], partial(self._fly, [])),
            self.item("Build", "apply", "apply for one of {} cards..."),
            self.item("Build", "rest", "rest at one of {} banks..."),
            self.item("Build", "draw"),
            Item(slot, ["transfer points..."] if can_transfer else [], partial(self._transfer, [])),
            Item("Free", ["assign spending to a card..."], partial(self._assign, [])),
            self.item("Free", "end"),
        ]
        return dict(enumerate(shown, 1)) | dict(enumerate(others, TRIPS_IN_MENU + 1))

    def command(self, verb: str, words: list[str]) -> list[Json]:
        if verb == "stay":
            return self._trip("stay", fill_slots(words, self.position.forms["stay"]))
        special = {"fly": self._fly, "transfer": self._transfer, "assign": self._assign}
        return special[verb](words) if verb in special else super().command(verb, words)

    def _fly(self, words: list[str]) -> list[Json]:
        form = self.position.forms["fly"]
        slots = {"to": form["to"], "airline": form["airline"]}
        if "via" in (lowered := [word.lower() for word in words[:-1]]):
            place = lowered.index("via")
            given = fill_slots([words[place + 1]], {"via": form["to"]})
            return self._trip("fly", given | fill_slots(words[:place] + words[place + 2 :], slots))
        given = fill_slots(words, slots | {"via": ["nonstop"]})
        return self._trip("fly", given | ({"via": None} if "via" in given else {}))

    def _trip(self, verb: str, given: Json) -> list[Json]:
        options = [trip for trip in self._trips if trip.moves[-1].items() >= {"do": verb, **given}.items()]
        if not options:
            try:
                return self.legal(verb, **given)[:1]
            except InputError as refusal:
                raise InputError(f"{refusal}{self._cheapest(verb, given)}") from None
        if len(options) == 1 and given and not options[0].takes_build:
            return options[0].moves
        return options[self.terminal.pick([trip.cells for trip in options])].moves

    def _cheapest(self, verb: str, given: Json) -> str:
        moves = self.position.every_move(verb, **given)
        unpaid = [move for move in moves if self.position.objection(move) == REASONS[Objection.CANNOT_PAY]]
        prices = [price_of(self.position, move) for move in unpaid]
        return " It costs at least {:,} {}.".format(*min(prices)) if prices else ""

    def _transfer(self, words: list[str]) -> list[Json]:
        form, least = self.position.forms["transfer"], self.position.rules.minimum_transfer
        amounts = [word for word in words if _is_amount(word) and word not in form["bank"] + form["to"]][:1]
        given = fill_slots(
            [word for word in words if word not in amounts], {"bank": form["bank"], "to": form["to"]}
        )
        moves = self.legal("transfer", amount=least, **given)
        move = moves[self.terminal.pick([self._whole_transfer(each) for each in moves]) if moves[1:] else 0]
        balance = self.own["balances"].get(move["bank"], 0)

        def with_amount(entry: str) -> list[Json]:
            try:
                amount = balance if entry.lower() == "all" else parse_whole_number(entry)
            except ValueError as error:
                raise InputError(f"The amount: {error}.") from None
            return self.legal("transfer", bank=move["bank"], to=move["to"], amount=amount)

        if amounts:
            return with_amount(amounts[0])
        question = f"How many {move['bank']} points to {move['to']} ({least:,} to {balance:,}, or all)?"
        return self.terminal.follow_up(question, with_amount)

    def _whole_transfer(self, move: Json) -> Sequence[str]:
        position, balance = self.position, self.own["balances"].get(move["bank"], 0)
        bank, partner = (position.labels.programme.number(move[key]) for key in ("bank", "to"))
        points = kit.transfer_yield(position.rules, position.player, bank, partner, balance)
        return [f"{move['bank']} to {move['to']}", f"all {balance:,} would give {points:,}"]

    def _assign(self, words: list[str]) -> list[Json]:
        paying, held = self.own["paying_cards"], self.own["cards"]
        given = fill_slots(
            words, {"category": ["all", *paying], "card": ["best", *self.position.labels.card.ids]}
        )
        if "category" not in given:
            rows = [(category, f"on {card}") for category, card in paying.items()]
            given["category"] = [*paying, "all"][self.terminal.pick([*rows, ("all",)])]
        if "card" not in given:
            rows = [(name, earns) for name, _, earns in map(self.card, held)]
            given["card"] = [*held, "best"][
                self.terminal.pick([*rows, ("best", "whichever has the best rate")])
            ]
        if given["category"] == "all":
            del given["category"]
        return self.legal("assign", **given | ({"card": None} if given["card"] == "best" else {}))


def _is_amount(word: str) -> bool:
    return word.lower() == "all" or word.lstrip("+-.")[:1].isdigit()
