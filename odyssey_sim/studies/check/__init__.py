"""`check`: a gate that fails when a balance metric leaves its band or drifts from its baseline."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated

from odyssey_sim.studies.arguments import FILE, FLAG, Option
from odyssey_sim.studies.question import Command

_INIT = "Write SPEC as a starter for the rules in these options, and its baseline."


@dataclass(frozen=True)
class Gate(Command):
    """Guard balance in CI: exit 0 if a spec's limits hold, 1 if one is broken, 3 if it takes more games.

    Options override the spec's own, and --set goes on top of every check.
    """

    name, summary = "check", "Guard balance in CI."
    title = "Does it pass the balance check?"
    returns = (
        '`summary["status"]` is "pass", "fail" or "inconclusive", and the table `checks` has every line.'
    )
    details = None
    usual_games, learner_games = 100_000, 20_000

    spec: Annotated[Path, Option(FILE, "SPEC", "A TOML file; see experiments/.")]
    _: KW_ONLY
    init: Annotated[bool, Option(FLAG, None, _INIT)] = False
    update_baseline: Annotated[
        bool, Option(FLAG, None, "Record today's figures as the baseline for drift.")
    ] = False
    junit: Annotated[Path | None, Option(FILE, "FILE", "Write JUnit XML.")] = None
    markdown: Annotated[Path | None, Option(FILE, "FILE", "Write a summary in Markdown.")] = None
