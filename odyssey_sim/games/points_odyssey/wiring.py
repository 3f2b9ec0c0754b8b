"""The compiled game, as the runtime takes it."""

from odyssey_sim.engine.wiring import Engine
from odyssey_sim.games.points_odyssey.bots.draft import pick_sensibly
from odyssey_sim.games.points_odyssey.bots.hand import keep_sensibly
from odyssey_sim.games.points_odyssey.bots.records import Rules, Seat, State
from odyssey_sim.games.points_odyssey.bots.tables import pack
from odyssey_sim.games.points_odyssey.engine.play import play_game
from odyssey_sim.games.points_odyssey.engine.state import Table
from odyssey_sim.games.points_odyssey.views.words import explain_illegal_move

ENGINE = Engine(
    rules_record=Rules,
    state_record=State,
    hook_records=(Rules, Table, Seat),
    fixed_seat_fields=("hand", "offer"),
    hooks={
        "take_turn": None,
        "keep_tickets": keep_sensibly,
        "pick_character": pick_sensibly,
    },  # as in hooks.py
    pack=pack,
    play_game=play_game,
    is_plain=lambda rules: not rules.has_extras,
    explain_illegal_move=explain_illegal_move,
)
