"""A finished game's review, as a job: the chances come first, and then the costly turns one by one."""

from odyssey_sim.api.stepping import with_networks
from odyssey_sim.app.jobs import Job
from odyssey_sim.app.table import Table
from odyssey_sim.bots.specs import learner_of
from odyssey_sim.core.errors import Cancelled
from odyssey_sim.play.answers import Recording
from odyssey_sim.play.review import PLAYOUTS, CostlyTurn, Review
from odyssey_sim.play.steps import Json


def review(table: Table, recording: Recording, job: Job) -> None:
    match = recording.match
    going_over = Review(recording, table.scene, with_networks(learner_of(match.game), match))
    moments, turns, measured = list[Json](), list[CostlyTurn](), 0

    def show() -> None:
        if job.is_cancelled():
            raise Cancelled
        job.note(
            "playing it out", len(moments) + measured, len(going_over.round_ends) + len(going_over.opinions)
        )
        job.answer = {
            "moments": list(moments),
            "final": recording.play().final,
            "turns": [_as_json(each) for each in sorted(turns, key=_cost, reverse=True)],
            "looked_at": measured,
            "playouts": PLAYOUTS,
            "has_chances": match.syllabus.has_chances,
            "is_team": match.mode.is_cooperative,
        }

    show()
    for moment in going_over.moments():
        moments.append(moment._asdict())
        show()
    for opinion in going_over.opinions:
        turn, measured = going_over.measured(opinion), measured + 1
        turn = turn if match.game.has_scores and not match.game.names_winners else turn._replace(score=None)
        turns += [turn] * bool(turn.chance or turn.score)
        show()


def _cost(turn: CostlyTurn) -> list[float]:
    return [each.advised - each.played if each else 0 for each in (turn.chance, turn.score)]


def _as_json(turn: CostlyTurn) -> Json:
    return turn._asdict() | {
        key: each and each._asdict() for key, each in (("chance", turn.chance), ("score", turn.score))
    }
