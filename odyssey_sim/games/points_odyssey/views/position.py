"""An open decision as JSON: its moves, and what the seat sees. Legality and prices come from the engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, cast

import numpy as np

from odyssey_sim.compiler.records import NONE, new
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import Trip, affordable_trips, book
from odyssey_sim.games.points_odyssey.engine.journey import progress_so_far
from odyssey_sim.games.points_odyssey.engine.legality import REASONS, Objection, objection_to
from odyssey_sim.games.points_odyssey.engine.state import FINISHED, Move, Player, State, Table
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.limits import MAX_MOVES, MAX_TICKETS
from odyssey_sim.games.points_odyssey.rules.terms import Action, words
from odyssey_sim.games.points_odyssey.views.labels import Labels, Names
from odyssey_sim.play import steps
from odyssey_sim.play.steps import Form, Json

END = {"do": "end"}
TOO_MANY_MOVES = f"a turn holds at most {MAX_MOVES} moves, so end it"


@dataclass
class Position(steps.Position):
    verbs_by_hook = {  # noqa: RUF012 (a ClassVar of the base)
        "take_turn": (*words(Action), "end"),
        "keep_tickets": ("keep",),
        "pick_character": ("pick",),
    }
    revealing_verbs = ("draw",)

    written: schema.Rules
    rules: Rules
    table: Table
    me: Seat
    labels: Labels

    @property
    def player(self) -> Player:
        return self.table.players[self.me.number]

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        labels, written = self.labels, self.written
        banks, airlines, brands = list(written.banks), list(written.airlines), list(written.brands)
        return {
            "transfer": {"bank": banks, "to": airlines + brands, "amount": int},
            "fly": {"airline": airlines, "via": [None, *labels.city.ids], "to": labels.city.ids},
            "stay": {"brand": brands},
            "apply": {"card": labels.card.ids},
            "rest": {"bank": banks},
            "draw": {},
            "assign": {"category": labels.category.ids, "card": [*labels.card.ids, None]},
            "end": {},
            "keep": {"tickets": list},
            "pick": {"character": labels.character.ids},
        }

    def legal_moves(self) -> list[Json]:
        if self.hook == "keep_tickets":
            sizes = range(self.me.offer.fewest, self.me.offer.most + 1)
            kept = (each for size in sizes for each in combinations(self.offered, size))
            return [{"do": "keep", "tickets": list(tickets)} for tickets in kept]
        moves = self.every_move("pick") if self.hook == "pick_character" else self._turn_moves()
        return [move for move in moves if not self.objection(move)]

    def _turn_moves(self) -> list[Json]:
        """Legal or not. Assignments come after `end`, as they could go on for ever."""
        labels, player = self.labels, self.player
        openings = [self.booking(trip)[0] for trip in affordable_trips(self.rules, self.table, self.me)]
        moves = [move for move in openings if move["do"] != "transfer"]
        moves += [*self.every_move("apply"), *self.every_move("rest"), {"do": "draw"}, *openings]
        for bank, balance in zip(self.written.banks, player.balances, strict=False):
            moves += self.every_move("transfer", bank=bank, amount=int(balance)) if balance else []
        moves.append(dict(END))
        for category, assigned in zip(labels.category.ids, player.assigned_card, strict=False):
            others = [card for card in (*self._cards(player), None) if card != labels.card.or_none(assigned)]
            moves += [{"do": "assign", "category": category, "card": card} for card in others]
        return list({tuple(move.values()): move for move in moves}.values())

    def booking(self, trip: Trip) -> list[Json]:
        """The transfers that pay for a trip, then the trip."""
        self.write([])
        book(self.rules, self.table, self.me, trip)
        return self.read()

    def objection(self, move: Json) -> str | None:
        if move["do"] == "keep":
            fewest, most, tickets = self.me.offer.fewest, self.me.offer.most, move["tickets"]
            if not fewest <= len(tickets) <= most or self._kept(tickets).bit_count() < len(tickets):
                return f"keep {self.keep_count} of {', '.join(self.offered)}"
        elif move["do"] == "pick":
            if not self.table.available_characters >> self.labels.character.number(move["character"]) & 1:
                return "that character is taken, or is not in this game"
        elif move["do"] != "end":
            if self.table.turn.moves_made >= MAX_MOVES:
                return TOO_MANY_MOVES
            self.labels.fill(self._trial, move)
            return REASONS.get(Objection(objection_to(self.rules, self.table, self._trial)))
        return None

    @cached_property
    def _trial(self) -> Move:
        return new(Move)

    @property
    def offered(self) -> list[str]:
        return self.labels.offer(self.me)[0]

    @property
    def keep_count(self) -> str:
        offer = self.me.offer
        return str(offer.most) if offer.fewest == offer.most else f"{offer.fewest} to {offer.most}"

    def _kept(self, tickets: list[object]) -> int:
        named = [ticket for ticket in tickets if isinstance(ticket, str)]
        return sum(1 << position for position, ticket in enumerate(self.offered) if ticket in named)

    def formality(self) -> Json | None:
        if self.hook == "keep_tickets" and len(moves := self.legal_moves()) == 1:
            return moves[0]
        return None

    def write(self, moves: Sequence[Json]) -> None:
        answer = self.me.answer
        if self.hook == "take_turn":
            answer.move_count, answer.ends_turn = 0, False
        for move in moves:
            if move["do"] == "end":
                answer.ends_turn = True
            elif move["do"] == "keep":
                answer.kept = self._kept(move["tickets"])
            elif move["do"] == "pick":
                answer.character = self.labels.character.number(move["character"])
            else:
                self.labels.fill(answer.moves[min(answer.move_count, MAX_MOVES - 1)], move)
                answer.move_count += 1

    def read(self) -> list[Json]:
        answer = self.me.answer
        if self.hook == "pick_character":
            return [{"do": "pick", "character": self.labels.character(answer.character)}]
        if self.hook == "keep_tickets":
            moves = [{"do": "keep", "tickets": self.labels.offer(self.me)[1]}]
        else:
            moves = [
                self.labels.move(answer.moves[each]) for each in range(min(answer.move_count, MAX_MOVES))
            ]
        return [*moves, dict(END)] if answer.ends_turn or not moves else moves

    def public(self) -> Json:
        rules, table, labels, turn = self.rules, self.table, self.labels, self.table.turn
        has_begun = table.round_number > 0  # the engine puts out the award tickets as the first turn begins
        seen = {
            "round": int(table.round_number),
            "rounds": int(rules.rounds),
            "players": [self._player(table.players[seat]) for seat in range(table.player_count)],
            "turn_order": [int(seat) + 1 for seat in list(table.order.seat_at)[: table.player_count]],
            "race_goals": labels.goals(table),
            "award_tickets": {
                airline: int(table.award_tickets[number] if has_begun else rules.award_tickets)
                for number, airline in enumerate(self.written.airlines, rules.bank_count)
            },
            "claimed_hotels": list(labels.hotel.amounts(table.claimed)),
            "tickets_in_deck": int(table.tickets_in_deck),
            "devalued": labels.programme.or_none(table.devalued_brand),
            "meter": int(table.meter) if rules.co_op else None,
        }
        slots = {"build_left": bool(turn.build_left), "travel_left": bool(turn.travel_left)}
        this_turn = {"event": labels.event(turn.event), **slots, "transfers_made": int(turn.transfers_made)}
        this_turn["prices_and_blocks"] = Names(self.written.effects).members(turn.modifiers)
        return seen | {"turn": this_turn if has_begun else None}

    def _player(self, player: Player) -> Json:
        labels = self.labels
        seen = {"character": labels.character.or_none(player.character), "vp": int(player.vp)}
        if self.hook == "pick_character":  # nobody has a home or a card yet
            return seen
        return seen | {
            "city": labels.city(player.city),
            "visited": labels.city.members(player.visited),
            "balances": labels.programme.amounts(player.balances),
            "cards": self._cards(player),
            "spend_needed": labels.card.amounts(player.spend_needed),
            "paying_cards": dict(
                zip(labels.category.ids, map(labels.card, player.earning_card), strict=False)
            ),
            "transfer_bonuses": labels.programme.amounts(player.transfer_bonus),
            "flight_discount": int(player.flight_discount),
            "stay_vp_bonus": int(player.stay_vp_bonus),
            "open_tickets": int(player.open_tickets),
            "completed": list(labels.ticket.amounts(player.completed)),
            "achievements": labels.achievement.members(player.achievements),
            "race_goals": [
                self._journey(goal, progress, self.rules.race_goal_vp, 0)
                for goal, progress in zip(self.table.goals, player.goal_progress, strict=True)
                if goal != NONE
            ],
        }

    def private(self) -> Json:
        hand, offer = self.me.hand, self.me.offer
        offered = list(offer.tickets)[: offer.count] if self.hook == "keep_tickets" else []
        return {
            "tickets": [self._journey(hand.tickets[each], hand.progress[each]) for each in range(hand.count)],
            "offer": [
                self._journey(each, progress_so_far(self.rules, self.player, each)) for each in offered
            ],
        }

    def _journey(self, ticket: int, progress: int, extra_vp: int = 0, penalty: int | None = None) -> Json:
        name, card = self.labels.ticket(ticket), self.rules.tickets[ticket]
        return {
            "id": name,
            "vp": int(card.vp + extra_vp),
            "penalty": int(card.penalty) if penalty is None else penalty,
            "next": None if progress == FINISHED else schema.ends(name)[progress],
        }

    def _cards(self, player: Player) -> list[str]:
        return [self.labels.card(card) for card in list(player.cards)[: player.card_count]]


def reshuffle(rules: Rules, state: State, generator: np.random.Generator) -> None:
    """The two decks, and the spend rolls, which are made at setup."""
    table, rows = state.table, cast(Any, state)
    places = (state.deck_top + np.arange(table.tickets_in_deck)) % MAX_TICKETS
    generator.shuffle(rows.event_deck[: state.events_left])
    for seat in range(table.player_count):
        sides, rolls = rules.characters[table.players[seat].character].spend_total, rows.spend_rolls[seat]
        rolls.faces[: rules.rounds * rules.income_chunks] = generator.integers(
            sides, size=rules.rounds * rules.income_chunks
        )
    rows.deck[places] = generator.permutation(rows.deck[places])  # last, as its size may differ in a pair
