"""Whether a drift comes from the bots, which may have changed since the baseline was recorded."""

from dataclasses import replace

from pydantic import ValidationError

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.installed import is_plug_in
from odyssey_sim.studies.check.baseline import Baseline
from odyssey_sim.studies.check.judging import FAIL, PASS
from odyssey_sim.studies.check.lines import DRIFT
from odyssey_sim.studies.check.measuring import Meter
from odyssey_sim.studies.check.metrics import find_metrics
from odyssey_sim.studies.check.parts import Part


def have_bots_changed(meter: Meter, part: Part, baseline: Baseline, together: int) -> bool:
    """They have if the baseline's own rules, played again, break its limits.

    A baseline that does not hold its rules is older than the bots that ship.
    """
    study, match = meter.study, part.match
    if not (stored := baseline.rules_of(part.check.name, match.players)):
        return not is_plug_in(match.game.id)
    try:
        rules = match.game.schema.model_validate(stored, context=match.game.names(stored))
        if rules != match.ruleset.rules:
            then = study.refitted(match.with_rules(replace(match.ruleset, rules=rules)))
            part = replace(part, match=then, metrics=find_metrics(then, part.check.metrics, ""))
    except (ValidationError, InputError):  # today's game or spec has no room for them
        return False
    # On the baseline's own games the same bots give its very figures, so even a doubt shows other bots.
    is_replay = (study.request.seed, study.games) == (baseline.seed, baseline.games)
    return any(
        each.status == FAIL or (is_replay and each.status != PASS)
        for each in part.lines(meter, baseline, together)
        if each.limit == DRIFT and (not each.problem or each.metric.startswith("bots."))
    )
