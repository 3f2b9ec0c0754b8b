"""`explain`: where a character's score comes from, and what each of its factors is worth in win rate."""

from dataclasses import KW_ONLY, dataclass

from odyssey_sim.studies.question import Button, Character, Command, Precision


@dataclass(frozen=True)
class Explain(Command):
    """Show what each of a character's skills, its home and its starter card is worth in win rate."""

    name, summary = "explain", "What is each of its skills worth?"
    title = "Why does {character} win as often as it does?"
    returns = "The main tables are `skills`, `against_table` and `sources`."
    button = Button("Explain why it wins", {"games": 1_500})
    usual_games, learner_games = 30_000, 6_000

    character: Character
    _: KW_ONLY
    precision: Precision = None
