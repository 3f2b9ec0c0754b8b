"""One match's tally read as rows: win rates with intervals and verdicts, scores and measures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from odyssey_sim.contract.game import Rows
from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.tallies import LOWEST_SCORE, team_number
from odyssey_sim.result.result import DECIMAL, PERCENT
from odyssey_sim.stats.intervals import Moments, judge, mean_estimate, rate_estimate
from odyssey_sim.stats.tallies import Tally

GROUP_COLUMNS = {
    "characters": ("character",),
    "seats": ("seat",),
    "bots": ("bot",),
    "character_bots": ("character", "bot"),
    "character_seats": ("character", "seat"),
}


@dataclass(frozen=True)
class Cell:
    match: Match
    tally: Tally
    band: float

    @property
    def games(self) -> int:
        return Moments.of(self.tally["seats.win"][0]).games

    @property
    def heading(self) -> dict[str, Any]:
        return {"variant": self.match.ruleset.name, "players": self.match.players}

    @property
    def label(self) -> str:
        return f"{self.match.ruleset.name}, {self.match.players} players"

    @property
    def is_cooperative(self) -> bool:
        return self.match.mode.is_cooperative

    @property
    def is_drafted(self) -> bool:
        return self.match.mode.is_drafted

    def rates(self, group: str, among: int = 1) -> Rows:
        """A row for each member of a group that appeared. Intervals hold together over `among` cells."""
        columns, players = GROUP_COLUMNS[group], self.match.players
        wins, scores = (
            self.tally[f"{group}.{kind}"].reshape(-1, len(Moments._fields)) for kind in ("win", "score")
        )
        members = [
            (names, Moments.of(win), Moments.of(score))
            for names, win, score in zip(product(*map(self._names, columns)), wins, scores, strict=True)
            if Moments.of(win).n
        ]
        rows, together = [], len(members) * among
        for names, win, score in members:
            rate, vp = rate_estimate(win, together, WHOLE_WIN), mean_estimate(score, together)
            rows.append(
                {
                    **self.heading,
                    **dict(zip(columns, names, strict=True)),
                    "appearances": win.n,
                    "win_rate": rate.value,
                    "low": rate.low,
                    "high": rate.high,
                    "fair_share": None if self.is_cooperative else 1 / players,
                    "verdict": None if self.is_cooperative else judge(rate, players, self.band),
                    "mean_vp": vp.value,
                    "vp_low": vp.low,
                    "vp_high": vp.high,
                }
            )
        return rows

    def sources(self) -> Rows:
        """Mean score by source. A row's sources add up to its `total`."""
        rows = []
        for character, sums, win in zip(
            self.match.all_characters, self.tally["sources"], self.tally["characters.win"], strict=True
        ):
            if appearances := Moments.of(win).n:
                means = dict(zip(self.match.game.sources, (int(x) / appearances for x in sums), strict=True))
                rows.append(
                    {**self.heading, "character": character, **means, "total": int(sum(sums)) / appearances}
                )
        return rows

    def measures(self) -> Rows:
        declared = self.match.game.measures(self.match.ruleset.rules)
        rows = []
        for measure, sums in zip(declared, self.tally["measures"], strict=True):
            estimator = rate_estimate if measure.is_rate else mean_estimate
            value, low, high, _ = estimator(
                Moments.of(sums), len(declared), self.match.players**measure.per_player
            )
            about = {"measure": measure.name, "meaning": measure.meaning, "is_rate": measure.is_rate}
            rows.append({**self.heading, **about, "mean": value, "low": low, "high": high})
        return rows

    def measure_summary(self) -> dict[str, Any]:
        return {
            row["measure"]: {"mean": row["mean"], "interval": [row["low"], row["high"]]}
            for row in self.measures()
        }

    def headlines(self) -> list[str]:
        declared = self.match.game.measures(self.match.ruleset.rules)
        return [
            f"{row['meaning']}: {row['mean']:{PERCENT if row['is_rate'] else DECIMAL}}"
            for measure, row in zip(declared, self.measures(), strict=True)
            if measure.is_headline
        ]

    def scores(self) -> Rows:
        return [
            {
                **self.heading,
                "character": character,
                "score": int(place) + LOWEST_SCORE,
                "count": int(counts[place]),
            }
            for character, counts in zip(self.match.all_characters, self.tally["scores"], strict=True)
            for place in np.flatnonzero(counts)
        ]

    def teams(self) -> Rows:
        """In a cooperative game: the win rate of each set of characters."""
        names = self.match.all_characters
        teams = np.array(list(combinations(range(len(names)), self.match.players)))
        sums = map(Moments.of, self.tally["teams"][team_number(teams, len(names))])
        played = [(team, moments) for team, moments in zip(teams, sums, strict=True) if moments.n]
        rows = []
        for team, moments in played:
            rate, low, high, _ = rate_estimate(moments, len(played))
            line_up = ", ".join(names[member] for member in team)
            rows.append(
                {
                    **self.heading,
                    "line_up": line_up,
                    "games": moments.n,
                    "win_rate": rate,
                    "low": low,
                    "high": high,
                }
            )
        return sorted(rows, key=lambda row: -row["win_rate"])

    def picks(self) -> Rows:
        """In a draft: how often each character is picked, how often first, and how early on average."""
        counts = self.tally["character_seats.win"][:, :, Moments._fields.index("n")]
        rows = []
        for character in self.match.characters:
            by_seat = [int(count) for count in counts[self.match.all_characters.index(character)]]
            picked = sum(by_seat)
            rate, low, high, _ = rate_estimate(
                Moments(self.games, self.games, self.games, picked, picked, picked),
                len(self.match.characters),
            )
            position = (
                sum(seat * count for seat, count in enumerate(by_seat, start=1)) / picked if picked else None
            )
            rows.append(
                {
                    **self.heading,
                    "character": character,
                    "pick_rate": rate,
                    "low": low,
                    "high": high,
                    "first_pick_rate": by_seat[0] / self.games,
                    "mean_pick_position": position,
                }
            )
        return rows

    def _names(self, column: str) -> Sequence[Any]:
        if column == "seat":
            return range(1, self.match.players + 1)
        return self.match.all_characters if column == "character" else self.match.bot_names
