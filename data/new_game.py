"""Dive for treasure, as deep as you dare. Each dive draws a card: keep going, or surface with your haul.

A second shark loses the haul. You may spend a net to throw back the first. The most points win.
"""
# The text above is what "How to play" shows. docs/adding-a-game.md explains everything below.

from odyssey_sim.tabletop import Design, choose, draw, roll, score

# Seats and kinds of card are numbers from 0, in the order of lists such as this.
CARDS = ["coin", "pearl", "shark"]
COIN, PEARL, SHARK = range(3)

# `scores` is the range in which scores usually lie.
game = Design("My Game", players=(2, 3), scores=(0, 60))

# The numbers, each with its range. `--set rounds=3` changes one, and `rebalance` searches the ranges.
game.number("rounds", 5, (1, 10), "rounds in a game")
game.number("worth", {"coin": 1, "pearl": 4, "shark": 0}, (0, 8), "points for each card")

# Characters are optional. A skill is a number that each may have its own value of: rules.nets[seat].
game.skill("nets", 1, (0, 4), "nets at the start")
game.skill("bonus", 0, (0, 4), "more points for every haul")
game.character("The Hunter", nets=3)
game.character("The Collector", bonus=1)
game.character("The Novice")

# What is on the table. Players and bots see only this, so declare whatever a choice depends on.
# table.players and table.scores[seat] are always there. Add secret=True to keep a field to its own seat.
game.field("round", (1, "rounds"))
game.field("haul", (0, 20))
game.field("sharks", (0, 2))
game.field("nets", (0, 4), per_seat=True)
game.pile("sea", {"coin": 8, "pearl": 3, "shark": 4})  # how many of each kind: table.sea[PEARL]

# The options. For a family of them, write BID = game.option("bid {}", (0, 5)), and then BID + 3.
DIVE = game.option("dive")
SURFACE = game.option("surface")
NET = game.option("use a net")

# Sources of score are optional.
HAULS = game.source("hauls")
SKILLS = game.source("skills")


# The rules, from setup to scoring. The highest score wins, unless you call win(table, seat).
def play(rules, table):
    for seat in range(table.players):
        table.nets[seat] = rules.nets[seat]
    for number in range(1, rules.rounds + 1):
        table.round = number
        for seat in range(table.players):
            take_turn(rules, table, seat)


def take_turn(rules, table, seat):
    table.sea[:] = rules.sea
    table.haul = table.sharks = 0
    choice = DIVE
    while choice != SURFACE and table.sea.sum() > 0:
        if choice == NET:
            table.nets[seat] -= 1
            table.sharks = 0
        else:
            card = draw(table, seat, table.sea)
            table.haul += rules.worth[card]
            if card == COIN:
                table.haul += roll(table, seat, 2) - 1  # a die gives 1 up to its sides
            elif card == SHARK:
                table.sharks += 1
        if table.sharks == 2:
            table.haul = 0
            return
        options = [SURFACE, DIVE]
        if table.sharks > 0 and table.nets[seat] > 0:
            options.append(NET)
        choice = choose(table, seat, options)
    score(table, seat, table.haul, HAULS)
    score(table, seat, rules.bonus[seat], SKILLS)
