"""Playing `tune`, and its findings and tables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import tomlkit

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.specs import BotMix, built_in_bots, resolve_bot
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import require_writable, write_file
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.shell import way_to
from odyssey_sim.core.words import capitalised
from odyssey_sim.engine.game import Game
from odyssey_sim.engine.registry import get_game
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table
from odyssey_sim.results.rows import PERCENT, SIGNED, VP, Row
from odyssey_sim.rules.fields import FORMAT
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.paired import PairedTask
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.cells import Cell
from odyssey_sim.studies.conclusions import Names
from odyssey_sim.studies.options import Options
from odyssey_sim.studies.question import Ask
from odyssey_sim.studies.study import Study
from odyssey_sim.studies.tune import Tune
from odyssey_sim.studies.tune.fitting import fit, is_tunable
from odyssey_sim.studies.wording import in_words

WEIGHTS_FILE = "tuned.toml"
_BETTER, _WORSE, _UNCLEAR = _OUTCOMES = ("better", "worse", "no clear change")


class Gain(Row):
    before: Annotated[float, PERCENT]
    after: Annotated[float, PERCENT]
    gain: Annotated[Estimate, "+.1%"]
    vp_gain: Annotated[Estimate, SIGNED, VP]
    outcome: str


class FittedWeight(Row):
    weight: str
    default: float
    by_character: Mapping[str, float]


def run(question: Tune, options: Options, ask: Ask) -> Result:
    game, save = get_game(options.get("game") or DEFAULT_GAME), question.save
    subject = resolve_bot(game, question.bot or game.default_bots[0])
    if save:
        if save.suffix.lower() != ".toml" or not save.parent.is_dir():
            raise InputError(f"{save}: --save needs a .toml file in a folder that exists")
        require_writable(save, "--save", replaces=bool(options.get("overwrite")))
        if not options.get("out"):
            options.pop("overwrite", None)  # it was for `save` alone
    trial_games = question.trial_games or subject.trial_games
    return ask(replace(question, bot=subject.spec, trial_games=trial_games), options)


def answer(question: Tune, study: Study) -> Result:
    assert question.bot and question.trial_games
    request = study.request
    if request.retune:
        raise InputError("tune fits the weights already; leave out --retune")
    match = study.take(request.only_match(question.kind, [question.bot, *request.bots]))
    original = match.bots.dealt[0]
    if not is_tunable(original):
        raise InputError(f"bot '{original.name}' declares no weights to tune; see docs/bots.md")
    if match.mode.is_drafted:
        raise InputError("tune confirms each character in turn, which a draft rules out; use --retune there")
    fits = fit(
        study.runner, match, [original], question.generations, question.trial_games, shared=question.shared
    )
    gains = list(_confirm(study, match, original, fits[original.name]))
    return _report(study, match, _confirmed(original, fits[original.name], gains), gains, question.save)


def _confirmed(original: Bot, fitted: Bot, gains: list[Gain]) -> Bot:
    """Only a character whose gain was confirmed takes its fitted weights."""
    better = {
        row.character: fitted.character_weights[row.character] for row in gains if row.outcome == _BETTER
    }
    return replace(fitted, character_weights={**original.character_weights, **better})


def _confirm(study: Study, match: Match, original: Bot, fitted: Bot) -> Iterator[Gain]:
    """One character at a time plays the fitted weights, on seeds that the search never saw."""
    fresh, together = replace(match, seed=study.fresh_seed), len(match.characters)
    for character in match.characters:
        arms = [
            fresh.with_bots(BotMix(match.bots.dealt, {**match.bots.pinned, character: bot}))
            for bot in (original, replace(fitted, name=f"{fitted.name}, fitted"))
        ]
        task = PairedTask(arms, [character])
        tally = study.runner.run(task, study.games, label=f"confirming {character}")
        gain, points = (task.difference(tally, character, 1, 0, together, score=s) for s in (False, True))
        if gain and points:
            rates = Cell(arms[0], task.arm(tally, 0), study.band).rates("character")
            before = next(row.win_rate.value for row in rates if row.character == character)
            yield Gain(
                character=character,
                before=before,
                after=before + gain.value,
                gain=gain,
                vp_gain=points,
                outcome=_BETTER if gain.low > 0 else _WORSE if gain.high < 0 else _UNCLEAR,
            )


def _report(study: Study, match: Match, fitted: Bot, gains: list[Gain], save: Path | None) -> Result:
    weights = {character: fitted.weights_for(character) for character in match.characters}
    rows = [
        FittedWeight(
            weight=name, default=each.default, by_character={who: weights[who][name] for who in weights}
        )
        for name, each in fitted.declared_weights.items()
    ]
    tables = {
        "gains": Table.of(
            f"Win rate with the fitted weights, on fresh seed {study.fresh_seed}",
            gains,
            "One character at a time plays its fitted weights; the other seats play as before.",
        ),
        "weights": Table.of("Fitted weights", rows, shown="always" if len(weights) <= 8 else "details"),
    }
    findings = []
    for outcome in _OUTCOMES:
        if names := [f"{row.character} ({row.gain.value:+.1%})" for row in gains if row.outcome == outcome]:
            kept = "" if outcome == _BETTER else " The old weights are kept there."
            findings.append(f"{outcome.capitalize()} for {in_words(names)}.{kept}")
    summary = {
        "bot": fitted.name,
        "confirmation_seed": study.fresh_seed,
        "characters": {row.character: row.as_json() | {"weights": weights[row.character]} for row in gains},
    }
    if save:
        write_file(save, _weights_file(match, fitted, save.parent))
        findings.append(f"Play them with --bots {save}")
    folder = study.request.out.path if study.request.out else Path()
    files = {WEIGHTS_FILE: _weights_file(match, fitted, folder)}
    return study.result(findings, tables, summary, files, [Finding(_conclusion(match, gains))])


def _conclusion(match: Match, gains: list[Gain]) -> str:
    if not (better := [row for row in gains if row.outcome == _BETTER]):
        return "No new weights are shown to play better, so the old ones are kept."
    best = max(better, key=lambda row: row.gain.value)
    return (
        f"New weights play better in {len(better)} of {len(gains)} cases. "
        f"{capitalised(Names(match.ruleset).of(best))} "
        f"gains most, from {best.before:.1%} to {best.after:.1%} of wins."
    )


def _weights_file(match: Match, fitted: Bot, folder: Path) -> str:
    code = _reference(match.game, fitted, folder)
    table = f"{match.ruleset.name} at {match.players} players"
    return tomlkit.dumps(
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
    return names[0] if names else way_to(code, folder.resolve())
