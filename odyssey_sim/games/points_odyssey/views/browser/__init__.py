"""Points Odyssey in the browser."""

from dataclasses import replace
from typing import Any

from odyssey_sim.compiler.records import snapshot
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.views.browser.menus import Menus
from odyssey_sim.games.points_odyssey.views.browser.panels import Panels
from odyssey_sim.games.points_odyssey.views.browser.words import Words
from odyssey_sim.games.points_odyssey.views.replay_page import CO_OP_IS_ASSUMED, frames
from odyssey_sim.games.points_odyssey.views.replay_page.board import draw_board
from odyssey_sim.games.points_odyssey.views.steps import team_standing
from odyssey_sim.play.scenes import Consult, Recorder, Scene, Stage, Standing
from odyssey_sim.play.steps import Json


class MapStage(Stage):
    stake_unit = "VP"

    def __init__(self, rules: schema.Rules) -> None:
        self._rules, self._words = rules, Words(rules)

    def primer(self) -> list[str]:
        return self._words.primer()

    def board(self) -> Json:
        return draw_board(self._rules).as_json()

    def recorder(self, match: Seated) -> Recorder:
        return frames.Recorder(match, is_public=True)

    def standings(self, position: Any) -> list[Standing]:
        return Panels(position, self._words).standings()

    def notices(self, position: Any) -> list[str]:
        is_team = self._rules.co_op.enabled
        return [f"{team_standing(position.rules, position.table)} {CO_OP_IS_ASSUMED}"] if is_team else []

    def scene(self, position: Any) -> Scene:
        panels = Panels(position, self._words)
        return replace(Menus(position, self._words).scene(), panels=panels.own(), journeys=panels.journeys())

    def said(self, move: Json) -> str:
        return self._words.move(move)

    def closes(self, move: Json) -> bool:
        return bool(move["do"] == "end")

    def worth(self, position: Any, move: Json, consult: Consult) -> float:
        """With only a free transfer left, the first option that the learner weighs is to end the turn."""
        table = snapshot(position.table)
        table.turn.build_left = table.turn.travel_left = False
        table.turn.transfers_made = 0
        return float(consult(replace(position, table=table))[0].decision.options[0].key)
