"""The learner's options as moves, and in words."""

from collections.abc import Iterator

from odyssey_sim.compiler.records import NONE, snapshot
from odyssey_sim.games.frequent_flyer.bots.features import Knowledge
from odyssey_sim.games.frequent_flyer.bots.learner import Thoughts, appraise
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_CITIES
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.views.position import Position
from odyssey_sim.learning.forecast import Weighed
from odyssey_sim.play.steps import Json

_MOVES = ("pay to fly to {}", "upgrade", "pay to land in {}", "choose {}", "buy nothing")


def opening_in_words(rules: Rules, move: int) -> str:
    action, city = divmod(move, MAX_CITIES)
    return _MOVES[action].format(rules.cities[key := rules.city_order[city]].name or key)


def appraisals(
    position: Position, thoughts: Thoughts, knowledge: Knowledge
) -> Iterator[tuple[list[Json], Weighed]]:
    for move in position.legal_moves():
        worth_of(move, position, thoughts, knowledge)
        yield [move], snapshot(thoughts.mind.weighed[0])


def worth_of(move: Json, position: Position, thoughts: Thoughts, knowledge: Knowledge) -> float:
    """The move is left as the first that the mind has weighed."""
    position.write([move])
    answer = position.me.answer
    action, city = (int(answer.action), int(answer.city)) if answer.move_count else (NONE, NONE)
    return appraise(position.rules, position.table, position.me, thoughts, knowledge, action, city)
