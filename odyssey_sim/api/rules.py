"""`export_rules` and `print_rules`: a set of rules on its way to a spreadsheet or a printer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location, require_writable, write_file
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.engine.registry import get_game
from odyssey_sim.formats.workbooks import is_workbook
from odyssey_sim.present.printing.page import printed_page
from odyssey_sim.rules.exports import export_folder, export_workbook
from odyssey_sim.rules.keys import parse_settings
from odyssey_sim.rules.player_counts import parse_players
from odyssey_sim.rules.rulesets import BASE, Ruleset, load_ruleset
from odyssey_sim.studies.arguments import listed

Settings = Mapping[str, Any] | Sequence[str] | None


def export_rules(
    path: Location,
    *,
    game: Location = DEFAULT_GAME,
    variant: Location = BASE,
    settings: Settings = None,
    data: Location | None = None,
    players: int | str | None = None,
    overwrite: bool = False,
) -> list[Path]:
    """Write the rules, with these changes applied, as a folder or an .xlsx workbook. Gives the files.

    With `players`, the values that so many play with stand in the tables themselves.
    """
    ruleset, target = _ruleset(game, variant, settings, data), Path(path).expanduser()
    if players is not None:
        count, *others = parse_players([players], ruleset.game.player_counts)
        if others:
            raise InputError("--players: a table holds one value, so give one count, or leave the option out")
        ruleset = ruleset.at(count)
    if is_workbook(target):
        return [export_workbook(ruleset, target, overwrite=overwrite)]
    return export_folder(ruleset, target, overwrite=overwrite)


def print_rules(
    out: Location = "print.html",
    *,
    game: Location = DEFAULT_GAME,
    variant: Location = BASE,
    settings: Settings = None,
    data: Location | None = None,
    players: int | str | Sequence[int | str] | None = None,
    changed: bool = False,
) -> Path:
    """Write the cards, the board and a summary of the rules as one HTML page, to print on A4 or Letter.

    With `changed`, it has only what differs from the printed game.
    """
    if Path(out).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out {out}: the page must end in .html. For a PDF, print it from your browser.")
    require_writable(out, "--out")
    ruleset = _ruleset(game, variant, settings, data)
    counts = parse_players(listed(() if players is None else players), ruleset.game.player_counts)
    return write_file(
        out, printed_page(ruleset, counts, load_ruleset(ruleset.game) if changed else None).html
    )


def _ruleset(game: Location, variant: Location, settings: Settings, data: Location | None) -> Ruleset:
    changes = parse_settings(settings or {})
    return load_ruleset(get_game(str(game)), str(variant), changes, Path(data) if data else None)
