"""Playing `run`, and its findings and tables."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import Row, keyed
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import Estimate, fair_band
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import concluded, of_a_run
from odyssey_sim.studies.question import Column, Preview
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.run.frames import Frames
from odyssey_sim.studies.run.health import health_summary, health_tables
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import UNFAIR, about, band_note, seats_in_words, verdicts_in_words

_KEYS = ("character", "seat", "bot")


def preview(question: Run, study: Study) -> Preview:
    return Preview(Run(), 10_000, [Column("characters", "win_rate"), Column("seats", "win_rate", ["seat"])])


def answer(question: Run, study: Study) -> Result:
    def rates(match: Match, tally: Tally) -> list[Estimate]:
        return [row.win_rate for key in _KEYS for row in Cell(match, tally, study.band).rates(key)]

    cells = [
        Cell(match, tally, study.band)
        for match in study.matches()
        if (tally := study.stopping.play(partial(study.tally, match), partial(rates, match)))
    ]
    if not cells:
        raise KeyboardInterrupt
    health = health_tables(cells)
    result = study.result(
        [
            sentence
            for cell in cells
            for sentence in about(cell.match, [*_findings(cell), *_on_networks(cell)])
        ]
        + [Finding(each) for each in sorted(set(filter(None, map(Cell.clipping, cells))))],
        filled(_tables(study, cells)) | health,
        {"cells": [_summary(cell) | {"health": health_summary(cell, health)} for cell in cells]},
        conclusions=concluded(cells, lambda cell: cell.match.players, of_a_run),
    )
    return replace(result, frames=Frames([(replace(cell.match), cell.games) for cell in cells]))


def _tables(study: Study, cells: list[Cell]) -> dict[str, Table]:
    def rows(read: Callable[[Cell], Iterable[Row]]) -> list[Row]:
        return [row for cell in cells for row in read(cell)]

    def rates(*keys: str) -> list[Row]:
        return rows(lambda cell: cell.rates(*keys))

    noun, unit = study.game.character_noun, study.game.score_unit
    are_teams = all(cell.match.mode.is_cooperative for cell in cells)
    by = "Team win rate by" if are_teams else "Win rate by"
    seat = "seat, which is the pick position" if all(cell.match.mode.is_drafted for cell in cells) else "seat"
    return {
        "characters": Table.of(
            f"{by} {noun}", rates("character"), "" if are_teams else band_note(study.band)
        ),
        "teams": Table.of("Team win rate by line-up", rows(Cell.teams)),
        "picks": Table.of(
            "The draft",
            rows(Cell.picks),
            "Picks are the bots' own preferences. Seat 1 picks first, so early picks have early seats.",
        ),
        "seats": Table.of(f"{by} {seat}", rates("seat"), shown="details" if are_teams else "always"),
        "bots": Table.of(f"{by} bot", rates("bot")),
        "networks": Table.of(
            f"{by} {noun} under each of the learner's networks",
            rows(Cell.network_rates),
            "The networks were trained apart and take turns by game. The spread includes chance.",
            "details",
        ),
        "sources": Table.of(f"Mean {unit} by source", rows(Cell.sources), shown="details"),
        "measures": Table.of("Measures per game", rows(Cell.measures), shown="details"),
        "character_bots": Table.of(f"{by} {noun} and bot", rates("character", "bot"), shown="details"),
        "character_seats": Table.of(f"{by} {noun} and seat", rates("character", "seat"), shown="never"),
        "scores": Table.of(
            f"Final {unit}", rows(Cell.scores), max(map(Cell.clipping, cells), default=""), shown="never"
        ),
    }


def _summary(cell: Cell) -> dict[str, Any]:
    summary = cell.summary(*_KEYS) | {"measures": keyed(cell.measures(), "measure")}
    for row in cell.sources():
        summary["characters"][row.character]["vp_by_source"] = row.means
    if networks := cell.network_rates():
        summary["networks"] = keyed(networks, "character")
    if cell.match.mode.is_cooperative:
        team = cell.rates("seat")[0].win_rate
        summary["team"] = {"win_rate": team.value, "interval": team.interval}
        summary["line_ups"] = keyed(cell.teams(), "line_up")
    if cell.match.mode.is_drafted:
        summary |= {"picks": keyed(cell.picks(), "character"), "pick_positions": summary["seats"]}
    return summary


def _any_unfair(rows: list[Rate]) -> bool:
    return any(row.verdict in UNFAIR for row in rows)


def _findings(cell: Cell) -> Iterator[str]:
    match, headlines = cell.match, cell.headlines_in_words()
    where = f"{match.label}, {cell.games:,} games"
    if match.mode.is_cooperative:
        yield f"{where}: {headlines}." + " Everyone wins together, so there are no verdicts." * (
            match.players > 1
        )
        return
    floor, ceiling = fair_band(match.players, cell.band)
    by_character, by_seat = cell.rates("character"), cell.rates("seat")
    characters = verdicts_in_words(by_character)
    seats = seats_in_words(
        by_seat, is_drafted=match.mode.is_drafted, needs_games=not cell.disagreement("seat")
    )
    if not match.mode.has_characters:
        verdicts = f"{seats[0].lower()}{seats[1:]}"
    elif _any_unfair(by_seat) and not _any_unfair(by_character):  # the bad news goes first
        verdicts = f"{seats[0].lower()}{seats[1:]} By {match.game.character_noun}, {characters}."
    else:
        verdicts = f"{characters}. {seats}"
    yield f"{where}: {verdicts} Fair is {floor:.1%} to {ceiling:.1%}."
    if headlines:
        yield f"{match.label}: {headlines}."


def _on_networks(cell: Cell) -> Iterator[str]:
    if rows := cell.network_rates():
        widest = max(rows, key=lambda row: row.spread)
        whose = f" ({widest.character})" * cell.match.mode.has_characters
        yield (
            f"{cell.match.label}: the learner's {len(widest.rates)} networks differ by up to "
            f"{100 * widest.spread:.1f} percentage points{whose}, chance included. The "
            "intervals allow for that, and beyond a point only more training narrows them."
        )
    yield from filter(None, [cell.disagreement("character", "seat")])
