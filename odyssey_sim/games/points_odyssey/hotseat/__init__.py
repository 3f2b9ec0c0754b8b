"""The game's screens in the terminal."""

from odyssey_sim.games.points_odyssey.hotseat.offers import DraftScreen, KeepScreen
from odyssey_sim.games.points_odyssey.hotseat.turn import TurnScreen

SCREENS = {"take_turn": TurnScreen, "keep_tickets": KeepScreen, "pick_character": DraftScreen}
