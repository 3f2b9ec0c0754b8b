"""`tune`: fit a bot's weights to the rules, confirm the gain on fresh seeds, and write them down."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import tomli_w

from odyssey_sim.contract.game import Game, Rows
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import write_file
from odyssey_sim.inputs.fields import FORMAT
from odyssey_sim.inputs.numbers import parse_count
from odyssey_sim.matches.bot_specs import BotMix, built_in_bots, resolve_bot
from odyssey_sim.matches.bots import Bot
from odyssey_sim.matches.match import Match
from odyssey_sim.matches.paired import PairedTask
from odyssey_sim.result.result import CHANGE, PERCENT, SIGNED, Result, Table
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.fitting import DEFAULT_GENERATIONS, fit, is_tunable
from odyssey_sim.studies.options import Location, Options
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.wording import in_words
from odyssey_sim.workers.runner import Runner

WEIGHTS_FILE = "tuned.toml"
_CONFIRMING_TRIALS = 12  # the default confirmation is as long as this many trials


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
    if options.get("retune"):
        raise InputError("tune fits the weights already; leave out --retune")
    study = Study("tune", options, default_games=1)
    original = resolve_bot(study.game, os.fspath(bot or study.game.default_bots[0]))
    if not is_tunable(original):
        raise InputError(f"bot '{original.name}' declares no weights to tune; see docs/bots.md")
    if save and (Path(save).suffix.lower() != ".toml" or not Path(save).parent.is_dir()):
        raise InputError(f"{save}: --save needs a .toml file in a folder that exists")
    if save and Path(save).exists() and not options.get("overwrite"):
        raise InputError(f"{save}: this file exists. Choose another, or add --overwrite.")
    rounds = parse_count(generations, "--generations", 1, 10_000)
    trial = parse_count(trial_games or original.trial_games, "--trial-games", 1, 10**7)
    words = [original.spec, "--generations", str(rounds), "--trial-games", str(trial), *["--shared"] * shared]
    with Study("tune", options, _CONFIRMING_TRIALS * trial, words) as study:
        match = _table(study, original)
        fitted = fit(study.runner, match, [original], rounds, trial, shared=shared)[original.name]
        gains = _confirm(study, match, original, fitted)
        return _report(study, match, fitted, gains, save, options.get("out"))


def retuned(runner: Runner, match: Match) -> Match:
    """The match with each bot that has weights fitted to its rules, on a seed of their own."""
    bots = [bot for bot in match.bots.distinct if is_tunable(bot)]
    if not bots:
        return match
    trial_games = min(bot.trial_games for bot in bots)
    fitted = fit(runner, replace(match, seed=match.seed ^ 2**62), bots, DEFAULT_GENERATIONS, trial_games)
    return replace(match, bots=match.bots.map(lambda bot: fitted.get(bot.name, bot)), is_retuned=True)


def _table(study: Study, bot: Bot) -> Match:
    if len(study.rulesets) * len(study.player_counts) > 1:
        raise InputError("tune fits one variant at one player count; give one of each")
    if study.game.mode(study.rulesets[0].rules).is_drafted:
        raise InputError("tune confirms each character in turn, which a draft rules out; use --retune there")
    return study.match(study.rulesets[0], study.player_counts[0], [bot.spec, *study.bot_specs])


def _confirm(study: Study, match: Match, original: Bot, fitted: Bot) -> Rows:
    """One character at a time plays the fitted weights, on seeds that the search never saw."""
    fresh, rows = replace(match, seed=study.fresh_seed()), []
    for character in match.characters:
        arms = [
            fresh.with_bots(BotMix(match.bots.dealt, {**match.bots.pinned, character: bot}))
            for bot in (original, replace(fitted, name=f"{fitted.name}, fitted"))
        ]
        task = PairedTask(arms, [character])
        tally = study.runner.run(task, study.games, label=f"confirming {character}")
        gain, points = (
            task.difference(tally, character, 1, 0, len(match.characters), score=s) for s in (False, True)
        )
        if gain and points:
            before = Cell(arms[0], task.arm(tally, 0), study.band).rates("characters")
            rate = next(row["win_rate"] for row in before if row["character"] == character)
            rows.append(_gain_row(character, rate, gain, points))
    return rows


def _gain_row(character: str, before: float, gain: Estimate, points: Estimate) -> dict[str, Any]:
    return {
        "character": character,
        "before": before,
        "after": before + gain.value,
        "gain": gain.value,
        "low": gain.low,
        "high": gain.high,
        "vp_gain": points.value,
        "vp_low": points.low,
        "vp_high": points.high,
        "outcome": "better" if gain.low > 0 else "worse" if gain.high < 0 else "no clear change",
    }


def _report(
    study: Study, match: Match, fitted: Bot, gains: Rows, save: Location | None, out: Location | None
) -> Result:
    weights = {character: fitted.weights_for(character) for character in match.characters}
    formats: dict[str, str | None] = {"before": PERCENT, "after": PERCENT, "gain": CHANGE, "vp_gain": SIGNED}
    tables = {
        "gains": Table(
            f"Win rate with the fitted weights, on fresh seed {study.fresh_seed()}",
            gains,
            formats | {"vp_low": None, "vp_high": None},
            "One character at a time plays its fitted weights; the other seats play as before.",
        ),
        "weights": Table(
            "Fitted weights",
            [
                {
                    "weight": name,
                    "default": declared.default,
                    **{who: each[name] for who, each in weights.items()},
                }
                for name, declared in fitted.declared_weights.items()
            ],
            shown="always" if len(weights) <= 8 else "details",
        ),
    }
    findings = [
        f"{outcome.capitalize()} for {in_words(names)}."
        for outcome in ("better", "worse", "no clear change")
        if (
            names := [
                f"{row['character']} ({row['gain']:+.1%})" for row in gains if row["outcome"] == outcome
            ]
        )
    ]
    summary = {
        "bot": fitted.name,
        "confirmation_seed": study.fresh_seed(),
        "characters": {
            row["character"]: {
                **{key: row[key] for key in ("before", "after", "gain", "vp_gain", "outcome")},
                "interval": [row["low"], row["high"]],
                "weights": weights[row["character"]],
            }
            for row in gains
        },
    }
    if save:
        try:
            write_file(Path(save), _weights_file(study, match, fitted, Path(save).parent).encode())
        except OSError as error:
            raise InputError(f"{save}: cannot write this file ({error.strerror})") from None
        findings.append(f"Play them with --bots {save}")
    folder = Path(out or ".")
    return study.result(
        findings, tables, summary, files={WEIGHTS_FILE: _weights_file(study, match, fitted, folder)}
    )


def _weights_file(study: Study, match: Match, fitted: Bot, folder: Path) -> str:
    code = _reference(study.game, fitted, folder)
    table = f"{match.ruleset.name} at {match.players} players"
    return tomli_w.dumps(
        {
            "format": FORMAT,
            "description": f"{Path(code).stem} with weights fitted to {table}.",
            "bot": code,
            **({"weights": dict(fitted.weights)} if fitted.weights else {}),
            "characters": {
                character: dict(weights) for character, weights in fitted.character_weights.items()
            },
        }
    )


def _reference(game: Game, bot: Bot, folder: Path) -> str:
    """A built-in bot's name, or the way from the weights to the bot's file."""
    code = Path(bot.source.path).resolve()
    names = [name for name, path in built_in_bots(game).items() if path.resolve() == code]
    return names[0] if names else Path(os.path.relpath(code, folder.resolve())).as_posix()
