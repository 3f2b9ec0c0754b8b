"""The ability to be shown. From a log and a scene come the replays, play in a terminal, and the app."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from odyssey_sim.compiler.native import Hook
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import Draws, Replays, Seated
from odyssey_sim.play.accounts import Text, Transcript, narrate
from odyssey_sim.play.log import Log
from odyssey_sim.play.scenes import Scene
from odyssey_sim.play.steps import Json, Position, Steps

Needs = Mapping[str, str | int | None]
"""For each field that depends on an entry's action: the kind of thing that it names, a usual number,
or None if that action has no use for it.
"""


class Playable(Steps, Replays, Draws):
    """`name` turns an id into what a reader sees: the id in a terminal, and the printed name on a page."""

    form_groups: Mapping[str, Sequence[str]] = {}
    """The top-level keys of the rules, as a designer groups them. Any that are left out come last."""
    form_labels: Mapping[str, str] = {}
    """What to call a rule in a form, by its key or a pattern, where its meaning is no good as a label."""
    habits_counted: ClassVar[Mapping[str, str]] = {}
    """By the `do` of an action in a transcript, what to call its count."""
    hides_hands: bool = False

    @abstractmethod
    def log(self, match: Seated, name: Namer) -> Log: ...

    def scene(self, position: Position, name: Namer) -> Scene:
        return Scene(position, name)

    def board(self, rules: Any) -> Json | None:
        """What `web/map.js` draws."""
        return None

    def new_city(self, rules: Any, city: str, longitude: float, latitude: float) -> Json:
        """By key, the values that join a new city to that board."""
        return {}

    def renumbered(self, cities: Json, before: Any, start: Any) -> Json:
        """By key, the values that follow once a city has left the rules `before`, or is back from `start`."""
        return {}

    def form_needs(self, branch: str, entry: Json) -> Needs:
        return {}

    def printed_names(self, rules: Any) -> Namer:
        return str

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        return {}

    def replay(self, match: Seated, index: int, write: Callable[[str], None]) -> None:
        narrate(self.log(match, str), index, write)

    def chronicler(self, match: Seated, lines: list[str]) -> Hook:
        return Text(self.log(match, str), lines)

    def transcript(self, match: Seated, index: int) -> Json:
        match.play([index], transcript := Transcript(self.log(match, str)))
        return transcript.game

    def replay_page(self, match: Seated, index: int, command: str) -> str:
        from odyssey_sim.present.web.replay import render_page

        return render_page(self, match, index, command)
