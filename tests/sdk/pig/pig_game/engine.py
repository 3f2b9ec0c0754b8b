"""Pig in compiled code."""

from typing import Annotated

from odyssey_sim import sdk

TAKE_TURN = 0  # its place in Engine.hooks
POTS, SKILLS = range(2)  # in the order of Game.sources
POTS_LOST = 0  # in the order of Game.measures


class Rules(sdk.Record):
    rounds: int
    sides: int
    head_start: Annotated[sdk.Row[int], sdk.MAX_CAST]
    consolation: Annotated[sdk.Row[int], sdk.MAX_CAST]


class Table(sdk.Record):
    """What everyone can see."""

    pot: int
    scores: Annotated[sdk.Row[int], sdk.MAX_PLAYERS]


class Seat(sdk.Record):
    """What one bot can see, and its answer."""

    weights: Annotated[sdk.Row[float], sdk.MAX_WEIGHTS]
    dice: sdk.Dice
    rolls_again: bool


class State(sdk.Record):
    table: Table
    seats: Annotated[sdk.Row[Seat], sdk.MAX_PLAYERS]
    dice: Annotated[sdk.Row[sdk.Dice], sdk.MAX_PLAYERS]  # one each, so that a choice moves no rival's luck


@sdk.jit
def play_game(rules: Rules, state: State, sitting: sdk.Sitting) -> None:
    sdk.clear(state)
    sitting.measures[POTS_LOST] = 0
    for seat in range(sitting.player_count):
        place, me = sitting.places[seat], state.seats[seat]
        sdk.brief_bot(sitting, seat, me.weights, me.dice)
        sdk.start_stream(state.dice[seat], sitting.seed, sitting.index, sdk.FIRST_GAME_PURPOSE, seat)
        place.sources[POTS] = place.sources[SKILLS] = 0
        score(state.table, sitting, seat, SKILLS, rules.head_start[place.character])
    for _ in range(rules.rounds):
        for seat in range(sitting.player_count):
            play_turn(rules, state, sitting, seat)
    share_the_win(sitting)


@sdk.jit
def play_turn(rules: Rules, state: State, sitting: sdk.Sitting, seat: int) -> None:
    table, me = state.table, state.seats[seat]
    table.pot, me.rolls_again = 0, True
    while me.rolls_again:
        face = sdk.roll(state.dice[seat], rules.sides) + 1
        if face == 1:
            sitting.measures[POTS_LOST] += 1
            score(table, sitting, seat, SKILLS, rules.consolation[sitting.places[seat].character])
            return
        table.pot += face
        sdk.ask_bot(sitting, seat, TAKE_TURN, rules, table, me)
    score(table, sitting, seat, POTS, table.pot)


@sdk.jit
def score(table: Table, sitting: sdk.Sitting, seat: int, source: int, points: int) -> None:
    table.scores[seat] += points
    sitting.places[seat].score = table.scores[seat]
    sitting.places[seat].sources[source] += points


@sdk.jit
def share_the_win(sitting: sdk.Sitting) -> None:
    best = winners = 0
    for seat in range(sitting.player_count):
        best = max(best, sitting.places[seat].score)
    for seat in range(sitting.player_count):
        winners += sitting.places[seat].score == best
    for seat in range(sitting.player_count):
        sitting.places[seat].win = sdk.WHOLE_WIN // winners if sitting.places[seat].score == best else 0
