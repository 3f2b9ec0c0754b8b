"""`explain`: where a character's score comes from, and what each of its factors is worth in win rate."""

from dataclasses import KW_ONLY, dataclass

from odyssey_sim.studies.arguments import FILE as FILE
from odyssey_sim.studies.arguments import FLAG as FLAG
from odyssey_sim.studies.arguments import NAMES as NAMES
from odyssey_sim.studies.arguments import RANGES as RANGES
from odyssey_sim.studies.arguments import TEXT as TEXT
from odyssey_sim.studies.arguments import TEXTS as TEXTS
from odyssey_sim.studies.arguments import Kind as Kind
from odyssey_sim.studies.arguments import Option as Option
from odyssey_sim.studies.arguments import count as count
from odyssey_sim.studies.arguments import listed as listed
from odyssey_sim.studies.question import Button, Character, Command, Precision
from odyssey_sim.studies.spec_paths import beside as beside
from odyssey_sim.studies.spec_paths import files_beside as files_beside
from odyssey_sim.studies.spec_paths import levels_beside as levels_beside
from odyssey_sim.studies.spec_paths import variants_beside as variants_beside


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
