"""Saves every mile for automatic flights, and takes one in place of a long haul."""

from odyssey_sim.games.frequent_flyer import kit
from odyssey_sim.games.frequent_flyer.kit import NONE, Rules, Seat, Table, jit

WEIGHTS = kit.Weights()
JET_ABOVE = WEIGHTS.add("jet_above", 1.5, 0, 4, "turns that an automatic flight must save")


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    player = table.players[me.number]
    if not kit.can_buy(rules, player, kit.AUTOMATIC_FLIGHT):
        return
    if player.cities_needed == 0:
        kit.buy_automatic_flight(me, player.home)
    elif player.destination != NONE:
        if kit.turns_to_land(rules, player) - 1 > me.weights[JET_ABOVE]:
            kit.buy_automatic_flight(me, player.destination)
    else:
        city = kit.nearest_city(rules, player)
        if rules.flight_turns[player.city, city] - 1 > me.weights[JET_ABOVE]:
            kit.buy_automatic_flight(me, city)
