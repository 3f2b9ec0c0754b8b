"""Games and turns per CPU-second on one core, beside OpenSpiel's hearts, and the gain from a second core.

The contenders take short turns, and each figure is a median over the turns, so that a machine whose speed
drifts or which is shared still gives steady ratios.
"""

import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import numpy as np

from odyssey_sim.benchmark.figures import Figure
from odyssey_sim.core.installed import DEFAULT_GAME
from odyssey_sim.core.machine import core_count
from odyssey_sim.core.paths import shipped
from odyssey_sim.engine.registry import get_game
from odyssey_sim.games.points_odyssey.rules.largest import largest_ruleset
from odyssey_sim.runs.game_loop import Integers
from odyssey_sim.runs.match import Match, Played
from odyssey_sim.runs.tallies import TallyTask
from odyssey_sim.studies.request import Request
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.study import Study

Timer = Callable[[int, int], float]
"""Takes the first game and how many to play, and gives the games per CPU-second."""
Rates = dict[str, list[float]]

PLAIN_BOT = Path(__file__).with_name("plain_bot.py")
_PIG = shipped("docs/examples") / "pig.py"
_SLICE_SECONDS = 0.1
_GAMES = "games per CPU-second"
_SCALING_SECONDS = 2.0
_TURNS: dict[str, Callable[[Played], Integers]] = {
    "points-odyssey": lambda played: played.usage["seat_turns"],
    "frequent-flyer": lambda played: played.outcomes.measures[:, 0],
}
_OTHER_GAMES = [game_id for game_id in _TURNS if game_id != DEFAULT_GAME]
_SAMPLE = np.arange(200)  # the games whose turns are counted


def speed_figures(turns: int) -> Iterator[Figure]:
    matches = _matches()
    timers: dict[str, Timer] = {name: partial(_rate, TallyTask(match)) for name, match in matches.items()}
    timers["pig"] = partial(_rate, TallyTask(Request.of(game=_PIG, bots="random").only_match("benchmark")))
    if find_spec("pyspiel"):
        timers["hearts"] = partial(_rate, _open_spiel("hearts"))
        timers["open_spiel_pig"] = partial(_rate, _open_spiel("pig"))
    else:
        warnings.warn("no comparison with OpenSpiel: install the extra 'benchmark' for it", stacklevel=1)
    rates = timed_in_turn(timers, turns, _SLICE_SECONDS)
    ratio = partial(median_ratio, rates)

    yield Figure("greedy", "six greedy bots", median(rates["greedy"]), _GAMES)
    if "hearts" in rates:
        yield Figure("hearts", "OpenSpiel's C++ hearts, random bots", median(rates["hearts"]), _GAMES)
        yield Figure("greedy_to_hearts", "greedy / hearts", ratio("greedy", "hearts"), "times", at_least=1.6)
        cost = ratio("pig", "open_spiel_pig")
        yield Figure("pig_to_open_spiel", "pig.py / OpenSpiel's C++ pig", cost, "times", at_least=1)
    yield Figure("pig", "Pig in one file, random bots", median(rates["pig"]), _GAMES)
    yield Figure("default_mix", "the quick mix of bots", median(rates["default"]), _GAMES)
    yield Figure("floor", "bots that do nothing", median(rates["idle"]), _GAMES)
    yield Figure("plain_python", "six plain Python bots", median(rates["plain"]), _GAMES)
    yield Figure("planner", "six planners", median(rates["planner"]), _GAMES)
    yield Figure("planner_to_greedy", "planner / greedy", ratio("planner", "greedy"), "times", at_least=0.01)
    yield Figure("learner", "six learners", median(rates["learner"]), _GAMES)
    cost = ratio("greedy", "learner")
    yield Figure("learner_cost", "time of learners / of greedy bots", cost, "times", at_most=15)
    cost = ratio("greedy", "effects")
    yield Figure("ten_effects", "time with ten effects / without, greedy", cost, "times", at_most=1.25)
    length = {
        name: int(_TURNS[match.game.id](match.play(_SAMPLE)).sum()) / len(_SAMPLE)
        for name, match in matches.items()
    }
    for name, meaning in (("greedy", "base rules"), ("largest", "the largest allowed rules")):
        nanoseconds = 1e9 / median(rates[name]) / length[name]
        yield Figure(f"turn_{name}", f"a greedy turn under {meaning}", nanoseconds, "ns")
    for game_id in _OTHER_GAMES:
        per_turn = ratio(game_id, "greedy") * length[game_id] / length["greedy"]
        meaning = f"{get_game(game_id).title} / {get_game(DEFAULT_GAME).title}, greedy turns per CPU-second"
        yield Figure(f"turns_{game_id}", meaning, per_turn, "times", at_least=1)


