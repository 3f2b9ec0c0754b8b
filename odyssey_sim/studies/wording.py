"""Phrases that the findings of several studies share."""

from collections.abc import Iterable, Sequence

from odyssey_sim.core.trees import Change
from odyssey_sim.core.words import in_words as in_words
from odyssey_sim.results.findings import Finding, headed
from odyssey_sim.results.rows import Row
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.rules.keys import as_text
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED, Estimate

UNFAIR = (OVERPOWERED, UNDERPOWERED)
UNMET = "these bots never met the change, or did not react to it. People still might"
_MOST_NAMES_IN_A_SENTENCE = 6
_LONGER = 4  # times


def in_points(change: float) -> str:
    """A change in a rate, in percentage points."""
    return f"{100 * change:+.{1 if abs(change) >= 0.001 else 2}f} percentage points"


def few_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMES_IN_A_SENTENCE:
        names = [*names[:2], f"{len(names) - 2} others"]
    return in_words(names)


def who(row: Row) -> str:
    return row.character or f"seat {row.seat}"


def verdicts_in_words(rows: Sequence[Rate]) -> str:
    """Such as "a (30.0%) is overpowered; b (10.0%) and c (9.0%) are underpowered"."""
    clauses = []
    for verdict in (*UNFAIR, BALANCED, INCONCLUSIVE):
        named = sorted((row for row in rows if row.verdict == verdict), key=lambda row: -row.win_rate.value)
        if named:
            names = few_of([f"{who(row)} ({row.win_rate.value:.1%})" for row in named])
            clauses.append(f"{names} {'is' if len(named) == 1 else 'are'} {verdict}")
    return "; ".join(clauses)


def seats_in_words(rows: Sequence[Rate], *, is_drafted: bool = False, needs_games: bool = True) -> str:
    """A sentence on whether the seats are fair, and how sure that is."""
    worst, *_, best = sorted(rows, key=lambda row: row.win_rate.value)
    seats = "The seats, which are also the order of the draft," if is_drafted else "The seats"
    span = f"{best.win_rate.value:.1%} (seat {best.seat}) to {worst.win_rate.value:.1%} (seat {worst.seat})"
    unsure = _seats_judged(rows, INCONCLUSIVE)
    if unfair := [f"{named} {verdict}" for verdict in UNFAIR if (named := _seats_judged(rows, verdict))]:
        clauses = [*unfair, f"{unsure} {INCONCLUSIVE}"] if unsure else unfair
        return f"{seats} are unfair, with win rates from {span}: {'; '.join(clauses)}."
    if unsure:
        cause = ", and it takes more games to judge them" * needs_games
        return f"{seats} win from {span}{cause}: {unsure} {INCONCLUSIVE}."
    return f"{seats} are {BALANCED}, with win rates from {span}."


def _seats_judged(rows: Sequence[Rate], verdict: str) -> str:
    """Such as "seats 1 and 2 are"; empty if none has this verdict."""
    if not (seats := [row.seat for row in rows if row.verdict == verdict]):
        return ""
    return f"seat {seats[0]} is" if len(seats) == 1 else f"seats {in_words(seats)} are"


def disagreement(match: Match, pairs: Iterable[tuple[Estimate, Estimate]]) -> str:
    """Each estimate is paired with its own by chance alone. Empty unless the networks add more than that."""
    if not any(whole.standard_error**2 > 2 * chance.standard_error**2 for whole, chance in pairs):
        return ""
    training = max(bot.weights.get("training") or 1 for bot in match.bots.distinct)
    return (
        "The learner's networks disagree, which more games cannot mend: train them longer, with "
        f"--bots learner:training={_LONGER * max(training, 1):g}."
    )


def change_in_words(change: Change) -> str:
    if change.after is None:
        return f"{change.key} removed"
    if isinstance(change.after, dict):
        return f"{change.key} added"
    was = "" if change.before is None else f" (was {as_text(change.before)})"
    return f"{change.key}={as_text(change.after)}{was}"


def band_note(band: float) -> str:
    return (
        f"A verdict compares the interval with the fair share ±{band * 100:g}% of itself: wholly inside is "
        "balanced, wholly above overpowered, wholly below underpowered; inconclusive needs more games, "
        "unless the findings name another cause. The intervals in a table hold together with 95% confidence."
    )


def about(match: Match, sentences: Iterable[str]) -> list[Finding]:
    """The findings at one table, headed by the first."""
    return headed(sentences, match.ruleset.name, match.players)
