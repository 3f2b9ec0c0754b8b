"""Rules with a known answer: three identical characters, so that each wins a third of its games."""

from pathlib import Path

VARIANT = str(Path(__file__).with_name("clones.toml"))
NAMES = ["ann", "bob", "cy"]
ROUNDS = 4
DECISIVE = 100
"""As VP at every income, this wins every game."""

OPTIONS = {"variants": VARIANT, "players": 3, "bots": "greedy", "jobs": 1}
ARGUMENTS = ["--variant", VARIANT, "--players", 3, "--bots", "greedy", "--jobs", 1]


def by(column, table):
    return {row[column]: row for row in table.rows}
