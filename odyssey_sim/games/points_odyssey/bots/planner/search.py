"""The beam search: each step tries every affordable trip from the best positions so far."""

from odyssey_sim.compiler.jit import inline, jit
from odyssey_sim.compiler.native import bit_count, each_bit, overwrite, quotient, rarely
from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey.bots.funding import best_funder, funded_balance
from odyssey_sim.games.points_odyssey.bots.pages import pages_from
from odyssey_sim.games.points_odyssey.bots.perks import perks_on
from odyssey_sim.games.points_odyssey.bots.planner.records import (
    FIRST_GOAL,
    FIRST_UNSEEN,
    GOALS,
    MAX_WIDTH,
    OWN,
    TICKET_BITS,
    Candidate,
    Node,
    Planning,
    Step,
)
from odyssey_sim.games.points_odyssey.bots.records import PAGE_FLIGHTS, PAGE_LENGTHS, Rules, Seat
from odyssey_sim.games.points_odyssey.bots.trips import price_or_never, stay_cost
from odyssey_sim.games.points_odyssey.bots.worth import UNITS
from odyssey_sim.games.points_odyssey.engine.awards import flight_vp, stay_vp
from odyssey_sim.games.points_odyssey.engine.modifiers import flight_tags, modifiers_on
from odyssey_sim.games.points_odyssey.engine.prices import (
    fare,
    percent_of,
    standing_fare,
    standing_stay_price,
)
from odyssey_sim.games.points_odyssey.engine.state import Player, Table
from odyssey_sim.games.points_odyssey.rules.terms import Action

_FARE_BITS = 20
_NO_CUTOFF = -(2**62)


@jit
def best_plan(rules: Rules, table: Table, me: Seat, plan: Planning, width: int) -> Node:
    """Search from the openings, whose positions are the first nodes. Returns the best plan's last node."""
    player = table.players[me.number]
    count = plan.opening_count
    for number in range(plan.step_count):
        plan.width = 1 if number == plan.step_count - 1 else min(width, MAX_WIDTH)
        plan.candidate_count, plan.cutoff = 0, _NO_CUTOFF
        for parent in range(count):
            _expand(rules, table, player, plan, number, parent)
        count = plan.candidate_count
        for place in range(count):
            _advance(
                rules, table, player, plan, number, plan.candidates[place], plan.nodes[~number & 1, place]
            )
    return plan.nodes[plan.step_count & 1, 0]


@inline
def _prospects(plan: Planning, step: Step, started: int, finished: int) -> int:
    """What unfinished tickets promise, and Coast to Coast."""
    under_way = started & ~finished
    shares = (
        plan.stakes[~finished & OWN] * step.open_share + plan.stakes[under_way & OWN] * step.started_share
    )
    shares += step.goals[under_way >> FIRST_GOAL & GOALS] * step.goal_start_share
    return (shares >> 8) + plan.coast_vp * (finished & ~plan.start.finished & plan.coast_tickets != 0)


@inline
def _land(plan: Planning, node: Node, via: int, to: int) -> tuple[int, int, int]:
    """The tickets started and finished and the cities visited, after landing at `via` (or NONE) and `to`."""
    started = node.started | plan.starts[via + 1]
    finished = node.finished | node.started & plan.finishes[via + 1] | started & plan.finishes[to + 1]
    return started | plan.starts[to + 1], finished, node.visited | 1 << via + 1 >> 1 | 1 << to


@inline
def _bonus(player: Player, node: Node, partner: int) -> int:
    return player.transfer_bonus[partner] * (~node.bonuses_used >> partner & 1)


@inline
def _power(rules: Rules, player: Player, node: Node, partner: int, transfers_twice: bool) -> int:
    return funded_balance(rules, node.balances, partner, _bonus(player, node, partner), transfers_twice)


@inline
def _fare_rate(rules: Rules, table: Table, player: Player, node: Node) -> int:
    """Points per mile, in fixed point. Held and once-only discounts go to the plan's first flight."""
    if node.segments == 0:
        return fare(rules, table, player, 1 << _FARE_BITS, 0)
    return standing_fare(rules, table, player, 1 << _FARE_BITS, node.segments)


