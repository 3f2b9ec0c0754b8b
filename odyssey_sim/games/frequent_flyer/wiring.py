"""The compiled game, as the runtime takes it."""

from odyssey_sim.engine.wiring import Engine
from odyssey_sim.games.frequent_flyer.bots.costs import pick_nearest, stay_in_coach
from odyssey_sim.games.frequent_flyer.bots.records import Rules, Seat, State, pack
from odyssey_sim.games.frequent_flyer.engine.play import play_game
from odyssey_sim.games.frequent_flyer.engine.state import Table
from odyssey_sim.games.frequent_flyer.views.log import explain_illegal_move

ENGINE = Engine(
    rules_record=Rules,
    state_record=State,
    hook_records=(Rules, Table, Seat),
    # In the order that legality.py numbers them.
    hooks={"take_turn": None, "pick_city": pick_nearest, "consider_upgrade": stay_in_coach},
    pack=pack,
    play_game=play_game,
    explain_illegal_move=explain_illegal_move,
)
