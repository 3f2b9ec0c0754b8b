"""The `rules` commands."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import odyssey_sim
from odyssey_sim.cli.shared import AsJson, DataPath, GameId
from odyssey_sim.core.errors import InputError, unknown
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.shell import as_command

app = typer.Typer(help="See, copy, print and check the rules.", no_args_is_help=True)

Variant = Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="With this variant's changes.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a rule. Repeatable.")
]


@app.command()
def show(
    text: Annotated[str, typer.Argument(help="Only keys that contain this, such as 'executive'.")] = "",
    game: GameId = DEFAULT_GAME,
    variant: Variant = "base",
    settings: Settings = None,
    data: DataPath = None,
    players: Annotated[
        list[str] | None, typer.Option(metavar="N", help="Show the values that this many players play with.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List every key that --set and variant files take, with its value, meaning and range."""
    from odyssey_sim.engine.registry import get_game
    from odyssey_sim.rules.doubts import replacements
    from odyssey_sim.rules.keys import as_text, parse_settings
    from odyssey_sim.rules.listing import keys_of
    from odyssey_sim.rules.player_counts import parse_players, split_key
    from odyssey_sim.rules.rulesets import load_ruleset
    from odyssey_sim.rules.shapes import range_at

    chosen = get_game(game)
    counts = parse_players(players or [], chosen.player_counts)
    ruleset = load_ruleset(chosen, variant, parse_settings(settings or []), data)
    for sentence in replacements(ruleset):
        print(sentence, file=sys.stderr)
    every = keys_of(ruleset, counts)
    keys = [key for key in every if text.casefold() in key.key.casefold()]
    if not keys:
        raise InputError(
            unknown("key", text, [part for key in every for part in (key.key, *key.key.split("."))])
        )
    ranges = [range_at(chosen.schema, split_key(key.key)[1]) for key in keys]
    if as_json:
        shown = {
            key.key: {"value": key.value, "meaning": key.meaning, "range": span and [span.low, span.high]}
            for key, span in zip(keys, ranges, strict=True)
        }
        print(json.dumps(shown, indent=2))
        return
    lines = [key.key if key.value is None else f"{key.key} = {as_text(key.value)}" for key in keys]
    width = min(max(map(len, lines)), 56)
    for line, key, span in zip(lines, keys, ranges, strict=True):
        print(f"{line:{width}}  # {key.meaning}{f' ({span})' if span else ''}")


@app.command()
def variants(game: GameId = DEFAULT_GAME, data: DataPath = None) -> None:
    """List the variants that --variant takes by name."""
    from odyssey_sim.engine.registry import get_game
    from odyssey_sim.rules.rulesets import BASE, describe_variant, recipe_files, variant_files

    chosen = get_game(game)
    if data and not data.expanduser().exists():
        raise InputError(f"{data}: no such folder")
    print(f"{BASE:12}The rules as they stand.")
    for name, path in variant_files(chosen, data).items():
        print(f"{name:11} {describe_variant(chosen, path)}")
    if recipes := recipe_files(chosen, data):
        print("\nThe cookbook, to lay over any of them, as in base+NAME:")
        for name, path in recipes.items():
            print(f"{name:{max(map(len, recipes))}} {describe_variant(chosen, path)}")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR_OR_FILE.xlsx", help="A folder, or a workbook.")],
    game: GameId = DEFAULT_GAME,
    variant: Variant = "base",
    settings: Settings = None,
    data: DataPath = None,
    players: Annotated[
        str | None, typer.Option(metavar="N", help="Write the values that this many players play with.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace rule files already there.")] = False,
) -> None:
    """Write an editable copy of the rules, with any changes applied. --data plays it."""
    from odyssey_sim.engine.registry import get_game

    files = odyssey_sim.export_rules(
        folder, game=game, variant=variant, settings=settings, data=data, players=players, overwrite=overwrite
    )
    chosen, names = get_game(game), [each.name for each in files if each.parent == folder.expanduser()]
    contents = f": {', '.join(names)}{' and the variants' * (len(files) > len(names))}" * bool(names)
    game_option = "" if chosen.id == DEFAULT_GAME else f" --game {as_command([chosen.argument])}"
    print(f"Wrote the rules of {chosen.title} to {folder}{contents}.")
    print("Edit them, then:")
    print(f"  odyssey-sim rules check {as_command([str(folder)])}{game_option * bool(chosen.file)}")
    print(f"  odyssey-sim run{game_option} --data {as_command([str(folder)])}")


@app.command("print")
def print_(
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="Where to write it.")] = Path("print.html"),
    game: GameId = DEFAULT_GAME,
    variant: Variant = "base",
    settings: Settings = None,
    data: DataPath = None,
    players: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Only for this many players, where the rules differ by count."),
    ] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only what differs from the printed game.")
    ] = False,
) -> None:
    """Write the cards, the board and a summary of the rules as one page, to print on A4 or Letter."""
    path = odyssey_sim.print_rules(
        out, game=game, variant=variant, settings=settings, data=data, players=players, changed=changed
    )
    print(f"Wrote {path}. Open it in a browser, and print it at 100% on A4 or Letter.")


@app.command()
def check(
    target: Annotated[
        str,
        typer.Argument(
            metavar="DIR_OR_VARIANT",
            help="A folder or workbook of rules, or a variant's name, file or stack.",
        ),
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Default the one that the files name.")
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="The most who must be able to play, or a range such as 4..6. Default all."
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The rules that the variant changes.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List every mistake in a folder of rules or a variant or, if there is none, what it changes."""
    from odyssey_sim.studies.rules_check.review import review

    checked = review(target, game, players, data)
    checked.warn()
    if as_json:
        print(json.dumps(checked.to_json(), indent=2))
    else:
        print("\n".join(checked.lines()))
