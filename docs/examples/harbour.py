"""Collect goods, and sell them before your rivals bring the price down. The richest trader wins.

On your turn, draw a card. Then draw again, sell all that you hold of one good, or play a thief to take cards
at random from every rival. A sale pays the price for each card, and a bonus for each after the first.

A sale lowers that good's price by 1, and each round the prices below their printed values rise by 1. Cards
that are left at the end are worth nothing.
"""

from odyssey_sim.tabletop import Design, choose, draw, score

CARDS = ["fish", "salt", "wool", "wine", "silk", "thief"]
GOODS = CARDS[:-1]
THIEF = CARDS.index("thief")

game = Design("Harbour", players=(2, 3), scores=(0, 60), unit="coins")

game.number("rounds", 8, (4, 12), "rounds in a game")
game.number("set_bonus", 2, (0, 5), "coins for each card of a sale after the first")
game.number("prices", {"fish": 2, "salt": 2, "wool": 3, "wine": 4, "silk": 5}, (1, 25), "the printed prices")
game.number("seat_coins", {"seat 1": 0, "seat 2": 0, "seat 3": 0}, (0, 5), "extra coins at the start")

game.skill("start_cards", 2, (1, 7), "cards in hand at the start")
game.skill("sale_bonus", 0, (0, 4), "more coins for every sale")
game.skill("loot", 1, (1, 3), "cards that a thief takes from each rival")
game.skill("savings", 0, (0, 12), "coins at the start")
game.character("The Merchant", sale_bonus=2)
game.character("The Smuggler", start_cards=4)
game.character("The Pirate", loot=2)

game.field("round", (1, "rounds"))
game.field("price", (1, 8), each=GOODS)
game.pile("deck", {"fish": 16, "salt": 14, "wool": 12, "wine": 9, "silk": 6, "thief": 4}, secret=True)
game.pile("hand", CARDS, per_seat=True, secret=True)
game.pile("discards", CARDS)

DRAW = game.option("draw again")
SELL = game.option("sell {}", GOODS)
ROB = game.option("play a thief")

SALES = game.source("sales")
SETS = game.source("sets")
SKILLS = game.source("skills")


def play(rules, table):
    for seat in range(table.players):
        score(table, seat, rules.seat_coins[seat])
        score(table, seat, rules.savings[seat], SKILLS)
        for _ in range(rules.start_cards[seat]):
            draw_card(table, seat)
    table.price[:] = rules.prices
    for number in range(1, rules.rounds + 1):
        table.round = number
        for good in range(len(GOODS)):
            table.price[good] = min(table.price[good] + 1, rules.prices[good])
        for seat in range(table.players):
            take_turn(rules, table, seat)


def take_turn(rules, table, seat):
    draw_card(table, seat)
    options = [DRAW] + [SELL + good for good in range(len(GOODS)) if table.hand[seat, good] > 0]
    if table.hand[seat, THIEF] > 0:
        options.append(ROB)
    choice = choose(table, seat, options)
    if choice == DRAW:
        draw_card(table, seat)
    elif choice == ROB:
        rob(rules, table, seat)
    else:
        sell(rules, table, seat, choice - SELL)


def draw_card(table, seat):
    if table.deck.sum() == 0:
        table.deck[:] = table.discards
        table.discards[:] = 0
    if table.deck.sum() > 0:
        table.hand[seat, draw(table, seat, table.deck)] += 1


def sell(rules, table, seat, good):
    cards = table.hand[seat, good]
    score(table, seat, cards * table.price[good], SALES)
    score(table, seat, (cards - 1) * rules.set_bonus, SETS)
    score(table, seat, rules.sale_bonus[seat], SKILLS)
    table.price[good] = max(table.price[good] - 1, 1)
    table.hand[seat, good] = 0
    table.discards[good] += cards


def rob(rules, table, seat):
    table.hand[seat, THIEF] -= 1
    table.discards[THIEF] += 1
    for step in range(1, table.players):
        hand = table.hand[(seat + step) % table.players]
        for _ in range(min(rules.loot[seat], hand.sum())):
            table.hand[seat, draw(table, seat, hand)] += 1
