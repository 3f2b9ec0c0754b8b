"""Results whose figures are chosen here, so that a test knows what a chart or page must show."""

from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.rows import PERCENT
from odyssey_sim.stats.intervals import Estimate, judge

CHARACTERS = ["ann", "bob", "cat", "dan"]
AWKWARD = '<img src=x> & "$\\frac{1$ [red]'


def rate(character, win_rate, *, variant="base", players=4, margin=0.01, **columns):
    estimate = Estimate(win_rate, max(0, win_rate - margin), min(1, win_rate + margin), margin / 2)
    return {
        "variant": variant,
        "players": players,
        "character": character,
        **columns,
        "win_rate": win_rate,
        "low": estimate.low,
        "high": estimate.high,
        "fair_share": 1 / players,
        "verdict": judge(estimate, players),
    }


def in_cell(rows):
    return [{"variant": "base", "players": 4, **row} for row in rows]


def result(kind="run", *, summary=None, findings=("Nothing to say.",), partial=False, about=None, **tables):
    manifest = {
        "package_version": "0.0",
        "game": "made-up",
        "title": "Made Up",
        "character_noun": "character",
        "score_unit": "VP",
        "characters": CHARACTERS,
        "caveats": [],
        "command": "odyssey-sim run --games 100 --seed 7",
        "seed": 7,
        "games": 100,
        "band": 0.1,
        "data": None,
        "settings": {},
        "rules": {"base": {"rounds": 10}},
        "bots": {"greedy": {"source_sha256": "0123abcd", "weights": {"thrift": 3}, "character_weights": {}}},
        "pinned": {},
    }
    formats = {"win_rate": PERCENT, "fair_share": PERCENT}
    tables = {name: Table(f"Table of {name}", rows, formats) for name, rows in tables.items()}
    return Result(kind, list(findings), tables, summary or {}, manifest | (about or {}), partial)


def uneven(**options):
    rates = [rate(*each) for each in zip(CHARACTERS, (0.1, 0.4, 0.25, 0.25), strict=True)]
    return result(characters=rates, **options)
