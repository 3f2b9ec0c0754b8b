"""Playing `check`, and its findings and tables."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location, require_writable, write_file
from odyssey_sim.core.shell import as_command
from odyssey_sim.core.trees import Change, changes
from odyssey_sim.core.words import counted
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.shared_rows import TextsAcross
from odyssey_sim.rules.documents import read_document
from odyssey_sim.rules.keys import as_text
from odyssey_sim.stats.intervals import INCONCLUSIVE
from odyssey_sim.studies.check import Gate
from odyssey_sim.studies.check.baseline import RECORD_IT, Baseline, Figure
from odyssey_sim.studies.check.judging import EXIT_CODES, FAIL, PASS, overall
from odyssey_sim.studies.check.lines import DRIFT, Line, as_junit, as_markdown
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.check.metrics import is_of_depth
from odyssey_sim.studies.check.parts import Part, bots_named_by, parts_of_check
from odyssey_sim.studies.check.spec import Check, CheckSpec
from odyssey_sim.studies.check.staleness import have_bots_changed
from odyssey_sim.studies.check.starter import networks_at_fault, starter_spec
from odyssey_sim.studies.conclusions import at_counts
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.provenance import networks_played
from odyssey_sim.studies.question import Ask, Column, Preview, Question
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.spec_paths import beside, game_beside
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import change_in_words, few_of, in_words

_MOST_NAMED, _MOST_CHANGES = 8, 20
_HEADLINES = {PASS: "Passed", FAIL: "Failed", INCONCLUSIVE: "Inconclusive"}
_OF_SAVING = ("out", "overwrite", "resume", "per_game")
_OF_RUNNING = ("jobs", "scheduler", "progress", "first_look", "cancel", "retune")


def run(gate: Gate, options: Options, ask: Ask) -> Result:
    path = gate.spec
    given: Any = {name: value for name, value in options.items() if value is not None}
    if gate.init:
        _write_starter(path, given, ask)
        kept = _OF_RUNNING + _OF_SAVING * ("out" in given)
        given = {name: given[name] for name in kept if name in given}
    spec = read_document(path, CheckSpec)
    written: Any = spec.model_dump(include={"game", "seed", "band", "characters"})
    written["game"] = game_beside(path, spec.game)
    written["data"] = spec.data and beside(path, spec.data)
    records = gate.update_baseline or gate.init
    checking = Checking(path, spec=spec, update_baseline=records, junit=gate.junit, markdown=gate.markdown)
    return ask(checking, written | given)


def _write_starter(path: Path, options: Options, ask: Ask) -> None:
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a spec's file must end in .toml")
    for each in (path, path.with_suffix(".baseline.json")):
        require_writable(each, "--init", replaces=bool(options.get("overwrite")))
    unsaved: Any = {name: value for name, value in options.items() if name not in _OF_SAVING}
    write_file(path, ask(Starter(path), unsaved))


@dataclass(frozen=True)
class Checking(Question[Result]):
    """The gate, once its spec has been read."""

    name, usual_games, learner_games = Gate.name, Gate.usual_games, Gate.learner_games
    path: Path
    _: KW_ONLY
    spec: CheckSpec = field(compare=False)
    update_baseline: bool = field(default=False, compare=False)
    junit: Location | None = field(default=None, compare=False)
    markdown: Location | None = field(default=None, compare=False)

    def games(self, request: Request) -> int:
        """A spec that names all its bots plays as many games as the quick bots would."""
        usual = super().games(request) if request.bots or self._open_checks(request) else self.usual_games
        return request.games or self.spec.games or usual

    def needs_learner(self, request: Request) -> bool:
        return bool(self._open_checks(request))

    def preview(self, study: Study) -> Preview | None:
        """The quick bots cannot measure depth."""
        checks = [
            each for each in self._open_checks(study.request) if not any(map(is_of_depth, each.metrics))
        ]
        columns = [Column("limits", "measured", ["metric"])]
        return Preview(Glance(self.path, checks), 4_000, columns) if checks else None

    def _open_checks(self, request: Request) -> list[Check]:
        return [each for each in self.spec.checks if not bots_named_by(each, request.game)]

    def answer(self, study: Study) -> Result:
        name, request = self.path.stem, study.request
        baseline_path = Path(beside(self.path, self.spec.baseline or f"{name}.baseline.json"))
        has_drift = any(each.drift for each in self.spec.checks)
        targets = self._targets(baseline_path)
        if len(request.variants) > 1:
            raise InputError("check takes one --variant, which stands in for that of every check")
        parts = [part for each in self.spec.checks for part in parts_of_check(study, self.path, each)]
        baseline, meter = None, Meter(study)
        if not self.update_baseline and (has_drift or baseline_path.exists()):
            baseline = _stored(baseline_path, study, parts)
        parts = [replace(part, match=study.take(part.match)) for part in parts]
        if self.update_baseline:
            baseline = _recorded(meter, parts)
            write_file(baseline_path, baseline.as_text())
        together = sum(len(part.metrics) * part.limit_count for part in parts)
        judged = [(part, list(part.lines(meter, baseline, together))) for part in parts]
        lines = [line for _, own in judged for line in own]
        failed = [part for part, own in judged if any(line.status == FAIL for line in own)]
        changed = _changed_rules(failed, baseline)
        drifted = [
            part for part, own in judged if any(each.limit == DRIFT and each.status != PASS for each in own)
        ]
        is_stale = bool(
            baseline and any(have_bots_changed(meter, each, baseline, together) for each in drifted)
        )
        findings = list(_findings(lines, max((_doubt(meter, *each) for each in judged), default="")))
        if is_stale:
            findings[1:1] = [self._on_changed_bots(study, bool(changed))]
        if failed and (changed or not is_stale):
            findings += _blame(changed)
        if self.update_baseline:
            findings.append(f"The baseline is now recorded in {baseline_path}.")
        sizes = " or ".join(f"{games:,}" for games in sorted({part.games for part in parts}))
        footer = f"{sizes} games each, seed {request.seed}."
        files = {"junit.xml": as_junit(name, lines), "check.md": as_markdown(name, findings, lines, footer)}
        for file, target in targets.items():
            write_file(target, files[file])
        return study.result(
            findings,
            _tables(lines),
            _summary(lines)
            | {"changed_rules": [each.as_json() for each in changed or ()], "bots_changed": is_stale},
            files,
            [Finding(_conclusion(lines, is_stale))],
        )

    def _on_changed_bots(self, study: Study, have_rules_changed: bool) -> str:
        request = study.request
        words = ["odyssey-sim", "check", str(self.path)]
        words += ["--bots", ",".join(request.bots)] * bool(request.bots)
        words += ["--games", str(request.games)] * bool(request.games)
        cause = (
            "They drift even under the baseline's own rules, so the rules are not the only cause."
            if have_rules_changed
            else "That, and not the rules, is the cause of the drift."
        )
        return (
            f"The bots have changed since the baseline was recorded. {cause} "
            f"To record it again: {as_command([*words, '--update-baseline'])}"
        )

    def _targets(self, baseline: Path) -> dict[str, Path]:
        """Where to copy the result's files. They are checked before any game is played."""
        asked = {"junit.xml": (self.junit, "--junit"), "check.md": (self.markdown, "--markdown")}
        targets = {
            file: require_writable(target, option) for file, (target, option) in asked.items() if target
        }
        if self.update_baseline:
            require_writable(baseline, "the baseline")
        if len({each.resolve() for each in (self.path, baseline, *targets.values())}) < 2 + len(targets):
            raise InputError("the spec, its baseline, --junit and --markdown must be different files")
        return targets


