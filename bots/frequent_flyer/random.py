"""Makes legal moves by chance: the floor of the skill ladder."""

from odyssey_sim.games.frequent_flyer import kit
from odyssey_sim.games.frequent_flyer.kit import Rules, Seat, Table, jit, roll


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    player = table.players[me.number]
    choice = roll(me.dice, 3)
    if choice == 0 and kit.can_buy(rules, player, kit.CHOOSE_CITY):
        kit.buy_destination(me, any_other_city(rules, table, me))
    elif choice == 1 and kit.can_buy(rules, player, kit.AUTOMATIC_FLIGHT):
        kit.buy_automatic_flight(me, any_other_city(rules, table, me))


@jit
def pick_city(rules: Rules, table: Table, me: Seat) -> None:
    kit.pick(me, any_other_city(rules, table, me))


@jit
def consider_upgrade(rules: Rules, table: Table, me: Seat) -> None:
    if roll(me.dice, 2):
        kit.buy_upgrade(me)


@jit
def any_other_city(rules: Rules, table: Table, me: Seat) -> int:
    return (table.players[me.number].city + 1 + roll(me.dice, rules.city_count - 1)) % rules.city_count
