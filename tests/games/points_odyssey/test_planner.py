"""The planner pays in its plans what the rules would make it pay."""

import pytest

from odyssey_sim.compiler.records import NONE, new
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.bots.planner import search
from odyssey_sim.games.points_odyssey.bots.planner.records import MAX_WIDTH, Planning
from odyssey_sim.games.points_odyssey.bots.records import PAGE_FLIGHTS
from tests.games.points_odyssey.matches import new_match


@pytest.mark.parametrize(("meter", "percent"), [(0, 100), (3, 106)])
def test_trips_later_in_a_plan_bear_the_co_op_surcharge_of_two_percent_a_step(meter, percent):
    match = new_match(variants="co-op", players=3)
    rules, table, plan = match.packed_rules, new(kit.Table), new(Planning)
    table.meter, player = meter, table.players[0]
    player.character = match.all_characters.index("landlord")  # who has no discount
    plan.width, plan.cutoff = MAX_WIDTH, -1
    node = plan.nodes[1, 0]  # on the plan's second turn, after a flight
    node.city, node.segments, node.balances[:] = list(match.ruleset.rules.cities).index("NYC"), 1, 10**6
    search._expand(rules, table, player, plan, 1, 0)
    trips = [each for each in plan.candidates[: plan.candidate_count] if each.programme != NONE]
    stays = {
        each.price: rules.hotels[each.choice].price for each in trips if each.programme >= rules.first_brand
    }
    flights = {
        each.price: int(rules.pages[each.choice // PAGE_FLIGHTS].miles[each.choice % PAGE_FLIGHTS])
        for each in trips
        if each.programme < rules.first_brand
    }
    assert len(stays) == 3
    assert 12_500 in flights.values()
    assert list(stays) == [printed * percent // 100 for printed in stays.values()]
    # A plan prices its later flights by the mile, which may round down by a point.
    assert list(flights) == pytest.approx([printed * percent / 100 for printed in flights.values()], abs=1)


def test_a_search_keeps_its_only_option_however_low_it_is_rated():
    plan = new(Planning)
    plan.width, plan.cutoff = 4, search._NO_CUTOFF
    search._offer(plan, search._NO_CUTOFF - 1, 1, 0, 0, 0, 0, 0)
    assert plan.candidate_count == 1
