"""What every screen shows: the seat's standing, and the things that a person may look at."""

from collections.abc import Callable, Mapping, Sequence

from odyssey_sim.compiler.records import NONE
from odyssey_sim.core.trees import flatten
from odyssey_sim.effects.wording import listing
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress
from odyssey_sim.games.points_odyssey.engine.journey import hotel_vp
from odyssey_sim.games.points_odyssey.rules.skills import SKILLS
from odyssey_sim.games.points_odyssey.rules.wording import printed_names, wordings
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.games.points_odyssey.views.steps import describe_move, list_amounts
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.entries import fill_slots
from odyssey_sim.present.hotseat.screen import Screen
from odyssey_sim.present.hotseat.terminal import aligned
from odyssey_sim.rules.keys import as_text


class TableScreen(Screen):
    position: Position
    is_private = True
    help = (
        ("fly CITY [via CITY | nonstop] [AIRLINE]", "Travel; it transfers what it needs"),
        ("stay BRAND", "Travel; likewise"),
        ("apply CARD, rest BANK, draw", "the Build"),
        ("transfer AMOUNT|all BANK PARTNER", "one is free; a second takes the Build"),
        ("assign CATEGORY|all CARD|best", "free"),
        ("end", "end the turn"),
        ("players, characters", "everyone's standing, and their skills"),
        ("cards, achievements", "what each is worth to you"),
        ("effects", "these rules' own mechanics"),
        ("map [CITY]", "a city's routes and hotels"),
    )

    def status(self) -> list[str]:
        view, own, texts = self.view, self.own, wordings(self.position.written)
        heading = f"{self.who}: {own['vp']} VP, in {own['city']}"
        if view["round"]:
            heading += f", round {view['round']} of {view['rounds']}"
        if view["meter"] is not None:
            heading += f", meter {view['meter']} of {self.position.rules.meter_limit}"
        needed = {
            card: f" (${dollars:,} more for its bonus)" for card, dollars in own["spend_needed"].items()
        }
        bonuses = [f"+{bonus}% on a transfer to {to}" for to, bonus in own["transfer_bonuses"].items()]
        if own["flight_discount"]:
            bonuses.append(f"{own['flight_discount']}% off a flight")
        if own["stay_vp_bonus"]:
            bonuses.append(f"+{own['stay_vp_bonus']} VP on a stay")
        rows = [
            ("Skills", self.character(own["character"])[-1] if view["round"] <= 1 else ""),
            ("Points", list_amounts(own["balances"]) or "none"),
            ("Cards", ", ".join(card + needed.get(card, "") for card in own["cards"])),
            ("Bonuses", ", ".join(bonuses)),
            *(("Effect", texts[name]) for name in (view["turn"] or {}).get("prices_and_blocks", ())),
            ("Tickets", ", ".join(map(journey, view["tickets"]))),
            ("Goals", ", ".join(map(journey, own["race_goals"]))),
        ]
        return [f"== {heading} ==", *aligned([row for row in rows if row[1]], "")]

    def describe(self, move: Json) -> Sequence[str]:
        if move["do"] == "apply":
            return [describe_move(move), *self.card(move["card"])[1:]]
        if move["do"] == "rest":
            return [f"{describe_move(move)}: +{self.position.rules.rest_points:,} points"]
        return [describe_move(move)]

    def looks(self) -> Mapping[str, Callable[[list[str]], list[str]]]:
        return {
            "players": lambda _: self._players(),
            "characters": lambda _: aligned(
                [self.character(each["character"]) for each in self.view["players"]]
            ),
            "cards": lambda _: aligned([self.card(name) for name in self.position.written.cards]),
            "achievements": lambda _: self._achievements(),
            "effects": lambda _: aligned(
                listing(self.position.written.effects, printed_names(self.position.written))
            ),
            "map": self._map,
        }

    def character(self, name: str) -> tuple[str, str, str]:
        character = self.position.written.characters[name]
        skills = flatten(character.model_dump(include=set(SKILLS)))
        settings = ", ".join(f"{key}={as_text(value)}" for key, value in skills.items() if value)
        return name, f"{character.home}, {character.starter_card}", settings

    def card(self, name: str) -> tuple[str, str, str]:
        position, card = self.position, self.position.written.cards[name]
        bonus = kit.signup_bonus(position.rules, position.player, position.labels.card.number(name))
        lowest = min(card.rates.values())
        rates = [f"{category} {rate:g}x" for category, rate in card.rates.items() if rate > lowest]
        rates.append(f"{'else' if rates else 'all'} {lowest:g}x")
        earns = f" in {card.earns_into}" if card.earns_into != card.bank else ""
        after = f" after ${card.min_spend:,}" if card.min_spend else ""
        return name, f"+{bonus:,} {card.bank}{after}", ", ".join(rates) + earns

    def _players(self) -> list[str]:
        rows = [("Seat", "Score", "City", "Tickets", "Cards", "Points")]
        for seat, each in enumerate(self.view["players"], 1):
            standing = (f"{each['vp']} VP", each["city"], f"{each['open_tickets']} open")
            wallet = (", ".join(each["cards"]), list_amounts(each["balances"]) or "none")
            rows.append((f"{seat} {each['character']}", *standing, *wallet))
        return [*aligned(rows), f"  Award tickets left: {list_amounts(self.view['award_tickets'])}"]

    def _map(self, words: list[str]) -> list[str]:
        position, rules, labels = self.position, self.position.rules, self.position.labels
        name = fill_slots(words, {"city": labels.city.ids}).get("city", self.own["city"])
        city, rows = labels.city.number(name), []
        for other in range(rules.city_count):
            leg = rules.legs[city, other]
            if airlines := labels.programme.members(int(leg.airlines)):
                rows.append((f"to {labels.city(other)}", f"{leg.miles:,}", ", ".join(airlines)))
        for brand in range(rules.first_brand, rules.programme_count):
            if (hotel := rules.hotel_at[city, brand]) != NONE:
                price = kit.stay_price(rules, position.table, position.player, hotel)
                vp = hotel_vp(rules, position.player, hotel)
                worth = "claimed" if position.table.claimed[hotel] else f"{vp} VP before skills"
                rows.append((labels.programme(brand), f"{price:,}", worth))
        return [f"  {name}: routes at their printed miles, hotels at your price", *aligned(rows)]

    def _achievements(self) -> list[str]:
        rules, rows = self.position.rules, []
        for goal, (key, written) in zip(
            rules.achievements, self.position.written.achievements.items(), strict=False
        ):
            count = achievement_progress(rules, self.position.player, goal.counts, goal)
            progress = f"{count} of {goal.needs} {written.counts.replace('_', ' ')}"
            rows.append(
                (
                    written.name or key,
                    f"{goal.vp} VP",
                    "earned" if key in self.own["achievements"] else progress,
                )
            )
        return aligned(rows) or ["  These rules have no achievements."]


def journey(ticket: Json) -> str:
    worth = f"+{ticket['vp']}/-{ticket['penalty']}" if ticket["penalty"] else ticket["vp"]
    stage = f"next {ticket['next']}" if ticket["next"] else "done"
    return f"{ticket['id']} ({worth} VP, {stage})"
