"""Makes legal moves by chance: the floor of the skill ladder."""

from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.kit import NONE, Objection, Rules, Seat, Table, jit, roll


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    if table.turn.build_left and roll(me.dice, 2):
        build(rules, table, me)
        return
    trips = kit.affordable_trips(rules, table, me)
    if trips:
        kit.book(rules, table, me, trips[roll(me.dice, len(trips))])
    elif table.turn.build_left:
        build(rules, table, me)


@jit
def build(rules: Rules, table: Table, me: Seat) -> None:
    player = table.players[me.number]
    held, other = player.cards[roll(me.dice, player.card_count)], roll(me.dice, rules.card_count)
    kit.assign(me, roll(me.dice, rules.category_count), held if roll(me.dice, 3) else NONE)
    choice = roll(me.dice, 3)
    if choice == 0 and kit.apply_objection(rules, table, player, other) == Objection.LEGAL:
        kit.apply_for(me, other)
    elif choice == 1 and kit.can_draw(rules, table, me):
        kit.draw_tickets(me)
    else:
        kit.rest(me, rules.cards[held].bank)


@jit
def keep_tickets(rules: Rules, table: Table, me: Seat) -> None:
    wanted = me.offer.fewest + roll(me.dice, me.offer.most - me.offer.fewest + 1)
    for position in range(me.offer.count):
        if roll(me.dice, me.offer.count - position) < wanted:
            kit.keep(me, position)
            wanted -= 1


@jit
def pick_character(rules: Rules, table: Table, me: Seat) -> None:
    available = [each for each in range(rules.character_count) if table.available_characters >> each & 1]
    kit.pick(me, available[roll(me.dice, len(available))])
