"""Roll a die to build a pot, then hold to keep it. A 1 loses the pot and ends your turn.

You win as soon as your score and the pot together reach the goal.
"""

from odyssey_sim.tabletop import Design, choose, roll

game = Design("Pig", players=2, scores=(0, "goal"))
game.number("goal", 100, (20, 200), "the score that wins")
game.number("sides", 6, (3, 12), "the sides of the die")
game.field("pot", (0, "goal"))
ROLL = game.option("roll")
HOLD = game.option("hold")


def play(rules, table):
    seat = 0
    while max(table.scores) < rules.goal:
        take_turn(rules, table, seat)
        table.scores[seat] += table.pot
        table.pot = 0
        seat = 1 - seat


def take_turn(rules, table, seat):
    while True:
        face = roll(table, seat, rules.sides)
        if face == 1:
            table.pot = 0
            return
        table.pot += face
        if table.scores[seat] + table.pot >= rules.goal or choose(table, seat, [ROLL, HOLD]) == HOLD:
            return
