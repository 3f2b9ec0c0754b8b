"""One decision in a person's turn: the menu, and the commands that can be typed at it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from odyssey_sim.compiler.records import NONE
from odyssey_sim.games.points_odyssey import kit
from odyssey_sim.games.points_odyssey.engine.state import Move
from odyssey_sim.games.points_odyssey.hotseat import choices
from odyssey_sim.games.points_odyssey.hotseat.choices import Choice, every_move, legal, new_move
from odyssey_sim.games.points_odyssey.hotseat.entries import fill_slots, one_of
from odyssey_sim.games.points_odyssey.hotseat.looking import LOOKS, look
from odyssey_sim.games.points_odyssey.hotseat.terminal import Terminal, WrongEntry, numbered, position_of
from odyssey_sim.games.points_odyssey.hotseat.views import View
from odyssey_sim.games.points_odyssey.rules.limits import MAX_MOVES
from odyssey_sim.games.points_odyssey.rules.terms import Action
from odyssey_sim.inputs.numbers import parse_whole_number

T = TypeVar("T")

TRIPS_IN_MENU = 6
_EVERY_CATEGORY = NONE
_LARGEST_AMOUNT = 2**62

Moves = Sequence[Move]
"""None at all ends the turn."""


class Item(NamedTuple):
    heading: str
    cells: Sequence[str]
    choose: Callable[[], Moves]


class Decision:
    def __init__(self, view: View, terminal: Terminal) -> None:
        self._view, self._terminal = view, terminal
        rules = view.rules
        self._banks = range(rules.bank_count)
        self._airlines = range(rules.bank_count, rules.first_brand)
        self._brands = range(rules.first_brand, rules.programme_count)
        self._partners = range(rules.bank_count, rules.programme_count)
        self._commands: dict[str, Callable[[list[str]], Moves]] = {
            "fly": self._fly,
            "stay": self._stay,
            "apply": self._apply,
            "rest": self._rest,
            "draw": self._draw,
            "transfer": self._transfer,
            "assign": self._assign,
            "end": self._end,
        }
        self._menu = self._travel_items() + self._other_items()

    def ask(self) -> Moves:
        self._show_menu()
        while (moves := self._terminal.ask("> ", self._understand)) is None:
            pass
        return moves

    def _understand(self, entry: str) -> Moves | None:
        if not entry:
            self._show_menu()
            return None
        first, *words = entry.split()
        if first[0].isdigit():
            moves = self._menu[position_of(entry, len(self._menu))].choose()
        elif (verb := one_of(first.replace("?", "help"), [*self._commands, *LOOKS])) in LOOKS:
            self._terminal.show(look(self._view, verb, words))
            return None
        else:
            moves = self._commands[verb](words)
        if self._view.table.turn.moves_made + len(moves) > MAX_MOVES:
            raise WrongEntry(f"A turn holds at most {MAX_MOVES} moves; type 'end'.")
        return moves

    def _show_menu(self) -> None:
        lines, heading = self._view.status(), ""
        if self._view.table.turn.travel_left and self._menu[0].heading != "Travel":
            lines.append("Travel   nothing is within reach; 'map' has the prices, and 'fly CITY' says why")
        for item, line in zip(self._menu, numbered([item.cells for item in self._menu]), strict=True):
            lines.append(f"{item.heading if item.heading != heading else '':6}{line}")
            heading = item.heading
        self._terminal.show(lines)

    def _travel_items(self) -> list[Item]:
        """Every stay, and the best flight to each of the best few cities."""
        trips = choices.trips(self._view)
        best: dict[tuple[int, int], Choice] = {}
        for trip in trips:
            move = trip.moves[-1]
            best.setdefault((move.action, move.to if move.action == Action.FLY else move.programme), trip)
        stays = [trip for trip in best.values() if trip.moves[-1].action == Action.STAY]
        flights = [trip for trip in best.values() if trip.moves[-1].action == Action.FLY]
        shown = stays + flights[: max(1, TRIPS_IN_MENU - len(stays))]
        items = [_fixed_item("Travel", trip) for trip in shown]
        if len(trips) > len(shown):
            items.append(Item("Travel", [f"all {len(trips) - len(stays)} flights..."], lambda: self._fly([])))
        return items

    def _other_items(self) -> list[Item]:
        view, items = self._view, []
        with suppress(WrongEntry):
            cards = self._applications([])
            items.append(Item("Build", [f"apply for one of {len(cards)} cards..."], lambda: self._apply([])))
        for moves in (every_move(Action.REST, {"bank": self._banks}, {}), [new_move(Action.DRAW)]):
            with suppress(WrongEntry):
                items += [_fixed_item("Build", choices.simple(view, move)) for move in legal(view, moves)]
        with suppress(WrongEntry):
            self._transfers({})
            heading = "Build" if view.table.turn.transfers_made else "Free"
            items.append(Item(heading, ["transfer points..."], lambda: self._transfer([])))
        items.append(Item("Free", ["assign spending to a card..."], lambda: self._assign([])))
        return [*items, Item("Free", ["end the turn"], lambda: [])]

    def _fly(self, words: list[str]) -> Moves:
        cities = {name: number for number, name in enumerate(self._view.labels.city.ids)}
        given = {}
        if "via" in (lowered := [word.lower() for word in words[:-1]]):
            place = lowered.index("via")
            given = fill_slots([words[place + 1]], {"via": cities})
            words = words[:place] + words[place + 2 :]
        slots = {"to": cities, "programme": self._programmes(self._airlines)}
        given |= fill_slots(words, slots if given else {**slots, "via": {"nonstop": NONE}})
        ranges = {"to": cities.values(), "via": [NONE, *cities.values()], "programme": self._airlines}
        return self._trip(Action.FLY, ranges, given)

    def _stay(self, words: list[str]) -> Moves:
        given = fill_slots(words, {"programme": self._programmes(self._brands)})
        return self._trip(Action.STAY, {"programme": self._brands}, given)

    def _trip(self, action: Action, ranges: Mapping[str, Iterable[int]], given: dict[str, int]) -> Moves:
        view = self._view
        options = choices.trips(view, given, action) or [
            choices.simple(view, move) for move in legal(view, every_move(action, ranges, given))
        ]
        return self._narrow(options, ask=not given or options[0].spends_build_unasked)

    def _applications(self, words: list[str]) -> list[Move]:
        cards = {name: number for number, name in enumerate(self._view.labels.card.ids)}
        given = fill_slots(words, {"card": cards})
        return legal(self._view, every_move(Action.APPLY, {"card": cards.values()}, given))

    def _apply(self, words: list[str]) -> Moves:
        options = [choices.simple(self._view, move) for move in self._applications(words)]
        return self._narrow(options, ask=not words)

    def _rest(self, words: list[str]) -> Moves:
        given = fill_slots(words, {"bank": self._programmes(self._banks)})
        moves = legal(self._view, every_move(Action.REST, {"bank": self._banks}, given))
        return self._narrow([choices.simple(self._view, move) for move in moves])

    def _draw(self, words: list[str]) -> Moves:
        fill_slots(words, {})
        return legal(self._view, [new_move(Action.DRAW)])

    def _end(self, words: list[str]) -> Moves:
        fill_slots(words, {})
        return []

    def _transfers(self, given: dict[str, int]) -> list[Move]:
        """Each of the smallest amount."""
        smallest = [self._view.rules.minimum_transfer]
        ranges: dict[str, Iterable[int]] = {
            "bank": self._banks,
            "programme": self._partners,
            "amount": smallest,
        }
        return legal(self._view, every_move(Action.TRANSFER, ranges, given))

    def _transfer(self, words: list[str]) -> Moves:
        view = self._view
        slots = {"bank": self._programmes(self._banks), "programme": self._programmes(self._partners)}
        amounts = [word for word in words if _is_amount(word) and word not in view.labels.programme.ids][:1]
        given = fill_slots([word for word in words if word not in amounts], slots)
        [move] = self._narrow([choices.transfer(view, move) for move in self._transfers(given)])
        balance = view.player.balances[move.bank]

        def with_amount(entry: str) -> Moves:
            try:
                amount = balance if entry.lower() == "all" else parse_whole_number(entry)
            except ValueError as error:
                raise WrongEntry(f"The amount: {error}.") from None
            move.amount = max(0, min(amount, _LARGEST_AMOUNT))
            return legal(view, [move])

        if amounts:
            return with_amount(amounts[0])
        bank, partner = view.labels.programme(move.bank), view.labels.programme(move.programme)
        limits = f"{view.rules.minimum_transfer:,} to {balance:,}, or all"
        return self._follow_up(f"How many {bank} points to {partner} ({limits})?", with_amount)

    def _assign(self, words: list[str]) -> Moves:
        view, labels = self._view, self._view.labels
        categories = {name: number for number, name in enumerate(labels.category.ids)}
        cards = {name: number for number, name in enumerate(labels.card.ids)}
        slots = {"category": {"all": _EVERY_CATEGORY, **categories}, "card": {"best": NONE, **cards}}
        given = fill_slots(words, slots)
        if "category" not in given:
            rows = [
                (name, f"on {labels.card(kit.paying_card(view.player, number))}")
                for name, number in categories.items()
            ]
            given["category"] = [*categories.values(), _EVERY_CATEGORY][self._pick([*rows, ("all",)])]
        if "card" not in given:
            held = list(view.player.cards)[: view.player.card_count]
            rates = [(name, earns) for name, _, earns in map(view.card, held)]
            given["card"] = [*held, NONE][self._pick([*rates, ("best", "whichever has the best rate")])]
        if given["category"] == _EVERY_CATEGORY:
            del given["category"]
        return legal(view, every_move(Action.ASSIGN, {"category": categories.values()}, given))

    def _programmes(self, numbers: Iterable[int]) -> dict[str, int]:
        return {self._view.labels.programme(number): number for number in numbers}

    def _narrow(self, options: Sequence[Choice], *, ask: bool = False) -> Moves:
        if len(options) == 1 and not ask:
            return options[0].moves
        return options[self._pick([option.cells for option in options])].moves

    def _pick(self, rows: Sequence[Sequence[str]]) -> int:
        self._terminal.show(numbered(rows))
        return self._follow_up("Which?", lambda entry: position_of(entry, len(rows)))

    def _follow_up(self, question: str, understand: Callable[[str], T]) -> T:
        answer = self._terminal.ask(
            f"{question} Enter goes back > ", lambda entry: [understand(entry)] if entry else []
        )
        if not answer:
            raise WrongEntry("Nothing done. Enter shows the menu again.")
        return answer[0]


def _fixed_item(heading: str, choice: Choice) -> Item:
    return Item(heading, choice.cells, lambda: choice.moves)


def _is_amount(word: str) -> bool:
    return word.lower() == "all" or word.lstrip("+-.")[:1].isdigit()
