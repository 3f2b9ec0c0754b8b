"""A bot's three hooks, answered at the keyboard."""

from collections.abc import Callable

from odyssey_sim.compiler.native import overwrite
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.rules import Rules
from odyssey_sim.games.points_odyssey.engine.state import Seat, Table
from odyssey_sim.games.points_odyssey.hotseat.entries import one_of
from odyssey_sim.games.points_odyssey.hotseat.looking import LOOKS, look
from odyssey_sim.games.points_odyssey.hotseat.terminal import Terminal, WrongEntry, numbered, position_of
from odyssey_sim.games.points_odyssey.hotseat.turn import Decision
from odyssey_sim.games.points_odyssey.hotseat.views import View
from odyssey_sim.games.points_odyssey.rules import schema
from odyssey_sim.games.points_odyssey.views.labels import Labels


class Person:
    """It plays every seat that a person has."""

    def __init__(self, written: schema.Rules, terminal: Terminal, before_asking: Callable[[], None]) -> None:
        self._written, self._labels = written, Labels(written)
        self._terminal = terminal
        self._before_asking = before_asking

    def take_turn(self, rules: Rules, table: Table, me: Seat) -> None:
        moves = Decision(self._sit_down(rules, table, me), self._terminal).ask()
        for position, move in enumerate(moves):
            overwrite(me.answer.moves[position], move)
        me.answer.move_count = len(moves)
        if not moves:
            self._terminal.hide()

    def keep_tickets(self, rules: Rules, table: Table, me: Seat) -> None:
        offer = me.offer
        if offer.most == 0 or offer.fewest == offer.count:  # there is nothing to decide
            for position in range(offer.most):
                kit.keep(me, position)
            return
        view = self._sit_down(rules, table, me)
        tickets = list(offer.tickets)[: offer.count]
        rows = [[view.ticket(ticket, kit.progress_so_far(rules, view.player, ticket))] for ticket in tickets]
        self._terminal.show([*view.status(), "On offer", *numbered(rows)])
        for position in self._ask_which_tickets(view, [self._labels.ticket(ticket) for ticket in tickets]):
            kit.keep(me, position)
        if table.round_number == 0:
            self._terminal.hide()

    def pick_character(self, rules: Rules, table: Table, me: Seat) -> None:
        view = View(self._written, self._labels, rules, table, me)
        free = [each for each in range(rules.character_count) if table.available_characters >> each & 1]
        taken = [self._labels.character(table.players[seat].character) for seat in range(me.number)]
        heading = f"== Seat {me.number + 1} drafts{', after ' + ', '.join(taken) if taken else ''} =="
        self._terminal.show(["", heading, *numbered([view.character(each) for each in free])])
        names = [self._labels.character(each) for each in free]
        kit.pick(me, free[self._terminal.ask("Which character? > ", lambda entry: _position(entry, names))])

    def _sit_down(self, rules: Rules, table: Table, me: Seat) -> View:
        view = View(self._written, self._labels, rules, table, me)
        self._before_asking()
        self._terminal.hand_to(view.who)
        return view

    def _ask_which_tickets(self, view: View, names: list[str]) -> list[int]:
        fewest, most = int(view.me.offer.fewest), int(view.me.offer.most)
        wanted = str(most) if fewest == most else f"{fewest} to {most}"
        example = " ".join(str(number + 1) for number in range(most))

        def understand(entry: str) -> list[int]:
            words = entry.replace(",", " ").split()
            if words and words[0].lower() in LOOKS:
                self._terminal.show(look(view, words[0].lower(), words[1:]))
                return []
            kept = {_position(word, names) for word in words}
            if not fewest <= len(kept) <= most:
                raise WrongEntry(f"Keep {wanted} of them, for instance: {example}")
            return sorted(kept)

        while not (kept := self._terminal.ask(f"Keep {wanted}. Which, such as {example}? > ", understand)):
            pass
        return kept


def _position(entry: str, names: list[str]) -> int:
    """By its number in the list, or by its name."""
    if entry[:1].isalpha():
        return names.index(one_of(entry, names))
    return position_of(entry, len(names))
