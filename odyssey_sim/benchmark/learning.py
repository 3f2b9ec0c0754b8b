"""The learner's strength against the planner, and what it takes to adapt to a rule that other bots miss."""

import time
from collections.abc import Iterator
from dataclasses import replace

from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.benchmark.gains import greedy_rate
from odyssey_sim.benchmark.versions import Version
from odyssey_sim.matches.bot_specs import LEARNER
from odyssey_sim.matches.networks import nearest_shipped
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study
from odyssey_sim.training.school import USUAL_NETWORKS, graduates, self_play, usual_games

_PLANTED = {"achievements.hyatt_week.vp": 100}
_FAMILY = "family"


def learning_figures(games: int, release: Version | None) -> Iterator[Figure]:
    with Study(Run(), Request.of(bots=[LEARNER, "planner"])) as study:
        share = 3 * study.cell(study.matches()[0], games).rates("bot")[0].win_rate.value
    yield Figure(
        "duel", "three learners' share of the wins, against three planners", 100 * share, "%", at_least=55
    )

    request = Request.of(players=4, settings=_PLANTED, bots=["greedy", f"{_FAMILY}={LEARNER}"])
    with Study(Run(), request) as study:
        match = request.only_match("benchmark")
        start = nearest_shipped(match.ruleset, match.players)
        plans = self_play(
            [match], match.bots.pinned[_FAMILY], usual_games(match, start), USUAL_NETWORKS, 0, start
        )
        study.school.course.teach([replace(plans[0], lessons=1)], "")  # compiles
        began = time.process_time()
        networks = graduates(study.school.course.teach(plans, ""), 0)
        seconds = time.process_time() - began
        match = match.with_bots(
            match.bots.map(lambda bot: replace(bot, networks=networks) if bot.name == LEARNER else bot)
        )
        family = next(row for row in study.cell(match, games).rates("character") if row.character == _FAMILY)
    yield Figure("adapting", f"training {USUAL_NETWORKS} networks for a changed rule", seconds, "CPU-seconds")
    if release:
        cost = seconds * greedy_rate(release) / 1e6
        yield Figure(
            "adapting_to_release", "that / a million greedy games of the release", cost, "times", at_most=1
        )
    meaning = "the Family's win rate against greedy, with Hyatt Week at 100 VP"
    yield Figure("hyatt_week", meaning, 100 * family.win_rate.value, "%", at_least=50)
