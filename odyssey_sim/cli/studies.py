"""The commands that play many games and print a result."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import odyssey_sim
from odyssey_sim.cli.shared import AsJson, plays_games, show
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.studies.options import Options

if TYPE_CHECKING:
    from odyssey_sim.results.result import Result

Character = Annotated[str, Argument(metavar="CHARACTER", help="Such as executive.")]
Spec = Annotated[Path, Argument(metavar="SPEC", help="A TOML file; see experiments/.")]
Precision = Annotated[
    str | None,
    Option(
        metavar="POINTS",
        help="Play until the intervals are within ± this many percentage points; --games is then a limit.",
    ),
]


def study(
    *, details: str | None = "Show every table.", without: tuple[str, ...] = ()
) -> Callable[[Callable[..., "Result"]], Callable[..., None]]:
    """Make a command of a function that returns a result. `details` is the help of --details, if any."""

    def decorate(ask: Callable[..., "Result"]) -> Callable[..., None]:
        @functools.wraps(ask)
        def command(*, as_json: bool, details: bool = False, **values: Any) -> None:
            result = show(lambda: ask(**values), as_json=as_json, details=details)
            raise Exit(result.summary.get("exit_code", 0))

        flags = {"details": Annotated[bool, Option("--details", help=details)]} if details else {}
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=False, annotation=kind)
            for name, kind in {**flags, "as_json": AsJson}.items()
        ]
        own = inspect.signature(ask).parameters.values()
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return plays_games(without=without)(command)

    return decorate


@study(details="Also show VP by source and design health.")
def run(options: Options, precision: Precision = None) -> "Result":
    """Play games and report win rates by character, seat and bot.

    By default 100,000 games by the quick bots on the printed rules, and 20,000 by the learner on others.
    """
    return odyssey_sim.simulate(precision=precision, **options)


@study()
def compare(
    options: Options,
    against: Annotated[str, Option(metavar="NAME_OR_FILE", help="The variant to measure from.")] = "base",
    precision: Precision = None,
) -> "Result":
    """Measure what --set or --variant changes, on the same games. 12,000 games by default."""
    return odyssey_sim.compare(against=against, precision=precision, **options)


@study()
def sweep(
    options: Options,
    ranges: Annotated[
        list[str],
        Argument(
            metavar="KEY=VALUES...",
            help="One or two, such as rounds=8..12, rest_points=0..9k:3k or award_seats=shared,per_player.",
        ),
    ],
    character: Annotated[
        str | None, Option(metavar="NAME", help="The one in question. Default the one in the keys.")
    ] = None,
    precision: Precision = None,
) -> "Result":
    """Show win rates as one or two rules run over a range. 8,000 games a value by default."""
    return odyssey_sim.sweep(ranges, character=character, precision=precision, **options)


@study()
def explain(options: Options, character: Character, precision: Precision = None) -> "Result":
    """Show what each of a character's skills is worth in win rate. 6,000 games by default."""
    return odyssey_sim.explain(character, precision=precision, **options)


@study()
def verdict(
    options: Options,
    character: Character,
    full_grid: Annotated[bool, Option("--full-grid", help="Have slow bots play every reading too.")] = False,
) -> "Result":
    """Say whether a character is overpowered, over player counts, bots and readings of the rules.

    By default every player count and family of bots, and 20,000 games for each combination.
    """
    return odyssey_sim.verdict(character, full_grid=full_grid, **options)


@study(details=None, without=("per_game",))
def audit(
    options: Options,
    include: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="Also price these: tickets, routes or hotels. Repeatable."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="KEY", help="Price just these: cards, or 'events.free_*'. Repeatable."),
    ] = None,
) -> "Result":
    """Price every card, event, achievement and the like by denying it to one seat; weigh luck against skill.

    --games, 4,000 by default, is for each component.
    """
    return odyssey_sim.audit(include=include or (), only=only or (), **options)


