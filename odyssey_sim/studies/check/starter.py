"""A first spec for a designer's own rules: it holds them where they stand today."""

import math
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

import tomlkit

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.core.shell import way_to
from odyssey_sim.rules.fields import FORMAT
from odyssey_sim.rules.keys import as_text
from odyssey_sim.rules.rulesets import BASE
from odyssey_sim.stats.intervals import BALANCED, DEFAULT_BAND, Moments
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.check.metrics import Metric, find_metrics
from odyssey_sim.studies.spec_paths import from_folder
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import disagreement

_DRIFTS = {
    "win rates hold still": (["characters.*.win_rate", "seats.*.win_rate"], 0.015),
    "scores hold still": (["characters.*.mean_vp"], 1.0),
    "the sources of the score hold still": (["sources.*.share"], 0.01),
    "components stay in use": (["*.use"], 0.02),
    "leads hold still": (["leads.half_time"], 0.02),
}
_TOGETHER = 200  # about as many intervals as the spec will have
_ROOM = 3  # times an interval's reach: a drift that chance alone neither breaks nor leaves in doubt
_MOST_RATE, _MOST_DEVIATIONS = 0.15, 0.5  # a larger drift, in a rate or in a score, would guard nothing


def starter_spec(study: Study, meter: Meter, path: Path) -> str:
    request = study.request
    if len(request.variants) > 1:
        raise InputError("check --init takes one --variant")
    shared = {
        "format": FORMAT,
        "game": way_to(study.game.file, path.parent) if study.game.file else study.game.id,
        "data": request.data and way_to(request.data, path.parent),
        "characters": list(request.characters),
        "band": request.band != DEFAULT_BAND and request.band,
        "games": study.games,
    }
    settings = tomlkit.inline_table()
    settings.update({key: as_text(value) for key, value in request.settings.items()})
    table = {
        "variant": from_folder(path.parent, request.variants[0] if request.variants else BASE, is_stack=True),
        "players": list(request.player_counts),
        "bots": [from_folder(path.parent, each) for each in request.bots],
        "settings": settings,
    }
    table = {key: value for key, value in table.items() if value}
    heading = tomlkit.dumps({key: value for key, value in shared.items() if value} | {"seed": request.seed})
    checks = [indent(tomlkit.dumps({"checks": [own | table]}), mark) for mark, own in _checks(study, meter)]
    note = "# A check behind # does not hold today. After an intended change, use --update-baseline.\n"
    return "\n".join([note + heading, *checks])


def _checks(study: Study, meter: Meter) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with what goes before its lines."""
    matches = study.matches()
    for name, (patterns, least) in _DRIFTS.items():
        try:
            found = [(each, match) for match in matches for each in find_metrics(match, patterns, "")]
        except InputError:  # this game, or this mode, has none
            continue
        if len(found) <= len(matches) and patterns[0].startswith("sources"):  # one source is always the whole
            continue
        cells = [meter.cell(match) for match in matches]
        most = _MOST_RATE if found[0][0].is_rate else _MOST_DEVIATIONS * max(map(_deviation, cells))
        estimates = [meter.estimate(metric, match, _TOGETHER) for metric, match in found]
        reach = max((each.margin for each in estimates if each and math.isfinite(each.margin)), default=0)
        if most:
            yield (
                "",
                {
                    "name": name,
                    "metrics": patterns,
                    "drift": float(f"{min(max(least, _ROOM * reach), most):.2g}"),
                },
            )
        if math.sqrt(2) * reach > most > 0:  # the baseline's interval and a new one together
            cure = max(networks_at_fault(meter.cell(match), [metric]) for metric, match in found)
            warnings.warn(
                f"'{name}' is measured too roughly to pass any change, however harmless. "
                + (cure or "Give --init more --games."),
                InputWarning,
                stacklevel=1,
            )
    for key in () if any(match.mode.is_cooperative for match in matches) else ("character", "seat"):
        holds = all(
            row.verdict == BALANCED
            for match in matches
            for row in meter.cell(match).rates(key, among=_TOGETHER // 6)
        )
        check = {"name": f"every {key} is fair", "metrics": [f"{key}s.*.win_rate"], "fair": True}
        yield "" if holds else "# ", check


def _deviation(cell: Cell) -> float:
    """Of one player's score."""
    sums = Moments.of(cell.tally["seats.score"].sum(axis=0))
    return math.sqrt(max(sums.xx / sums.n - sums.mean() ** 2, 0))


def networks_at_fault(cell: Cell, metrics: Sequence[Metric]) -> str:
    pairs = ((each.read(cell, 1), each.read(cell.by_chance, 1)) for each in metrics)
    return disagreement(cell.match, ((whole, chance) for whole, chance in pairs if whole and chance))
