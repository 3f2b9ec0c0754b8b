"""The commands about bots: `bots list`, `bots new`, `bots check`, `tune` and `tournament`."""

import json
from pathlib import Path
from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.cli.shared import AsJson, GameId, plays_games, show
from odyssey_sim.core.errors import BotError, InputError
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.studies.options import Options

app = typer.Typer(help="List the built-in bots, start your own, and check it.", no_args_is_help=True)


@app.command("list")
def list_bots(
    bot: Annotated[str | None, typer.Argument(help="A name or file: show this bot's weights.")] = None,
    game: GameId = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List the built-in bots, or one bot's weights."""
    from odyssey_sim.contract.registry import get_game
    from odyssey_sim.matches.bot_specs import built_in_bots, resolve_bot
    from odyssey_sim.report.layout import Grid
    from odyssey_sim.report.terminal import new_console, print_grid

    chosen = get_game(game)
    bots = [resolve_bot(chosen, name) for name in ([bot] if bot else built_in_bots(chosen))]
    if as_json:
        fields = ("default", "low", "high", "meaning", "tunable")
        listing = {
            each.name: {
                "description": each.description,
                "weights": {
                    name: {field: getattr(weight, field) for field in fields}
                    for name, weight in each.declared_weights.items()
                },
            }
            for each in bots
        }
        print(json.dumps(listing, indent=2))
    elif bot:
        rows = [
            [
                name,
                f"{bots[0].weights.get(name, weight.default):g}",
                f"{weight.low:g} to {weight.high:g}",
                weight.meaning,
            ]
            for name, weight in bots[0].declared_weights.items()
        ]
        title = f"{bots[0].name}: {bots[0].description}"
        print_grid(
            Grid(title, ["weight", "default", "range", "meaning"], rows, [False, True, True, False]),
            new_console(),
        )
    else:
        rows = [[each.name, str(len(each.declared_weights)), each.description] for each in bots]
        title = f"{chosen.title} bots; the default mix is {', '.join(chosen.default_bots)}"
        print_grid(Grid(title, ["bot", "weights", "strategy"], rows, [False, True, False]), new_console())


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The bot is written to NAME.py.")],
    game: GameId = DEFAULT_GAME,
    python: Annotated[
        bool, typer.Option("--python", help="Plain Python: slower, but any code runs.")
    ] = False,
) -> None:
    """Write a working, commented bot to start from."""
    import re

    from odyssey_sim.contract.registry import get_game
    from odyssey_sim.core.files import write_file
    from odyssey_sim.matches.bot_specs import built_in_bots

    chosen = get_game(game)
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    if not re.fullmatch(r"\w[\w.-]*", path.stem) or "," in name:
        raise InputError(f"'{name}': name a bot with letters, digits, hyphens and underscores")
    text = (chosen.starter_bot or built_in_bots(chosen)[chosen.default_bots[0]]).read_text("utf-8")
    if python:
        text = re.sub(r"^@jit\b.*\n|, jit\b", "", text, flags=re.MULTILINE)
    if path.exists():
        raise InputError(f"{path}: this file exists; choose another name")
    write_file(path, text)
    which = "" if chosen.id == DEFAULT_GAME else f" --game {chosen.id}"
    print(f"Wrote {path}. Edit it, then try:")
    print(f"  odyssey-sim bots check {path}{which}")
    print(f"  odyssey-sim run --bots {path},{chosen.default_bots[0]}{which}")


@app.command()
@plays_games(without=("bots", "retune", "band", "per_game"))
def check(
    bot: Annotated[str, typer.Argument(help="A .py file, or any bot that --bots takes.")],
    options: Options,
    as_json: AsJson = False,
) -> None:
    """Find illegal moves, exceptions, writes to the game and non-determinism; measure speed and strength."""
    result = show(lambda: odyssey_sim.check_bot(bot, **options), as_json=as_json)
    if not result.summary["passed"]:
        raise typer.Exit(BotError.exit_code)


@plays_games(without=("retune", "band", "per_game"))
def tune(
    options: Options,
    bot: Annotated[str | None, typer.Argument(help="A name or file. Default greedy.")] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For the weights. Default BOT-tuned.toml, unless --out is given."),
    ] = None,
    generations: Annotated[str, typer.Option(metavar="N", help="Rounds of the search.")] = "24",
    trial_games: Annotated[
        str | None,
        typer.Option(metavar="N", help="Games for each candidate in a round. Default: the bot's own."),
    ] = None,
    shared: Annotated[
        bool, typer.Option("--shared", help="Fit one set of weights for all characters.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fit a bot's weights for each character, and confirm the gain with --games on fresh seeds."""
    from odyssey_sim.contract.registry import get_game

    if save is None and "out" not in options:
        stem = Path(
            (bot or get_game(options.get("game", DEFAULT_GAME)).default_bots[0]).partition(":")[0]
        ).stem
        save = Path(f"{stem}-tuned.toml")
    search = {"generations": generations, "trial_games": trial_games, "shared": shared}
    show(lambda: odyssey_sim.tune(bot, save=save, **search, **options), as_json=as_json)  # type: ignore[arg-type]


@plays_games(without=("per_game",))
def tournament(
    options: Options,
    ladder: Annotated[
        str | None,
        typer.Option(metavar="A,B,...", help="Bots of rising skill, or 'none'. Each game has a default."),
    ] = None,
    ladder_games: Annotated[
        str | None, typer.Option(metavar="N", help="Games for each rung. Default --games, up to 3000.")
    ] = None,
    details: Annotated[bool, typer.Option("--details", help="Also show every interval.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rank bots (by default all built-in ones), find each character's best, and climb the skill ladder."""
    show(
        lambda: odyssey_sim.tournament(ladder=ladder, ladder_games=ladder_games, **options),
        as_json=as_json,
        details=details,
    )
