"""What a person may do at a decision, and why not the rest. The engine judges and prices every offer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.rules.errata import skills_in_words
from odyssey_sim.games.points_odyssey.views.bookings import Booking, bookings, price_of
from odyssey_sim.games.points_odyssey.views.browser.words import Words
from odyssey_sim.games.points_odyssey.views.position import END, Position
from odyssey_sim.play.scenes import Menu, Offer, Payments, Scene
from odyssey_sim.play.steps import Json
from odyssey_sim.rules.fields import ends

_REFUSALS_SHOWN = 3  # for each city, the cheapest
_NO_SUCH_TRIP = {REASONS[Objection[name]] for name in ("NO_ROUTE", "ROUND_TRIP", "NO_HOTEL")}
_TO_A_PERSON = {
    "the player is": "you are",
    "the player holds": "you hold",
    "the player already holds": "you hold",
}


class Menus:
    def __init__(self, position: Position, words: Words) -> None:
        self._position, self._words, self._name = position, words, words.name
        self._own = position.public()["players"][position.me.number]

    def scene(self) -> Scene:
        if self._position.hook == "pick_character":
            return Scene("Pick your character.", [self._draft()], [])
        if self._position.hook == "keep_tickets":
            return Scene(f"Keep {self._position.keep_count} of these tickets.", [self._keeps()], [])
        turn = self._position.table.turn
        left = [
            name for name, is_left in (("Travel", turn.travel_left), ("Build", turn.build_left)) if is_left
        ]
        prompt = f"You have your {' and your '.join(left)} left." if left else "Your turn is done."
        menus = [self._travel(), self._cards(), self._other_builds(), self._spending(), self._transfers()]
        return Scene(prompt, menus, [], Offer("End turn", [END]))

    def _offer(self, move: Json, label: str = "", detail: str = "") -> Offer:
        return Offer(label or self._words.move(move), [move], detail, why_not=self._why_not(move))

    def _why_not(self, move: Json) -> str:
        reason = self._position.objection(move) or ""
        for usual, personal in _TO_A_PERSON.items():
            reason = reason.replace(usual, personal)
        return reason and f"{capitalised(reason)}."

    def _draft(self) -> Menu:
        rules = self._words.rules
        offers = [
            self._offer(
                move, self._name(move["character"]), " ".join(skills_in_words(rules, move["character"]))
            )
            for move in self._position.every_move("pick")
        ]
        return _menu("Characters", offers)

    def _keeps(self) -> Menu:
        on_offer = {each["id"]: each for each in self._position.private()["offer"]}

        def told(key: str) -> str:
            ticket = on_offer[key]
            stage = f"next land in {self._name(ticket['next'])}" if ticket["next"] else "complete already"
            worth = f"{ticket['vp']} VP, or -{ticket['penalty']} if unfinished"
            return f"{self._words.journey(key)}: {worth}; {stage}."

        moves = self._position.legal_moves()
        return _menu(
            "Tickets", [self._offer(move, detail="\n".join(map(told, move["tickets"]))) for move in moves]
        )

    def _travel(self) -> Menu:
        if not self._position.table.turn.travel_left:
            return Menu("Travel", [], why_not="Your Travel is used, or this turn's event forbids it.")
        booked = bookings(self._position)
        offers = [*map(self._booked, booked), *self._refused_trips([each.moves[-1] for each in booked])]
        note = "Choose a city here or on the map." if booked else "Nothing is within reach. A city says why."
        return Menu("Travel", offers, note, places={key: self._name(key) for key in self._words.rules.cities})

    def _trip(self, move: Json, detail: str, **more: object) -> Offer:
        here = self._own["city"]
        if move["do"] == "stay":
            label = f"Stay at {self._words.hotels[f'{here}-' + move['brand']]}"
        else:
            way = f"via {self._name(move['via'])}" if move["via"] else "nonstop"
            label = f"Fly {self._name(move['airline'])} {way}"
        return replace(Offer(label, [move], detail, place=move.get("to", here)), **more)  # type: ignore[arg-type]

    def _progress(self, note: str) -> str:
        verb, _, ticket = note.partition(" ")
        return f"{verb} {' to '.join(map(self._name, ends(ticket)))}"

    def _booked(self, booking: Booking) -> Offer:
        *transfers, move = booking.moves
        partner = move.get("airline") or move["brand"]
        notes = [f"{booking.price:,} {self._name(partner)} points", *map(self._progress, booking.progress)]
        notes += ["its transfers take your Build"] * booking.takes_build
        proposed = [(self._source(each["bank"], partner), each["amount"]) for each in transfers]
        payments = Payments(self._sources(partner), proposed)
        return self._trip(
            move, "; ".join(notes), gain=booking.vp, payments=payments if payments.sources else None
        )

    def _refused_trips(self, booked: Sequence[Json]) -> Iterator[Offer]:
        position, refused = self._position, []
        for move in self._trips_on_the_board():
            if move not in booked and (reason := position.objection(move)) and reason not in _NO_SUCH_TRIP:
                refused.append((*price_of(position, move), reason, move))
        shown: Counter[str] = Counter()
        for price, partner, reason, move in sorted(refused, key=lambda each: each[0]):
            why_not = f"{capitalised(reason)}."
            if reason == REASONS[Objection.CANNOT_PAY]:
                number = position.labels.programme.number(partner)
                most = kit.spending_power(position.rules, position.table, position.player, number)
                amount = f"only {most:,}" if most else "no"
                why_not = f"You can raise {amount} {self._name(partner)} points this turn."
            offer = self._trip(move, f"{price:,} {self._name(partner)} points", why_not=why_not)
            shown[offer.place] += 1
            if shown[offer.place] <= _REFUSALS_SHOWN:
                yield offer

    def _trips_on_the_board(self) -> Iterator[Json]:
        position, labels = self._position, self._position.labels

        def legs(city: int) -> dict[int, int]:
            served = (int(position.rules.legs[city, to].airlines) for to in range(len(labels.city.ids)))
            return {to: airlines for to, airlines in enumerate(served) if airlines}

        yield from position.every_move("stay")
        for stop, airlines in legs(position.player.city).items():
            ways = [
                (None, stop, airlines),
                *((labels.city(stop), to, airlines & on) for to, on in legs(stop).items()),
            ]
            for via, to, serving in ways:
                for airline in labels.programme.members(serving):
                    yield {"do": "fly", "airline": airline, "via": via, "to": labels.city(to)}

    def _source(self, bank: str, partner: str) -> str:
        ratio = self._words.rules.banks[bank].partners[partner]
        rate = f", 1 for {ratio:g}" if ratio != 1 else ""
        return f"{self._name(bank)} ({self._own['balances'][bank]:,}) to {self._name(partner)}{rate}"

    def _sources(self, *partners: str) -> dict[str, Json]:
        return {
            self._source(key, partner): {"do": "transfer", "bank": key, "to": partner}
            for key, bank in self._words.rules.banks.items()
            for partner in partners
            if bank.partners.get(partner) and key in self._own["balances"]
        }

    def _cards(self) -> Menu:
        position, offers = self._position, []
        for number, (key, card) in enumerate(self._words.rules.cards.items()):
            bonus = kit.signup_bonus(position.rules, position.player, number)
            when = f"after ${card.min_spend:,} of spend" if card.min_spend else "at once"
            detail = (
                f"Bonus: {bonus:,} {self._name(card.bank)} points {when}, good for "
                f"{self._words.partners(card.bank)}.\n{self._words.rates(key)}."
            )
            if key not in self._own["cards"]:
                offers.append(self._offer({"do": "apply", "card": key}, detail=detail))
        return _menu("Build: apply for a card", offers)

    def _other_builds(self) -> Menu:
        rules = self._words.rules
        drawn = f"Look at {counted(rules.ticket_draw, 'ticket')}, and keep at least one."
        rests = [
            self._offer(move, detail=f"Gain {rules.rest_points:,} {self._name(move['bank'])} points.")
            for move in self._position.every_move("rest")
        ]
        return _menu("Build: draw tickets or rest", [self._offer({"do": "draw"}, detail=drawn), *rests])

    def _spending(self) -> Menu:
        own, name = self._own, self._name
        rules = self._words.rules
        used = [each for each, weight in rules.characters[own["character"]].spend.items() if weight]

        def steer(label: str, card: str | None, categories: Sequence[str], detail: str = "") -> Offer:
            return Offer(
                label, [{"do": "assign", "category": each, "card": card} for each in categories], detail
            )

        offers = [
            steer(
                f"Put all spending on {name(card)}",
                card,
                used,
                f"Its bonus needs ${needed:,} more." if needed else "",
            )
            for card, needed in ((card, own["spend_needed"].get(card)) for card in own["cards"])
        ]
        offers.append(steer("Use the best rate for each kind", None, used))
        offers += [
            steer(f"Put {each} on {name(card)}", card, [each], f"Now on {name(own['paying_cards'][each])}.")
            for each in used
            for card in own["cards"]
            if card != own["paying_cards"][each]
        ]
        why_not = "" if len(own["cards"]) > 1 else "You have only one card."
        waiting = [card for card in own["spend_needed"] if card not in map(own["paying_cards"].get, used)]
        note = (
            f"Nothing goes on {name(waiting[0])}, so its bonus waits."
            if waiting
            else "From your next income on."
        )
        return Menu("Free: steer your spending", offers, note, why_not)

    def _transfers(self) -> Menu:
        rules, turn = self._words.rules, self._position.table.turn
        title = f"{'Build' if turn.transfers_made else 'Free'}: transfer points"
        sources = self._sources(*rules.airlines, *rules.brands)
        reasons = [self._why_not(each | {"amount": rules.minimum_transfer}) for each in sources.values()]
        if all(reasons):
            return Menu(title, [], why_not=next(iter(reasons), "You have no bank points."))
        payments = Payments(sources, [(list(sources)[reasons.index("")], rules.minimum_transfer)])
        return Menu(
            title,
            [Offer("Transfer", [], payments=payments)],
            "A trip brings its own transfers, so this is seldom needed.",
        )


def _menu(title: str, offers: list[Offer]) -> Menu:
    """It is closed if nothing in it can be done."""
    reasons = [each.why_not for each in offers]
    why_not = Counter(reasons or ["There is none left."]).most_common(1)[0][0] if all(reasons) else ""
    return Menu(title, sorted(offers, key=lambda each: bool(each.why_not)), why_not=why_not)
