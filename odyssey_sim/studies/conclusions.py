"""The one or two sentences with which a result opens. They use printed names, and few figures."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar, cast

from odyssey_sim.core.words import capitalised, counts_in_words, in_words, names_in
from odyssey_sim.engine.game import Game
from odyssey_sim.learning.ability import Learns
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.rows import Row, grouped
from odyssey_sim.results.shared_rows import Rate
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.stats.intervals import BALANCED
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.wording import UNFAIR

Part = TypeVar("Part")
_FAIR, _UNFAIR, _UNSURE = "fair", "unfair", "not yet shown to be fair or unfair"
_NEARLY = 2.5  # times the band


def character_names(ruleset: Ruleset) -> dict[str, str]:
    """By id, at any player count."""
    game = cast(Game, ruleset.game)
    every = (ruleset.rules, *ruleset.by_players.values())
    return {
        key: name
        for rules in every
        for key, name in names_in(rules.model_dump(), game.characters(rules)).items()
    }


class Names:
    def __init__(self, *rulesets: Ruleset) -> None:
        game = cast(Game, rulesets[0].game)
        self._bare = {key: name for each in rulesets for key, name in character_names(each).items()}
        self._called = {
            key: game.called(rules, key)
            for each in rulesets
            for rules in (each.rules, *each.by_players.values())
            for key in game.characters(rules)
            if isinstance(game, Learns)
        }

    def bare(self, character: str) -> str:
        return self._bare[character]

    def called(self, character: str) -> str:
        """Within a sentence, as in "the Nomad"."""
        name = self._called.get(character, self._bare[character])
        return f"the {name[4:]}" if name.startswith("The ") else name

    def every(self) -> dict[str, str]:
        return {key: self.called(key) for key in self._bare}

    def of(self, row: Row) -> str:
        return self.called(row.character) if row.character else f"seat {row.seat}"


def share(rate: float) -> str:
    return f"{rate:.1%}" if 0 < rate < 0.02 else f"{rate:.0%}"


def against_its_share(rate: float, players: int) -> str:
    return f"{share(rate)} of its games, where a fair share is {share(1 / players)}"


def at_counts(counts: Sequence[int]) -> str:
    return f"at {counts_in_words(sorted(set(counts)))} player{'s' * (max(counts) > 1)}"


def concluded(
    parts: Sequence[Part], players: Callable[[Part], int], say: Callable[[list[Part]], str]
) -> list[Finding]:
    """What `say` makes of all the parts and, if they span several player counts, of each count's."""
    counts = sorted(set(map(players, parts)))
    each = [
        Finding(say([part for part in parts if players(part) == count]), players=count) for count in counts
    ]
    return [Finding(say(list(parts))), *each] if len(counts) > 1 else each


def standing(rows: Sequence[Rate], band: float) -> str:
    """Such as "fair", of win rates by character and by seat."""
    if any(row.verdict in UNFAIR for row in rows):
        return _UNFAIR
    if all(row.verdict == BALANCED for row in rows):
        return _FAIR
    reach = max(abs(end * row.players - 1) for row in rows for end in row.win_rate.interval)
    return f"fair to within {ceil(100 * reach)}%" if reach <= _NEARLY * band else _UNSURE


def standings(rows: Sequence[Rate], band: float) -> str:
    """Such as "fair at 3 and 4 players, and unfair at 5 players"."""
    kinds: dict[str, list[Rate]] = {}
    for own in grouped(rows, "players").values():
        said = standing(own, band)
        kinds.setdefault(_FAIR if said.startswith(_FAIR) else said, []).extend(own)
    return ", and ".join(
        f"{standing(own, band)} {at_counts([row.players for row in own])}" for own in kinds.values()
    )


