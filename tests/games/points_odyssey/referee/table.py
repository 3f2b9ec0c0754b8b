"""A whole game: setup, the order of play, what the players share, and the final scores."""

from collections import Counter, deque

import pytest

from tests.games.points_odyssey.referee.book import at_player_count
from tests.games.points_odyssey.referee.effects import Effects
from tests.games.points_odyssey.referee.modifiers import Modifiers
from tests.games.points_odyssey.referee.traveller import Traveller, longest_walk
from tests.games.points_odyssey.referee.turn import Turn


def rescore(game, book, *, list_trips=False):
    """Raise AssertionError, or KeyError for a component that does not exist, unless `game` is by the book.

    With `list_trips`, each of the table's `bookings` has its alternatives, which takes longer.
    """
    table = Table(game, at_player_count(book, len(game["seats"])), list_trips)
    table.play(game["turns"])
    scores = table.final_scores()
    assert [seat["vp"] for seat in game["final"]] == scores
    assert [seat["win"] for seat in game["final"]] == pytest.approx(table.win_credit(scores))
    told = [(each["effect"], each["seat"], each["round"]) for each in game.get("effects", [])]
    surplus = Counter(told)
    surplus.subtract(table.effects.fired)
    assert not any(surplus.values()), f"told but not due: {+surplus}; due but not told: {-surplus}"
    from_effects = [seat["sources"].get("effects", 0) for seat in game["final"]]
    assert from_effects == [player.vp_from_effects for player in table.players]
    return table


class TicketDeck:
    """What a spectator knows of the deck: for each position, the tickets that can be there."""

    def __init__(self, tickets):
        self.positions = deque()
        self.put_under(tickets)

    def __len__(self):
        return len(self.positions)

    def put_under(self, tickets):
        self.positions.extend([set(tickets)] * len(tickets))

    def take(self, tickets):
        candidates = [self.positions.popleft() for _ in tickets]
        for ticket in tickets:
            found = [group for group in candidates if ticket in group]
            assert found, f"{ticket} is not on top of the deck"
            candidates.remove(found[0])
            found[0].remove(ticket)


