"""Moves, cards and the rules themselves, for someone who has never read the rulebook."""

from odyssey_sim.core.words import counted
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.turn_order import RULE_TEXTS
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection
from odyssey_sim.games.points_odyssey.engine.state import State
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.wording import rates_of
from odyssey_sim.games.points_odyssey.views.labels import Labels
from odyssey_sim.play.steps import Json

_MOVES = {
    "transfer": "transfer {amount:,} {bank} to {to}",
    "fly": "fly {airline} to {to}",
    "stay": "stay at the {brand}",
    "apply": "apply for {card}",
    "rest": "rest at {bank}",
    "draw": "draw tickets",
    "assign": "put {category} on {card}",
    "end": "end the turn",
    "pick": "pick {character}",
}
_NOT_ABOUT_ONE_MOVE = (
    Objection.WRONG_TICKETS_KEPT,
    Objection.CHARACTER_UNAVAILABLE,
    Objection.TOO_MANY_MOVES,
    Objection.MOVE_OUT_OF_TURN,
)


class Words:
    def __init__(self, rules: schema.Rules, name: Namer) -> None:
        self.rules, self.name = rules, name

    def card(self, key: str) -> str:
        """A card may share its id with a bank, so `name` cannot be trusted with it."""
        return key if self.name is str else self.rules.cards[key].name or self.name(key)

    def hotel(self, city: str, brand: str) -> str:
        return self.rules.hotels[f"{city}-{brand}"].name or f"the {self.name(brand)}"

    def ticket(self, key: str) -> str:
        return key if self.name is str else " → ".join(schema.ends(key))

    def move(self, move: Json, city: str = "") -> str:
        """With the city that it is made in, a stay names its hotel."""
        if move["do"] == "keep":
            return f"keep {' and '.join(map(self.ticket, move['tickets'])) or 'none'}"
        if move["do"] == "stay" and f"{city}-{move['brand']}" in self.rules.hotels:
            return f"stay at {self.hotel(city, move['brand'])}"
        if move["do"] == "assign" and move["card"] is None:
            return f"put {move['category']} back on the best-rate card"
        named = {key: self.name(value) if isinstance(value, str) else value for key, value in move.items()}
        named |= {"card": self.card(move["card"])} if "card" in move else {}
        via = f" via {named['via']}" if move.get("via") else ""
        return _MOVES.get(move["do"], "{do}").format(**named) + via

    def rates(self, key: str) -> str:
        card = self.rules.cards[key]
        rates = [f"{rate} on {category}" for category, rate in rates_of(card)]
        return f"A dollar earns {self.name(card.earns_into)} points: {', '.join(rates)}"

    def partners(self, bank: str) -> str:
        return ", ".join(self.name(key) for key, ratio in self.rules.banks[bank].partners.items() if ratio)


def explain_illegal_move(rules: schema.Rules, state: State) -> str:
    objection, round_number = Objection(state.objection), state.table.round_number
    when = f"in round {round_number}" if round_number else "at setup"
    if objection in _NOT_ABOUT_ONE_MOVE:
        return f"{when}, {REASONS[objection]}"
    return f"'{Words(rules, str).move(Labels(rules).move(state.move))}' {when}: {REASONS[objection]}"


def primer(rules: schema.Rules) -> list[str]:
    aim = "Reach the team's target of VP together" if rules.co_op.enabled else "Have the most VP"
    return [
        f"{aim} after {counted(rules.rounds, 'round')}. VP are victory points; other points are money.",
        f"Each turn you draw an event and spend ${rules.income:,} on your cards, which earns bank points. "
        "Then you have one Travel and one Build, in either order.",
        "Travel is a flight of one or two legs on one airline, or a stay at a hotel in your city. Each "
        f"hotel has one guest a game, and each airline {counted(rules.award_tickets, 'seat')} a round.",
        "Airlines and hotels take only their own points, which you transfer from a partner bank. One "
        "transfer a turn is free, and a second takes the Build. Booking a trip proposes them for you.",
        "Build is applying for a card, resting for points, or drawing tickets. A new card pays its bonus "
        "once you have spent enough on it, so steer your spending to it.",
        "A ticket scores when you have landed in its first city and later in its second, and costs VP if it "
        "is unfinished at the end. Race goals are open tickets: the first to finish one takes it.",
        "Hotels, achievements and your own skills score too. At the end, so do the most cities, the longest "
        "route and leftover points.",
        RULE_TEXTS[rules.turn_order],
    ]
