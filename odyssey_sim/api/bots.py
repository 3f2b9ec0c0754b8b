"""The studies of how well a game is played."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from odyssey_sim.api.asking import answer
from odyssey_sim.bots.specs import resolve_bot
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import Location, require_writable
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.engine.registry import get_game
from odyssey_sim.results.result import Result
from odyssey_sim.rules.numbers import parse_count
from odyssey_sim.studies.bots_check.answer import CheckBot
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.tournament.answer import Tournament
from odyssey_sim.studies.tune.answer import Tune
from odyssey_sim.studies.tune.fitting import DEFAULT_GENERATIONS


def check_bot(bot: Location, **options: Unpack[Options]) -> Result:
    """By default over every variant and player count. `summary["problems"]` is empty for a sound bot."""
    return answer(CheckBot("check", os.fspath(bot)), options)


def tournament(
    *,
    ladder: Sequence[str] | str | None = None,
    ladder_games: int | str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Play `bots` (by default every built-in one) against each other, over all seats and characters.

    `ladder` lists bots of rising skill, each of which then fills a whole table; an empty one skips that.
    The tables are `bots`, `character_bots`, `matrix`, `best`, `rungs` and `ladder`.
    """
    if ladder is not None and not isinstance(ladder, str):
        ladder = ",".join(ladder) or "none"
    games = parse_count(ladder_games, "--ladder-games") if ladder_games else None
    return answer(Tournament(ladder=ladder, ladder_games=games), options)


def tune(
    bot: Location | None = None,
    *,
    generations: int | str = DEFAULT_GENERATIONS,
    trial_games: int | str | None = None,
    shared: bool = False,
    save: Location | None = None,
    **options: Unpack[Options],
) -> Result:
    """Fit a bot's weights for each character, or one `shared` set, at a table of itself and any `bots`.

    `games` is the size of the confirmation. The weights go to the new file `save`, and to tuned.toml in
    `out`; `bots` takes either. The tables are `gains` and `weights`.
    """
    game = get_game(options.get("game") or DEFAULT_GAME)
    subject = resolve_bot(game, os.fspath(bot or game.default_bots[0]))
    if save and (Path(save).suffix.lower() != ".toml" or not Path(save).parent.is_dir()):
        raise InputError(f"{save}: --save needs a .toml file in a folder that exists")
    question = Tune(
        subject.spec,
        generations=parse_count(generations, "--generations", 1, 10_000),
        trial_games=parse_count(trial_games or subject.trial_games, "--trial-games", 1, 10**7),
        shared=bool(shared),
        save=require_writable(save, "--save", replaces=bool(options.get("overwrite"))) if save else None,
    )
    if save and not options.get("out"):
        options.pop("overwrite", None)  # it was for `save` alone
    return answer(question, options)
