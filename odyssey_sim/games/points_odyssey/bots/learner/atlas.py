"""The tables that the learner reads, worked out from the packed rules."""

from itertools import islice
from typing import Any

import numpy as np

from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects.packing import as_set
from odyssey_sim.effects.records import BY_OWNER, FROM_LEADER, TO_ACTOR, TO_LEADER
from odyssey_sim.effects.vocabulary import (
    BEHIND,
    GAME_END,
    LEADING,
    RANK,
    ROUND_END,
    ROUND_START,
    TRAILING,
    Kind,
)
from odyssey_sim.engine.turn_order import TurnOrder
from odyssey_sim.games.points_odyssey.bots.learner.options import KEEP
from odyssey_sim.games.points_odyssey.bots.learner.records import MAX_MILESTONES, MAX_PRIZES, PARTNER_LANES
from odyssey_sim.games.points_odyssey.bots.worth import sympathy
from odyssey_sim.games.points_odyssey.rules import vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Action, Counter
from odyssey_sim.learning.forecast import CHANCE

_TIMED = (ROUND_START, ROUND_END, GAME_END, vocabulary.INCOME, vocabulary.TURN_END)
_STANDINGS = (LEADING, TRAILING, RANK, BEHIND)
_TAKING = (vocabulary.TAKE_VP, vocabulary.TAKE_POINTS)
_LEAST_PRIZE = 1.5  # usual tickets
_FALLING = (Counter.POINTS, Counter.OPEN_TICKETS)
_MOVED_BY = {  # without effects, and so without the late counters
    Counter.SEGMENTS: [Action.FLY],
    Counter.NIGHTS: [Action.STAY],
    Counter.BRAND_NIGHTS: [Action.STAY],
    Counter.COAST_TRIPS: [Action.FLY, KEEP],
    Counter.HUBS: [Action.FLY],
    Counter.FUNDED_BANKS: [Action.FLY, Action.STAY, Action.TRANSFER, Action.REST, Action.APPLY],
    Counter.TRANSFERS: [Action.FLY, Action.STAY, Action.TRANSFER],
    Counter.CARD_BANKS: [Action.APPLY],
}


def is_counter(reading: int) -> bool:
    """Whether an effect's reading is one of the achievements' counters, or one brand's nights."""
    return 0 <= reading < len(Counter) or reading >= vocabulary.BRAND_NIGHTS


def thresholds(rules: Any) -> dict[tuple[int, int], float]:
    """The counters and counts at which the effects' conditions turn, with the VP that hang on each."""
    found: dict[tuple[int, int], float] = {}
    for rule in rules.effects.rules[: rules.effects.count]:
        vp = abs(float(rule.amount)) * (rule.action in (vocabulary.GAIN_VP, vocabulary.TAKE_VP))
        for test in rule.tests[: rule.test_count]:
            if test.kind == Kind.COUNT and is_counter(test.reading):
                for end in (each for each in (int(test.low), int(test.high) + 1) if 0 < each < 2**31):
                    found[int(test.reading), end] = found.get((int(test.reading), end), 0) + vp
    return dict(islice(found.items(), MAX_MILESTONES - rules.achievement_count))


def usual_stake(rules: Any) -> float:
    return float(max(rules.mean_ticket_vp + rules.mean_ticket_penalty, 4.0))


def prizes(rules: Any) -> dict[int, float]:
    """The richest milestones by their numbers, and what each is worth in usual tickets."""
    rewards = [*rules.achievements["vp"][: rules.achievement_count].tolist(), *thresholds(rules).values()]
    richest = sorted(enumerate(rewards), key=lambda each: -each[1])[:MAX_PRIZES]
    least = _LEAST_PRIZE * usual_stake(rules)
    return {number: vp / usual_stake(rules) for number, vp in richest if vp > least}


def fill_atlas(atlas: Any, rules: Any, players: int) -> None:
    atlas.sympathy = sympathy(rules.co_op, players)
    atlas.per_point = 0.5 / rules.usual_fare
    atlas.per_vp = 1 / usual_stake(rules)
    atlas.airlines[: rules.first_brand - rules.bank_count] = atlas.rival_sides[
        CHANCE + 1 : CHANCE + players
    ] = 1
    programmes = rules.programmes[: rules.programme_count]
    atlas.leftover_vp[: len(programmes)] = 1 / programmes["points_per_vp"]
    ratios = (
        rules.programmes["ratio_percent"].T[: rules.bank_count, rules.bank_count :][:, :PARTNER_LANES] / 100
    )
    atlas.ratios["values"][: len(ratios), : ratios.shape[1]] = ratios
    _fill_milestones(atlas, rules)
    atlas.transfers_pay = _do_transfers_pay(atlas, rules)
    atlas.minds_the_lead = _does_the_lead_matter(rules)
    _fill_flights(atlas, rules)
    _fill_tickets(atlas, rules)


