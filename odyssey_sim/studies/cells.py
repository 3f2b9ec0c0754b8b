"""One match's tally read as rows: win rates with intervals and verdicts, scores and measures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from math import isnan
from statistics import fmean
from typing import Any, TypedDict

import numpy as np

from odyssey_sim.engine.abilities import Health, ReportsHealth, Usage
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.results.rows import keyed
from odyssey_sim.results.shared_rows import ByNetwork, Lead, Mean, Pick, Rate, Score, Sources, Team
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.ranking import scores_decide
from odyssey_sim.runs.tallies import HIGHEST_SCORE, LOWEST_SCORE, team_number
from odyssey_sim.stats.disagreement import (
    by_network,
    chance_alone,
    network_means,
    row_estimate,
    table_estimates,
)
from odyssey_sim.stats.intervals import INCONCLUSIVE, Estimate, Moments, judge, rate_estimate
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.wording import disagreement


class Heading(TypedDict):
    variant: str
    players: int


@dataclass(frozen=True)
class Cell:
    match: Match
    tally: Tally
    band: float

    @property
    def games(self) -> int:
        return Moments.of(self.tally["seats.win"][0]).games

    @property
    def heading(self) -> Heading:
        return {"variant": self.match.ruleset.name, "players": self.match.players}

    def rates(self, *keys: str, among: int = 1) -> list[Rate]:
        """By "character", "seat" or "bot", or by "character" and one of the others.

        Those that never appeared are left out. The intervals hold together over `among` cells.
        """
        players, is_judged = self.match.players, not self.match.mode.is_cooperative
        group, names = f"{'_'.join(keys)}s", list(product(*map(self._names, keys)))
        counts = self.tally[f"{group}.win"][..., Moments._fields.index("n")].ravel().tolist()
        together = sum(map(bool, counts)) * among
        wins = table_estimates(self.tally, f"{group}.win", together, WHOLE_WIN, is_rate=True)
        scores = table_estimates(self.tally, f"{group}.score", together, is_rate=False)
        return [
            Rate(
                **self.heading,
                **dict(zip(keys, names[at], strict=True)),
                appearances=counts[at],
                win_rate=rate,
                fair_share=1 / players if is_judged else None,
                verdict=judge(rate, players, self.band) if is_judged else None,
                mean_vp=scores[at],
            )
            for at, rate in wins.items()
        ]

    def team(self) -> Rate:
        """In a cooperative game, where every seat has the same win rate. Its score is a player's mean."""
        first, *_ = seats = self.rates("seat")
        mean = Estimate(*(fmean(each) for each in zip(*(row.mean_vp for row in seats), strict=True)))
        return replace(first, seat=0, mean_vp=mean)

    def judged(self) -> list[Rate]:
        """All that must be fair: the characters, if there are any, and the seats."""
        return self.rates("character") * self.match.mode.has_characters + self.rates("seat")

    @cached_property
    def scores_decide(self) -> bool:
        return scores_decide(self.match)

    @property
    def by_chance(self) -> "Cell":
        """Its intervals leave a learner's networks out."""
        return replace(self, tally=chance_alone(self.tally))

    def disagreement(self, *keys: str, among: int = 1) -> str:
        """A sentence, if it is the learner's networks that leave one of these win rates inconclusive."""
        pairs = (
            (row.win_rate, narrow.win_rate)
            for key in keys
            for row, narrow in zip(self.rates(key, among=among), self.by_chance.rates(key), strict=True)
            if row.verdict == INCONCLUSIVE
        )
        return disagreement(self.match, pairs)

    def network_rates(self) -> list[ByNetwork]:
        """Each character's win rate under each of a learner's networks that it met."""
        means = network_means(self.tally, "characters.win", WHOLE_WIN)
        return [
            ByNetwork(
                **self.heading,
                character=character,
                spread=float(np.nanmax(own) - np.nanmin(own)),
                rates={f"network_{at}": None if isnan(x) else x for at, x in enumerate(own.tolist(), 1)},
            )
            for character, own in zip(self.match.all_characters, means, strict=True)
            if not np.isnan(own).all()
        ]

    def summary(self, *keys: str) -> dict[str, Any]:
        """As JSON, with the win rates by each of these keys."""
        return {**self.heading, "games": self.games} | {
            f"{key}s": keyed(self.rates(key), key) for key in keys
        }

    def sources(self) -> list[Sources]:
        rows = []
        for character, sums, win in zip(
            self.match.all_characters, self.tally["sources"], self.tally["characters.win"], strict=True
        ):
            if games := Moments.of(win).n:
                means = dict(zip(self.match.sources, (int(x) / games for x in sums), strict=False))
                rows.append(
                    Sources(**self.heading, character=character, means=means, total=int(sum(sums)) / games)
                )
        return rows

    def measures(self) -> list[Mean]:
        declared, rows = self.match.game.measures(self.match.ruleset.rules), []
        for at, each in enumerate(declared):
            scale = self.match.players**each.per_player
            mean = row_estimate(self.tally, "measures", at, len(declared), scale, is_rate=each.is_rate)
            rows.append(
                Mean(**self.heading, measure=each.name, meaning=each.meaning, is_rate=each.is_rate, mean=mean)
            )
        return rows

    def headlines(self) -> list[Mean]:
        declared = self.match.game.measures(self.match.ruleset.rules)
        rows = zip(declared, self.measures(), strict=True)
        told = [(each, row) for each, row in rows if self.match.mode.is_cooperative or not each.is_for_teams]
        return [row for each, row in told if each.is_headline and (row.mean.value or not each.is_rare)]

    def headlines_in_words(self) -> str:
        return "; ".join(f"{row.meaning}: {row.in_words()}" for row in self.headlines())

    def scores(self) -> list[Score]:
        return [
            Score(**self.heading, character=character, score=int(at) + LOWEST_SCORE, count=int(counts[at]))
            for character, counts in zip(self.match.all_characters, self.tally["scores"], strict=True)
            for at in np.flatnonzero(counts)
        ]

    def clipping(self) -> str:
        """A sentence, if scores or margins reach the ends of their tables."""
        if not (self.tally["scores"][:, [0, -1]].any() or self.tally["margins"][-1]):
            return ""
        return (
            f"The tables and charts of scores and margins run from {LOWEST_SCORE} to {HIGHEST_SCORE}, "
            "and count what lies beyond at those ends. Mean scores and win rates are exact."
        )

    def teams(self) -> list[Team]:
        """In a cooperative game: the win rate of each set of characters."""
        if not self.match.mode.is_cooperative:
            return []
        names = self.match.all_characters
        teams = np.array(list(combinations(range(len(names)), self.match.players)))
        games = self.tally["teams"][:, Moments._fields.index("n")]
        rates = table_estimates(self.tally, "teams", int(np.count_nonzero(games)), is_rate=True)
        rows = [
            Team(
                **self.heading,
                line_up=", ".join(names[at] for at in team),
                games=int(games[n]),
                win_rate=rates[n],
            )
            for team, n in zip(teams, team_number(teams, len(names)).tolist(), strict=True)
            if n in rates
        ]
        return sorted(rows, key=lambda row: -row.win_rate.value)

    def picks(self) -> list[Pick]:
        """In a draft: how often each character is picked, how often first, and how early on average."""
        counts = self.tally["character_seats.win"][:, :, Moments._fields.index("n")].tolist()
        rows, games, cast = [], self.games, self.match.characters
        for character in cast if self.match.mode.is_drafted else ():
            by_seat = counts[self.match.all_characters.index(character)]
            picked, positions = sum(by_seat), sum(seat * count for seat, count in enumerate(by_seat, start=1))
            rows.append(
                Pick(
                    **self.heading,
                    character=character,
                    pick_rate=rate_estimate(Moments(games, games, games, picked, picked, picked), len(cast)),
                    first_pick_rate=by_seat[0] / games,
                    mean_pick_position=positions / picked if picked else None,
                )
            )
        return rows

    def usage(self) -> Usage:
        match, tally = self.match, self.tally
        appearances = zip(match.all_characters, map(Moments.of, tally["characters.win"]), strict=True)
        measures = zip(
            match.game.measures(match.ruleset.rules), map(Moments.of, tally["measures"]), strict=True
        )
        return Usage(
            self.games,
            match.players,
            {character: moments.n for character, moments in appearances if moments.n},
            {name.removeprefix("usage."): sums for name, sums in tally.items() if name.startswith("usage.")},
            {measure.name: moments.x for measure, moments in measures},
        )

    @cached_property
    def by_network(self) -> list["Cell"]:
        """Each of a learner's networks' own games."""
        cells = [Cell(self.match, each, self.band) for each in by_network(self.tally)]
        return [each for each in cells if each.games]

    def health(self) -> Health:
        return self._health

    @cached_property
    def _health(self) -> Health:
        game = self.match.game
        return (
            game.health(self.match.ruleset.rules, self.usage())
            if isinstance(game, ReportsHealth)
            else Health()
        )

    def leads(self) -> list[Lead]:
        table = self.health().tables.get("leads")
        return table.typed(Lead) if table else []

    def half_time(self) -> Lead | None:
        """Where games differ in length, it is half-way through a typical one."""
        leads = self.leads()
        return leads[(len(leads) - 1) // 2] if leads else None

    def _names(self, key: str) -> Sequence[Any]:
        if key == "seat":
            return range(1, self.match.players + 1)
        return self.match.all_characters if key == "character" else self.match.bot_names