class Table:
    def __init__(self, game, book, lists_trips):
        self.book, self.lists_trips = book, lists_trips
        seats = game["seats"]
        self.players = [Traveller(book, seat, number) for number, seat in enumerate(seats, start=1)]
        assert len({seat["character"] for seat in seats}) == len(seats)
        if book["random_homes"]:
            assert len({seat["home"] for seat in seats}) == len(seats)
        else:
            assert all(player.city == player.character["home"] for player in self.players)
        self.claimed = set()
        self.devalued = {}
        self.awards_used = Counter()
        self.meter = self.round = self.turns_begun = 0
        self.order = self.players
        self.event, self.spend, self.today = None, {}, {}  # of the latest turn
        self.bookings = []
        self.effects = Effects(self)
        self.modifiers = Modifiers(self)
        self.effects.fire_for_everyone("setup")
        self.deck = TicketDeck(book["tickets"])
        for player, seat in zip(self.players, seats, strict=True):
            player.tickets = dict.fromkeys(seat["tickets"], 0)
            assert len(seat["tickets"]) == book["opening_keep"]
            self.deck.take(seat["tickets"])
        self.goals = {}  # race goal: for each player, the first landing that counts for it
        self.announced = deque(game["race_goals"])
        self.deal_goals()
        assert not self.announced

    def rivals(self, player):
        return [rival for rival in self.players if rival is not player]

    def at_extreme(self, extreme):
        """All who tie for the `max` or the `min` of VP, unless the whole table is level."""
        vp = extreme(player.vp for player in self.players)
        tied = [player for player in self.players if player.vp == vp]
        return [] if tied == self.players else tied

    @property
    def lost(self):
        return self.meter >= self.book["co_op"]["meter_limit"]

    @property
    def price_percent(self):
        return 100 + self.book["co_op"]["price_percent"] * self.meter

    def move_meter(self, step):
        if self.book["co_op"]["enabled"]:
            self.meter = max(0, self.meter + step)

    def deal_goals(self):
        while len(self.goals) < self.book["race_goals"] and self.deck:
            assert self.announced, "a race goal was not replaced"
            goal = self.announced.popleft()
            self.deck.take([goal])
            self.goals[goal] = {player: player.counts_from() for player in self.players}

    def claim_goals(self, player):
        made = [goal for goal, since in self.goals.items() if player.has_made(goal, since[player])]
        for goal in made:
            del self.goals[goal]
            player.score_trip(goal, self.book["race_goal_vp"])
            self.move_meter(-1)
        player.counts["race_goals"] += len(made)
        if made:
            self.deal_goals()
        return len(made)

    def order_of_round(self):
        players = self.players
        match self.book.get("turn_order", "fixed"):
            case "rotate":
                first = (self.round - 1) % len(players)
                return players[first:] + players[:first]
            case "snake" if self.round % 2 == 0:
                return players[::-1]
            case "trailing_first" if self.round > 1:
                return sorted(players, key=lambda player: (player.vp, -player.seat))
        return players

    def play(self, turns):
        waiting, events = deque(turns), []
        while self.round < self.book["rounds"] and not self.lost:
            self.round += 1
            self.devalued, self.awards_used = {}, Counter()
            self.order = self.order_of_round()
            self.effects.fire_for_everyone("round_start")
            for player in self.order:
                if self.lost:
                    break
                assert waiting, "the game stopped early"
                record = waiting.popleft()
                assert (record["round"], record["seat"]) == (self.round, player.seat), "out of turn"
                events = events or self.event_deck()
                assert record["event"] in events, "an event came twice between shuffles"
                events.remove(record["event"])
                self.play_turn(record)
            self.modifiers.lift("round", self.players)
            self.effects.fire_for_everyone("round_end")
            self.move_meter(+1)
        assert not waiting, "the game went on too long"
        self.effects.fire_for_everyone("game_end")

    def event_deck(self):
        return [name for name, event in self.book["events"].items() for _ in range(event.get("copies", 1))]

    def play_turn(self, record):
        self.announced = deque(record["race_goals_dealt"])
        turn = Turn(self, record)
        try:
            turn.play()
            assert not self.announced, "a race goal was dealt for no reason"
            after = record["after"]
            assert after["vp"] == turn.player.vp, f"VP should be {turn.player.vp}"
            assert Counter(after["balances"]) == turn.player.balances, f"expected {turn.player.balances}"
            assert after.get("meter", 0) == self.meter, f"the meter should be {self.meter}"
        except (AssertionError, KeyError) as foul:
            foul.add_note(f"in the turn {record}")
            raise

    def final_scores(self):
        book = self.book
        if self.lost:  # the game stopped short of final scoring
            return [player.vp for player in self.players]
        cities = [len(set(player.journey)) for player in self.players]
        walks = [longest_walk(player.routes) for player in self.players]
        cities_vp = book["most_cities_vp" if cities.count(max(cities)) == 1 else "most_cities_tied_vp"]
        return [
            player.vp
            - player.penalty()
            + player.leftovers()
            + cities_vp * (visited == max(cities))
            + book["longest_route_vp"] * (0 < walk == max(walks))
            for player, visited, walk in zip(self.players, cities, walks, strict=True)
        ]

    def win_credit(self, scores):
        co_op = self.book["co_op"]
        if co_op["enabled"]:
            each = co_op["target_vp"] + co_op["target_vp_per_empty_seat"] * (6 - len(scores))
            return [float(not self.lost and sum(scores) >= each * len(scores))] * len(scores)
        ranks = [
            (score, len(set(player.journey)), player.counts["segments"])
            for player, score in zip(self.players, scores, strict=True)
        ]
        return [(rank == max(ranks)) / ranks.count(max(ranks)) for rank in ranks]
