"""What a person may do at a decision, and why not the rest. The engine judges and prices every offer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.rules.schema import ends
from odyssey_sim.games.points_odyssey.views.bookings import Booking, bookings, price_of, trips_on_the_board
from odyssey_sim.games.points_odyssey.views.scene import TableScene
from odyssey_sim.learning.forecast import VALUE
from odyssey_sim.play.scenes import EVERY, Command, Consult, Menu, Offer, Payments
from odyssey_sim.play.steps import Json

_TRIPS_NUMBERED = 6
_REFUSALS_SHOWN = 3  # for each city, the cheapest
_REASONS_GIVEN = 3
_RAISED_BY = {"fly": ("segments", "flights"), "stay": ("nights", "stays")}
_COMMANDS = {
    "fly": Command("fly CITY [via CITY | nonstop] [AIRLINE]", "the Travel", 7, {"nonstop": ("via", None)}),
    "stay": Command("stay BRAND", "the Travel; a trip transfers the points that it needs"),
    "apply": Command("apply CARD", "the Build", 8),
    "rest": Command("rest BANK", "the Build", 9),
    "draw": Command("draw", "the Build", 10),
    "transfer": Command("transfer AMOUNT|all BANK PARTNER", "one is free; a second takes the Build", 11),
    "assign": Command(
        "assign CATEGORY|all CARD|best", "free", 12, {"all": ("category", EVERY), "best": ("card", None)}
    ),
    "end": Command("end", "end the turn", 13),
}


class OdysseyScene(TableScene):
    onward_verb = "end"
    vague_reasons = tuple(
        REASONS[Objection[name]]
        for name in ("NO_ROUTE", "ROUND_TRIP", "NO_HOTEL", "NOT_A_PARTNER", "CARD_HELD", "NO_CARD_AT_BANK")
    )

    def commands(self) -> Mapping[str, Command]:
        return _COMMANDS

    def prompt(self) -> str:
        if self.position.hook == "pick_character":
            return "Pick your character."
        if self.position.hook == "keep_tickets":
            return f"Keep {self.position.keep_count} of these tickets."
        left = [name for name in ("Travel", "Build") if self.seen["turn"][f"{name.lower()}_left"]]
        return f"You have your {' and your '.join(left)} left." if left else "Your turn is done."

    def unused(self) -> str:
        turn = self.position.table.turn
        left = ["Travel"] * bool(turn.travel_left and self._bookings) + ["Build"] * bool(turn.build_left)
        return f"You have not used your {' or your '.join(left)}." if left else ""

    def menus(self) -> list[Menu]:
        position, moves = self.position, self.position.every_move
        if position.hook == "pick_character":
            offers = self.offers(moves("pick"))
            return [Menu("pick", "Characters", offers, shortlist=offers)]
        if position.hook == "keep_tickets":
            pieces = {each["id"]: self.ticket(each) for each in position.private()["offer"]}
            offers = self.offers(position.legal_moves())
            return [Menu("keep", "Tickets", offers, items=self._on_offer, pieces=pieces)]
        cards = [move for move in moves("apply") if move["card"] not in self.own["cards"]]
        most = counted(int(position.rules.characters[position.player.character].card_limit), "card")
        limit = f"You may hold {most}, and have {len(self.own['cards'])}. None can be given back."
        return [
            self._travel(),
            self._stays(),
            Menu(
                "apply", "Apply for a card", self.offers(cards or moves("apply")), "Build", limit, tab="Card"
            ),
            Menu("rest", "Rest", self.offers(moves("rest")), "Build"),
            Menu("draw", "Draw tickets", self.offers(moves("draw")), "Build", tab="Tickets"),
            self._transfers(),
            self._spending(),
        ]

    def said(self, move: Json) -> str:
        return self.words.move(move, self.own.get("city", ""))

    def detail(self, move: Json) -> str:
        position, rules = self.position, self.position.written
        match move["do"]:
            case "pick":
                return self.character(move["character"])
            case "keep":
                return "\n".join(self._on_offer[key] for key in move["tickets"])
            case "apply":
                return self.card(move["card"])
            case "rest":
                return f"Gain {rules.rest_points:,} {self.name(move['bank'])} points."
            case "draw":
                return f"Look at {counted(rules.ticket_draw, 'ticket')}, and keep at least one."
            case "assign":
                return f"Now on {self.words.card(self.own['paying_cards'][move['category']])}."
            case "transfer":
                bank, partner = (position.labels.programme.number(move[key]) for key in ("bank", "to"))
                held = self.amounts(move)[1]
                points = kit.transfer_yield(position.rules, position.player, bank, partner, held)
                return f"All {held:,} would give {points:,}."
        return ""

    def reasons(self, move: Json) -> list[str]:
        if move["do"] not in ("fly", "stay"):
            ending = ["Nothing that is left seems worth doing."] * (move["do"] == "end")
            return self.detail(move).splitlines() or ending
        offer = self.offer(move)
        gain = [f"It scores {offer.gain} VP at once."] if offer.gain else []
        steps = [*self._steps_toward_tickets(move), *self._steps_toward_the_end(move)][:_REASONS_GIVEN]
        return [*gain, *steps, f"It costs {offer.price}."]

    def _steps_toward_the_end(self, move: Json) -> Iterator[str]:
        written, facts = self.position.written, self._achievements(self.position.me.number)
        goals = sorted(zip(written.achievements.values(), facts, strict=True), key=lambda each: each[0].needs)
        for goal, fact in goals:
            if goal.counts in _RAISED_BY[move["do"]] and not fact.is_done:
                yield f"It counts toward {fact.label} ({fact.value}): you have {fact.detail}."
                break
        if "to" in move and move["to"] not in self.own["visited"] and written.most_cities_vp:
            yield f"It is a new city, and the most cities score {written.most_cities_vp} VP."

    def _steps_toward_tickets(self, move: Json) -> Iterator[str]:
        number, hops = self.position.labels.city.number, self.position.rules.hops
        landings = [move.get("via") if self.position.written.connections_count else None, move.get("to")]
        for each in [*self.position.private()["tickets"], *self.own["race_goals"]] if "to" in move else ():
            if not (wanted := each["next"]):
                continue
            ticket, last = f"{self.words.ticket(each['id'])} ({each['vp']} VP)", ends(each["id"])[1]
            if wanted in landings:
                completes = last in landings[landings.index(wanted) :]
                yield f"It {'completes' if completes else 'starts'} {ticket}."
            elif hops[number(move["to"]), number(wanted)] < hops[number(self.own["city"]), number(wanted)]:
                yield f"It brings you nearer to {self.name(wanted)}, for {ticket}."

    def main_moves(self, moves: Sequence[Json]) -> list[Json]:
        serving = {"transfer", "assign", "end"} | ({"keep"} if {"do": "draw"} in moves else set())
        return [move for move in moves if move["do"] not in serving]

    def amounts(self, move: Json) -> tuple[int, int]:
        return self.position.written.minimum_transfer, self.own["balances"].get(move["bank"], 0)

    def closes(self, move: Json) -> bool:
        return bool(move["do"] == "end")

    def worth(self, move: Json, consult: Consult) -> float:
        """With only a free transfer left, the first option that the learner weighs is to end the turn."""
        table = snapshot(self.position.table)
        table.turn.build_left = table.turn.travel_left = False
        table.turn.transfers_made = 0
        return float(consult(replace(self.position, table=table))[0].decision.mind.weighed[0].forecast[VALUE])

    @cached_property
    def _on_offer(self) -> dict[str, str]:
        facts = {each["id"]: self.ticket(each) for each in self.position.private()["offer"]}
        return {key: f"{fact.label}: {fact.value} ({fact.note})" for key, fact in facts.items()}

    @cached_property
    def _bookings(self) -> list[Booking]:
        return bookings(self.position)

    @cached_property
    def _trips(self) -> list[Json]:
        """The cheapest first."""
        return sorted(trips_on_the_board(self.position), key=partial(price_of, self.position))

    def offer(self, move: Json) -> Offer:
        """A trip comes with its price, and with the transfers that pay for it."""
        offer, position = super().offer(move), self.position
        if move["do"] == "pick":
            return replace(offer, piece=f"characters.{move['character']}")
        if move["do"] == "apply":
            return replace(offer, piece=f"cards.{move['card']}", caption=self._caption(move["card"]))
        if move["do"] not in ("fly", "stay") or move not in self._trips:
            return offer
        price, partner = price_of(position, move)
        offer = replace(
            offer, price=f"{price:,} {self.name(partner)} points", place=move.get("to") or self.own["city"]
        )
        if booking := next((each for each in self._bookings if each.moves[-1] == move), None):
            progress = [f"{verb} {self.words.ticket(ticket)}" for verb, ticket in booking.progress]
            proposed = [(self._source(each["bank"], partner), each["amount"]) for each in booking.moves[:-1]]
            sources = self._sources(partner)
            return replace(
                offer,
                detail="; ".join(progress),
                why_not="",
                gain=booking.vp,
                warning="Its transfers take your Build." * booking.takes_build,
                payments=Payments(sources, proposed) if sources else None,
            )
        if position.objection(move) != REASONS[Objection.CANNOT_PAY]:
            return offer
        number = position.labels.programme.number(partner)
        most = kit.spending_power(position.rules, position.table, position.player, number)
        amount = f"only {most:,}" if most else "no"
        return replace(offer, why_not=f"You can raise {amount} {self.name(partner)} points this turn.")

    def _caption(self, key: str) -> str:
        position, card = self.position, self.position.written.cards[key]
        bonus = kit.signup_bonus(position.rules, position.player, position.labels.card.number(key))
        own = f"{bonus:,} with your skill. " * (bonus != card.signup_bonus)
        return f"{own}Good for {self.words.partners(card.bank) or 'no partner'}."

    def _travel(self) -> Menu:
        places = {key: self.name(key) for key in self.places()}
        if not self.position.table.turn.travel_left:
            why_not = f"{capitalised(REASONS[Objection.TRAVEL_USED])}."
            return Menu("fly", "Take a trip", [], "Travel", why_not=why_not, places=places, tab="Fly")
        booked = self.offers(each.moves[-1] for each in self._bookings)
        best: dict[str, Offer] = {}  # every stay, then the best flight to each city
        for offer in sorted(booked, key=lambda each: each.moves[0]["do"] != "stay"):
            best.setdefault(offer.moves[0].get("brand", offer.place), offer)
        note = "" if booked else "Nothing is within reach. Choose a city to see why."
        shortlist = list(best.values())[:_TRIPS_NUMBERED]
        menu = Menu(
            "fly", "Take a trip", booked, "Travel", note, places=places, shortlist=shortlist, tab="Fly"
        )
        # Added afterwards, so that the menu stays open and each city can give its reasons.
        menu.offers = [*booked, *self._refused_trips()]
        return menu

    def _stays(self) -> Menu:
        """A terminal lists them with the trips."""
        offers, city = self.offers(move for move in self._trips if move["do"] == "stay"), self.own["city"]
        why_not = "" if offers else f"{self.name(city)} has no hotel."
        return Menu("stay", f"Stay in {self.name(city)}", offers, "Travel", why_not=why_not, tab="Stay")

    def _refused_trips(self) -> Iterator[Offer]:
        shown = Counter[str]()
        for offer in self.offers(self._trips):
            shown[offer.place] += bool(offer.why_not)
            if offer.why_not and shown[offer.place] <= _REFUSALS_SHOWN:
                yield offer

    def _source(self, bank: str, partner: str) -> str:
        ratio = self.position.written.banks[bank].partners[partner]
        rate = f", 1 for {ratio:g}" if ratio != 1 else ""
        return f"{self.name(bank)} ({self.own['balances'][bank]:,}) to {self.name(partner)}{rate}"

    def _sources(self, *partners: str) -> dict[str, Json]:
        return {
            self._source(key, partner): {"do": "transfer", "bank": key, "to": partner}
            for key, bank in self.position.written.banks.items()
            for partner in partners
            if bank.partners.get(partner) and key in self.own["balances"]
        }

    def _transfers(self) -> Menu:
        rules, cost = self.position.written, "Build" if self.position.table.turn.transfers_made else "Free"
        sources = self._sources(*rules.airlines, *rules.brands)
        reasons = [self.why_not(each | {"amount": rules.minimum_transfer}) for each in sources.values()]
        if all(reasons):
            why_not = next(iter(reasons), "You have no bank points.")
            return Menu("transfer", "Transfer points", [], cost, why_not=why_not, tab="Transfer")
        payments = Payments(sources, [(list(sources)[reasons.index("")], rules.minimum_transfer)])
        note = "A trip brings its own transfers, so this is seldom needed."
        offers = [Offer("Transfer", [], payments=payments)]
        return Menu("transfer", "Transfer points", offers, cost, note, tab="Transfer")

    def _spending(self) -> Menu:
        own, name = self.own, self.words.card
        paying, needed = own["paying_cards"], own["spend_needed"]
        used = [
            each
            for each, weight in self.position.written.characters[own["character"]].spend.items()
            if weight
        ]

        def steer(card: str | None, categories: Sequence[str] = used) -> list[Json]:
            return [{"do": "assign", "category": each, "card": card} for each in categories]

        offers = [
            Offer(
                f"Put all spending on {name(card)}",
                steer(card),
                f"Its bonus needs ${needed[card]:,} more." if card in needed else "",
            )
            for card in own["cards"]
        ]
        offers.append(Offer("Use the best rate for each kind", steer(None)))
        offers += self.offers(
            move for card in own["cards"] for move in steer(card) if card != paying[move["category"]]
        )
        waiting = [card for card in needed if card not in map(paying.get, used)]
        note = "From your next income on."
        if waiting:
            note = f"Nothing goes on {name(waiting[0])}, so its bonus waits."
        why_not = "" if own["cards"][1:] else "You have only one card."
        return Menu("assign", "Steer your spending", offers, "Free", note, why_not, tab="Spending")