@dataclass(frozen=True)
class Glance(Question[Result]):
    """The metrics of some checks, which it does not judge."""

    name, usual_games = Gate.name, Gate.usual_games
    path: Path
    checks: Sequence[Check] = field(compare=False)

    def answer(self, study: Study) -> Result:
        meter, rows = Meter(study), {}
        for part in (part for each in self.checks for part in parts_of_check(study, self.path, each)):
            match = study.take(part.match)
            for metric in (each for each in part.metrics if not each.is_searched):
                if estimate := meter.estimate(metric, match, 1):
                    texts = {
                        "metric": metric.name,
                        "measured": format(estimate.value, ".2%" if metric.is_rate else ".2f"),
                    }
                    rows[match.label, metric.name] = TextsAcross(
                        variant=match.ruleset.name, players=match.players, texts=texts
                    )
        return study.result([], {"limits": Table.of("Metrics", rows.values())}, {})


@dataclass(frozen=True)
class Starter(Question[str]):
    """Gives the text of a spec."""

    name, usual_games, learner_games = Gate.name, Gate.usual_games, Gate.learner_games
    path: Path

    def answer(self, study: Study) -> str:
        return starter_spec(study, Meter(study), self.path)


def _changed_rules(failed: list[Part], baseline: Baseline | None) -> list[Change] | None:
    """None if the baseline cannot tell."""
    found: dict[str, Change] = {}
    for part in failed:
        if not (stored := baseline and baseline.rules_of(part.check.name, part.match.players)):
            return None
        found |= {
            each.key: each for each in changes(stored, part.match.ruleset.rules.model_dump(mode="json"))
        }
    return list(found.values())


def _blame(changed: list[Change] | None) -> Iterator[str]:
    if changed is None:
        yield "With a baseline from --update-baseline, a failure names the rules that have changed since."
    elif not changed:
        yield "No rule of the failed checks has changed since the baseline."
    else:
        named = [change_in_words(each) for each in changed[:_MOST_CHANGES]]
        others = [f"{len(changed) - _MOST_CHANGES} others"] * (len(changed) > _MOST_CHANGES)
        yield f"Changed since the baseline: {in_words([*named, *others])}."


