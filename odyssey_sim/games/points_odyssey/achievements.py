"""VP and achievements. Whatever raises a counter checks the achievements that count it."""

from odyssey_sim.games.points_odyssey.rules import Achievement, Rules
from odyssey_sim.games.points_odyssey.state import Player
from odyssey_sim.games.points_odyssey.terms import Counter, Source
from odyssey_sim.compiler.jit import inline
from odyssey_sim.compiler.native import bit_count, lowest_bit


@inline
def score(player: Player, source: Source, vp: int) -> None:
    player.vp += vp
    player.sources[source.value] += vp


@inline
def achievement_progress(rules: Rules, player: Player, counter: int, achievement: Achievement) -> int:
    if counter == Counter.SEGMENTS:
        return player.segments
    if counter == Counter.NIGHTS:
        return player.nights
    if counter == Counter.BRAND_NIGHTS:
        return player.brand_nights[achievement.brand]
    if counter == Counter.COAST_TRIPS:
        return player.coast_trips
    if counter == Counter.HUBS:
        return bit_count(player.visited & rules.hubs)
    if counter == Counter.TRANSFERS:
        return player.transfers
    if counter == Counter.CARD_BANKS:
        return bit_count(player.card_banks)
    funded_banks = 0
    for bank in range(rules.bank_count):
        funded_banks += player.balances[bank] >= achievement.balance
    return funded_banks


@inline
def check_achievements(rules: Rules, player: Player, counter: Counter) -> None:
    unearned = rules.achievements_by_counter[counter.value] & ~player.achievements
    while unearned:
        number = lowest_bit(unearned)
        unearned &= unearned - 1
        achievement = rules.achievements[number]
        if achievement_progress(rules, player, counter.value, achievement) >= achievement.needs:
            player.achievements |= 1 << number
            score(player, Source.ACHIEVEMENTS, achievement.vp)
