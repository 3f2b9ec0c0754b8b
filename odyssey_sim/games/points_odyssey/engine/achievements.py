"""VP and achievements. Whatever raises a counter checks the achievements that count it."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, rarely
from odyssey_sim.games.points_odyssey.engine.rules import UNREACHABLE, Achievement, Rules
from odyssey_sim.games.points_odyssey.engine.state import Player
from odyssey_sim.games.points_odyssey.rules.terms import Counter, Source


@inline
def score(player: Player, source: Source, vp: int) -> None:
    player.vp += vp
    player.sources[source.value] += vp


@inline
def achievement_progress(rules: Rules, player: Player, counter: int, achievement: Achievement) -> int:
    if counter == Counter.BRAND_NIGHTS:
        return player.brand_nights[achievement.brand]
    if counter == Counter.FUNDED_BANKS:
        return _funded_banks(rules, player, achievement.balance)
    return count_of(rules, player, counter)


@inline
def _funded_banks(rules: Rules, player: Player, balance: int) -> int:
    count = 0
    for bank in range(rules.bank_count):
        count += player.balances[bank] >= balance
    return count


@inline
def count_of(rules: Rules, player: Player, counter: int) -> int:
    """For a brand's nights and for funded banks, which differ by achievement, only an upper bound."""
    if counter == Counter.SEGMENTS:
        return player.segments
    if counter == Counter.NIGHTS or counter == Counter.BRAND_NIGHTS:
        return player.nights
    if counter == Counter.COAST_TRIPS:
        return player.coast_trips
    if counter == Counter.HUBS:
        return bit_count(player.visited & rules.hubs)
    if counter == Counter.TRANSFERS:
        return player.transfers
    if counter == Counter.CARD_BANKS:
        return bit_count(player.card_banks)
    if counter == Counter.FUNDED_BANKS:
        return bit_count(player.used_banks)
    return _late_count(player, counter)


@jit
def _late_count(player: Player, counter: int) -> int:
    if counter == Counter.CITIES:
        return bit_count(player.visited)
    if counter == Counter.FLIGHTS:
        return player.flights
    if counter == Counter.ROUTES:
        return player.distinct_routes
    if counter == Counter.STAYS:
        return player.stays
    if counter == Counter.STAY_CITIES:
        return bit_count(player.stayed_in)
    if counter == Counter.BRANDS:
        return bit_count(player.stayed_with)
    if counter == Counter.TICKETS:
        return player.tickets_completed
    if counter == Counter.OPEN_TICKETS:
        return player.open_tickets
    if counter == Counter.RACE_GOALS:
        return player.goals_claimed
    if counter == Counter.CARDS:
        return player.card_count
    if counter == Counter.POINTS:
        points = 0
        for programme in range(len(player.balances)):  # an iterator would need numba's runtime at every start
            points += player.balances[programme]
        return points
    return player.vp if counter == Counter.VP else bit_count(player.achievements) - player.denied_achievements


@inline
def check_achievements(rules: Rules, player: Player, counter: Counter) -> None:
    if rarely(count_of(rules, player, counter.value) >= player.next_needs[counter.value]):
        player.next_needs[counter.value] = _award_achievements(rules, player, counter.value)


@jit
def check_late_counters(rules: Rules, player: Player) -> None:
    """Again after any award, since achievements and VP can be counted too."""
    earned = ~player.achievements
    while earned != player.achievements:
        earned = player.achievements
        for counter in each_bit(rules.late_counters):
            _award_achievements(rules, player, counter)


@jit
def _award_achievements(rules: Rules, player: Player, counter: int) -> int:
    """Gives the lowest count that one of the others needs."""
    next_needs = UNREACHABLE
    for number in each_bit(rules.achievements_by_counter[counter] & ~player.achievements):
        achievement = rules.achievements[number]
        if achievement_progress(rules, player, counter, achievement) >= achievement.needs:
            player.achievements |= 1 << number
            score(player, Source.ACHIEVEMENTS, achievement.vp)
        else:
            next_needs = min(next_needs, achievement.needs)
    return next_needs
