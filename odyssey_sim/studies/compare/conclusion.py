"""What a change does, in a sentence or two."""

from collections.abc import Sequence
from typing import NamedTuple

from odyssey_sim.core.words import capitalised
from odyssey_sim.results.shared_rows import Difference, OneSidedRate
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import (
    Names,
    against_its_share,
    at_counts,
    of_a_run,
    share,
    standing,
    standings,
)


class Effect(NamedTuple):
    """Of one set of changes, at one player count."""

    before: Cell
    after: Cell
    moves: Sequence[Difference]
    """Those beyond chance, the largest first: of the characters or, if none moves, of the seats."""
    added: Sequence[OneSidedRate]
    named: Sequence[str]
    """The characters whose own rules change."""
    is_met: bool
    """Some game ended differently."""


def conclusion(names: Names, effects: Sequence[Effect]) -> str:
    counts = [each.after.match.players for each in effects]
    if max(counts) > 1:  # one player alone is a team, and is left to that count's conclusion
        effects = [each for each in effects if each.after.match.players > 1]
    before, after = [each.before for each in effects], [each.after for each in effects]
    if all(each.before.match.ruleset.digest == each.after.match.ruleset.digest for each in effects):
        return (
            f"The rules are the same {at_counts([each.match.players for each in after])}, so nothing changes."
        )
    if any(each.before.match.mode.is_cooperative != each.after.match.mode.is_cooperative for each in effects):
        return "One set of rules is cooperative and the other is not, so their wins cannot be compared."
    if not any(each.is_met for each in effects):
        return (
            "No game ended differently. These bots never met the change, or did not react to it, but "
            "people might."
        )
    is_team, band = after[0].match.mode.is_cooperative, after[0].band
    if len({cell.match.ruleset.name for cell in after}) > 1:
        cells = list({cell.match.label: cell for cell in before + after}.values())
        return of_a_run(cells)
    shown = max(effects, key=lambda each: (bool(each.moves), each.after.match.players))
    where = f"{at_counts([shown.after.match.players])}, " * (len(counts) > 1)
    if is_team:
        return capitalised(f"{where}{_on_the_team(shown)}.")
    was, now = ({standing(cell.judged(), band).split()[0] for cell in cells} for cells in (before, after))
    is_alike_at_every_count = len(was) == len(now) == 1 and "not" not in was | now
    tense = ("still " if was == now else "now ") * is_alike_at_every_count
    moves = capitalised(f"{where}{_on_the_rivals(names, shown)}.")
    verdict = f"The game is {tense}{standings([row for cell in after for row in cell.judged()], band)}."
    return f"{verdict} {moves}" if (tense, now) == ("now ", {"fair"}) else f"{moves} {verdict}"


def _span(row: Difference) -> str:
    before, after = share(row.base_win_rate), share(row.win_rate)
    return f"{row.base_win_rate:.1%} to {row.win_rate:.1%}" if before == after else f"{before} to {after}"


def _on_the_team(effect: Effect) -> str:
    if effect.moves:
        team = effect.moves[0]
        return (
            f"this makes the game {'easier' if team.difference.value > 0 else 'harder'}: wins go from "
            f"{_span(team)}"
        )
    game, (before, after) = effect.after.match.game, (each.team().mean_vp.value for each in effect[:2])
    score = f", and a player's mean goes from {before:.1f} to {after:.1f} {game.score_unit}" * game.has_scores
    return f"wins move by no more than chance{score}"


def _on_the_rivals(names: Names, effect: Effect) -> str:
    if effect.added:
        new = effect.added[0]
        return f"{names.of(new)} is new, and wins {against_its_share(new.win_rate.value, new.players)}"
    if not effect.moves:
        return "no win rate moves by more than chance"
    aimed_at = [row for row in effect.moves if row.character in effect.named]
    first = (aimed_at or effect.moves)[0]
    is_weaker = first.difference.value < 0
    said = f"this {'weakens' if is_weaker else 'strengthens'} {names.of(first)} ({_span(first)} of wins)"
    if other := next((row for row in effect.moves if (row.difference.value > 0) == is_weaker), None):
        said += f", and {names.of(other)} {'gains' if is_weaker else 'loses'} most ({_span(other)})"
    return said
