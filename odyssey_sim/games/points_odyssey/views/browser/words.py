"""Moves, cards and the rules themselves, for someone who has never read the rulebook."""

from odyssey_sim.core.words import capitalised, counted
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.wording import names_of, printed_names
from odyssey_sim.games.points_odyssey.views.steps import describe_move
from odyssey_sim.play.steps import Json


class Words:
    def __init__(self, rules: schema.Rules) -> None:
        self.rules, self.name = rules, printed_names(rules)
        self.hotels = names_of(rules, "hotels")

    def move(self, move: Json) -> str:
        if move["do"] == "keep":
            return f"Keep {' and '.join(map(self.journey, move['tickets'])) or 'none'}"
        named = {key: self.name(value) if isinstance(value, str) else value for key, value in move.items()}
        return capitalised(describe_move(named | {"do": move["do"]}))

    def journey(self, ticket: str) -> str:
        return " → ".join(schema.ends(ticket))

    def rates(self, key: str) -> str:
        card = self.rules.cards[key]
        lowest = min(card.rates.values())
        rates = [f"{rate:g} on {category}" for category, rate in card.rates.items() if rate > lowest]
        rates.append(f"{lowest:g} on {'the rest' if rates else 'everything'}")
        return f"{self.name(card.earns_into)} points a dollar: {', '.join(rates)}"

    def partners(self, bank: str) -> str:
        return ", ".join(self.name(key) for key, ratio in self.rules.banks[bank].partners.items() if ratio)

    def primer(self) -> list[str]:
        rules = self.rules
        aim = "Reach the team's target of VP together" if rules.co_op.enabled else "Have the most VP"
        return [
            f"{aim} after {counted(rules.rounds, 'round')}. VP are victory points; other points are money.",
            f"Each turn you draw an event and spend ${rules.income:,} on your cards, which earns bank "
            "points. "
            "Then you have one Travel and one Build, in either order.",
            "Travel is a flight of one or two legs on one airline, or a stay at a hotel in your city. "
            "Each hotel "
            f"has one guest a game, and each airline {counted(rules.award_tickets, 'seat')} a round.",
            "Airlines and hotels take only their own points, which you transfer from a partner bank. One "
            "transfer a turn is free, and a second takes the Build. Booking a trip proposes them for you.",
            "Build is applying for a card, resting for points, or drawing tickets. A new card pays its bonus "
            "once you have spent enough on it, so steer your spending to it.",
            "A ticket scores when you have landed in its first city and later in its second, and costs "
            "VP if it "
            "is unfinished at the end. Race goals are open tickets: the first to finish one takes it.",
            "Hotels, achievements and your own skills score too. At the end, so do the most cities, "
            "the longest "
            "route and leftover points.",
            RULE_TEXTS[rules.turn_order],
        ]
