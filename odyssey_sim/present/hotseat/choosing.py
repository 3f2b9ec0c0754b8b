"""From a number or a typed command to moves. What the entry leaves open is asked for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import capitalised
from odyssey_sim.play.scenes import EVERY, Menu, Offer, to_a_person
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.entries import completions, fill_slots, named_or_numbered, position_of
from odyssey_sim.present.hotseat.screen import Screen, open_offers, payments
from odyssey_sim.present.hotseat.terminal import Terminal, numbered
from odyssey_sim.rules.numbers import parse_whole_number


class Chooser:
    def __init__(self, screen: Screen, terminal: Terminal) -> None:
        self._screen, self._terminal = screen, terminal
        self._scene, self._position = screen.scene, screen.scene.position

    def answer(self, entry: str) -> list[Json] | None:
        """None if it is a command. A decision with one kind of move takes the names without the verb."""
        verbs, first = self._position.verbs_by_hook[self._position.hook], self._screen.menus[0]
        words = entry.replace(",", " ").split() or [entry]
        if words[0][0].isdigit():
            return self._items(first, words) if first.items else self._numbered(entry)
        names = [*first.items, *(name for each in self._slots(verbs[0]).values() for name in each)]
        words = [whole] if completions(whole := "_".join(words), names) else words
        return self.command(verbs[0], words) if not verbs[1:] and completions(words[0], names) else None

    def _numbered(self, entry: str) -> list[Json]:
        menus, commands = self._screen.menus, self._scene.commands()
        verbs = {str(command.number): verb for verb, command in commands.items()}
        if offer := {str(number): each for number, each in enumerate(menus[0].shortlist, 1)}.get(entry):
            return self._take([replace(offer, warning="")])  # the menu has shown it
        if entry not in verbs:
            is_shortlisted = entry in map(str, range(1, min(each.number or 99 for each in commands.values())))
            if is_shortlisted and menus[0].why_not:
                _refuse(menus[0].why_not)
            raise InputError("Choose a number from the menu. Enter shows it again.")
        self.require_timely(verbs[entry])
        menu = next(each for each in menus if each.verb == verbs[entry])
        if menu.why_not:
            _refuse(menu.why_not)
        if all(each.moves for each in menu.offers):
            return self._take(menu.offers, is_named=False)
        return self.command(menu.verb, [])

    def require_timely(self, verb: str) -> None:
        if verb in self._position.forms and (reason := self._position.untimely(verb)):
            _refuse(to_a_person(reason))

    def _items(self, menu: Menu, words: Sequence[str]) -> list[Json]:
        chosen = {named_or_numbered(word, list(menu.items)) for word in ",".join(words).split(",") if word}
        (key,) = self._position.forms[menu.verb]
        for offer in menu.offers:
            if set(offer.moves[0][key]) == chosen:
                return list(offer.moves)
        example = " ".join(str(number + 1) for number in range(len(menu.offers[-1].moves[0][key])))
        raise InputError(f"{self._scene.prompt()} For instance, type {example}")

    def _slots(self, verb: str) -> dict[str, list[str]]:
        """By key, the words for it. A key that may be left empty comes last, so other keys fill first."""
        form = {
            key: list(each) for key, each in self._position.forms[verb].items() if not isinstance(each, type)
        }
        slots = {
            key: list(filter(None, form[key])) for key in sorted(form, key=lambda key: None in form[key])
        }
        for word, (key, _) in self._meanings(verb).items():
            slots[key].append(word)
        return slots

    def _meanings(self, verb: str) -> dict[str, tuple[str, str | None]]:
        command = self._scene.commands().get(verb)
        return dict(command.words) if command else {}

    def command(self, verb: str, words: list[str]) -> list[Json]:
        if (first := self._screen.menus[0]).items:
            return self._items(first, words)
        if counted := [key for key, each in self._position.forms[verb].items() if each is int]:
            return self._with_amount(verb, counted[0], words)
        meanings = self._meanings(verb)
        given = dict(
            meanings.get(word, (key, word)) for key, word in fill_slots(words, self._slots(verb)).items()
        )
        spread = {key: given.pop(key) for key, value in meanings.values() if value == EVERY == given.get(key)}
        offers = self._offers(self._position.every_move(verb, **given))
        return self._take(self._gathered(offers, spread) if spread else offers, is_named=bool(words))

    def _gathered(self, offers: Sequence[Offer], spread: Json) -> list[Offer]:
        """One offer for all the moves that differ only in these keys."""
        groups: dict[str, list[Json]] = {}
        for offer in open_offers(offers):
            groups.setdefault(self._scene.said(offer.moves[0] | spread), []).extend(offer.moves)
        return [Offer(capitalised(label), moves) for label, moves in groups.items()] or list(offers)

    def _with_amount(self, verb: str, key: str, words: list[str]) -> list[Json]:
        slots = self._slots(verb)
        names = [name for each in slots.values() for name in each]
        typed = [word for word in words if _is_amount(word) and word not in names][:1]
        given = fill_slots([word for word in words if word not in typed], slots)
        moves = self._position.every_move(verb, **given, **{key: 0})
        offers = self._offers([each | {key: self._scene.amounts(each)[0]} for each in moves])
        (move,) = self._take(
            [replace(each, label=" to ".join(each.moves[0][slot] for slot in slots)) for each in offers]
        )
        least, most = self._scene.amounts(move)

        def with_amount(entry: str) -> list[Json]:
            try:
                amount = most if entry.lower() == EVERY else parse_whole_number(entry)
            except ValueError as error:
                raise InputError(f"The amount: {error}. Give a number such as {least}, or all.") from None
            return self._take(self._offers([move | {key: amount}]))

        if typed:
            return with_amount(typed[0])
        return self._terminal.follow_up(f"How many ({least:,} to {most:,}, or all)?", with_amount)

    def _offers(self, moves: Sequence[Json]) -> list[Offer]:
        """In the order of the menus. Those that do not exist count only if there is nothing else to say."""
        real = [move for move in moves if self._position.objection(move) not in self._scene.vague_reasons]
        order = [move for menu in self._screen.menus for offer in menu.offers for move in offer.moves]
        real.sort(key=lambda move: order.index(move) if move in order else len(order))
        return self._scene.offers(real or moves[:1])

    def _take(self, offers: Sequence[Offer], *, is_named: bool = True) -> list[Json]:
        """It asks if there is a choice or a warning, or before a trip that the person has not named."""
        if not (allowed := open_offers(offers)):
            reasons = {each.why_not: each for each in reversed(offers)}
            _refuse(" ".join(map(_refusal, reversed(reasons.values()))) or "These rules have no such move.")
        offer = allowed[0]
        if allowed[1:] or offer.warning or (offer.place and not is_named):
            self._terminal.show(numbered(list(map(self._screen.cells, allowed))))
            offer = allowed[
                self._terminal.follow_up("Which?", lambda entry: position_of(entry, len(allowed)))
            ]
        return [*payments(offer), *offer.moves]


def _refusal(offer: Offer) -> str:
    """A trip's says what it would cost."""
    return f"{offer.why_not} It costs {offer.price}." if offer.price else offer.why_not


def _refuse(reason: str) -> NoReturn:
    raise InputError(f"Not allowed. {reason}")


def _is_amount(word: str) -> bool:
    return word.lower() == EVERY or word.lstrip("+-.")[:1].isdigit()
