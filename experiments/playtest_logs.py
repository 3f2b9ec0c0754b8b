"""How often `playtests` raises a false alarm, and how often it finds a planted gap, in simulated logs.

    python experiments/playtest_logs.py [CASE ...]

Bots play every game here, so none of this says anything of people.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

import odyssey_sim
from odyssey_sim.formats.csv_text import csv_text
from odyssey_sim.studies.request import Request

PEOPLE, PLAYERS, STAND_IN = ("P1", "P2", "P3", "P4", "P5"), 4, "greedy"
GIFT = {"owner": "characters.landlord", "when": "game_end", "do": "gain_vp"}


class Case(NamedTuple):
    logs: int = 100
    games: int = 40
    gift: int = 0
    """VP for the Landlord that the simulation knows nothing of."""
    has_expert: bool = False
    """P1 is in every game, always as the Landlord, and is the learner among greedy bots."""
    has_names: bool = True
    has_scores: bool = True
    has_seats: bool = True


CASES = {
    "true": Case(),
    "true-short": Case(games=12, has_seats=False),
    "true-wins": Case(has_scores=False),
    "expert": Case(has_expert=True),
    "expert-wins": Case(has_expert=True, has_scores=False),
    "expert-unnamed": Case(logs=20, has_expert=True, has_names=False),
    "gap": Case(logs=40, gift=20),
    "gap-wins": Case(logs=40, gift=20, has_scores=False),
    "gap-settled": Case(logs=40, games=130, gift=12),
}


def simulated_log(case: Case, seed: int) -> str:
    settings = {"effects.gift": GIFT | {"amount": case.gift}} if case.gift else {}
    request = Request.of(players=PLAYERS, settings=settings, seed=1000 + seed)
    match = request.only_match("a log", [STAND_IN, "learner"] if case.has_expert else [STAND_IN])
    match = replace(match, seating=tuple(match.deal(0)))
    loop, cast, dice = match.game_loop(), match.all_characters, np.random.default_rng(seed)
    rows: list[list[object]] = [["Simulated games"], ["Game", "Player", "Character", "Seat", "Score", "Won"]]
    for game in range(case.games):
        pairs = list(zip(dice.permutation(PEOPLE), dice.permutation(cast), strict=False))[:PLAYERS]
        if case.has_expert:
            others = dice.permutation([each for each in cast if each != "landlord"])
            pairs = [("P1", "landlord"), *zip(dice.permutation(PEOPLE[1:]), others, strict=False)][:PLAYERS]
            dice.shuffle(pairs)
        for place, (person, character) in zip(loop.sitting.places, pairs, strict=False):
            place.character, place.bot = cast.index(character), int(case.has_expert and person == "P1")
        outcomes = loop.play([game])
        for seat, (person, character) in enumerate(pairs):
            rows.append(
                [
                    game + 1,
                    person * case.has_names,
                    character,
                    seat + 1 if case.has_seats else "",
                    outcomes.score[0, seat] if case.has_scores else "",
                    "yes" if outcomes.win[0, seat] else "",
                ]
            )
    return csv_text(rows)


def alarms(case: Case, seed: int, folder: Path) -> set[str]:
    """The characters and seats that are called surprising in one log."""
    (log := folder / "simulated.csv").write_text(simulated_log(case, seed), "utf-8")
    summary = odyssey_sim.playtests(log, ladder=["random", STAND_IN], games=1000, seed=seed, jobs=1).summary
    return {name for name, row in (summary["characters"] | summary["seats"]).items() if row["surprising"]}


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in names or CASES:
            logs = CASES[name].logs
            found = [alarms(CASES[name], seed, Path(folder)) for seed in range(logs)]
            planted = {"landlord"} if CASES[name].gift else set()
            false, landlord = (
                sum(bool(each - planted) for each in found),
                sum("landlord" in each for each in found),
            )
            print(
                f"{name:15} of {logs} logs, {false} have a false alarm, and {landlord} flag the Landlord",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
