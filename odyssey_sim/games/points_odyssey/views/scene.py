"""The table as a person sees it: what each seat has, and what they can look up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress
from odyssey_sim.games.points_odyssey.engine.journey import hotel_vp
from odyssey_sim.games.points_odyssey.engine.scoring import team_target
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.errata import aim_in_words, skills_in_words
from odyssey_sim.games.points_odyssey.rules.wording import wordings
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.games.points_odyssey.views.words import Words, primer
from odyssey_sim.play.scenes import Fact, Panel, Scene
from odyssey_sim.play.steps import Json


def _ticket_piece(key: str) -> str:
    return f"tickets.{'-'.join(schema.ends(key))}"


class TableScene(Scene):
    position: Position

    @cached_property
    def words(self) -> Words:
        return Words(self.position.written, self.name)

    def primer(self) -> list[str]:
        return primer(self.position.written)

    def notices(self) -> list[str]:
        rules, table = self.position.rules, self.position.table
        if not rules.co_op:
            return []
        total = sum(each["vp"] for each in self.seen["players"])
        return [
            f"The team has {total} of {team_target(rules, table)} VP. "
            f"Meter {table.meter} of {rules.meter_limit}.",
            "The rules of Co-op are assumed: the rulebook names only a shared target and a meter.",
        ]

    def panels(self, seat: int, hand: Json | None = None) -> list[Panel]:
        player = self.seen["players"][seat]
        if "city" not in player:  # in a draft
            return []
        tickets = (
            [self.ticket(each) for each in hand["tickets"]]
            if hand
            else [Fact(f"{player['open_tickets']} open")]
        )
        return [
            Panel("City", [Fact(self.name(player["city"]))]),
            Panel("Points", list(self._points(player))),
            Panel("Tickets", tickets),
            Panel("Cards", [self._card(player, key) for key in player["cards"]]),
            Panel("Skills", list(map(Fact, skills_in_words(self.position.written, player["character"])))),
            Panel("Achievements", list(self._achievements(seat)), is_folded=True),
        ]

    def _points(self, player: Json) -> Iterator[Fact]:
        for key, held in player["balances"].items():
            partners = f"to {self.words.partners(key)}" if key in self.position.written.banks else ""
            yield Fact(self.name(key), f"{held:,}", detail=partners)
        for key, bonus in player["transfer_bonuses"].items():
            yield Fact(f"Next transfer to {self.name(key)}", f"+{bonus}%")
        if player["flight_discount"]:
            yield Fact("Next flight", f"{player['flight_discount']}% off")
        if player["stay_vp_bonus"]:
            yield Fact("Next stay", f"+{player['stay_vp_bonus']} VP")

    def ticket(self, ticket: Json) -> Fact:
        stage = f"next {self.name(ticket['next'])}" if ticket["next"] else "complete"
        risk = f"; -{ticket['penalty']} if unfinished" if ticket["penalty"] else ""
        label, piece = self.words.ticket(ticket["id"]), _ticket_piece(ticket["id"])
        return Fact(label, f"{ticket['vp']} VP", stage + risk, piece=piece)

    def _card(self, player: Json, key: str) -> Fact:
        needed = player["spend_needed"].get(key)
        return Fact(
            self.words.card(key),
            note=f"${needed:,} to its bonus" if needed else "",
            detail=self.words.rates(key),
            piece=f"cards.{key}",
        )

    def _achievements(self, seat: int) -> Iterator[Fact]:
        rules, written = self.position.rules, self.position.written
        for goal, (key, each) in zip(rules.achievements, written.achievements.items(), strict=False):
            count = achievement_progress(rules, self.position.table.players[seat], goal.counts, goal)
            is_earned = key in self.seen["players"][seat]["achievements"]
            progress = f"{min(count, goal.needs):,} of {goal.needs:,} {aim_in_words(written, key)}"
            yield Fact(
                each.name or key,
                f"{goal.vp} VP",
                detail="earned" if is_earned else progress,
                is_done=is_earned,
            )

    def table(self) -> list[Panel]:
        seen, written = self.seen, self.position.written
        if "city" not in seen["players"][0]:
            return self.special_rules()
        left = ", ".join(f"{self.name(key)} {count}" for key, count in seen["award_tickets"].items())
        supplies = [
            Fact("Award tickets left", note=left),
            Fact("Tickets in the deck", str(seen["tickets_in_deck"])),
            *(Fact(wordings(written)[key]) for key in (seen["turn"] or {}).get("prices_and_blocks", ())),
        ]
        goals = [self._goal(slot) for slot in range(len(seen["race_goals"]))]
        return [Panel("Race goals", goals), Panel("Table", supplies), *self.special_rules()]

    def _goal(self, slot: int) -> Fact:
        goals = [each["race_goals"][slot] for each in self.seen["players"]]
        origin = schema.ends(goals[0]["id"])[0]
        started = ", ".join(self.seat_name(seat) for seat, each in enumerate(goals) if each["next"] != origin)
        note = started and f"been to {self.name(origin)}: {started}"
        key = goals[0]["id"]
        return Fact(self.words.ticket(key), f"{goals[0]['vp']} VP", note, piece=_ticket_piece(key))

    def journeys(self, hand: Json) -> list[tuple[str, str]]:
        return [schema.ends(each["id"]) for each in (*hand["tickets"], *hand["offer"])]

    def places(self) -> Sequence[str]:
        return self.position.labels.city.ids

    def looks(self) -> Mapping[str, tuple[str, Callable[..., list[Panel]]]]:
        if self.position.hook == "pick_character":
            return {}
        return {
            "characters": ("everyone's skills", self._characters),
            "cards": ("what each card is worth to you", self._cards),
            "map": ("a city's routes and hotels", self._map),
        }

    def character(self, key: str) -> str:
        rules, character = self.position.written, self.position.written.characters[key]
        start = f"Starts in {self.name(character.home)}, with the {self.words.card(character.starter_card)}."
        return " ".join([start, *skills_in_words(rules, key)])

    def _characters(self) -> list[Panel]:
        keys = [each["character"] for each in self.seen["players"]]
        return [Panel("Characters", [Fact(self.name(key), detail=self.character(key)) for key in keys])]

    def card(self, key: str) -> str:
        position, card = self.position, self.position.written.cards[key]
        bonus = kit.signup_bonus(position.rules, position.player, position.labels.card.number(key))
        when = f"after ${card.min_spend:,} of spend" if card.min_spend else "at once"
        return (
            f"Bonus: {bonus:,} {self.name(card.bank)} points {when}, good for "
            f"{self.words.partners(card.bank)}.\n{self.words.rates(key)}."
        )

    def _cards(self) -> list[Panel]:
        keys = self.position.written.cards
        return [Panel("Cards", [Fact(self.words.card(key), detail=self.card(key)) for key in keys])]

    def _map(self, place: str = "") -> list[Panel]:
        position, rules, labels = self.position, self.position.rules, self.position.labels
        place = place or self.own["city"]
        city, routes, hotels = labels.city.number(place), [], []
        for number, other in enumerate(labels.city.ids):
            leg = rules.legs[city, number]
            if airlines := labels.programme.members(int(leg.airlines)):
                routes.append(Fact(f"to {other}", f"{leg.miles:,}", ", ".join(airlines)))
        for brand in range(rules.first_brand, rules.programme_count):
            if (hotel := rules.hotel_at[city, brand]) != NONE:
                price = kit.stay_price(rules, position.table, position.player, hotel)
                vp = hotel_vp(rules, position.player, hotel)
                worth = "claimed" if position.table.claimed[hotel] else f"{vp} VP before skills"
                hotels.append(Fact(labels.programme(brand), f"{price:,}", worth))
        return [
            Panel(f"Routes from {place}, at their printed miles", routes),
            Panel("Hotels, at your price", hotels),
        ]
