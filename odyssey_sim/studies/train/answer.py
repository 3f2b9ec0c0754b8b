"""Playing `train`, and its findings and tables."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot
from pathlib import Path
from typing import Any

from odyssey_sim.bots.specs import LEARNER, BotMix, learner_of, resolve_bot
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import require_writable, write_files
from odyssey_sim.learning.networks import SUFFIX, Networks, file_name, nearest_shipped, read_networks
from odyssey_sim.results.findings import headed
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.shared_rows import CurvePoint
from odyssey_sim.rules.rulesets import Ruleset
from odyssey_sim.runs.match import Match
from odyssey_sim.studies.conclusions import about_each, share
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.provenance import command_line
from odyssey_sim.studies.question import Ask
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.train import NEAREST, Train
from odyssey_sim.training.adapting import fixed_plans
from odyssey_sim.training.plans import SCRATCH, graduates, usual_games
from odyssey_sim.training.trainer import Trainer, iteration_games

_CURVE_POINTS = 6
_EXAM_GAMES = 6000


def run(question: Train, options: Options, ask: Ask) -> Result:
    for name in ("bots", "characters", "retune"):
        if options.get(name):
            raise InputError(f"train takes no --{name}: every character plays the learner")
    question = replace(question, replaces=bool(options.get("overwrite")))
    if not options.get("out"):  # these were for `save` and the training alone
        options.pop("overwrite", None)
        options.pop("resume", None)
    return ask(question, options)


def games_each(question: Train, request: Request) -> int:
    match = request.match(next(iter(request.rulesets.values())), max(request.player_counts))
    return usual_games(match, _start_for(question, match))


def answer(question: Train, study: Study) -> Result:
    targets = {ruleset.name: _target(question, study, ruleset) for ruleset in study.rulesets}
    tables = {ruleset.name: _tables(study, ruleset) for ruleset in study.rulesets}
    rows: list[CurvePoint] = []
    findings, files, trained = [], {}, []
    # No file is written or checkpoint dropped until all is done, so the same command can carry on.
    results = {name: _train(question, study, matches) for name, matches in tables.items()}
    write_files({path: results[name][0].as_text().encode() for name, path in targets.items() if path})
    for name, (networks, curve) in results.items():
        if not (target := targets[name]):
            files[file_name(name)] = networks.as_text()
        where = target or (study.request.out and study.request.out.path / file_name(name))
        rows += curve
        findings += headed(_findings(study, tables[name][-1], networks, curve, where), name)
        file = {"file": str(where) if where else None}
        trained.append(networks.identification() | file | {"curve": [row.as_json() for row in curve]})
    reference = study.game.yardstick
    note = f"The learner has one seat and {reference} the others, on games that it was not trained on."
    summary: dict[str, Any] = {**(trained[0] if len(trained) == 1 else {}), "trained": trained}
    last = [own[-1] for own in tables.values()]
    conclusions = about_each(
        last, lambda match: match, lambda match: _conclusion(match, results[match.ruleset.name][1])
    )
    result = study.result(
        findings, {"curve": Table.of("Learning curve", rows, note)}, summary, files, conclusions
    )
    study.networks.course.forget()
    return result


def _target(question: Train, study: Study, ruleset: Ruleset) -> Path | None:
    if question.save is None:
        return None
    if len(study.rulesets) > 1 and not question.save.is_dir():
        raise InputError(f"--save {question.save}: for several variants, name a folder that exists")
    path = question.save / file_name(ruleset.name) if question.save.is_dir() else question.save
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"--save {path}: a file of networks must end in {SUFFIX}")
    return require_writable(path, "--save", replaces=question.replaces)


def _start_for(question: Train, match: Match) -> Networks | None:
    if question.start == NEAREST:
        return nearest_shipped(match.ruleset, match.players)
    if question.start != SCRATCH and not question.start.lower().endswith(SUFFIX):
        raise InputError(
            f"--start takes {NEAREST}, {SCRATCH} or a {SUFFIX} file of networks, not '{question.start}'"
        )
    return None if question.start == SCRATCH else read_networks(Path(question.start).expanduser(), match.game)


def _train(question: Train, study: Study, matches: Sequence[Match]) -> tuple[Networks, list[CurvePoint]]:
    seed, last = study.request.seed, matches[-1]
    plans = fixed_plans(matches, study.games, question.networks, seed, _start_for(question, last))
    marks = sorted({plans[0].iterations * point // _CURVE_POINTS for point in range(_CURVE_POINTS + 1)})
    label = f"training for {last.ruleset.name}"
    trainers = study.networks.course.teach([replace(plan, marks=marks) for plan in plans], label)
    networks = graduates(trainers, seed, command_line(question, study.request))
    return networks, [_examined(study, last, networks, trainers, *each) for each in enumerate(marks)]


def _tables(study: Study, ruleset: Ruleset) -> list[Match]:
    matches = [
        study.noted(study.request.match(ruleset, each, [LEARNER]))
        for each in sorted(study.request.player_counts)
    ]
    if len({each.ruleset.digest for each in matches}) > 1:
        raise InputError(
            f"variant '{ruleset.name}' differs by player count, so train for one count at a time"
        )
    return matches


def _examined(
    study: Study, match: Match, final: Networks, trainers: Sequence[Trainer], point: int, iterations: int
) -> CurvePoint:
    networks = Networks.of(
        [each.copies[point] for each in trainers], match.syllabus, match.ruleset, final.provenance
    )
    rivals = [resolve_bot(study.game, study.game.yardstick)] * (match.players - 1)
    table = match.with_bots(BotMix((replace(learner_of(study.game), networks=networks), *rivals)))
    cell = study.cell(table, min(_EXAM_GAMES, max(study.games, 100)))
    own = cell.rates("bot")[0]
    return CurvePoint(
        **cell.heading,
        games=iterations * iteration_games(match),
        win_rate=own.win_rate,
        mean_vp=own.mean_vp.value,
    )


def _conclusion(match: Match, curve: Sequence[CurvePoint]) -> str:
    before, after = curve[0].win_rate, curve[-1].win_rate
    wins = f"{share(after.value)} of its games beside {match.game.yardstick} bots"
    if abs(after.value - before.value) <= 2 * hypot(before.standard_error, after.standard_error):
        return f"training made no clear difference: the learner wins {wins}, as it did before."
    way = "stronger" if after.value > before.value else "weaker"
    return f"training made the learner {way}: it wins {wins}, where it won {share(before.value)}."


def _findings(
    study: Study, match: Match, networks: Networks, curve: Sequence[CurvePoint], where: Path | None
) -> list[str]:
    count, trained = len(networks.each), networks.provenance
    start = "from scratch" if trained.start == SCRATCH else "from networks trained before"
    first, last = curve[0].win_rate.value, curve[-1].win_rate.value
    player = "its team" if match.mode.is_cooperative else "it"
    size = f"{count} networks" if count > 1 else "1 network"
    return [
        f"{match.label}: {size} trained on {trained.games:,} games{' each' * (count > 1)}, {start}. In one "
        f"seat beside {study.game.yardstick}, {player} went from winning {first:.1%} to {last:.1%}.",
        *([f"Play with them by --bots {where}."] if where else []),
    ]
