"""Design health: what the engine's usage counters say about the board, the cards and the course of a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from odyssey_sim.effects.health import with_effects
from odyssey_sim.engine.abilities import Content, Health, Usage
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.games.points_odyssey.rules.wording import printed_names
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import DECIMAL, HIDDEN, PERCENT, Row
from odyssey_sim.results.shared_rows import Lead, LeadShare, RatesAcross
from odyssey_sim.stats.intervals import share_estimate

_OFTEN_STUCK = 0.01


class Travel(Row):
    flights: Annotated[float, DECIMAL]
    stays: Annotated[float, DECIMAL]
    wasted_travel: Annotated[float | None, PERCENT]
    stranded_points: Annotated[float, ",.0f"]
    stuck: Annotated[float, PERCENT]


class AchievementUse(Row):
    achievement: str
    rate: Annotated[float, ".2%"]


class CardUse(Row):
    card: str
    take_rate: Annotated[float, ".2%"]


class TicketUse(Row):
    ticket: str
    kept_per_game: Annotated[float, ".2f"]
    completed: Annotated[float | None, PERCENT]
    goals_per_game: Annotated[float, ".2f"]
    claimed: Annotated[float | None, PERCENT]


class HotelUse(Row):
    hotel: str
    city: Annotated[str, HIDDEN]
    brand: Annotated[str, HIDDEN]
    claim_rate: Annotated[float, PERCENT]


class RouteUse(Row):
    route: str
    a: Annotated[str, HIDDEN]
    b: Annotated[str, HIDDEN]
    per_game: Annotated[float, ".3f"]


def health(rules: Rules, usage: Usage) -> Health:
    def table(title: str, rows: Iterable[Row], note: str = "") -> Table:
        return Table.of(title, rows, note, "details")

    counts = _Counts(rules, usage)
    tables = {
        "sold_out": table("Turns that begin with an airline's award tickets sold out", counts.sold_out()),
        "travel": table(
            "Travel slots and stranded points, per player and game",
            counts.travel(),
            "Wasted Travel is the share of turns on which a player was free to fly or stay and did neither. "
            "Stranded points are left at the end and worth no VP. A stuck player flies or stays on a "
            "third of their turns at most, yet ends with points enough for a flight.",
        ),
        "achievements": table("Players who earn each achievement", counts.achievements()),
        "cards": table("Players who take each card, starter cards aside", counts.cards()),
        "tickets": table(
            "Tickets",
            counts.tickets(),
            "Completed is a share of those kept; claimed, of those dealt as race goals.",
        ),
        "hotels": table("Games in which each hotel is claimed", counts.hotels()),
        "routes": table("Flights along each route", counts.routes()),
    }
    if not rules.co_op.enabled:
        tables["leads"] = table(
            "How often the leader after each round wins",
            counts.leads(),
            "Final scoring comes after the last round.",
        )
        tables["lead_shares"] = Table.of("Who leads after each round", counts.lead_shares(), shown="never")
    own = Health(tables, counts.content(), list(_remarks(counts)))
    return with_effects(own, rules.effects, usage, printed_names(rules))


def _remarks(counts: "_Counts") -> Iterator[str]:
    last = max(
        reversed(list(counts.sold_out())), key=lambda row: max(rate or 0 for rate in row.rates.values())
    )
    airline = max(last.rates, key=lambda name: last.rates[name] or 0)
    yield f"Seat {last.seat} finds {airline} sold out on {last.rates[airline] or 0:.0%} of its turns."
    usage = counts.usage
    if emptied := usage.measures["ticket_deck_runs_out"]:
        by_round = usage.counters["empty_decks"].tolist()
        usual = next((number for number, games in enumerate(by_round, 1) if 2 * games >= emptied), None)
        when = f", and in half of those by round {usual}" if usual else ""
        yield f"The ticket deck runs out in {emptied / usage.games:.1%} of games{when}."
    idlest = max(counts.travel(), key=lambda row: row.wasted_travel or 0)
    yield f"{idlest.character} wastes the most Travel slots: {idlest.wasted_travel or 0:.0%}."
    if stuck := sorted(
        (row for row in counts.travel() if row.stuck >= _OFTEN_STUCK), key=lambda row: -row.stuck
    ):
        named = ", ".join(f"{row.character} in {row.stuck:.1%}" for row in stuck)
        yield (
            f"Stuck seats, which hardly travel and have points to spare: {named} of its games. If "
            "--bots learner does not stick, the fault lies with these bots and not with the rules."
        )
    if not counts.rules.co_op.enabled:
        rounds = counts.rules.rounds
        halfway = list(counts.leads())[(rounds - 1) // 2]
        rate = halfway.leader_win_rate.value
        yield f"The leader after round {halfway.round} of {rounds} wins {rate:.0%} of games."


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class _Counts:
    rules: Rules
    usage: Usage

    def _named(self, counter: str, names: Any) -> dict[Any, Any]:
        return dict(zip(names, self.usage.counters[counter].tolist(), strict=False))

    def _by_ticket(self, counter: str) -> dict[str, int]:
        """Over all its copies."""
        counts = dict.fromkeys(self.rules.tickets, 0)
        for card, count in self._named(counter, self.rules.ticket_deck).items():
            counts["-".join(ends(card))] += count
        return counts

    def _earners(self) -> dict[str, int]:
        return {name: self.usage.measures[f"achievements.{name}"] for name in self.rules.achievements}

    def content(self) -> list[Content]:
        rules = self.rules
        failed, claimed = (self._by_ticket(each) for each in ("tickets_failed", "goals_claimed"))
        starters = {rules.characters[character].starter_card for character in self.usage.appearances}
        uses = {
            "achievement": self._earners(),
            "card": {
                card: count
                for card, count in self._named("cards_taken", rules.cards).items()
                if card not in starters
            },
            "ticket": {
                ticket: kept - failed[ticket] + claimed[ticket]
                for ticket, kept in self._by_ticket("tickets_kept").items()
            },
            "hotel": self._named("hotel_claims", rules.hotels),
            "route": self._named("route_legs", rules.routes),
        }
        trips, drawn = self._named("trips", rules.programmes), self._named("events_drawn", rules.events)
        uses |= {
            "airline": {name: trips[name] for name in rules.airlines},
            "brand": {name: trips[name] for name in rules.brands},
            "event": {name: drawn[name] for name, event in rules.events.items() if event.copies},
        }
        games = {
            "achievement": self._named("achievement_games", rules.achievements),
            "card": self._named("card_games", rules.cards),
        }
        return [
            Content(kind, name, count, games.get(kind, {}).get(name))
            for kind, counts in uses.items()
            for name, count in counts.items()
        ]

    def sold_out(self) -> Iterator[RatesAcross]:
        seats, place = range(1, self.usage.players + 1), self.rules.programmes.index
        turns = self._named("seat_turns", seats)
        for seat, counts in self._named("sold_out_turns", seats).items():
            rates = {name: _share(counts[place(name)], turns[seat]) for name in self.rules.airlines}
            yield RatesAcross(seat=seat, rates=rates)

    def travel(self) -> Iterator[Travel]:
        turns, flights, stays, unused, stranded, stuck = (
            self._named(counter, self.rules.characters)
            for counter in (
                "character_turns",
                "flights",
                "stays",
                "unused_travel",
                "stranded_points",
                "stuck",
            )
        )
        for character, games in self.usage.appearances.items():
            yield Travel(
                character=character,
                flights=flights[character] / games,
                stays=stays[character] / games,
                wasted_travel=_share(unused[character], turns[character]),
                stranded_points=sum(stranded[character]) / games,
                stuck=stuck[character] / games,
            )

    def achievements(self) -> Iterator[AchievementUse]:
        for name, count in self._earners().items():
            yield AchievementUse(achievement=name, rate=count / (self.usage.games * self.usage.players))

    def cards(self) -> Iterator[CardUse]:
        for card, count in self._named("cards_taken", self.rules.cards).items():
            yield CardUse(card=card, take_rate=count / (self.usage.games * self.usage.players))

    def tickets(self) -> Iterator[TicketUse]:
        kept, failed, dealt, claimed = (
            self._by_ticket(counter)
            for counter in ("tickets_kept", "tickets_failed", "goals_dealt", "goals_claimed")
        )
        for ticket in self.rules.tickets:
            yield TicketUse(
                ticket=ticket,
                kept_per_game=kept[ticket] / self.usage.games,
                completed=_share(kept[ticket] - failed[ticket], kept[ticket]),
                goals_per_game=dealt[ticket] / self.usage.games,
                claimed=_share(claimed[ticket], dealt[ticket]),
            )

    def hotels(self) -> Iterator[HotelUse]:
        for name, claims in self._named("hotel_claims", self.rules.hotels).items():
            yield HotelUse(
                hotel=name, city=ends(name)[0], brand=ends(name)[1], claim_rate=claims / self.usage.games
            )

    def routes(self) -> Iterator[RouteUse]:
        for name, legs in self._named("route_legs", self.rules.routes).items():
            yield RouteUse(route=name, a=ends(name)[0], b=ends(name)[1], per_game=legs / self.usage.games)

    def leads(self) -> Iterator[Lead]:
        games, rounds = self.usage.games, self.rules.rounds
        for number, wins in self._named("leader_wins", range(1, rounds + 1)).items():
            yield Lead(
                round=number, leader_win_rate=share_estimate(wins / (games * WHOLE_WIN**2), games, rounds)
            )

    def lead_shares(self) -> Iterator[LeadShare]:
        for number, leads in self._named("leads", range(1, self.rules.rounds + 1)).items():
            for character, lead in zip(self.rules.characters, leads, strict=False):
                if character in self.usage.appearances:
                    yield LeadShare(
                        round=number,
                        character=character,
                        share=lead / (self.usage.appearances[character] * WHOLE_WIN),
                    )
