"""The `bots` commands."""

import json
import re
from typing import Annotated

from typer import Argument, Option, Typer

from odyssey_sim.cli.shared import AsJson, GameId
from odyssey_sim.cli.studies import command_for
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.shell import as_command
from odyssey_sim.studies.bots_check import CheckBot

app = Typer(help="List the built-in bots, start your own, and check it.", no_args_is_help=True)


@app.command("list")
def list_bots(
    bot: Annotated[str | None, Argument(help="A name or file: show this bot's weights.")] = None,
    game: GameId = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List the built-in bots, or one bot's weights."""
    from odyssey_sim.bots.specs import built_in_bots, resolve_bot
    from odyssey_sim.engine.registry import get_game
    from odyssey_sim.present.layout import Grid
    from odyssey_sim.present.terminal import new_console, print_grid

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
        return
    if bot:
        (shown,) = bots
        values = shown.weights_for("")
        rows = [
            [name, f"{values[name]:g}", f"{each.low:g} to {each.high:g}", each.meaning]
            for name, each in shown.declared_weights.items()
        ]
        headers = ["weight", "default", "range", "meaning"]
        grid = Grid(f"{shown.name}: {shown.description}", headers, rows, [False, True, True, False])
    else:
        rows = [[each.name, str(len(each.declared_weights)), each.description] for each in bots]
        title = f"{chosen.title} bots; the quick mix is {', '.join(chosen.default_bots)}"
        grid = Grid(title, ["bot", "weights", "strategy"], rows, [False, True, False])
    print_grid(grid, new_console())


@app.command()
def new(
    name: Annotated[str, Argument(help="The bot is written to NAME.py.")],
    game: GameId = DEFAULT_GAME,
    python: Annotated[bool, Option("--python", help="Plain Python: slower, but any code runs.")] = False,
) -> None:
    """Write a working, commented bot to start from."""
    from odyssey_sim.bots.specs import built_in_bots
    from odyssey_sim.core.files import new_python_file, write_file
    from odyssey_sim.engine.registry import get_game

    chosen = get_game(game)
    path = new_python_file(name, "bot")
    text = (chosen.starter_bot or built_in_bots(chosen)[chosen.default_bots[0]]).read_text("utf-8")
    if python:
        text = re.sub(r"^@jit\b.*\n|, jit\b", "", text, flags=re.MULTILINE)
    write_file(path, text)
    which = "" if chosen.id == DEFAULT_GAME else f" --game {as_command([chosen.argument])}"
    print(f"Wrote {path}. Edit it, then try:")
    print(f"  odyssey-sim bots check {path}{which}")
    print(f"  odyssey-sim run --bots {path},{chosen.default_bots[0]}{which}")


app.command()(command_for(CheckBot))