def extremes(names: Names, rows: Sequence[Rate]) -> str:
    """The strongest and the weakest, among the characters or the seats, wherever they are furthest apart."""
    groups = [
        sorted(own, key=lambda row: row.win_rate.value)
        for count in grouped(rows, "players").values()
        for own in ([row for row in count if row.character], [row for row in count if not row.character])
        if own
    ]
    worst, *_, best = 2 * max(
        groups,
        key=lambda own: (
            any(row.verdict in UNFAIR for row in own),
            (own[-1].win_rate.value - own[0].win_rate.value) * own[0].players,
        ),
    )
    where = f"at {best.players} players, " * (len(grouped(rows, "players")) > 1)
    return capitalised(
        f"{where}{names.of(best)} wins {share(best.win_rate.value)} of its games and {names.of(worst)} "
        f"wins {share(worst.win_rate.value)}, where a fair share is {share(1 / best.players)}."
    )


def fairness(names: Names, rows: Sequence[Rate], band: float) -> str:
    """Of one variant or several."""
    variants = grouped(rows, "variant")
    if len(variants) == 1:
        said = standings(rows, band)
        is_open = said.startswith(_UNSURE) and ", and " not in said  # so its extremes are mostly chance
        return f"The game is {said}. {'That takes more games.' if is_open else extremes(names, rows)}"
    counts = list({row.players for row in rows})
    opening, judge = (f"{at_counts(counts)}, ", standing) if len(counts) == 1 else ("", standings)
    alike: dict[str, list[str]] = {}
    for name, own in variants.items():
        alike.setdefault(judge(own, band), []).append(f"“{name}”")
    said = "; ".join(f"{how} under {in_words(own)}" for how, own in alike.items())

    def furthest(name: str) -> float:
        return max(abs(row.win_rate.value * row.players - 1) for row in variants[name])

    best = min(variants, key=furthest)
    return capitalised(
        f"{opening}the game is {said}. The most even is “{best}”, where nobody is more than "
        f"{furthest(best):.0%} off a fair share."
    )


def team_rates(cells: Sequence[Cell]) -> str:
    """Where everyone wins together. A game that nobody can win is played for its score."""
    game, teams = (
        cells[0].match.game,
        sorted((cell.team() for cell in cells), key=lambda row: row.win_rate.value),
    )
    is_for_score = game.has_scores and not teams[-1].win_rate.value
    if is_for_score:
        teams.sort(key=lambda row: row.mean_vp.value)

    def figure(row: Rate, unit: str = "") -> str:
        return (
            (f"{row.mean_vp.value:.1f}" if is_for_score else share(row.win_rate.value))
            + unit
            + f" {at_counts([row.players])}" * (row.players > 1)
            + f" under “{row.variant}”" * (len(grouped(teams, "variant")) > 1)
        )

    who = "The team" if max(row.players for row in teams) > 1 else "The player"
    verb, unit = ("scores", f" {game.score_unit} a player") if is_for_score else ("wins", " of its games")
    return (
        f"{who} {verb} {figure(teams[0], unit)}" + f", and up to {figure(teams[-1])}" * (len(teams) > 1) + "."
    )


def of_a_run(cells: list[Cell]) -> str:
    rivals = [cell for cell in cells if not cell.match.mode.is_cooperative]
    if not rivals:
        return team_rates(cells)
    names = Names(*(cell.match.ruleset for cell in rivals))
    return fairness(names, [row for cell in rivals for row in cell.judged()], cells[0].band)


def about_each(
    parts: Sequence[Part],
    match_of: Callable[[Part], Match],
    say: Callable[[Part], str],
    urgency: Callable[[Part], int] = lambda _: 0,
) -> list[Finding]:
    """For a study that answers of one table. Of the most urgent, the last variant at the largest count."""

    def of_the_last(own: list[Part]) -> str:
        part = max(reversed(own), key=lambda each: (urgency(each), match_of(each).players))
        match, said = match_of(part), say(part)
        places = [f"under “{match.ruleset.name}”"] * (len({match_of(each).ruleset.name for each in own}) > 1)
        places += [at_counts([match.players])] * (len({match_of(each).players for each in parts}) > 1)
        return capitalised(f"{' '.join(places)}, {said}" if places else said)

    return concluded(parts, lambda each: match_of(each).players, of_the_last)