@jit
def _expand(rules: Rules, table: Table, player: Player, plan: Planning, number: int, parent: int) -> None:
    node, step = plan.nodes[number & 1, parent], plan.steps[number]
    opening, wealth = plan.openings[node.opening], 0
    for programme in range(rules.programme_count):
        node.balances[programme] += opening.income[number, programme]
        wealth += node.balances[programme] * plan.cost_percent[programme]
    savings = quotient(wealth, 100) * step.point
    hubs = step.hubs[bit_count(node.visited & ~plan.start.visited & rules.hubs)]
    at_rest = (
        savings + _prospects(plan, step, node.started, node.finished) + step.segments[node.segments] + hubs
    )
    identity = _identity(node, node.city, node.visited, node.finished)
    _offer(plan, node.banked + at_rest + step.nights[node.nights], identity, parent, NONE, 0, 0, node.banked)
    if number == 0 and not table.turn.travel_left:
        return
    transfers_twice = (node.transfer_spared or step.rests) if number else opening.action == Action.TRANSFER
    for airline in range(rules.bank_count, rules.first_brand):
        if table.award_tickets[airline] if number == 0 else rules.award_tickets:
            power = _power(rules, player, node, airline, transfers_twice)
            for page in pages_from(rules, node.city):
                # Two copies, since the tests for effects would slow the usual one by a tenth.
                if rarely(rules.has_extras):
                    _offer_flights(
                        rules, table, player, plan, number, parent, airline, page, power, savings, True
                    )
                else:
                    _offer_flights(
                        rules, table, player, plan, number, parent, airline, page, power, savings, False
                    )
    for brand in range(rules.first_brand, rules.programme_count):
        hotel = rules.hotel_at[node.city, brand]
        if hotel == NONE or table.claimed[hotel] or node.hotels >> hotel % TICKET_BITS & 1:
            continue
        if number == 0:
            price = stay_cost(rules, table, player, hotel)
        else:
            price = standing_stay_price(rules, table, player, rules.hotels[hotel].price)
            if rarely(rules.has_extras):
                price = price_or_never(
                    rules,
                    price,
                    modifiers_on(rules, table, plan.later_modifiers, 1 << brand, NONE, node.city),
                )
        if price <= _power(rules, player, node, brand, transfers_twice):
            is_first_here = ~node.stayed_in >> node.city & 1
            held_bonus = player.stay_vp_bonus * (node.nights == 0)
            vp = stay_vp(rules, player, rules.hotels[hotel].vp, is_first_here, held_bonus)
            banked = node.banked + vp * step.share * plan.stay_share * (UNITS >> 16)
            if rarely(rules.has_extras):
                worn, perks = node.stayed_in ^ player.stayed_in, plan.stay_perks[min(number, 1)]
                banked += perks_on(rules, perks, 1 << brand, NONE, node.city, worn) * step.share >> 8
            cost = percent_of(price, plan.cost_percent[brand]) * step.point
            value = banked + at_rest + step.nights[node.nights + 1] - cost
            _offer(plan, value, identity + hotel + 1, parent, brand, hotel, price, banked)


@inline
def _offer_flights(
    rules: Rules,
    table: Table,
    player: Player,
    plan: Planning,
    number: int,
    parent: int,
    airline: int,
    page_number: int,
    power: int,
    savings: int,
    has_effects: bool,
) -> None:
    node, step = plan.nodes[number & 1, parent], plan.steps[number]
    rate = _fare_rate(rules, table, player, node)
    saving, extra = (table.turn.leg_discount, table.turn.extra_segments) if number == 0 else (0, 0)
    any_flight = node.banked + flight_vp(rules, player, node.segments) * step.share * (UNITS >> 8)
    any_flight += -plan.risk[airline] if number else plan.blocking[airline]
    unchanged, point = savings + step.nights[node.nights], percent_of(step.point, plan.cost_percent[airline])
    new_hubs = rules.hubs & ~plan.start.visited
    room_worth = plan.openings[node.opening].room_worth * (number == 0)
    page, perks = rules.pages[page_number], plan.flight_perks[min(number, 1)]
    modifiers = (plan.later_modifiers if number else table.turn.modifiers) & rules.modifiers_on_partner[
        airline
    ]
    modifiers *= has_effects
    for flight in each_bit(page.served[airline - rules.bank_count, PAGE_LENGTHS]):
        price = page.miles[flight] * rate >> _FARE_BITS
        if number == 0:
            price = fare(rules, table, player, page.miles[flight], page.dearest_leg[flight])
        via, to = page.via[flight], page.to[flight]
        if modifiers:
            price = price_or_never(
                rules, price, modifiers_on(rules, table, modifiers, flight_tags(airline, via), via, to)
            )
        if price > power:
            if saving or modifiers:
                continue
            break
        legs = 1 + (via != NONE)
        started, finished, visited = _land(plan, node, via if rules.connections_count else NONE, to)
        done = finished ^ node.finished
        banked = any_flight + legs * plan.leg + bit_count(visited ^ node.visited) * step.new_city
        banked += (plan.stakes[done & OWN] * step.share >> 8) + step.goals[done >> FIRST_GOAL & GOALS]
        banked += bit_count(done & OWN) * step.slot + bit_count(done >> FIRST_UNSEEN) * step.unseen_finish
        banked += bit_count((started ^ node.started) >> FIRST_UNSEEN) * step.unseen_start
        banked += room_worth * (done & OWN != 0)
        if has_effects and perks.count:
            worn = node.visited ^ player.visited
            banked += perks_on(rules, perks, flight_tags(airline, via), via, to, worn) * step.share >> 8
        value = banked + unchanged - price * point + _prospects(plan, step, started, finished)
        value += step.segments[node.segments + legs + extra] + step.hubs[bit_count(visited & new_hubs)]
        if value > plan.cutoff:
            _offer(
                plan,
                value,
                _identity(node, to, visited, finished),
                parent,
                airline,
                page_number * PAGE_FLIGHTS + flight,
                price,
                banked,
            )


