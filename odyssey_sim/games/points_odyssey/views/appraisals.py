"""The learner's options as moves, and in words."""

from collections.abc import Iterator

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.games.points_odyssey.bots.learner import options
from odyssey_sim.games.points_odyssey.bots.learner.choosing import choose, weigh_alone
from odyssey_sim.games.points_odyssey.bots.learner.records import Knowledge, Thoughts
from odyssey_sim.games.points_odyssey.rules.schema import Rules
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.learning.forecast import Weighed
from odyssey_sim.play.steps import Json


def opening_in_words(rules: Rules, move: int) -> str:
    if move < options.FIRST_CARD:
        return "draw tickets" if move == Action.DRAW else "rest"
    key, card = list(rules.cards.items())[move - options.FIRST_CARD]
    return f"apply for {card.name or key}"


def appraisals(
    position: Position, thoughts: Thoughts, knowledge: Knowledge
) -> Iterator[tuple[list[Json], Weighed]]:
    """A turn is several decisions. Each but the last can be put off, which leads to the next."""
    rules, table, me, decision = position.rules, position.table, position.me, thoughts.decision
    mind = decision.mind
    if position.hook != "take_turn":
        for each in list(mind.weighed)[: mind.count]:
            me.answer.kept, me.answer.character = decision.options[each.option].programme, each.option
            yield position.read(), each
        return
    decision.has_deferred = decision.has_travelled = decision.is_spent = False
    while True:
        position.write([])
        options.list_options(rules, table, me, decision)
        choose(rules, table, me, decision, knowledge)
        if decision.option_count == 1 and not mind.count:
            weigh_alone(rules, table, me, decision, knowledge)
        for each in list(mind.weighed)[: mind.count]:
            position.write([])
            decision.is_spent = False
            options.queue(rules, table, me, decision, decision.options[each.option])
            if me.answer.move_count or decision.is_spent:
                yield position.read(), snapshot(each)
        if decision.options[0].action not in (options.DEFER, options.STAY_PUT):
            return
