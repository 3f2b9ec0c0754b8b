"""Scenarios for the compiled engine: one player's turns, with loaded dice and scripted decisions."""

from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

from odyssey_sim.bots.specs import BotMix, resolve_bot, resolve_mix
from odyssey_sim.compiler.records import new, snapshot
from odyssey_sim.engine.dice import Dice, roll
from odyssey_sim.games.frequent_flyer import GAME, kit
from odyssey_sim.games.frequent_flyer.rules.terms import Moment
from odyssey_sim.play.accounts import Transcript
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.runs.match import Match

BASE = load_ruleset(GAME).rules
CITIES = BASE.city_order
NO_CARDS = {"board.icon_spacing": 0}


def number(city):
    return CITIES.index(city)


def match(bots="greedy", players=4, variant="base", settings=None, seed=1):
    ruleset = load_ruleset(GAME, variant, settings)
    homes = tuple(GAME.characters(ruleset.rules))
    return Match(ruleset, players, homes, resolve_mix(GAME, bots.split(","), homes), seed)


def measure(played_match, outcomes, name):
    names = [each.name for each in GAME.measures(played_match.ruleset.rules)]
    return outcomes.measures[:, names.index(name)]


def only_card(effect, deck="coach", **fields):
    """Settings under which a deck is one card, called `test`, and the other deck is empty."""
    settings = {f"coach_cards.{key}.copies": 0 for key in BASE.coach_cards}
    settings |= {f"first_class_cards.{key}.copies": 0 for key in BASE.first_class_cards}
    return settings | {f"{deck}_cards.test": {"effect": effect, **fields}}


def picks(city):
    return lambda me: kit.pick(me, number(city))


def buys(city):
    return lambda me: kit.buy_destination(me, number(city))


def jets_to(city):
    return lambda me: kit.buy_automatic_flight(me, number(city))


class Scene(NamedTuple):
    game: dict
    player: object
    """As the scene ends."""

    @property
    def turns(self):
        return [turn for turn in self.game["turns"] if turn["seat"] == 1]

    @property
    def after(self):
        return self.turns[-1]["after"]

    @property
    def won(self):
        return not self.game["turn_limit_reached"]

    def steps(self, kind):
        return [action for turn in self.turns for action in turn["actions"] if action["do"] == kind]

    def marks(self, city):
        return self.player.marks[number(city)]


def scene(
    home="boston",
    *,
    at=None,
    visited=(),
    miles=None,
    rolls=(),
    moves=(),
    turns=1,
    variant="base",
    settings=NO_CARDS,
    **script,
):
    """Seat 1 takes `turns` turns, while seat 2 sits them out.

    `visited` has a city once for each mark besides home's. `rolls` are the cities that the destination die
    names (a tuple for a roll and its re-roll), and `moves` the movement rolls; all must be used. `script`
    has a list for any hook: what the bot does each time it is asked, None for nothing.
    """
    hooks = {name: _scripted(script.pop(name, ())) for name in GAME.engine.hooks}
    assert not script
    ruleset = load_ruleset(GAME, variant, {"turn_limit": turns, **settings})
    bot = replace(resolve_bot(GAME, "miser"), stand_ins=hooks)
    rival = next(city for city in CITIES if city != home)
    staged = Match(ruleset, 2, tuple(CITIES), BotMix((bot,)), 1, ((home, "miser"), (rival, "miser")))
    transcriber, rolls, moves, players = Transcript(GAME.log(staged, str)), list(rolls), list(moves), []

    def direct(rules, state, sitting):
        player = state.table.players[0]
        if state.moment == Moment.SETUP:
            state.table.players[1].turns_to_lose = turns
            _place(rules, player, at or home, visited, miles)
        elif state.moment == Moment.MOVE:
            moves.pop(0)
        elif state.moment == Moment.DEPARTURE and state.destination_roll != kit.NONE:
            rolls.pop(0)
        elif state.moment == Moment.GAME_END:
            players.append(snapshot(player))
        if moves:
            state.movement_dice[0].position = _loaded(int(rules.die_sides), (moves[0] - 1,))
        if rolls:
            cities = rolls[0] if isinstance(rolls[0], tuple) else rolls[:1]
            state.destination_dice[0].position = _loaded(len(CITIES), tuple(map(number, cities)))
        transcriber(rules, state, sitting)

    staged.play([0], direct)
    assert (rolls, moves) == ([], []), "the scene left dice unrolled"
    return Scene(transcriber.game, players[0])


def all_but(*cities):
    return [city for city in CITIES if city not in cities]


def _place(rules, player, city, visited, miles):
    player.city = number(city)
    player.miles = player.miles if miles is None else miles
    for each in map(number, visited):
        player.marks[each] += 1
    checked = [each for each in range(rules.city_count) if player.marks[each] >= rules.visits_per_city]
    player.score = player.marks.sum()
    player.open_cities &= ~sum(1 << each for each in checked)
    player.cities_needed = max(rules.cities_to_visit - len(checked), 0)


def _scripted(decisions):
    waiting = list(decisions)

    def hook(rules, table, me):
        if waiting and (decision := waiting.pop(0)):
            decision(me)

    return hook


@cache
def _loaded(sides, faces):
    """A position of the dice from which these faces come up."""
    dice = new(Dice)

    def shows_faces(position):
        dice.position = position
        return all(roll(dice, sides) == face for face in faces)

    return next(filter(shows_faces, count()))
