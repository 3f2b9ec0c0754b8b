"""When an entry may be taken back. At a shared screen, nothing that was hidden can be unseen."""

from typing import Any

from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.play.answers import Playthrough
from odyssey_sim.play.log import Log
from odyssey_sim.play.seating import human_seats
from odyssey_sim.play.stepping import SteppedGame


def why_no_undo(game: SteppedGame, log: Log, *, hides_hands: bool) -> str:
    """Empty if the last entry may go. The log must be a fresh one."""
    if not (entry := game.last_entry()):
        return "Nobody has made a move yet."
    if len(human_seats(game.match)) == 1:
        return ""
    if hides_hands and game.seat != game.answers[entry[0]].seat:
        return "The screen has passed on, so that move stands."
    verbs = {move["do"] for number in entry for move in game.answers[number].moves}
    if verbs.intersection(game.last_position().revealing_verbs) or _has_revealed(game, log, entry[0]):
        return "A card or a roll has been seen since, so at a shared screen that move stands."
    return ""


def _has_revealed(game: SteppedGame, log: Log, since: int) -> bool:
    playthrough, revealed = Playthrough(game.match, game.index, game.answers), list[bool]()

    def observe(rules: Any, state: Any, sitting: Sitting) -> None:
        events = log.hear(rules, state, sitting)
        revealed.extend(each.reveals for each in events if playthrough.asked > since)

    playthrough.review(observe)
    return any(revealed)
