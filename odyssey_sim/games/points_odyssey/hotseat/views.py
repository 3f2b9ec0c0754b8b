"""What a person may look at: the public table and their own seat, as a bot may."""

from dataclasses import dataclass

from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress
from odyssey_sim.games.points_odyssey.engine.journey import hotel_vp
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, Player, Seat, Table
from odyssey_sim.games.points_odyssey.hotseat.terminal import aligned
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.views.labels import Labels
from odyssey_sim.games.points_odyssey.views.steps import list_amounts
from odyssey_sim.inputs.keys import as_text


@dataclass(frozen=True)
class View:
    written: schema.Rules
    labels: Labels
    rules: Rules
    table: Table
    me: Seat

    @property
    def player(self) -> Player:
        return self.table.players[self.me.number]

    @property
    def who(self) -> str:
        return f"Seat {self.me.number + 1}, {self.labels.character(self.player.character)}"

    def status(self) -> list[str]:
        rules, table, player = self.rules, self.table, self.player
        heading = f"{self.who}: {player.vp} VP, in {self.labels.city(player.city)}"
        if table.round_number:
            heading += f", round {table.round_number} of {rules.rounds}"
        if rules.co_op:
            heading += f", meter {table.meter} of {rules.meter_limit}"
        hand = self.me.hand
        tickets = [self.ticket(hand.tickets[each], hand.progress[each]) for each in range(hand.count)]
        goals = [
            self._journey(
                goal, player.goal_progress[slot], f"{rules.tickets[goal].vp + rules.race_goal_vp} VP"
            )
            for slot, goal in enumerate(table.goals)
            if goal != NONE
        ]
        rows = [
            ("Skills", self.character(player.character)[-1] if table.round_number <= 1 else ""),
            ("Points", self._balances(player)),
            ("Cards", ", ".join(map(self._held_card, _cards(player)))),
            ("Bonuses", ", ".join(self._bonuses())),
            ("Tickets", ", ".join(tickets)),
            ("Goals", ", ".join(goals)),
        ]
        return ["", f"== {heading} ==", *aligned([row for row in rows if row[1]], "")]

    def ticket(self, ticket: int, progress: int) -> str:
        card = self.rules.tickets[ticket]
        return self._journey(ticket, progress, f"+{card.vp}/-{card.penalty} VP")

    def character(self, number: int) -> tuple[str, str, str]:
        name = self.labels.character(number)
        character = self.written.characters[name]
        skills = character.model_dump(include=set(schema.Skills.model_fields))
        return name, f"{character.home}, {character.starter_card}", ", ".join(_settings(skills))

    def card(self, number: int) -> tuple[str, str, str]:
        card = self.written.cards[self.labels.card(number)]
        bonus = f"+{kit.signup_bonus(self.rules, self.player, number):,} {card.bank}"
        lowest = min(card.rates.values())
        rates = [f"{category} {rate:g}x" for category, rate in card.rates.items() if rate > lowest]
        rates.append(f"{'else' if rates else 'all'} {lowest:g}x")
        earns = f" in {card.earns_into}" if card.earns_into != card.bank else ""
        after = f" after ${card.min_spend:,}" if card.min_spend else ""
        return self.labels.card(number), bonus + after, ", ".join(rates) + earns

    def everyone(self) -> list[str]:
        rules, table, labels = self.rules, self.table, self.labels
        rows = [
            (
                f"{seat + 1} {labels.character(player.character)}",
                f"{player.vp} VP",
                labels.city(player.city),
                f"{player.open_tickets} open",
                ", ".join(map(labels.card, _cards(player))),
                self._balances(player),
            )
            for seat, player in enumerate(list(table.players)[: table.player_count])
        ]
        airlines = range(rules.bank_count, rules.first_brand)
        awards = {labels.programme(airline): table.award_tickets[airline] for airline in airlines}
        heading = ("Seat", "Score", "City", "Tickets", "Cards", "Points")
        return [*aligned([heading, *rows]), f"  Award tickets left: {list_amounts(awards)}"]

    def city(self, city: int) -> list[str]:
        rules, labels = self.rules, self.labels
        rows = []
        for other in range(rules.city_count):
            if airlines := rules.legs[city, other].airlines:
                names = [name for number, name in enumerate(labels.programme.ids) if airlines >> number & 1]
                rows.append(
                    (f"to {labels.city(other)}", f"{rules.legs[city, other].miles:,}", ", ".join(names))
                )
        for brand in range(rules.first_brand, rules.programme_count):
            if (hotel := rules.hotel_at[city, brand]) != NONE:
                price = kit.stay_price(rules, self.table, self.player, hotel)
                vp = hotel_vp(rules, self.player, hotel)
                worth = "claimed" if self.table.claimed[hotel] else f"{vp} VP before skills"
                rows.append((labels.programme(brand), f"{price:,}", worth))
        return [f"  {labels.city(city)}: routes at their printed miles, hotels at your price", *aligned(rows)]

    def achievements(self) -> list[str]:
        rows = []
        for number, (key, written) in enumerate(self.written.achievements.items()):
            goal = self.rules.achievements[number]
            count = achievement_progress(self.rules, self.player, goal.counts, goal)
            progress = f"{count} of {goal.needs} {written.counts.replace('_', ' ')}"
            earned = self.player.achievements >> number & 1
            rows.append((written.name or key, f"{goal.vp} VP", "earned" if earned else progress))
        return aligned(rows) or ["  These rules have no achievements."]

    def _journey(self, ticket: int, progress: int, worth: str) -> str:
        name = self.labels.ticket(ticket)
        state = "done" if progress == FINISHED else f"next {schema.ends(name)[progress]}"
        return f"{name} ({worth}, {state})"

    def _balances(self, player: Player) -> str:
        return list_amounts(self.labels.programme.amounts(player.balances)) or "none"

    def _held_card(self, card: int) -> str:
        needed = self.player.spend_needed[card]
        return self.labels.card(card) + (f" (${needed:,} more for its bonus)" if needed else "")

    def _bonuses(self) -> list[str]:
        player = self.player
        transfers = self.labels.programme.amounts(player.transfer_bonus)
        held = [f"+{percent}% on a transfer to {partner}" for partner, percent in transfers.items()]
        held += [f"{player.flight_discount}% off a flight"] * bool(player.flight_discount)
        return held + [f"+{player.stay_vp_bonus} VP on a stay"] * bool(player.stay_vp_bonus)


def _cards(player: Player) -> list[int]:
    return list(player.cards)[: player.card_count]


def _settings(values: dict[str, object], prefix: str = "") -> list[str]:
    """Those that are not zero, by their keys in `--set`."""
    found = []
    for key, value in values.items():
        if isinstance(value, dict):
            found += _settings(value, f"{prefix}{key}.")
        elif value:
            found.append(f"{prefix}{key}={as_text(value)}")
    return found