@study()
def rebalance(
    options: Options,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY[=VALUES]",
            help="Change only these: characters.executive, or 'characters.*.income_vp=0..3'. Repeatable.",
        ),
    ] = None,
    keep: Annotated[list[str] | None, Option(metavar="KEY", help="Leave these alone. Repeatable.")] = None,
    seats: Annotated[
        bool | None, Option("--seats/--no-seats", help="Judge the seats too. The default, without --vary.")
    ] = None,
    level: Annotated[
        list[str] | None,
        Option(metavar="BOTS[@BAND]", help="A table to be fair at: learner, or quick@0.2. Repeatable."),
    ] = None,
    goal: Annotated[
        list[str] | None,
        Option(metavar="BOUND", help="Reach this too, such as 'sources.hotels.share>=20%'. Repeatable."),
    ] = None,
    limit: Annotated[
        list[str] | None, Option(metavar="BOUND", help="As --goal, but it comes before fairness. Repeatable.")
    ] = None,
    budget: Annotated[
        str | None, Option(metavar="N", help="The most games for the search. Default 15 times --games.")
    ] = None,
) -> "Result":
    """Search for a small change that makes the game fair; --out saves it as variant.toml and errata.

    --games, 40,000 by default, sizes the confirmation on a fresh seed.
    """
    return odyssey_sim.rebalance(
        vary=vary or (),
        keep=keep or (),
        seats=seats,
        level=level or (),
        goal=goal or (),
        limit=limit or (),
        budget=budget,
        **options,
    )


@study(details=None)
def check(
    options: Options,
    spec: Spec,
    init: Annotated[
        bool,
        Option("--init", help="Write SPEC as a starter for the rules in these options, and its baseline."),
    ] = False,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Record today's figures as the baseline for drift.")
    ] = False,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[Path | None, Option(metavar="FILE", help="Write a summary in Markdown.")] = None,
) -> "Result":
    """Guard balance in CI: exit 0 if a spec's limits hold, 1 if one is broken, 3 if it takes more games.

    Options override the spec's own, and --set goes on top of every check.
    """
    return odyssey_sim.check(
        spec, init=init, update_baseline=update_baseline, junit=junit, markdown=markdown, **options
    )


@study()
def experiment(options: Options, spec: Spec) -> "Result":
    """Run the study that a spec describes, and save it in results/ under the spec's name.

    Options override the spec's own.
    """
    return odyssey_sim.experiment(spec, **options)


@study(details=None, without=("retune", "band", "per_game"))
def tune(
    options: Options,
    bot: Annotated[str | None, Argument(help="A name or file. Default greedy.")] = None,
    save: Annotated[
        Path | None,
        Option(metavar="FILE", help="For the weights. Default BOT-tuned.toml, unless --out is given."),
    ] = None,
    generations: Annotated[str, Option(metavar="N", help="Rounds of the search.")] = "24",
    trial_games: Annotated[
        str | None, Option(metavar="N", help="Games for each candidate in a round. Default: the bot's own.")
    ] = None,
    shared: Annotated[bool, Option("--shared", help="Fit one set of weights for all characters.")] = False,
) -> "Result":
    """Fit a bot's weights for each character, and confirm the gain with --games on fresh seeds."""
    from odyssey_sim.engine.registry import get_game

    if save is None and "out" not in options:
        spec = bot or get_game(options.get("game", DEFAULT_GAME)).default_bots[0]
        save = Path(f"{Path(spec.partition(':')[0]).stem}-tuned.toml")
    return odyssey_sim.tune(
        bot, save=save, generations=generations, trial_games=trial_games, shared=shared, **options
    )


@study(details="Also show every interval.", without=("per_game",))
def tournament(
    options: Options,
    ladder: Annotated[
        str | None,
        Option(metavar="A,B,...", help="Bots of rising skill, or 'none'. Each game has a default."),
    ] = None,
    ladder_games: Annotated[
        str | None, Option(metavar="N", help="Games for each rung. Default --games, up to 3000.")
    ] = None,
) -> "Result":
    """Rank bots (by default all built-in ones), find each character's best, and climb the skill ladder."""
    return odyssey_sim.tournament(ladder=ladder, ladder_games=ladder_games, **options)
