"""A result as files, and those files as a result again. docs/saved-runs.md describes the format."""

import os
import re
from pathlib import Path
from typing import Any, cast

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.trees import changes, with_changes
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Manifest, Result, Table
from odyssey_sim.results.texts import columns_of, from_json, to_csv, to_json

FORMAT = 1
MANIFEST, RESULT, SUMMARY = "manifest.json", "result.json", "summary.json"
REPORT, CHARTS = "report.html", "charts"
CHECKPOINT, GAME_ROWS = ".checkpoint", "games"

Document = dict[str, Any]


def load(folder: str | os.PathLike[str]) -> Result:
    """Open a run that was saved with `--out` or `out=`. It needs neither the rule files nor the bots."""
    path = Path(folder).expanduser()
    if path.name in (MANIFEST, RESULT, SUMMARY) and path.is_file():
        path = path.parent
    if not path.is_dir():
        raise InputError(f"{path}: no such folder")
    if not (path / RESULT).exists() and (path / CHECKPOINT).is_dir():
        raise InputError(f"{path}: this run has no result yet. If it was stopped, repeat it with --resume.")
    if not (path / MANIFEST).exists():
        raise InputError(f"{path}: not a saved run, as it has no {MANIFEST}. --out DIR saves one.")
    manifest, result = read_document(path / MANIFEST), read_document(path / RESULT)
    try:
        return Result(
            kind=manifest["kind"],
            findings=_findings(result, manifest),
            tables={name: _table(stored) for name, stored in result["tables"].items()},
            summary=result["summary"],
            manifest=_whole_manifest(manifest),
            partial=manifest["partial"],
            files=result["files"],
            conclusions=[Finding(**each) for each in result.get("conclusions", ())],
        )
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise InputError(f"{path}: {MANIFEST} or {RESULT} is damaged ({error!r})") from None


def read_document(path: Path) -> Document:
    try:
        document = from_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror})") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: damaged, not valid JSON ({error})") from None
    version = document.get("format") if isinstance(document, dict) else None
    if not isinstance(version, int) or version < 1:
        raise InputError(f"{path}: not part of a saved run, as it has no format number")
    if version > FORMAT:
        raise InputError(
            f"{path}: this is format {version}, from a newer Odyssey Sim; this one reads {FORMAT}"
        )
    return dict(document)


def as_files(result: Result, *, with_game_rows: bool = False) -> dict[str, str]:
    """Texts by file name, in the order in which to put them in place: the run exists once the last does."""
    stored = {
        "format": FORMAT,
        "findings": result.findings,
        "findings_about": [each.about() for each in result.findings],
        "conclusions": [{"text": each, **each.about()} for each in result.conclusions],
        "summary": result.summary,
        "tables": {name: _stored_table(table) for name, table in result.tables.items()},
        "files": result.files,
    }
    files = {
        SUMMARY: to_json(result.to_json()),
        **{f"{name}.csv": to_csv(table.rows) for name, table in result.tables.items()},
        **result.files,
        RESULT: to_json(stored),
    }
    manifest = {
        "format": FORMAT,
        "kind": result.kind,
        "partial": result.partial,
        "contents": [*files, GAME_ROWS] if with_game_rows else list(files),
        **{key: value for key, value in result.manifest.items() if key not in ("rules", "rules_by_players")},
        **_rules_in_brief(result.manifest),
    }
    return {MANIFEST: to_json(manifest), **files}


def _findings(result: Document, manifest: Document) -> list[Finding]:
    if "findings_about" in result:
        pairs = zip(result["findings"], result["findings_about"], strict=True)
        return [Finding(text, **about) for text, about in pairs]
    # Before version 0.2, only a finding's first words said what it was about.
    variants = "|".join(map(re.escape, [*manifest["rules"], *manifest["rule_changes"]]))
    findings: list[Finding] = []
    for text in result["findings"]:
        label = re.match(rf"({variants}), (\d+) players\b", text)
        variant, players = (label[1], int(label[2])) if label else (None, None)
        is_first = all((each.variant, each.players) != (variant, players) for each in findings)
        findings.append(Finding(text, variant, players, is_first and bool(label or not findings)))
    return findings


def _stored_table(table: Table) -> Document:
    columns = columns_of(table.rows)
    rows = [list(row.values()) if list(row) == columns else row for row in table.rows]
    about = {name: value for name, value in vars(table).items() if name != "rows"}
    return {**about, "columns": columns, "rows": rows}


def _table(stored: Document) -> Table:
    columns = stored["columns"]
    rows = [row if isinstance(row, dict) else dict(zip(columns, row, strict=True)) for row in stored["rows"]]
    about = {name: stored[name] for name in Table.__dataclass_fields__ if name in stored and name != "rows"}
    return Table(rows=rows, **about)


def _rules_in_brief(manifest: Manifest) -> Document:
    """The first variant in full, the others as changes to it, and a count as changes to its variant."""
    rules = manifest["rules"]
    names = list(rules)
    brief: Document = {"rule_changes": {name: _changes(rules[names[0]], rules[name]) for name in names[1:]}}
    if by_players := manifest.get("rules_by_players"):
        brief["rule_changes_by_players"] = {
            name: {players: _changes(rules[name], own) for players, own in counts.items()}
            for name, counts in by_players.items()
        }
    return brief | {"rules": {name: rules[name] for name in names[:1]}}


def _changes(before: Document, after: Document) -> list[Document]:
    return [{"path": path, "value": new} for path, _, new in changes(before, after, ordered=True)]


def _whole_manifest(stored: Document) -> Manifest:
    own = ("format", "kind", "partial", "contents", "rule_changes", "rule_changes_by_players")
    manifest = {key: value for key, value in stored.items() if key not in own}
    rules = manifest["rules"] = dict(stored["rules"])
    for name, listed in stored["rule_changes"].items():
        rules[name] = with_changes(next(iter(rules.values())), listed)
    if by_players := stored.get("rule_changes_by_players"):
        manifest["rules_by_players"] = {
            name: {players: with_changes(rules[name], listed) for players, listed in counts.items()}
            for name, counts in by_players.items()
        }
    return cast(Manifest, manifest)
