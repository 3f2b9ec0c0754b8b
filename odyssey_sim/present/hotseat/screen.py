"""A scene as lines of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from odyssey_sim.play.scenes import Fact, Menu, Offer, Panel, Scene
from odyssey_sim.play.steps import Json
from odyssey_sim.present.hotseat.terminal import aligned


class Screen:
    def __init__(self, scene: Scene, unit: str) -> None:
        self.scene, self._unit, self._seat = scene, unit, int(scene.position.me.number)
        self.who, self.menus = self._who(self._seat), scene.menus()
        if onward := scene.onward():
            self.menus.append(Menu(scene.onward_verb, onward.label, [onward], "Free"))
        self._panels = [*scene.panels(self._seat, scene.position.private()), *scene.table()]

    def lines(self) -> list[str]:
        seen, heading = self.scene.seen, self._standing(self._seat)
        if seen["round"]:
            heading += f", round {seen['round']}" + (f" of {seen['rounds']}" if "rounds" in seen else "")
        rows, cost = [], ""
        for number, menu, cells in sorted(self._choices(), key=lambda each: each[0]):
            rows.append(["" if menu.cost == cost else menu.cost, f"{number:>2}", *cells])
            cost = menu.cost
        status = [*self.scene.notices(), *_in_brief(self._panels)]
        return ["", f"== {heading} ==", *status, self.scene.prompt(), *aligned(rows, "")]

    def _choices(self) -> Iterator[tuple[int, Menu, Sequence[str]]]:
        """What can be done now, each with its number."""
        for menu in self.menus:
            for number, item in enumerate(menu.items.values(), 1):
                yield number, menu, [item]
            for number, offer in enumerate(menu.shortlist, 1):
                if not offer.why_not:
                    yield number, menu, self.cells(offer)
            command, offers = self.scene.commands().get(menu.verb), open_offers(menu.offers)
            if command and command.number and not menu.why_not:
                is_whole = len(offers) == 1 and offers[0].moves and not menu.shortlist
                yield (
                    command.number,
                    menu,
                    self.cells(offers[0]) if is_whole else [f"{menu.title}...", menu.note],
                )

    def cells(self, offer: Offer) -> list[str]:
        paid = ", ".join(map(self.scene.said, payments(offer)))
        gain = "" if offer.gain is None else f"{offer.gain:+} {self._unit}"
        notes = "; ".join(filter(None, [gain, offer.price, offer.detail.replace("\n", " "), paid]))
        return [offer.label, f"{notes}. {offer.warning}" if offer.warning else notes]

    def looks(self) -> Mapping[str, tuple[str, Callable[..., list[str]]]]:
        """The commands that show something and make no move: what each means, and its lines."""
        looks: dict[str, tuple[str, Callable[..., list[str]]]] = {
            "players": ("what everyone has", self._players),
            "effects": ("these rules' own mechanics", lambda: ["  These rules have no effects."]),
        }
        for panel in self._panels:
            if panel.is_folded:
                word = panel.title.lower()
                looks[word] = f"list the {word}", partial(_in_full, lambda each=panel: [each])
        own = self.scene.looks().items()
        return looks | {word: (meaning, partial(_in_full, look)) for word, (meaning, look) in own}

    def _players(self) -> list[str]:
        return [
            line
            for seat in range(len(self.scene.seen["players"]))
            for line in (f"  {self._standing(seat)}", *_in_brief(self.scene.panels(seat), "    "))
        ]

    def _who(self, seat: int) -> str:
        return ", ".join(dict.fromkeys([f"Seat {seat + 1}", self.scene.seat_name(seat)]))

    def _standing(self, seat: int) -> str:
        score = self.scene.seen["players"][seat]["vp"]
        unit = self._unit.removesuffix("s") if score == 1 else self._unit
        return f"{self._who(seat)}: {score} {unit}" if unit else self._who(seat)


def open_offers(offers: Sequence[Offer]) -> list[Offer]:
    return [offer for offer in offers if not offer.why_not]


def payments(offer: Offer) -> list[Json]:
    """Those that it proposes."""
    paid = offer.payments
    return [paid.sources[source] | {"amount": amount} for source, amount in paid.proposed] if paid else []


def _in_brief(panels: Sequence[Panel], indent: str = "") -> list[str]:
    def brief(fact: Fact) -> str:
        return " ".join(filter(None, [fact.label, fact.value, fact.note and f"({fact.note})"]))

    shown = [panel for panel in panels if panel.facts and not panel.is_folded]
    return aligned(
        [(each.title, ", ".join(map(brief, each.facts)).replace("., ", ". ")) for each in shown], indent
    )


def _in_full(look: Callable[..., list[Panel]], *place: str) -> list[str]:
    lines = []
    for panel in look(*place):
        rows = [[each.label, each.value, each.note, each.detail.replace("\n", " ")] for each in panel.facts]
        lines += [
            f"  {panel.title}",
            *aligned([list(filter(None, row)) for row in rows] or [["none"]], "    "),
        ]
    return lines