def scaling_figures(turns: int) -> Iterator[Figure]:
    if core_count() < 2:
        warnings.warn("this machine has one core, so a second worker cannot be timed", stacklevel=1)
        return

    def timed(jobs: int, games: int) -> tuple[float, float]:
        """Seconds on the clock, and the cores that were busy."""
        with Study(Run(), Request.of(jobs=jobs)) as study:
            match = study.matches()[0]
            study.tally(match, 10)
            began, cpu_began = time.perf_counter(), time.process_time()
            study.tally(match, games)
            seconds = time.perf_counter() - began
            return seconds, (time.process_time() - cpu_began) / seconds

    games = int(10_000 * _SCALING_SECONDS / timed(1, 10_000)[0])
    pairs = [(timed(1, games), timed(2, games)) for _ in range(max(turns // 2, 1))]
    gain = median(one[0] / two[0] for one, two in pairs)
    yield Figure("two_workers", "two workers / one", gain, "times", at_least=1.8)
    # If this is near 2 and the gain is not, the machine's cores slow each other down.
    yield Figure("cores_busy", "cores kept busy by two workers", median(two[1] for _, two in pairs), "cores")


def _matches() -> dict[str, Match]:
    request = Request.of()
    tables = {"greedy": ["greedy"], "default": [], "planner": ["planner"], "learner": ["learner"]}
    tables |= {"idle": [str(Path(__file__).with_name("idle_bot.py"))], "plain": [str(PLAIN_BOT)]}
    matches = {name: request.only_match("benchmark", bots) for name, bots in tables.items()}
    matches["largest"] = request.match(largest_ruleset(), request.player_counts[0], ["greedy"])
    effects = request.load(str(Path(__file__).with_name("ten_effects.toml")))
    matches["effects"] = request.match(effects, request.player_counts[0], ["greedy"])
    return matches | {
        game: Request.of(game=game, bots="greedy").only_match("benchmark") for game in _OTHER_GAMES
    }


def _open_spiel(name: str) -> Callable[[int, int], None]:
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(start: int, stop: int) -> None:
        for seed in range(start, stop):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return play


def timed_in_turn(timers: Mapping[str, Timer], turns: int, seconds: float) -> Rates:
    """For each timer, its rate in each turn of about `seconds`. No game is played twice."""
    sizes = {name: _games_in(seconds, timer) for name, timer in timers.items()}
    rates: Rates = {name: [] for name in timers}
    for turn in range(1, turns + 1):
        for name, timer in timers.items():
            rates[name].append(timer(turn * sizes[name], sizes[name]))
    return rates


def median_ratio(rates: Rates, name: str, other: str) -> float:
    return median(one / two for one, two in zip(rates[name], rates[other], strict=True))


def _games_in(seconds: float, timer: Timer) -> int:
    timer(0, 1)  # compiles
    games = 4
    # The better of two, as one pause to collect garbage would make a few games seem enough.
    while (fitting := int(max(timer(0, games), timer(0, games)) * seconds)) > 4 * games:
        games *= 4
    return max(fitting, 1)


def _rate(play: Callable[[int, int], object], start: int, games: int) -> float:
    began = time.process_time()
    play(start, start + games)
    return games / max(time.process_time() - began, 1e-4)
