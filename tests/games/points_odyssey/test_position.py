import json
import re

import pytest

import odyssey_sim
from odyssey_sim import InputError, new_game
from tests.play.steps import play_randomly, seen

END = {"do": "end"}


def rich(**settings):
    """Seat 1's first turn, in New York with 30,000 Chase and 30,000 Amex points and no event to speak of."""
    events = new_game().match.ruleset.rules.events
    calm = {f"events.{name}.copies": int(name == "road_trip") for name in events}
    points = {"start_points.chase": 30_000, "start_points.amex": 30_000}
    return new_game(
        players=3, settings={**calm, **points, "income": 0, "opening_deal": 0, "opening_keep": 0, **settings}
    )


def moves_of(replayed, variant):
    """Nobody is asked to keep tickets where there is no choice, as at the expert's setup."""
    yield from (
        {"do": "pick", "character": seat["character"]}
        for seat in replayed["seats"]
        if variant == "open-table"
    )
    yield from (
        {"do": "keep", "tickets": seat["tickets"]} for seat in replayed["seats"] if variant != "expert"
    )
    for turn in replayed["turns"]:
        for action in turn["actions"]:
            yield {key: value for key, value in action.items() if key not in ("approved", "drawn", "kept")}
            if len(action.get("drawn", ())) > 1:
                yield {"do": "keep", "tickets": action["kept"]}
        yield END


@pytest.mark.parametrize("variant", ["base", "expert", "open-table", "co-op"])
@pytest.mark.parametrize("index", [0, 31])
def test_the_bots_moves_give_the_batch_engines_scores(variant, index):
    replayed = odyssey_sim.replay(index, seed=3, players=4, variants=variant, bots="greedy,random")
    game = new_game(index=index, seed=3, players=4, variant=variant)
    for move in moves_of(replayed, variant):
        if not game.finished:  # in co-op an event can end the game, and leave a turn with no decision
            game.play(move)
    assert game.finished
    assert game.scores == [each["vp"] for each in replayed["final"]]


def test_a_transfer_takes_any_legal_amount():
    game, move = rich(), {"do": "transfer", "bank": "amex", "to": "hilton", "amount": 1234}
    assert move not in game.legal_moves()
    game.play(move)
    assert game.view()["players"][0]["balances"] == {"chase": 30_000, "amex": 28_766, "hilton": 2468}


def test_a_trip_that_needs_two_transfers_is_reached_through_listed_moves():
    game = rich(
        **{"start_points.chase": 20_000, "start_points.amex": 20_000, "hotels.NYC-marriott.points": 40_000}
    )
    for amount in (20_000, 10_000):  # a stay costs 75% of the printed price
        listed = [
            move
            for move in game.legal_moves()
            if (move.get("to"), move.get("amount")) == ("marriott", amount)
        ]
        game.play(listed[0])
    assert {"do": "stay", "brand": "marriott"} in game.legal_moves()


def transfer(amount):
    return {"do": "transfer", "bank": "chase", "to": "united", "amount": amount}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (transfer(999), "below the minimum"),
        (transfer(-(10**30)), "below the minimum"),
        (transfer(30_001), "balance is too low"),
        (transfer(2**64 + 5000), "balance is too low"),
        *[(transfer(amount), "needs a whole number") for amount in ("5000", 5000.5, True, None)],
        ({"do": "fly", "airline": "united", "via": None, "to": "BOS"}, "balance is too low"),
        ({"do": "fly", "airline": "hyatt", "via": None, "to": "BOS"}, "'airline' cannot be 'hyatt'"),
        ({"do": "fly", "airline": "united", "via": None, "to": None}, "'to' cannot be None"),
        ({"do": "fly", "airline": "united", "to": "BOS"}, "the keys of 'fly' are do, airline, via, to"),
        ({"do": "apply", "card": "amex_gould"}, "Did you mean 'amex_gold'"),
        ({"do": "rest", "bank": "citi"}, "holds no card from that bank"),
        ({"do": "keep", "tickets": []}, "this decision takes transfer, fly"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason):
    game = rich()
    before = seen(game)
    with pytest.raises(InputError, match=reason):
        game.play(move)
    assert seen(game) == before


def test_only_tickets_on_offer_can_be_kept_and_each_once():
    game = new_game()
    first, second, third = (ticket["id"] for ticket in game.view()["offer"])
    for tickets in ([], [first], [first, first], [first, second, third], [first, "X"], [first, [second]]):
        with pytest.raises(InputError, match=f"keep 2 of {first}, {second}, {third}"):
            game.play({"do": "keep", "tickets": tickets})
    game.play({"do": "keep", "tickets": [third, first]})
    assert game.seat == 2


def test_at_the_limit_on_moves_only_the_end_of_the_turn_is_left():
    game = rich()
    for _ in range(64):
        game.play(game.legal_moves()[-1])
    assert game.legal_moves() == [END]


@pytest.mark.parametrize("variant", ["base", "co-op"])
def test_a_seat_sees_no_ticket_but_its_own_and_the_public_ones(variant):
    game = new_game(players=3, variant=variant, settings={"rounds": 4})
    hands, step = {}, 0
    while not game.finished:
        view = game.view()
        hands[game.seat] = {ticket["id"] for ticket in view["tickets"] + view["offer"]}
        public = {*view["race_goals"], *(name for each in view["players"] for name in each["completed"])}
        with pytest.raises(InputError) as refusal:
            game.play({"do": "keep", "tickets": ["NYC"]})
        shown = json.dumps(
            [view, game.legal_moves(), game.hint(), game.log(), str(refusal.value), repr(game)]
        )
        assert set(re.findall(r"\b[A-Z]{3}-[A-Z]{3}\b", shown)) <= hands[game.seat] | public
        play_randomly(game, 1, seed=(step := step + 1))
    assert all(hands.values())


def test_nothing_that_a_seat_sees_depends_on_a_rivals_choice_of_tickets():
    def shown_to_seat_2(choice):
        game = new_game(players=3)
        game.play(game.legal_moves()[choice])
        game.play(game.legal_moves()[0])
        game.play(game.legal_moves()[0])
        game.play(END)
        return seen(game), game.hint(), game.hint("planner:budget=10")

    assert shown_to_seat_2(0) == shown_to_seat_2(2)


def test_nothing_that_a_seat_sees_depends_on_the_decks_or_the_dice():
    """Before the first card is turned, games that differ in every shuffle look the same."""
    drafts = [new_game(seed=seed, variant="open-table") for seed in range(3)]
    assert seen(drafts[0]) == seen(drafts[1]) == seen(drafts[2])
