"""`depth`: is the game worth playing?"""

from dataclasses import dataclass

from odyssey_sim.studies.question import Button, Command


@dataclass(frozen=True)
class Depth(Command):
    """Measure real choices, openings, ways to win, suspense, interaction and skill, as the learner plays.

    Give --variant twice to set two designs side by side.
    """

    name, summary = "depth", "Is the game worth playing?"
    title = summary
    returns = "The main tables are `choices`, `drama`, `interaction`, `openings`, `strategies` and `skill`."
    without = ("band", "per_game", "retune")
    button = Button("Measure depth", {"games": 1_000})
    usual_games = learner_games = 8_000
