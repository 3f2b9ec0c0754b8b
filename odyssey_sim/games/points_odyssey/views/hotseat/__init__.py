"""The game's screens in the terminal."""

from odyssey_sim.games.points_odyssey.views.hotseat.offers import DraftScreen, KeepScreen
from odyssey_sim.games.points_odyssey.views.hotseat.turn import TurnScreen

SCREENS = {"take_turn": TurnScreen, "keep_tickets": KeepScreen, "pick_character": DraftScreen}
