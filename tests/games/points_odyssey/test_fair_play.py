"""Bots see nothing hidden, and cannot move the cards or the dice."""

import numpy as np
import pytest

from odyssey_sim.games.points_odyssey.rules.terms import Moment
from odyssey_sim.games.points_odyssey.views.labels import Labels
from tests.games.points_odyssey.matches import BUILT_IN_BOTS, new_match, transcripts


class Decided(Exception):
    pass


def decision(match, index, turn, disturb, last_moves):
    """The moves of this turn, up to one of `last_moves`, after `disturb` has had its way with the state."""
    moves, turns, labels = [], [], Labels(match.ruleset.rules)

    def watch(rules, state, sitting):
        if state.moment == Moment.INCOME:
            turns.append(state.table.active_seat)
            if len(turns) == turn:
                disturb(state)
        elif len(turns) == turn:
            if state.moment == Moment.MOVE:
                moves.append(labels.move(state.move))
            if state.moment == Moment.TURN_END or moves[-1]["do"] in last_moves:
                raise Decided

    with pytest.raises(Decided):
        match.play([index], watch)
    return moves


def changed_decisions(bot, disturb, draws_are_spared):
    """Each turn of a game is tried up to where it reveals a card: a new race goal, or disturbed tickets."""
    match = new_match(bots=bot, players=3)
    last_moves = ["fly"] if draws_are_spared else ["fly", "draw"]
    spared = match.ruleset.rules.ticket_draw * draws_are_spared
    return [
        turn
        for turn in range(1, 31, 2)
        if decision(match, turn, turn, lambda state: None, last_moves)
        != decision(match, turn, turn, lambda state: disturb(state, spared), last_moves)
    ]


def swap_tickets(state, seats, spared):
    """Shuffle these seats' hands together with the deck, but for its top `spared` tickets."""
    ring, depths = state.deck, range(spared, state.table.tickets_in_deck)
    spots = [(ring, (state.deck_top + depth) % len(ring)) for depth in depths]
    for seat in seats:
        hand = state.seats[seat].hand
        spots += [(hand.tickets, position) for position in range(hand.count)]
    shuffled = np.random.default_rng(0).permutation([row[place] for row, place in spots])
    for (row, place), ticket in zip(spots, shuffled, strict=True):
        row[place] = ticket


def change_what_is_hidden(state, spared):
    swap_tickets(state, set(range(state.table.player_count)) - {state.table.active_seat}, spared)
    np.random.default_rng(0).shuffle(state.event_deck[: state.events_left])
    for dice in (state.event_dice, state.devaluation_dice):
        dice.position ^= np.uint64(12345)
    for rolls in state.spend_rolls:
        rolls.faces[:] = 0


def change_own_hand(state, spared):
    swap_tickets(state, [state.table.active_seat], spared)


@pytest.mark.parametrize("draws_are_spared", [False, True])
@pytest.mark.parametrize("bot", BUILT_IN_BOTS)
def test_changing_hidden_cards_never_changes_a_decision(bot, draws_are_spared):
    assert changed_decisions(bot, change_what_is_hidden, draws_are_spared) == []


def test_changing_a_bots_own_hand_does_change_its_decisions():
    assert changed_decisions("ticket-chaser", change_own_hand, draws_are_spared=True)


def luck(game):
    characters = [(seat["character"], seat["home"]) for seat in game["seats"]]
    return characters, game["race_goals"], [(t["event"], t["devalued"], t["spend"]) for t in game["turns"]]


@pytest.mark.parametrize("bot", [name for name in BUILT_IN_BOTS if name != "greedy"])
def test_changing_bots_never_changes_the_line_up_the_events_or_the_spend(bot):
    settings = {"random_homes": True, "card_limit": 4, "approval_percent": 50}
    ours, theirs = (
        transcripts(new_match(bots=name, players=3, settings=settings), [0, 1]) for name in (bot, "greedy")
    )
    assert list(map(luck, ours)) == list(map(luck, theirs))
    assert ours[0]["turns"] != theirs[0]["turns"]
    assert luck(ours[0])[2] != luck(ours[1])[2]


@pytest.mark.parametrize("bot", BUILT_IN_BOTS)
def test_a_bot_carries_nothing_from_one_game_to_the_next(bot):
    match = new_match(bots=[bot, "random"], players=3, variants="open-table")
    forward, backward = (match.play(order).outcomes.sources for order in (range(20), range(19, -1, -1)))
    assert (forward == backward[::-1]).all()
