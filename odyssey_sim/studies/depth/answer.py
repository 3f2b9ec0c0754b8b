"""Playing `depth`, and its findings and tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from odyssey_sim.engine.abilities import able
from odyssey_sim.learning.ability import Learns
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import grouped
from odyssey_sim.results.shared_rows import Mean, TextsAcross
from odyssey_sim.studies.conclusions import about_each
from odyssey_sim.studies.depth import Depth
from odyssey_sim.studies.depth.probe import MEASURES, NEAR, Probe, measure_names, require_learner
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import about, few_of, in_words

_SCRIPTED = 0.8  # of games
_WELL_CALIBRATED = 0.03


def answer(question: Depth, study: Study) -> Result:
    able(study.game, Learns, "be measured for depth", "That needs the learner, which cannot play it.")
    tables = study.tables()
    for table in tables:
        require_learner(table)
    reports = [_Report(Probe(study, study.take(table), study.games)) for table in tables]
    return study.result(
        [line for each in reports for line in about(each.match, each.findings())],
        filled(_tables(study, reports)),
        {"cells": [each.summary() for each in reports]},
        conclusions=about_each(reports, lambda each: each.match, _Report.conclusion),
    )


class _Report:
    """One variant and player count."""

    def __init__(self, probe: Probe) -> None:
        self.match, self.cell, cast = probe.match, probe.cell, probe.match.characters
        names = measure_names(probe.match)
        self.measures = {
            name: Mean(
                **self.cell.heading, measure=name, meaning=each.meaning, is_rate=each.is_rate, mean=found
            )
            for name, each in MEASURES.items()
            if (found := probe.measure(name, len(names)))
        }
        self.suspense, self.calibration = list(probe.suspense()), list(probe.calibration())
        self.openings = [row for each in cast if (row := probe.opening(each, len(cast)))]
        self.strategies = [row for each in cast for row in probe.strategies(each, len(cast))]
        self.ways = {each: ways for each in cast if (ways := probe.ways_to_win(each, len(cast)))}
        self.skill = list(probe.skill(len(probe.match.game.ladder) - 1))

    def summary(self) -> dict[str, Any]:
        openings, strategies = (grouped(rows, "character") for rows in (self.openings, self.strategies))
        characters = {
            who: {
                "opening": openings[who][0].as_json() if who in openings else None,
                "ways_to_win": self.ways[who].value if who in self.ways else None,
                "strategies": [row.as_json() for row in strategies.get(who, ())],
            }
            for who in self.match.characters
        }
        return {
            **self.cell.summary(),
            **dict.fromkeys(MEASURES),
            **{name: row.mean.value for name, row in self.measures.items()},
            "intervals": {name: row.mean.interval for name, row in self.measures.items()},
            "characters": characters,
            "skill": {row.rung: row.as_json() for row in self.skill},
            "suspense": [row.as_json() for row in self.suspense],
            "calibration": [row.as_json() for row in self.calibration],
        }

    def conclusion(self) -> str:
        found = {name: row.mean.value for name, row in self.measures.items()}
        if "real_choices" not in found:
            return "nobody ever has a choice to make."
        said = f"a turn has {found['real_choices']:.1f} real choices."
        if not self.suspense:
            return said
        return (
            f"{said} A game is settled {found['decided_at']:.0%} of the way through, and the favourite at "
            f"half time loses {found['comeback_share']:.0%} of them."
        )

    def findings(self) -> Iterator[str]:
        found = {name: row.mean.value for name, row in self.measures.items()}
        if "real_choices" not in found:
            yield f"{self.match.label}: nobody ever has a choice to make."
            return
        decided = (
            f", and a game is settled {found['decided_at']:.0%} of the way through" if self.suspense else ""
        )
        yield (
            f"{self.match.label}: a turn has {found['real_choices']:.1f} real choices, "
            f"{found['forced_share']:.0%} of turns play themselves{decided}."
        )
        yield from self._openings()
        yield from self._ways()
        if self.suspense:
            yield f"The favourite at half time loses {found['comeback_share']:.0%} of games."
        if "kingmaker_share" in found:
            yield self._interaction(found)
        yield from self._skill()
        gap = max(self.calibration, key=lambda row: abs(row.gap.value), default=None)
        if gap and min(map(abs, gap.gap.interval)) > _WELL_CALIBRATED and gap.gap.is_not_zero:
            yield (
                f"The learner's chances are rough here: of the players to whom it gave {gap.estimate:.0%}, "
                f"{gap.won:.0%} won. --bots learner:training=4 would sharpen the figures that rest on them."
            )

    def _openings(self) -> Iterator[str]:
        scripted = [
            f"{row.character} ({row.move}, in {row.share.value:.0%} of games)"
            for row in self.openings
            if row.share.value >= _SCRIPTED and row.is_clear
        ]
        if scripted:
            yield f"The opening is scripted, and another one costs wins, for {few_of(scripted)}."
        elif self.openings:
            yield "No opening is shown to be scripted: none is both the usual one and clearly the best."

    def _ways(self) -> Iterator[str]:
        several = [f"{who} ({each.value})" for who, each in self.ways.items() if each.value > 1]
        alone = [who for who, each in self.ways.items() if each.value == 1]
        parts = [f"more than one way to win for {few_of(several)}"] if several else []
        parts += [f"only one{'' if several else ' way to win'} for {few_of(alone)}"] if alone else []
        if parts:
            yield f"It found {', and '.join(parts)}."

    def _interaction(self, found: dict[str, float]) -> str:
        effect, unit = self.measures.get("rival_effect"), self.match.game.score_unit
        moved = "is not shown to move a player's score"
        if effect and effect.mean.is_not_zero:
            moved = f"moves a player's score by {effect.mean.value:+z.1f} {unit}"
        return (
            f"Random play by the others {moved}. In {found['kingmaker_share']:.1%} of games, a player who "
            "cannot win picks the winner."
        )

    def _skill(self) -> Iterator[str]:
        judged = [row for row in self.skill if row.fair_share]
        flat = [
            f"{row.rung} over {row.against}" for row in judged if row.win_rate.low <= (row.fair_share or 0)
        ]
        if flat:
            yield f"Skill is not shown to pay for {in_words(flat)}."
        elif judged:
            yield f"Skill pays at every step from {judged[0].against} to {judged[-1].rung}."


def _side_by_side(reports: Sequence[_Report]) -> Iterator[TextsAcross]:
    for players, rows in grouped(
        (row for each in reports for row in each.measures.values()), "players"
    ).items():
        for own in grouped(rows, "measure").values():
            form = ".1%" if own[0].is_rate else ".2f"
            texts = {row.variant: "{0:{3}} ({1:{3}} to {2:{3}})".format(*row.mean[:3], form) for row in own}
            yield TextsAcross(players=players, texts={"measure": own[0].meaning, **texts})


def _tables(study: Study, reports: Sequence[_Report]) -> dict[str, Table]:
    def table(title: str, part: str, note: str = "", **options: Any) -> Table:
        return Table.of(title, [row for each in reports for row in getattr(each, part)], note, **options)

    def numbers(title: str, *names: str) -> Table:
        rows = [row for each in reports for name, row in each.measures.items() if name in names]
        return Table.of(title, rows, shown="never")

    return {
        "side_by_side": Table.of("Depth", _side_by_side(reports), "The 95% intervals are in brackets."),
        "choices": numbers("Real choices", "real_choices"),
        "drama": numbers("How a game unfolds", *(name for name, each in MEASURES.items() if each.is_rate)),
        "interaction": numbers("What rivals take", "rival_effect"),
        "openings": table(
            f"Each {study.game.character_noun}'s best opening",
            "openings",
            "Share is how often it is played. Edge is its lead over the next best, when each is forced. "
            "It is clear if its interval is above 0.",
        ),
        "strategies": table(
            "Ways to win",
            "strategies",
            f"Gap is to the best of them. One that comes within {100 * NEAR:g} points is viable.",
        ),
        "skill": table(
            "Does skill pay?",
            "skill",
            "Each rung has one seat, against the rung below in the others. A team is all of one rung.",
        ),
        "suspense": table("The eventual winner's chance", "suspense", shown="details"),
        "calibration": table(
            "The learner's chances, against wins",
            "calibration",
            "By tenth of the range.",
            shown="details",
        ),
    }
