"""Design health: what the engine's usage counters say about the board, the cards and the course of a game."""

from dataclasses import dataclass
from typing import Any

from odyssey_sim.contract.abilities import Content, Health, Usage
from odyssey_sim.contract.game import Rows
from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.games.points_odyssey.rules.schema import Rules, ends
from odyssey_sim.result.result import COUNT, DECIMAL, PERCENT, Table
from odyssey_sim.stats.intervals import share_estimate


def health(rules: Rules, players: int, usage: Usage) -> Health:
    counts = _Counts(rules, players, usage)
    tables = {
        "sold_out": _table(
            "Turns that begin with an airline's award tickets sold out",
            counts.sold_out(),
            dict.fromkeys(rules.airlines, PERCENT),
        ),
        "travel": _table(
            "Travel slots and stranded points, per player and game",
            counts.travel(),
            {"flights": DECIMAL, "stays": DECIMAL, "wasted_travel": PERCENT, "stranded_points": ",.0f"},
            "Wasted Travel is the share of turns on which a player was free to fly or stay and did neither. "
            "Stranded points are left at the end and worth no VP.",
        ),
        "achievements": _table("Players who earn each achievement", counts.achievements(), {"rate": ".2%"}),
        "cards": _table(
            "Players who take each card, starter cards aside", counts.cards(), {"take_rate": ".2%"}
        ),
        "tickets": _table(
            "Tickets",
            counts.tickets(),
            {"kept_per_game": ".2f", "completed": PERCENT, "goals_per_game": ".2f", "claimed": PERCENT},
            "Completed is a share of those kept; claimed, of those dealt as race goals.",
        ),
        "hotels": _table(
            "Games in which each hotel is claimed",
            counts.hotels(),
            {"claim_rate": PERCENT, "city": None, "brand": None},
        ),
        "routes": _table(
            "Flights along each route", counts.routes(), {"per_game": ".3f", "a": None, "b": None}
        ),
    }
    if not rules.co_op.enabled:
        tables["leads"] = _table(
            "How often the leader after each round wins",
            counts.leads(),
            {"round": COUNT, "leader_win_rate": PERCENT},
            "Final scoring comes after the last round.",
        )
        tables["lead_shares"] = Table("Who leads after each round", counts.lead_shares(), shown="never")
    return Health(tables, counts.content(), _remarks(rules, tables))


def _table(title: str, rows: Rows, formats: dict[str, Any], note: str = "") -> Table:
    return Table(title, rows, formats, note, "details")


def _remarks(rules: Rules, tables: dict[str, Table]) -> list[str]:
    last_seat = tables["sold_out"].rows[-1]
    airline = max(rules.airlines, key=last_seat.__getitem__)
    idlest = max(tables["travel"].rows, key=lambda row: row["wasted_travel"] or 0)
    remarks = [
        f"Seat {last_seat['seat']} finds {airline} sold out on {last_seat[airline] or 0:.0%} of its turns.",
        f"{idlest['character']} wastes the most Travel slots: {idlest['wasted_travel'] or 0:.0%}.",
    ]
    if "leads" in tables:
        halfway = tables["leads"].rows[(rules.rounds - 1) // 2]
        remarks.append(
            f"The leader after round {halfway['round']} of {rules.rounds} wins "
            f"{halfway['leader_win_rate']:.0%} of games."
        )
    return remarks


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class _Counts:
    rules: Rules
    players: int
    usage: Usage

    def _named(self, counter: str, names: Any) -> dict[Any, Any]:
        return dict(zip(names, self.usage.counters[counter].tolist(), strict=False))

    def _earners(self) -> dict[str, int]:
        return {name: self.usage.measures[f"achievements.{name}"] for name in self.rules.achievements}

    def content(self) -> list[Content]:
        rules = self.rules
        failed, claimed = (self._named(each, rules.tickets) for each in ("tickets_failed", "goals_claimed"))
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
                for ticket, kept in self._named("tickets_kept", rules.tickets).items()
            },
            "hotel": self._named("hotel_claims", rules.hotels),
            "route": self._named("route_legs", rules.routes),
        }
        return [Content(kind, name, count) for kind, counts in uses.items() for name, count in counts.items()]

    def sold_out(self) -> Rows:
        seats, place = range(1, self.players + 1), self.rules.programmes.index
        turns = self._named("seat_turns", seats)
        return [
            {"seat": seat, **{name: _share(counts[place(name)], turns[seat]) for name in self.rules.airlines}}
            for seat, counts in self._named("sold_out_turns", seats).items()
        ]

    def travel(self) -> Rows:
        turns, flights, stays, unused, stranded = (
            self._named(counter, self.rules.characters)
            for counter in ("character_turns", "flights", "stays", "unused_travel", "stranded_points")
        )
        return [
            {
                "character": character,
                "flights": flights[character] / games,
                "stays": stays[character] / games,
                "wasted_travel": _share(unused[character], turns[character]),
                "stranded_points": sum(stranded[character]) / games,
            }
            for character, games in self.usage.appearances.items()
        ]

    def achievements(self) -> Rows:
        seats = self.usage.games * self.players
        return [{"achievement": name, "rate": count / seats} for name, count in self._earners().items()]

    def cards(self) -> Rows:
        seats, taken = self.usage.games * self.players, self._named("cards_taken", self.rules.cards)
        return [{"card": card, "take_rate": count / seats} for card, count in taken.items()]

    def tickets(self) -> Rows:
        kept, failed, dealt, claimed = (
            self._named(counter, self.rules.tickets)
            for counter in ("tickets_kept", "tickets_failed", "goals_dealt", "goals_claimed")
        )
        return [
            {
                "ticket": ticket,
                "kept_per_game": kept[ticket] / self.usage.games,
                "completed": _share(kept[ticket] - failed[ticket], kept[ticket]),
                "goals_per_game": dealt[ticket] / self.usage.games,
                "claimed": _share(claimed[ticket], dealt[ticket]),
            }
            for ticket in self.rules.tickets
        ]

    def hotels(self) -> Rows:
        return [
            {"hotel": name, "city": ends(name)[0], "brand": ends(name)[1], "claim_rate": n / self.usage.games}
            for name, n in self._named("hotel_claims", self.rules.hotels).items()
        ]

    def routes(self) -> Rows:
        return [
            {"route": name, "a": ends(name)[0], "b": ends(name)[1], "per_game": legs / self.usage.games}
            for name, legs in self._named("route_legs", self.rules.routes).items()
        ]

    def leads(self) -> Rows:
        rows = []
        for number, wins in self._named("leader_wins", range(1, self.rules.rounds + 1)).items():
            games = self.usage.games
            rate, low, high, _ = share_estimate(wins / (games * WHOLE_WIN**2), games, self.rules.rounds)
            rows.append({"round": number, "leader_win_rate": rate, "low": low, "high": high})
        return rows

    def lead_shares(self) -> Rows:
        return [
            {"round": number, "character": character, "share": lead / (self.usage.games * WHOLE_WIN)}
            for number, leads in self._named("leads", range(1, self.rules.rounds + 1)).items()
            for character, lead in zip(self.rules.characters, leads, strict=False)
            if character in self.usage.appearances
        ]
