"""Robs full hands, saves up for sets, and sells its best goods as the end comes near."""

from harbour import DRAW, ROB, SELL

from odyssey_sim.tabletop import jit


@jit
def choose(rules, table, seat, options):
    turns_left = rules.rounds - table.round
    best, best_gain = DRAW, min(2.5 * turns_left, 8.0)
    for option in options:
        gain = 0.0
        if option == ROB:
            for rival in range(table.players):
                if rival != seat:
                    gain += min(table.hand[rival].sum(), rules.loot[seat]) * min(2.0 * turns_left, 4.5)
        elif option != DRAW:
            cards = table.hand[seat, option - SELL]
            gain = cards * table.price[option - SELL] + (cards - 1) * rules.set_bonus + rules.sale_bonus[seat]
        if gain > best_gain:
            best, best_gain = option, gain
    return best
