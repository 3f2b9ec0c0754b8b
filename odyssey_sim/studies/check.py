"""`check`: a gate that fails when a balance metric leaves its band or drifts from its baseline."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import require_writable, write_file
from odyssey_sim.inputs.documents import read_document
from odyssey_sim.inputs.keys import as_text, parse_settings
from odyssey_sim.matches.identity import digest
from odyssey_sim.result.result import Result, Table
from odyssey_sim.stats.intervals import INCONCLUSIVE
from odyssey_sim.stats.tallies import Tally
from odyssey_sim.studies.gate.baseline import RECORD_IT, Baseline, Figure
from odyssey_sim.studies.gate.judging import EXIT_CODES, FAIL, PASS, overall
from odyssey_sim.studies.gate.lines import DRIFT, Line, as_junit, as_markdown
from odyssey_sim.studies.gate.parts import Part, parts_of_check
from odyssey_sim.studies.gate.spec import CheckSpec
from odyssey_sim.studies.options import Location, Options
from odyssey_sim.studies.spec_paths import beside
from odyssey_sim.studies.study import Study

_MOST_NAMED = 8
_HEADLINES = {PASS: "Passed", FAIL: "Failed", INCONCLUSIVE: "Inconclusive"}


def check(
    spec: Location,
    *,
    update_baseline: bool = False,
    junit: Location | None = None,
    markdown: Location | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play a spec's checks. Options override the spec's own, and `settings` go on top of every check.

    `result.summary["status"]` is "pass", "fail" or "inconclusive", and the table `checks` has every line.
    """
    path = Path(spec).expanduser()
    rules = read_document(path, CheckSpec)
    baseline_path = Path(beside(path, rules.baseline or f"{path.stem}.baseline.json"))
    has_drift = any(each.drift for each in rules.checks)
    if update_baseline and not has_drift:
        raise InputError(f"{path}: no check has a drift, so there is no baseline to update")
    outputs = {
        "--junit": junit,
        "--markdown": markdown,
        "the baseline": baseline_path if update_baseline else None,
    }
    targets = {option: Path(target) for option, target in outputs.items() if target}
    for option, target in targets.items():
        require_writable(target, option)
    if len({each.resolve() for each in (path, baseline_path, *targets.values())}) < 2 + bool(junit) + bool(
        markdown
    ):
        raise InputError("the spec, its baseline, --junit and --markdown must be different files")
    with Study("check", _with_defaults(path, rules, options), rules.games, [str(spec)]) as study:
        study.settings = parse_settings(options.get("settings") or {})
        variant = study.variants[0] if options.get("variants") else None
        if len(study.variants) > 1:
            raise InputError("check takes one --variant, which stands in for that of every check")
        parts = [part for each in rules.checks for part in parts_of_check(study, path, each, variant)]
        baseline = _stored(baseline_path, study, parts) if has_drift and not update_baseline else None
        tallies = _play(study, parts)
        if update_baseline:
            baseline = _recorded(study, parts, tallies)
            write_file(baseline_path, baseline.as_text())
        together = sum(len(part.metrics) * part.limit_count for part in parts)
        lines = [
            line
            for part, tally in zip(parts, tallies, strict=True)
            for line in part.lines(study, tally, baseline, together)
        ]
        findings = [
            *_findings(lines),
            *[f"The baseline is now recorded in {baseline_path}."] * update_baseline,
        ]
        files = {
            "junit.xml": as_junit(path.stem, lines),
            "check.md": as_markdown(
                path.stem, findings, lines, f"{study.games:,} games each, seed {study.seed}."
            ),
        }
        for option, name in (("--junit", "junit.xml"), ("--markdown", "check.md")):
            if option in targets:
                write_file(targets[option], files[name])
        return study.result(findings, _tables(lines), _summary(lines), files=files)


def _with_defaults(path: Path, spec: CheckSpec, options: Options) -> Any:
    """Settings are left out, since they need only fit the checks' variants, and not the base."""
    own = spec.model_dump(include={"game", "seed", "band", "characters"})
    own["data"] = spec.data and beside(path, spec.data)
    return own | {name: value for name, value in options.items() if value is not None and name != "settings"}


def _play(study: Study, parts: list[Part]) -> list[Tally]:
    """Checks of the same match share its games."""
    keys = [digest(part.match) for part in parts]
    matches = {key: part.match for key, part in zip(keys, parts, strict=True)}
    tallies = {key: study.tally(match, study.games) for key, match in matches.items()}
    return [tallies[key] for key in keys]


def _stored(path: Path, study: Study, parts: list[Part]) -> Baseline:
    baseline = Baseline.read(path, study.game.id)
    for part in parts:
        if part.check.drift and part.match.players not in baseline.checks.get(part.check.name, {}):
            raise InputError(
                f"{path}: no baseline for '{part.check.name}' at {part.match.players} players. {RECORD_IT}"
            )
    return baseline


def _recorded(study: Study, parts: list[Part], tallies: list[Tally]) -> Baseline:
    checks: dict[str, dict[int, dict[str, Figure]]] = {}
    for part, tally in zip(parts, tallies, strict=True):
        if part.check.drift:
            figures = checks.setdefault(part.check.name, {})[part.match.players] = part.figures(tally)
            if missing := [metric.name for metric in part.metrics if metric.name not in figures]:
                raise InputError(f"too few games to record {missing[0]}; raise --games")
    settings = {key: as_text(value) for key, value in study.settings.items()}
    return Baseline(game=study.game.id, seed=study.seed, games=study.games, settings=settings, checks=checks)


def _games_needed(lines: list[Line]) -> int | None:
    return max((line.judgement.games_needed or 0 for line in lines), default=0) or None


def _findings(lines: list[Line]) -> Iterator[str]:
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
        if needed := _games_needed(lines):
            too = any(line.judgement.needs_larger_baseline for line in lines)
            baseline = ", with a baseline recorded from as many" * too
            yield f"About {needed:,} games would settle it (--games {needed}){baseline}."
        if any(line.judgement.games_needed is None for line in culprits):
            yield "An estimate lies exactly on its limit, so there is no telling how many games it needs."


def _summary(lines: list[Line]) -> dict[str, Any]:
    status = overall({line.status for line in lines})
    return {
        "status": status,
        "exit_code": EXIT_CODES[status],
        "games_needed": _games_needed(lines),
        "checks": [line.as_row() for line in lines],
    }


def _tables(lines: list[Line]) -> dict[str, Table]:
    readable = [{"variant": line.variant, "players": line.players, **line.as_texts()} for line in lines]
    note = (
        "A signed figure is a change from the baseline. All the intervals hold together with 95% confidence."
    )
    return {
        "limits": Table("Limits", readable, note=note),
        "checks": Table("Checks", [line.as_row() for line in lines], shown="never"),
    }