def _stored(path: Path, study: Study, parts: list[Part]) -> Baseline:
    baseline = Baseline.read(path, study.game.id)
    for part in parts:
        if part.check.drift and part.match.players not in baseline.checks.get(part.check.name, {}):
            raise InputError(
                f"{path}: no baseline for '{part.check.name}' at {part.match.players} players. {RECORD_IT}"
            )
    return baseline


def _recorded(meter: Meter, parts: list[Part]) -> Baseline:
    study = meter.study
    checks: dict[str, dict[int, dict[str, Figure]]] = {}
    played: dict[str, dict[int, int]] = {}
    rules: dict[str, int] = {}
    for part in parts:
        text = json.dumps(part.match.ruleset.rules.model_dump(mode="json"), separators=(",", ":"))
        played.setdefault(part.check.name, {})[part.match.players] = rules.setdefault(text, len(rules))
        if part.check.drift:
            figures = checks.setdefault(part.check.name, {})[part.match.players] = part.figures(meter)
            if missing := [metric.name for metric in part.metrics if metric.name not in figures]:
                raise InputError(f"too few games to record {missing[0]}; raise --games")
    settings = {key: as_text(value) for key, value in study.request.settings.items()}
    return Baseline(
        game=study.game.id,
        seed=study.request.seed,
        games=study.games,
        settings=settings,
        checks=checks,
        networks=_networks(parts),
        rules=list(rules),
        played=played,
    )


def _networks(parts: list[Part]) -> list[str]:
    return sorted(networks_played([part.match for part in parts if part.check.drift]))


def _games_needed(lines: list[Line]) -> int | None:
    return max((line.judgement.games_needed or 0 for line in lines), default=0) or None


def _doubt(meter: Meter, part: Part, lines: list[Line]) -> str:
    unsure = {line.metric for line in lines if line.status == INCONCLUSIVE}
    metrics = [each for each in part.metrics if each.name in unsure and not each.is_searched]
    return networks_at_fault(meter.cell(part.match, part.games), metrics) if metrics else ""


def _conclusion(lines: list[Line], have_bots_changed: bool) -> str:
    status = overall({line.status for line in lines})
    culprits = [line for line in lines if line.status == status]
    if status == PASS:
        return f"The game passes: {'every limit' if len(lines) > 1 else 'its limit'} holds."
    checks = few_of(list(dict.fromkeys(f"“{line.check}”" for line in culprits)))
    limits = f"{len(culprits)} of {counted(len(lines), 'limit')} {'is' if len(culprits) == 1 else 'are'}"
    where = f"in {checks} {at_counts([line.players for line in culprits])}"
    said = (
        f"The game fails: {limits} broken, {where}."
        if status == FAIL
        else f"The game neither passes nor fails yet: {limits} in doubt, {where}."
    )
    return said + " The bots have changed since the baseline was recorded." * have_bots_changed


def _findings(lines: list[Line], disagreement: str) -> Iterator[str]:
    counts = Counter(line.status for line in lines)
    status = overall(set(counts))
    yield (
        f"{_HEADLINES[status]}: of {len(lines)} limits, {counts[PASS]} hold, {counts[FAIL]} are broken and "
        f"{counts[INCONCLUSIVE]} are in doubt."
    )
    culprits = [line for line in lines if line.status == status != PASS]
    yield from (line.sentence() for line in culprits[:_MOST_NAMED])
    if len(culprits) > _MOST_NAMED:
        yield f"The table has {len(culprits) - _MOST_NAMED} more."
    if status == FAIL and any(line.limit == DRIFT for line in culprits):
        yield "If the drift is intended, record it with --update-baseline."
    if status == INCONCLUSIVE:
        if disagreement:
            yield disagreement
        elif needed := _games_needed(lines):
            too = any(line.judgement.needs_larger_baseline for line in lines)
            baseline = ", with a baseline recorded from as many" if too else ""
            yield f"About {needed:,} games would settle it (--games {needed}){baseline}."
        if any(line.judgement.games_needed is None for line in culprits):
            yield "An estimate lies exactly on its limit, so there is no telling how many games it needs."


def _summary(lines: list[Line]) -> dict[str, Any]:
    status = overall({line.status for line in lines})
    return {
        "status": status,
        "exit_code": EXIT_CODES[status],
        "games_needed": _games_needed(lines),
        "checks": [line.as_row().columns() for line in lines],
    }


def _tables(lines: list[Line]) -> dict[str, Table]:
    readable = [
        TextsAcross(variant=line.variant, players=line.players, texts=line.as_texts()) for line in lines
    ]
    note = (
        "A signed figure is a change from the baseline. All the intervals hold together with 95% confidence."
    )
    return {
        "limits": Table.of("Limits", readable, note),
        "checks": Table.of("Checks", [line.as_row() for line in lines], shown="never"),
    }
