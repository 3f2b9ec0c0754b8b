"""The studies of a game's balance. Each is imported when it is called, which keeps a run quick to start."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack, cast

from odyssey_sim.api.asking import answer, parse_precision
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location, require_writable, write_file
from odyssey_sim.results.result import Result
from odyssey_sim.rules.documents import read_document
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.rules.rulesets import BASE
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.ranges import Ranges, split_ranges
from odyssey_sim.studies.request import comma_separated
from odyssey_sim.studies.run.answer import Run
from odyssey_sim.studies.spec_paths import beside

_OF_SAVING = ("out", "overwrite", "resume", "per_game")
_OF_RUNNING = ("jobs", "scheduler", "progress", "first_look", "cancel", "retune")


def simulate(*, precision: float | str | None = None, **options: Unpack[Options]) -> Result:
    """Play games and estimate win rates. Ctrl-C gives the result so far, with `partial` set.

    With `precision`, play until every win rate is known to within that many percentage points either way.
    The main tables are `characters`, `seats`, `bots` and `sources`; `result.tables` lists them all.
    """
    return answer(Run(precision=parse_precision(precision)), options)


def compare(
    *, against: Location = BASE, precision: float | str | None = None, **options: Unpack[Options]
) -> Result:
    """Each of `variants`, with `settings` on top, minus the variant `against`, which is played without them.

    The main tables are `differences`, `seat_differences`, `measure_differences` and `characters`.
    """
    from odyssey_sim.studies.compare.answer import Compare

    return answer(Compare(against=str(against), precision=parse_precision(precision)), options)


def sweep(
    ranges: Ranges,
    *,
    character: str | None = None,
    precision: float | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play every value of one key, or every pair of two: `sweep({"rounds": range(8, 13)})`.

    `character` is the one in question; by default the one that the keys name. The main tables are `sweep`
    and `seat_sweep`.
    """
    from odyssey_sim.studies.sweep.answer import Sweep

    return answer(
        Sweep(split_ranges(ranges), character=character, precision=parse_precision(precision)), options
    )


def explain(character: str, *, precision: float | str | None = None, **options: Unpack[Options]) -> Result:
    """Share a character's win rate among its skills, home and starter card, as Shapley values.

    The main tables are `skills`, `against_table` and `sources`.
    """
    from odyssey_sim.studies.explain.answer import Explain

    return answer(Explain(character, precision=parse_precision(precision)), options)


def verdict(character: str, *, full_grid: bool = False, **options: Unpack[Options]) -> Result:
    """Judge a character at every player count, with each family of bots, under each reading of the rules.

    `players` and `bots` narrow the grid; `full_grid` has slow bots play every reading too. The table `grid`
    has every character's figures.
    """
    from odyssey_sim.studies.verdict.answer import Verdict

    return answer(Verdict(character, full_grid=bool(full_grid)), options)


def audit(
    *, include: str | Sequence[str] = (), only: str | Sequence[str] = (), **options: Unpack[Options]
) -> Result:
    """Price each component, and each way of playing, by denying it to one seat; and weigh luck against skill.

    `include` adds components that are left out by default, such as "tickets". `only` prices just those, such
    as "cards" or "events.free_*". The main tables are `components`, `ways`, `luck`, `mirrors` and `duels`.
    """
    from odyssey_sim.studies.audit.answer import Audit

    return answer(Audit(include=comma_separated(include), only=comma_separated(only)), options)


def rebalance(
    *,
    vary: Ranges = (),
    keep: str | Sequence[str] = (),
    seats: bool | None = None,
    level: str | Sequence[str] = (),
    goal: str | Sequence[str] = (),
    limit: str | Sequence[str] = (),
    budget: int | float | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Look for the fewest and smallest changes that make the game fair at each player count and `level`.

    `vary` restricts the keys and their ranges, and `keep` names keys to leave alone. The seats are judged
    too, unless `seats=False` or `vary` is given. A `goal` or a `limit` bounds a metric of the gate, as
    in "sources.hotels.share>=20%". The search plays at most `budget` games; `games` sizes the
    confirmation. The main tables are `changes` and `characters`, and `result.files["variant.toml"]` is the
    variant.
    """
    from odyssey_sim.studies.rebalance.answer import Rebalance

    def several(given: str | Sequence[str]) -> tuple[str, ...]:
        return (given,) if isinstance(given, str) else tuple(given)

    question = Rebalance(
        vary=split_ranges(vary),
        keep=several(keep),
        seats=bool(seats),
        no_seats=seats is not None and not seats,
        level=several(level),
        goal=several(goal),
        limit=several(limit),
        budget=None if budget is None else parse_count(budget, "--budget"),
    )
    return answer(question, options)


def check(
    spec: Location,
    *,
    init: bool = False,
    update_baseline: bool = False,
    junit: Location | None = None,
    markdown: Location | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play a spec's checks. Options override the spec's own, and `settings` go on top of every check.

    `result.summary["status"]` is "pass", "fail" or "inconclusive", and the table `checks` has every line.
    With `init`, first write a starter spec there for the rules in the options, and record its baseline.
    """
    from odyssey_sim.studies.check.answer import Gate, Starter
    from odyssey_sim.studies.check.spec import CheckSpec

    path = Path(spec).expanduser()
    if init:
        if path.suffix.lower() != ".toml":
            raise InputError(f"{path}: a spec's file must end in .toml")
        for each in (path, path.with_suffix(".baseline.json")):
            require_writable(each, "--init", replaces=bool(options.get("overwrite")))
        unsaved: Any = {name: value for name, value in options.items() if name not in _OF_SAVING}
        write_file(path, answer(Starter(path), unsaved))
        kept = _OF_RUNNING + _OF_SAVING * ("out" in options)
        options, update_baseline = (
            cast(Options, {name: dict(options)[name] for name in kept if name in options}),
            True,
        )
    checks = read_document(path, CheckSpec)
    merged: Any = checks.model_dump(include={"game", "seed", "band", "characters"})
    merged["data"] = checks.data and beside(path, checks.data)
    merged |= {name: value for name, value in options.items() if value is not None}
    return answer(
        Gate(path, spec=checks, update_baseline=update_baseline, junit=junit, markdown=markdown), merged
    )
