"""Phrases that the findings of several studies share."""

from collections.abc import Sequence

from odyssey_sim.result.rows import Row
from odyssey_sim.result.shared_rows import Rate
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED

_MOST_NAMES_IN_A_SENTENCE = 6


def in_words(items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def in_points(change: float) -> str:
    """A change in a rate, in percentage points."""
    return f"{100 * change:+.{1 if abs(change) >= 0.001 else 2}f} points"


def few_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMES_IN_A_SENTENCE:
        names = [*names[:2], f"{len(names) - 2} others"]
    return in_words(names)


def who(row: Row) -> str:
    return row.character or f"seat {row.seat}"


def verdicts_in_words(rows: Sequence[Rate]) -> str:
    """Such as "a (30.0%) is overpowered; b (10.0%) and c (9.0%) are underpowered"."""
    clauses = []
    for verdict in (OVERPOWERED, UNDERPOWERED, BALANCED, INCONCLUSIVE):
        named = sorted((row for row in rows if row.verdict == verdict), key=lambda row: -row.win_rate.value)
        if named:
            names = few_of([f"{who(row)} ({row.win_rate.value:.1%})" for row in named])
            clauses.append(f"{names} {'is' if len(named) == 1 else 'are'} {verdict}")
    return "; ".join(clauses)


def band_note(band: float) -> str:
    return (
        f"A verdict compares the interval with the fair share ±{band * 100:g}% of itself: wholly inside is "
        "balanced, wholly above overpowered, wholly below underpowered; inconclusive needs more games. "
        "The intervals in a table hold together with 95% confidence."
    )