@inline
def _identity(node: Node, city: int, visited: int, finished: int) -> int:
    followed = finished & (1 << FIRST_UNSEEN) - 1
    return (visited * 1021 + followed * 65599 + node.opening * 8191 + node.nights * 131 << 8) + city * 4099


@jit
def _offer(
    plan: Planning,
    value: int,
    identity: int,
    parent: int,
    programme: int,
    choice: int,
    price: int,
    banked: int,
) -> None:
    """Keep a candidate if it is among the best, in place of a worse one that is nearly the same.

    The first is always kept, however extreme rules rate it, or the search would end on an old plan's node.
    """
    if value <= plan.cutoff and plan.candidate_count:
        return
    place = plan.candidate_count
    for other in range(plan.candidate_count):
        if plan.candidates[other].identity == identity:
            place = other
    if place < plan.candidate_count and plan.candidates[place].value >= value:
        return
    plan.candidate_count = min(max(plan.candidate_count, place + 1), plan.width)
    while place and plan.candidates[place - 1].value < value:
        overwrite(plan.candidates[place], plan.candidates[place - 1])
        place -= 1
    kept = plan.candidates[place]
    kept.value, kept.identity, kept.parent, kept.programme = value, identity, parent, programme
    kept.choice, kept.price, kept.banked = choice, price, banked
    if plan.candidate_count == plan.width:
        plan.cutoff = plan.candidates[plan.width - 1].value


@jit
def _advance(
    rules: Rules, table: Table, player: Player, plan: Planning, number: int, candidate: Candidate, node: Node
) -> None:
    overwrite(node, plan.nodes[number & 1, candidate.parent])
    node.banked, programme = candidate.banked, candidate.programme
    was_spared, node.transfer_spared = node.transfer_spared, True
    if programme == NONE:
        return
    second_bank = _pay(rules, player, node, programme, candidate.price)
    if second_bank != NONE and number == 1 and was_spared:
        node.staged_bank, node.staged_partner = second_bank, programme
    elif second_bank != NONE and number and not was_spared:
        node.banked -= rules.rest_points * plan.steps[number].point  # the second transfer takes the Build
    via = to = NONE
    if programme < rules.first_brand:
        page, flight = rules.pages[candidate.choice // PAGE_FLIGHTS], candidate.choice % PAGE_FLIGHTS
        via, to = page.via[flight], page.to[flight]
        node.started, node.finished, node.visited = _land(
            plan, node, via if rules.connections_count else NONE, to
        )
        node.city = to
        node.segments += 1 + (via != NONE) + table.turn.extra_segments * (number == 0)
    else:
        node.hotels |= 1 << candidate.choice % TICKET_BITS
        node.stayed_in |= 1 << node.city
        node.nights += 1
    if number == 0:
        node.first_programme, node.first_via, node.first_to = programme, via, to


@inline
def _pay(rules: Rules, player: Player, node: Node, partner: int, price: int) -> int:
    """As `fund` would. Returns the bank of a second transfer, or NONE."""
    funders, second_bank = rules.programmes[partner].funders, NONE
    node.balances[partner] -= price
    while node.balances[partner] < 0 and funders:
        bank, points = best_funder(rules, node.balances, partner, funders)
        funders &= ~(1 << bank) if points else 0
        points = percent_of(points, 100 + _bonus(player, node, partner))
        moved = min(points, -node.balances[partner])
        node.balances[bank] -= int(node.balances[bank] * (moved / max(points, 1)))
        node.balances[partner] += moved
        node.bonuses_used |= 1 << partner
        second_bank, node.transfer_spared = NONE if node.transfer_spared else bank, False
    return second_bank
