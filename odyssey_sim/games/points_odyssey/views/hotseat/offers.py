"""Choosing from a list, by number or by name: tickets to keep, or a character in a draft."""

from collections.abc import Callable, Mapping

from odyssey_sim.core.errors import InputError
from odyssey_sim.games.points_odyssey.views.hotseat.table import TableScreen, journey
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.entries import completions, named_or_numbered
from odyssey_sim.present.hotseat.terminal import numbered


class KeepScreen(TableScreen):
    def status(self) -> list[str]:
        offer = numbered([[journey(ticket)] for ticket in self.view["offer"]])
        return [
            *super().status(),
            f"On offer: keep {self.position.keep_count}, such as {self._example}",
            *offer,
        ]

    @property
    def _example(self) -> str:
        return " ".join(str(number + 1) for number in range(self.position.me.offer.most))

    def is_answer(self, word: str) -> bool:
        return word[0].isdigit() or bool(completions(word.partition(",")[0], self.position.offered))

    def answer(self, entry: str) -> list[Json]:
        kept = {named_or_numbered(word, self.position.offered) for word in entry.replace(",", " ").split()}
        move = {"do": "keep", "tickets": sorted(kept)}
        if self.position.objection(move):
            raise InputError(f"Keep {self.position.keep_count} of them, for instance: {self._example}")
        return [move]

    def command(self, verb: str, words: list[str]) -> list[Json]:
        return self.answer(" ".join(words))


class DraftScreen(TableScreen):
    is_private = False

    def status(self) -> list[str]:
        """A character keeps its number when others are taken."""
        taken = ", ".join(filter(None, (each["character"] for each in self.view["players"])))
        free, everyone = (
            [move["character"] for move in self.legal("pick")],
            self.position.labels.character.ids,
        )
        rows = zip(everyone, numbered([self.character(name) for name in everyone]), strict=True)
        heading = f"== Seat {self.position.me.number + 1} drafts{f', after {taken}' if taken else ''} =="
        return [heading, *(row for name, row in rows if name in free)]

    def looks(self) -> Mapping[str, Callable[[list[str]], list[str]]]:
        return {}

    def is_answer(self, word: str) -> bool:
        return word[0].isdigit() or bool(completions(word, self.position.labels.character.ids))

    def answer(self, entry: str) -> list[Json]:
        return self.legal("pick", character=named_or_numbered(entry, self.position.labels.character.ids))
