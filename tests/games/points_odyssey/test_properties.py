"""What must hold for any seed and any edited rules."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from odyssey_sim.compiler.records import NONE
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.points_odyssey.rules.terms import Action, Moment
from tests.games.points_odyssey.matches import QUICK_BOTS, new_match, transcripts
from tests.games.points_odyssey.referee.book import read_book
from tests.games.points_odyssey.referee.table import rescore
from tests.games.points_odyssey.scenarios.stage import deck_order

SWITCHES = [
    *("random_homes", "draft_characters", "bonuses_expire", "connections_count", "first_flight_once"),
    *("apply_needs_spend", "apply_needs_travel", "tickets_count_past_landings"),
]
RANGES = {
    "rounds": (1, 14),
    "opening_pool": (3, 9),
    "opening_keep": (0, 3),
    "card_limit": (1, 6),
    "sure_approval_below": (0, 3),
    "approval_percent": (0, 100),
    "rest_points": (0, 40000),
    "minimum_transfer": (1, 20000),
    "award_tickets": (0, 4),
    "stay_price_percent": (0, 150),
    "stay_vp_multiplier": (0, 4),
    "ticket_draw": (1, 5),
    "ticket_limit": (3, 8),
    "race_goals": (0, 6),
    "achievement_vp_percent": (0, 200),
    "bank_points_per_vp": (100, 20000),
    "start_points.amex": (0, 200000),
    "events.points_audited.amount": (0, 100000),
    "events.account_takeover.amount": (0, 100000),
    "events.devaluation.amount": (0, 200),
    "achievements.hub_master.needs": (1, 5),
    "achievements.polyglot_points.needs": (1, 4),
    "achievements.sapphire_stacker.needs": (1, 3),
    "characters.nomad.flight_discount_percent": (-50, 100),
    "characters.foodie.stay_discount_percent": (-50, 100),
    "characters.family.new_city_vp": (-5, 5),
    "characters.consultant.earn_percent": (-100, 300),
    "characters.landlord.signup_bonus_percent": (-100, 300),
    "characters.executive.income_vp": (-5, 5),
    "characters.executive.penalty_discount_percent": (-100, 100),
}
edits = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(SWITCHES, st.booleans()),
        **{key: st.integers(*limits) for key, limits in RANGES.items()},
        "income": st.sampled_from([0, 5, 1015, 20000]),
        "award_seats": st.sampled_from(["shared", "per_player"]),
        "banks.amex.partners.hilton": st.sampled_from([0.35, 1.15, 3]),
    },
)
tables = st.fixed_dictionaries(
    {"settings": edits, "players": st.integers(3, 6), "seed": st.integers(0, 2**63 - 1)}
)


class Auditor:
    """An observer that checks the whole state after every step."""

    def __init__(self):
        self.stays, self.flights, self.steps = Counter(), Counter(), 0

    def __call__(self, rules, state, sitting):
        self.steps += 1
        table, seat = state.table, int(state.table.active_seat)
        players = table.players[: table.player_count]
        assert players["balances"].min() >= 0
        if state.moment == Moment.MOVE and state.move.action == Action.STAY:
            self.stays[int(players[seat].city), int(state.move.programme)] += 1
            assert max(self.stays.values()) == 1
        if state.moment == Moment.MOVE and state.move.action == Action.FLY:
            owner = None if rules.award_tickets_shared else seat
            self.flights[int(table.round_number), int(state.move.programme), owner] += 1
            assert max(self.flights.values()) <= rules.award_tickets
        if state.moment in (Moment.SETUP, Moment.TURN_END):
            hands = [me.hand.tickets[: me.hand.count] for me in state.seats[: table.player_count]]
            assert max(map(len, hands)) <= rules.ticket_limit
            places = [deck_order(state), table.goals[table.goals != NONE], players["completed"].nonzero()[1]]
            assert sorted(np.concatenate(places + hands)) == list(range(rules.ticket_count))


@given(tables)
def test_no_debt_one_claim_a_hotel_award_limits_and_every_ticket_in_one_place(options):
    auditor = Auditor()
    new_match(bots=QUICK_BOTS, **options).play([0], auditor)
    assert auditor.steps > 3 * options["players"]


@given(tables)
def test_win_credit_sums_to_one_and_sources_to_the_score(options):
    outcomes = new_match(bots=QUICK_BOTS, **options).play(range(200)).outcomes
    assert (outcomes.win.sum(axis=1) == WHOLE_WIN).all()
    assert (outcomes.sources.sum(axis=2) == outcomes.score).all()
    is_top = outcomes.score == outcomes.score.max(axis=1, keepdims=True)
    assert is_top[outcomes.win > 0].all()


@given(tables, st.sampled_from(["base", "co-op"]))
def test_the_referee_agrees_under_edited_rules(options, variant):
    book = read_book(variant, options["settings"])
    for game in transcripts(new_match(bots=QUICK_BOTS, variants=variant, **options), range(2)):
        assert len(rescore(game, book).players) == options["players"]
