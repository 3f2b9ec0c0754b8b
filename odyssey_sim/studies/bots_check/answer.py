"""Playing `bots check`, and its findings and tables."""

import pickle
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from odyssey_sim.bots.bot import Bot
from odyssey_sim.bots.specs import BotMix, resolve_bot
from odyssey_sim.compiler.entries import is_compiled
from odyssey_sim.core.errors import BotError
from odyssey_sim.results.findings import Finding
from odyssey_sim.results.result import Result, Table
from odyssey_sim.rules.rulesets import BASE, variant_files
from odyssey_sim.runs.game_loop import Outcomes
from odyssey_sim.runs.match import Match
from odyssey_sim.runs.stalls import watched
from odyssey_sim.studies.bots_check import CheckBot
from odyssey_sim.studies.conclusions import against_its_share, share
from odyssey_sim.studies.study import Study

_PLAIN_GAMES, _SEEDS = 20, 2  # for each variant and player count
_FRESH_GAMES = 8
_TIMED_SECONDS = 0.3
_STATE = (int, float, str, list, dict, set, np.ndarray)  # the kinds of global that a bot may keep notes in


def answer(question: CheckBot, study: Study) -> Result:
    subject = resolve_bot(study.game, question.bot)
    tables = list(_tables(study, subject))
    problems = list(dict.fromkeys(_problems(tables, subject)))
    if not problems:
        return _measure(study, subject)
    findings = [f"FAILED: {problems[0]}"]
    if len(problems) > 1:
        findings.append(f"It fails at {len(problems)} of {len(tables)} tables; --json lists them.")
    summary = {"passed": False, "problems": problems, "exit_code": BotError.exit_code}
    said = f"The bot {subject.name} fails the check, so no result with it can be trusted."
    return study.result(findings, {}, summary, conclusions=[Finding(said)])


def _tables(study: Study, subject: Bot) -> Iterator[Match]:
    """The bot in every seat, so that it meets every character and position."""
    request, names = study.request, [BASE, *variant_files(study.game, study.request.data)]
    for ruleset in study.rulesets if request.variants else map(request.load, names):
        for players in request.players or study.game.player_counts:
            yield study.match(ruleset, players, BotMix((subject,)))


def _problems(tables: list[Match], subject: Bot) -> list[str]:
    found: list[str] = []
    try:
        for match in tables:
            watched(partial(found.extend, _first_problem(match)))
        if not found and (problem := watched(partial(_keeps_state, tables[0], subject))):
            found.append(problem)
    except BotError as endless:  # every other table would wait as long
        found.append(str(endless))
    return found


def _keeps_state(match: Match, subject: Bot) -> str | None:
    """A cache may stay: it changes no game, and stops growing when the same games come again."""
    if subject.stand_ins or all(map(is_compiled, subject.hooks(match.game).values())):
        return None
    games, advice = range(_FRESH_GAMES), "Keep notes only in me.memory or a memory of its own."
    usual, before = match.play(games).outcomes, _globals_of(subject)
    match.play(games)
    if kept := [name for name, value in _globals_of(subject).items() if before.get(name) != value]:
        return f"bot '{subject.name}' keeps {kept[0]} from one game to the next. {advice}"
    for index in games:
        fresh = match.with_bots(BotMix((subject.afresh(match.game),))).play([index]).outcomes
        if not _is_same_game(usual, index, fresh, 0):
            return (
                f"bot '{subject.name}' keeps something from one game to the next: game {index} of seed "
                f"{match.seed} ({match.label}) ends differently if it is the first that the bot plays. "
                f"{advice}"
            )
    return None


def _is_same_game(first: Outcomes, row: int, second: Outcomes, other_row: int) -> bool:
    return all(np.array_equal(one[row], other[other_row]) for one, other in zip(first, second, strict=True))


def _globals_of(bot: Bot) -> dict[str, bytes]:
    found = {}
    for name, value in vars(bot.module).items():
        if isinstance(value, _STATE) and not name.startswith("__"):
            with suppress(pickle.PicklingError, TypeError, AttributeError):
                found[name] = pickle.dumps(value)
    return found


def _first_problem(match: Match) -> Iterator[str]:
    try:
        for number in range(_SEEDS):
            seeded = replace(match, seed=(match.seed + number) % 2**63)
            if problem := _differs_on_repeat(seeded):
                yield problem
                return
    except BotError as error:
        yield str(error)


def _differs_on_repeat(match: Match) -> str | None:
    """Backwards the second time, which also shows what one game leaves behind for the next."""
    games = np.arange(_PLAIN_GAMES)
    match.play([0])  # what a bot keeps from its first game is no chance, and `_keeps_state` names it
    first, second = match.play(games).outcomes, match.play(games[::-1]).outcomes
    for index in range(_PLAIN_GAMES):
        if not _is_same_game(first, index, second, -1 - index):
            return (
                f"bot '{match.bot_names[0]}' is not deterministic: game {index} of seed {match.seed} "
                f"({match.ruleset.name}, {match.players} players) ended differently when played again. "
                "Take chance from roll(me.dice, n), and keep notes only in me.memory or a memory of its own."
            )
    return None


def _measure(study: Study, subject: Bot) -> Result:
    ruleset, players = study.rulesets[0], study.request.player_counts[0]
    reference = resolve_bot(study.game, study.game.default_bots[0])
    speeds = [
        games_per_cpu_second(study.match(ruleset, players, BotMix((bot,)))) for bot in (subject, reference)
    ]
    rival = (
        replace(reference, name=f"{reference.name} (rivals)") if reference.name == subject.name else reference
    )
    match = study.match(ruleset, players, BotMix((subject, *[rival] * (players - 1))))
    rows = study.cell(match, study.games).rates("bot")
    rate, low, high, _ = rows[0].win_rate
    findings = [
        "Passed under each variant and player count: no illegal move, no exception, "
        "no write to the game, and the same seed gives the same game.",
        f"Strength: in one seat against {reference.name} it wins {rate:.1%} ({low:.1%} to {high:.1%}); "
        f"the fair share is {1 / players:.1%}.",
        f"Speed: {speeds[0]:,.0f} games per CPU-second in every seat; "
        f"{reference.name} plays {speeds[1]:,.0f}.",
    ]
    summary = {
        "passed": True,
        "problems": [],
        "strength": rows[0].as_json(),
        "games_per_cpu_second": speeds[0],
        "reference_games_per_cpu_second": speeds[1],
    }
    wins = f"{share(rate)} of its games" if match.mode.is_cooperative else against_its_share(rate, players)
    said = f"The bot {subject.name} passes the check. Beside {reference.name} bots it wins {wins}."
    tables = {"bots": Table.of("Strength", rows, hidden=["verdict"])}
    return study.result(findings, tables, summary, conclusions=[Finding(said)])


def games_per_cpu_second(match: Match) -> float:
    match.play([0])
    games, batch, began = 0, 1, time.process_time()
    while (spent := time.process_time() - began) < _TIMED_SECONDS:
        match.play(np.arange(games, games + batch))
        fitting = int(games * _TIMED_SECONDS / 4 / max(spent, 1e-4))
        games, batch = games + batch, max(1, min(4 * batch, 8192, fitting))
    return games / spent