def _fill_milestones(atlas: Any, rules: Any) -> None:
    count, book = rules.achievement_count, rules.effects
    atlas.milestones[:count] = rules.achievements[:count]
    for milestone, (counter, needs) in zip(atlas.milestones[count:], thresholds(rules), strict=False):
        milestone.brand, milestone.needs = max(counter - vocabulary.BRAND_NIGHTS, NONE), needs
        milestone.counts = counter if milestone.brand == NONE else Counter.BRAND_NIGHTS
    atlas.milestone_count = count + len(thresholds(rules))
    for number, milestone in enumerate(atlas.milestones[: atlas.milestone_count]):
        movers: Any = _MOVED_BY.get(milestone.counts, ())
        actions = slice(None) if rules.has_extras else list(movers)
        atlas.moved_by[actions] |= 1 << number
    atlas.per_step[:] = 1 / np.maximum(atlas.milestones["needs"], 1)
    atlas.prize_count = len(prizes(rules))
    for prize, (number, stake) in zip(atlas.prizes, prizes(rules).items(), strict=False):
        prize.milestone, prize.stake = number, stake
    for number, rule in enumerate(book.rules[: book.count]):
        is_private = rule.by == BY_OWNER and rule.to <= TO_ACTOR and rule.action not in _TAKING
        atlas.reaches_rivals |= not is_private
        atlas.timed_effects |= (rule.trigger in _TIMED) << number
        is_placed = rule.cities != -1 or any(
            each.kind == Kind.PLACE for each in rule.tests[: rule.test_count]
        )
        atlas.place_effects |= (is_placed and rule.trigger in _TIMED) << number
        is_counted = rule.per_size and is_counter(rule.per) and rule.per not in _FALLING
        atlas.sure_effects |= bool(is_counted and not rule.test_count) << number
        atlas.end_effects |= (rule.action == vocabulary.GAIN_VP) << number & book.by_trigger[GAME_END]


def _does_the_lead_matter(rules: Any) -> bool:
    """Networks for other rules have never learnt that feature, so it would only disturb them."""
    return any(
        rules.turn_order == TurnOrder.TRAILING_FIRST
        or rule.to >= TO_LEADER
        or (rule.action in _TAKING and rule.payer == FROM_LEADER)
        or any(test.reading in _STANDINGS for test in rule.tests[: rule.test_count])
        for rule in rules.effects.rules[: rules.effects.count]
    )


def _do_transfers_pay(atlas: Any, rules: Any) -> bool:
    rest_vp = 0.5 * rules.rest_points * atlas.per_point / atlas.per_vp
    counting = [
        each for each in atlas.milestones[: atlas.milestone_count] if each.counts == Counter.TRANSFERS
    ]
    effects = rules.effects.rules[: rules.effects.count]
    return any(not 0 < each.vp / each.needs < rest_vp for each in counting) or any(
        each.trigger == vocabulary.TRANSFER or (each.per_size and each.per == Counter.TRANSFERS)
        for each in effects
    )


def _fill_flights(atlas: Any, rules: Any) -> None:
    cities, airlines = rules.city_count, np.arange(rules.bank_count, rules.first_brand)
    legs, tickets = rules.legs[:cities, :cities], rules.tickets[: rules.ticket_count]
    is_flown = legs["airlines"][..., np.newaxis] >> airlines & 1
    miles = np.where(is_flown, legs["miles"][..., np.newaxis], np.inf)
    connecting = (miles[:, :, np.newaxis] + miles).min(axis=1)
    errands = atlas.errands["miles"]
    errands[:] = atlas.nonstops["miles"][:] = atlas.flights["miles"][:] = np.inf
    atlas.nonstops["miles"][:cities, :cities, : len(airlines)] = miles
    atlas.flights["miles"][:cities, :cities, : len(airlines)] = np.minimum(miles, connecting)
    origins, destinations = tickets["origin"], tickets["destination"]
    errands[1 : 2 * len(tickets) : 2, :cities, : len(airlines)] = np.minimum(miles, connecting)[destinations]
    if rules.connections_count:
        tours = miles[origins] + miles[origins, destinations][:, np.newaxis]
        errands[: 2 * len(tickets) : 2, :cities, : len(airlines)] = tours
        atlas.counted_stops[:cities] = (legs["airlines"] != 0) @ (1 << np.arange(cities))


def _fill_tickets(atlas: Any, rules: Any) -> None:
    atlas.ticket_words = -(-rules.ticket_count // 64) * rules.tickets_count_past_landings
    for number, ticket in enumerate(rules.tickets[: rules.ticket_count]):
        word, member = number // 64, as_set([number % 64])
        atlas.rich_tickets[word] |= member * (ticket.vp > rules.mean_ticket_vp)
        atlas.tickets_from[ticket.origin, word] |= member
        atlas.tickets_to[ticket.destination, word] |= member
        atlas.origins[ticket.destination] |= 1 << ticket.origin
