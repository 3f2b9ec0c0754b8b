"""What a seat has: for its own eyes, and as the table sees it."""

from collections.abc import Iterator

from odyssey_sim.effects.wording import listing
from odyssey_sim.games.points_odyssey.engine.achievements import achievement_progress
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.rules.errata import aim_in_words, skills_in_words
from odyssey_sim.games.points_odyssey.views.browser.words import Words
from odyssey_sim.games.points_odyssey.views.position import Position
from odyssey_sim.play.scenes import Fact, Panel, Standing
from odyssey_sim.play.steps import Json


class Panels:
    def __init__(self, position: Position, words: Words) -> None:
        self._position, self._words, self._seen = position, words, position.public()

    def standings(self) -> list[Standing]:
        name = self._words.name
        return [
            Standing(
                name(each["character"]) if each["character"] else f"Seat {seat}",
                each["vp"],
                each.get("city"),
                list(self._public_facts(each)) if "city" in each else [],
            )
            for seat, each in enumerate(self._seen["players"], 1)
        ]

    def _public_facts(self, player: Json) -> Iterator[Fact]:
        name = self._words.name
        yield Fact("In", name(player["city"]))
        yield Fact("Open tickets", str(player["open_tickets"]))
        yield from (Fact(name(key), f"{held:,}") for key, held in player["balances"].items())
        yield Fact("Cards", note=", ".join(map(name, player["cards"])))
        yield Fact(
            "Skills", note=" ".join(skills_in_words(self._words.rules, player["character"])) or "None."
        )

    def journeys(self) -> list[tuple[str, str]]:
        hand = self._position.private()
        return [schema.ends(each["id"]) for each in (*hand["tickets"], *hand["offer"])]

    def own(self) -> list[Panel]:
        if self._position.hook == "pick_character":
            return []
        rules, name, own = (
            self._words.rules,
            self._words.name,
            self._seen["players"][self._position.me.number],
        )
        seats = ", ".join(f"{name(key)} {left}" for key, left in self._seen["award_tickets"].items())
        effects = [Fact(row[1], note=row[2]) for row in listing(rules.effects, name) if row[1:]]
        return [
            Panel("Your points", list(self._points(own)), f"Airline seats left: {seats}."),
            Panel("Your tickets", [self._journey(each) for each in self._position.private()["tickets"]]),
            Panel("Race goals", [self._journey(each) for each in own["race_goals"]]),
            Panel("Your cards", [self._card(own, key) for key in own["cards"]]),
            Panel("Your skills", [Fact(each) for each in skills_in_words(rules, own["character"])]),
            Panel("Achievements", list(self._achievements(own)), is_folded=True),
            *([Panel("Special rules", effects, is_folded=True)] if effects else []),
        ]

    def _points(self, own: Json) -> Iterator[Fact]:
        words = self._words
        for key, held in own["balances"].items():
            yield Fact(
                words.name(key), f"{held:,}", f"to {words.partners(key)}" if key in words.rules.banks else ""
            )
        for key, bonus in own["transfer_bonuses"].items():
            yield Fact(f"Next transfer to {words.name(key)}", f"+{bonus}%")
        if own["flight_discount"]:
            yield Fact("Next flight", f"{own['flight_discount']}% off")
        if own["stay_vp_bonus"]:
            yield Fact("Next stay", f"+{own['stay_vp_bonus']} VP")

    def _journey(self, ticket: Json) -> Fact:
        stage = f"next land in {self._words.name(ticket['next'])}" if ticket["next"] else "complete"
        risk = f"; costs {ticket['penalty']} if unfinished" if ticket["penalty"] else ""
        return Fact(self._words.journey(ticket["id"]), f"{ticket['vp']} VP", stage + risk)

    def _card(self, own: Json, key: str) -> Fact:
        needed = own["spend_needed"].get(key)
        return Fact(self._words.name(key), f"${needed:,} to bonus" if needed else "", self._words.rates(key))

    def _achievements(self, own: Json) -> Iterator[Fact]:
        position, written = self._position, self._words.rules
        for goal, (key, each) in zip(position.rules.achievements, written.achievements.items(), strict=False):
            count = min(achievement_progress(position.rules, position.player, goal.counts, goal), goal.needs)
            is_earned = key in own["achievements"]
            progress = (
                f"{goal.needs if is_earned else count:,} of {goal.needs:,} {aim_in_words(written, key)}"
            )
            yield Fact(each.name or key, f"{goal.vp} VP", progress, is_earned)
