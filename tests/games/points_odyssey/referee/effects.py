"""The effects of the rules: who has a copy, when one fires, and what its limit allows."""

from typing import Any, NamedTuple

from tests.games.points_odyssey.referee.conditions import Condition, Occasion
from tests.games.points_odyssey.referee.deeds import perform, recipients_of
from tests.games.points_odyssey.referee.traveller import CHECKED_AFTER_EFFECTS

TRIP_TRIGGERS = {"flight", "landing", "stay"}
NAMES_IN_THE_MOVE = {
    "flight": {"airline", "route"},
    "landing": {"airline", "route"},
    "stay": {"brand"},
    "transfer": {"airline", "brand"},
}


class Effect:
    def __init__(self, name, written):
        self.name, self.written = name, written
        self.kind, _, self.component = written["owner"].partition(".")
        self.when, self.do = written["when"], written["do"]
        self.by = "anyone" if self.kind == "table" else written.get("by", "owner")
        self.to, self.amount = written.get("to", "owner"), written.get("amount", 0)
        self.target, self.limit = written.get("target"), written.get("limit")
        self.is_modifier = self.do in ("price_percent", "block")
        self.applies_as_booked = self.is_modifier and self.when in TRIP_TRIGGERS and "lasts" not in written
        self.lasts = written.get("lasts", "round")
        conditions = [Condition(text, written.get("brand")) for text in written.get("if", [])]
        narrowing = {"airline", "brand", "route"} - NAMES_IN_THE_MOVE.get(self.when, set())
        self.narrowing = [each for each in conditions if self.is_modifier and each.word in narrowing]
        self.narrowed_to = {"stays" if each.word == "brand" else "flights" for each in self.narrowing}
        self.conditions = [each for each in conditions if each not in self.narrowing]


class Copy(NamedTuple):
    effect: Effect
    actor: Any
    owner: Any


class Effects:
    def __init__(self, table):
        self.table = table
        written = table.book.get("effects", {})
        self.all = [Effect(name, each) for name, each in written.items() if each.get("enabled", True)]
        self.last_used = {}
        self.drawn = []  # (event, player, round)
        self.fired = []  # (effect, recipient's seat, round)

    def fire_for_everyone(self, when):
        if self.table.lost:
            return
        if firing := self.read(when, [Occasion(player, player.city, {}) for player in self.table.order]):
            self.act(firing)
            for player in self.table.players:
                player.check_achievements(CHECKED_AFTER_EFFECTS)

    def read(self, when, occasions):
        """For each effect that fires, its copies in the order that they will act. Limits are spent."""
        firing = []
        for effect in self.all:
            if effect.when != when or effect.applies_as_booked:
                continue
            met = []
            is_single = effect.kind == "table" and effect.to in ("everyone", "leader", "last")
            for occasion in occasions:
                for copy in self.copies(effect, occasion):
                    if self.meets(copy, occasion, effect.conditions) and not (is_single and met):
                        self.spend_limit(copy)
                        met.append(copy)
            if met:
                firing.append(sorted(met, key=lambda copy: (copy.actor.seat, copy.owner.seat)))
        return firing

    def act(self, firing):
        for copies in firing:
            for copy, recipients in [(copy, recipients_of(self.table, copy)) for copy in copies]:
                perform(self.table, copy, recipients)

    def note(self, effect, recipient):
        self.fired.append((effect.name, recipient.seat, self.table.round))

    def copies(self, effect, occasion):
        """Those that this actor could set off, and whose limit is not spent."""
        actor = occasion.actor
        for owner in self.table.players:
            copy = Copy(effect, actor, owner)
            is_by = effect.by == "anyone" or (effect.by == "owner") == (owner is actor)
            is_spent = effect.limit and self.last_used.get(self._account(copy)) == self._period(effect)
            if is_by and self._owns(owner, effect, occasion) and not is_spent:
                yield copy

    def meets(self, copy, occasion, conditions):
        return all(condition.holds(self.table, occasion, copy.owner) for condition in conditions)

    def spend_limit(self, copy):
        if copy.effect.limit:
            self.last_used[self._account(copy)] = self._period(copy.effect)

    def _account(self, copy):
        return copy.effect, None if copy.effect.kind == "table" else copy.owner

    def _period(self, effect):
        table = self.table
        periods = {"turn": (table.round, table.turns_begun), "round": table.round, "game": "the game"}
        return periods[effect.limit.removeprefix("once_per_")]

    def _owns(self, player, effect, occasion):
        table, name, is_actor = self.table, effect.component, player is occasion.actor
        match effect.kind, effect.when:
            case "characters", _:
                return player.character["id"] == name
            case "seats", _:
                return player.seat == int(name)
            case "cards", "card":
                return (is_actor or name in player.cards) and occasion.names["card"] == name
            case "cards", _:
                return name in player.cards
            case "events", "drawn":
                return is_actor and table.event == name
            case "events", "game_end":
                return any(draw[:2] == (name, player) for draw in self.drawn)
            case "events", _:
                return (name, player, table.round) in self.drawn
            case "table", _:
                return is_actor
        return True
