"""The `rules` commands."""

import json
from pathlib import Path
from typing import Annotated

import typer

from odyssey_sim.cli.shared import AsJson, GameId
from odyssey_sim.errors import InputError, unknown
from odyssey_sim.games import DEFAULT_GAME, get_game

app = typer.Typer(help="See, copy and check the rules.", no_args_is_help=True)


@app.command()
def show(
    text: Annotated[str, typer.Argument(help="Only keys that contain this, such as 'executive'.")] = "",
    game: GameId = DEFAULT_GAME,
    variant: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", help="Show this variant's values.")
    ] = "base",
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Repeatable.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of edited rules.")] = None,
    as_json: AsJson = False,
) -> None:
    """List every key that --set and variant files take, with its value and meaning."""
    from odyssey_sim.inputs.keys import as_text, list_keys, parse_settings
    from odyssey_sim.inputs.rulesets import load_ruleset

    every = list(list_keys(load_ruleset(get_game(game), variant, parse_settings(settings or []), data).rules))
    keys = [key for key in every if text.casefold() in key.key.casefold()]
    if not keys:
        raise InputError(
            unknown("key", text, [part for key in every for part in (key.key, *key.key.split("."))])
        )
    if as_json:
        print(json.dumps({key.key: {"value": key.value, "meaning": key.meaning} for key in keys}, indent=2))
        return
    lines = [key.key if key.value is None else f"{key.key} = {as_text(key.value)}" for key in keys]
    width = min(max(map(len, lines)), 56)
    for line, key in zip(lines, keys, strict=True):
        print(f"{line:{width}}  # {key.meaning}")


@app.command()
def variants(
    game: GameId = DEFAULT_GAME,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of edited rules.")] = None,
) -> None:
    """List the variants that --variant takes by name."""
    from odyssey_sim.inputs.rulesets import BASE, describe_variant, variant_files

    chosen = get_game(game)
    print(f"{BASE:12}The rules as they stand.")
    for name, path in variant_files(chosen, data).items():
        print(f"{name:11} {describe_variant(chosen, path)}")


COMMANDS = {"rules": app}
