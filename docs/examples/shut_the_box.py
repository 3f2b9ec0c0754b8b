"""Roll two dice, and shut any open tiles that add up to their total. Go on until you cannot.

Once the 7, the 8 and the 9 are shut, you may roll just one die. You score the tiles that you have shut.
"""

from odyssey_sim.tabletop import Design, choose, roll

TILES = (1, 9)

game = Design("Shut the Box", players=1, scores=(0, 45))
game.number("one_die_from", 7, (1, 10), "with this tile and all above it shut, one die may be rolled")
game.field("shut", (0, 1), each=TILES)
game.field("to_go", (0, 12))
SHUT = game.option("shut {}", TILES)
ONE_DIE = game.option("roll one die")
TWO_DICE = game.option("roll two dice")


def play(rules, table):
    while table.scores[0] < 45:
        may_roll_one = all([table.shut[tile] for tile in range(rules.one_die_from, 10)])
        dice = choose(table, 0, [ONE_DIE, TWO_DICE]) if may_roll_one else TWO_DICE
        table.to_go = roll(table, 0, 6)
        if dice == TWO_DICE:
            table.to_go += roll(table, 0, 6)
        highest = 9
        while table.to_go > 0:
            options = [SHUT + tile for tile in range(1, highest + 1) if can_start(table, tile, table.to_go)]
            if len(options) == 0:
                return
            highest = choose(table, 0, options) - SHUT
            table.shut[highest] = 1
            table.to_go -= highest
            table.scores[0] += highest


def can_start(table, tile, total):
    """Whether this tile is open, and lower open ones make up the rest of the total."""
    sums = 1  # as bits: the totals that they can make
    for lower in range(1, tile):
        if not table.shut[lower]:
            sums |= sums << lower
    return not table.shut[tile] and tile <= total and (sums >> (total - tile)) & 1 == 1
