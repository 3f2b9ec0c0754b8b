"""A real game that a test plays one move at a time.

The compiled engine runs on its own thread and waits inside a bot's hook while the test looks and decides.
This is the only file of the scenarios that knows how the engine stores its state.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from queue import SimpleQueue
from threading import Thread

from odyssey_sim.bots.specs import resolve_mix
from odyssey_sim.compiler.records import NONE, snapshot
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.registry import get_game
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.rules.terms import Moment
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.runs.match import Match

GAME = get_game("points-odyssey")
CATEGORIES = ["dining", "groceries", "gas", "travel", "transit", "rent", "hotels", "flights", "other"]
PLAIN = ("ann", "bob", "cat")
"""Characters with no skill, who live in NYC, hold Freedom Unlimited and spend on `other`."""
BARE = {"income": 0, "opening_pool": 0, "opening_deal": 0, "opening_keep": 0, "race_goals": 0}
"""Unless a scenario asks for them, there is no spend, no opening ticket and no race goal."""


def only(category):
    """Spend weights that put every dollar in one category."""
    return {each: int(each == category) for each in CATEGORIES}


@cache
def _rules_with_extras(variant):
    plain = {"home": "NYC", "starter_card": "freedom_unlimited", "spend": only("other")}
    extras = {"characters": dict.fromkeys(PLAIN, plain), "events.quiet": {"effect": "nights", "amount": 0}}
    return load_ruleset(GAME, variant, flatten(extras))


@cache
def _any_bot():
    return resolve_mix(GAME, ["random"], [])


class Stage:
    """Seats count from 1. Seats that a scenario skips draw an event that does nothing, and pass."""

    def __init__(self, *characters, variant="base", deck=(), whole_deck=False, bare=True, seed=1, **settings):
        """`deck` is the top of the ticket deck, or with `whole_deck` all of it. `settings` are rule keys."""
        cast = (*characters, *PLAIN[len(characters) :])
        ruleset = _rules_with_extras(variant).with_settings(flatten((BARE if bare else {}) | settings))
        if deck:
            ruleset = _with_stacked_tickets(ruleset, deck, whole_deck, seed)
        self.rules = ruleset.rules
        hooks = {"take_turn": self._take_turn, "keep_tickets": self._keep_tickets}
        bots = _any_bot().map(lambda bot: replace(bot, stand_ins=hooks))
        match = Match(ruleset, len(cast), cast, bots, seed, tuple((name, "random") for name in cast))
        self.offers = []
        self.keeping = None
        self._wanted = self._queued = self._failure = self._state = self._outcomes = None
        self._abandoned = False
        self._to_engine, self._to_test = SimpleQueue(), SimpleQueue()
        self._thread = Thread(target=self._run, args=(match,), daemon=True)
        self._thread.start()
        self._wait()

    # Playing

    def turn(self, event="quiet", seat=1):
        """Go on to this seat's next turn, through its event and income."""
        self._wanted = (seat - 1, event)
        self._resume()
        return self

    def transfer(self, bank, to, amount):
        self.move(kit.transfer, self._programme(bank), self._programme(to), amount)

    def fly(self, airline, to, via=None):
        self.move(kit.fly, self._programme(airline), self._city(via) if via else NONE, self._city(to))

    def stay(self, brand):
        self.move(kit.stay, self._programme(brand))

    def apply(self, card):
        self.move(kit.apply_for, self._card(card))

    def rest(self, bank):
        self.move(kit.rest, self._programme(bank))

    def draw(self, *kept):
        self.keeping = kept
        self.move(kit.draw_tickets)

    def assign(self, category, card):
        self.move(kit.assign, CATEGORIES.index(category), self._card(card) if card else NONE)

    def move(self, move, *numbers):
        assert not self.is_over
        self._queued = (move, numbers)
        self._resume()

    def hop(self, to, via=None, *, seat=1, event="quiet"):
        """Take a turn to fly there on miles that are given for it and taken back."""
        self.turn(event, seat)
        stops = [self.city(seat), *([via] if via else []), to]
        routes = [self.rules.routes["-".join(sorted(stops[n : n + 2]))] for n in range(len(stops) - 1)]
        shared = [name for name in routes[0].airlines if name in routes[-1].airlines]
        airline = max(shared, key=lambda name: self._state.table.award_tickets[self._programme(name)])
        self._on_credit(seat, airline, lambda: self.fly(airline, to, via))

    def tour(self, *cities, seat=1):
        for city in cities:
            self.hop(city, seat=seat)

    def night(self, brand, *, seat=1, event="quiet"):
        """Take a turn to stay here on points that are given for it and taken back."""
        self.turn(event, seat)
        self._on_credit(seat, brand, lambda: self.stay(brand))

    def flight_price(self, airline, to, via=None):
        """Fly now, and say what it cost."""
        return self._on_credit(self.seat, airline, lambda: self.fly(airline, to, via))

    def stay_price(self, brand):
        """Stay now, and say what it cost."""
        return self._on_credit(self.seat, brand, lambda: self.stay(brand))

    def finish(self):
        """Everyone passes until the game is over."""
        self._wanted = (None, None)
        if not self.is_over:
            self._resume()
        return self

    def close(self):
        self._abandoned = True
        self._to_engine.put(None)
        self._thread.join()

    # Arranging and looking

    def give(self, seat=1, **balances):
        """Set these balances."""
        for programme, amount in balances.items():
            self._player(seat).balances[self._programme(programme)] = amount
            self._player(seat).used_banks |= (programme in self.rules.banks) << self._programme(programme)

    def set_vp(self, *totals):
        for seat, total in enumerate(totals, start=1):
            self._player(seat).vp = total

    def balances(self, seat=1):
        return +Counter(dict(zip(self.rules.programmes, map(int, self._player(seat).balances), strict=False)))

    def vp(self, seat=1):
        return int(self._player(seat).vp)

    def vp_from(self, source, seat=1):
        return int(self._player(seat).sources[GAME.sources.index(source)])

    def city(self, seat=1):
        return list(self.rules.cities)[self._player(seat).city]

    def segments(self, seat=1):
        return int(self._player(seat).segments)

    def cards(self, seat=1):
        player = self._player(seat)
        return [list(self.rules.cards)[card] for card in player.cards[: player.card_count]]

    def tickets(self, seat=1):
        hand = self._state.seats[seat - 1].hand
        return self._ticket_names(hand.tickets[: hand.count])

    def achievements(self, seat=1):
        earned = self._player(seat).achievements
        return {name for number, name in enumerate(self.rules.achievements) if earned >> number & 1}

    @property
    def goals(self):
        return set(self._ticket_names(self._state.table.goals))

    @property
    def deck(self):
        return self._ticket_names(deck_order(self._state))

    @property
    def spend(self):
        return +Counter(dict(zip(CATEGORIES, map(int, self._state.table.turn.spend), strict=False)))

    @property
    def devalued(self):
        return self.rules.programmes[self._state.table.devalued_brand]

    @property
    def meter(self):
        return int(self._state.table.meter)

    @property
    def round(self):
        return int(self._state.table.round_number)

    @property
    def seat(self):
        return int(self._state.table.active_seat) + 1

    @property
    def is_over(self):
        return self._outcomes is not None

    @property
    def wins(self):
        return [int(credit) / WHOLE_WIN for credit in self._outcomes.win[0]]

    # The engine's side

    def _run(self, match):
        try:
            self._outcomes = match.play([0], self._observe).outcomes
        except BaseException as error:
            self._failure = error
        self._to_test.put(None)

    def _observe(self, rules, state, sitting):
        self._state = snapshot(state) if state.moment == Moment.GAME_END else state
        if state.moment == Moment.SETUP:
            self._pause()
        if state.moment in (Moment.SETUP, Moment.TURN_END):
            table = state.table
            upcoming = (table.active_seat + 1) % table.player_count if table.round_number else 0
            seat, event = self._wanted
            state.event_deck[0] = list(self.rules.events).index(event if upcoming == seat else "quiet")
            state.events_left = 1
            if upcoming == seat:
                self._wanted = None

    def _take_turn(self, rules, table, me):
        if self._wanted is None:
            self._pause()
        if self._queued:
            (move, numbers), self._queued = self._queued, None
            move(me, *numbers)

    def _keep_tickets(self, rules, table, me):
        offered = self._ticket_names(me.offer.tickets[: me.offer.count])
        self.offers.append(offered)
        kept = offered[: me.offer.fewest] if self.keeping is None else self.keeping
        for ticket in kept:
            kit.keep(me, offered.index(ticket) if ticket in offered else len(offered))

    def _pause(self):
        self._to_test.put(None)
        self._to_engine.get()
        if self._abandoned:
            raise GeneratorExit

    def _resume(self):
        assert self._thread.is_alive() and not (self.is_over or self._failure), "the game is over"
        self._to_engine.put(None)
        self._wait()

    def _wait(self):
        self._to_test.get()
        if self._failure:
            self._state = None  # its memory went with the game
            raise self._failure

    def _on_credit(self, seat, programme, purchase):
        before, plenty = self.balances(seat)[programme], 1_000_000
        self.give(seat, **{programme: plenty})
        purchase()
        price = plenty - self.balances(seat)[programme]
        self.give(seat, **{programme: before})
        return price

    def _player(self, seat):
        return self._state.table.players[seat - 1]

    def _programme(self, name):
        return self.rules.programmes.index(name)

    def _city(self, name):
        return list(self.rules.cities).index(name)

    def _card(self, name):
        return list(self.rules.cards).index(name)

    def _ticket_names(self, numbers):
        return [list(self.rules.tickets)[number] for number in numbers if number != NONE]


def deck_order(state):
    """The ticket deck, top first."""
    ring = state.deck
    return [int(ring[(state.deck_top + depth) % len(ring)]) for depth in range(state.table.tickets_in_deck)]


def _with_stacked_tickets(ruleset, top, whole_deck, seed):
    """Reorder the tickets in the rules so that this seed's shuffle leaves `top` on top."""
    tickets = ruleset.rules.tickets
    wanted = [*top, *([] if whole_deck else (name for name in tickets if name not in top))]
    by_number = sorted(zip(_shuffle(len(wanted), seed), wanted, strict=True))
    stacked = {name: tickets[name] for _, name in by_number}
    return replace(ruleset, rules=ruleset.rules.model_copy(update={"tickets": stacked}))


@cache
def _shuffle(count, seed):
    ruleset = _rules_with_extras("base").with_settings(BARE | {"rounds": 1})
    rules = ruleset.rules.model_copy(update={"tickets": dict(list(ruleset.rules.tickets.items())[:count])})
    orders = []
    match = Match(replace(ruleset, rules=rules), 3, PLAIN, _any_bot(), seed)
    match.play([0], lambda _, state, __: orders.append(deck_order(state)))
    return orders[0]
