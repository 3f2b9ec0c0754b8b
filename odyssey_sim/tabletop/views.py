"""A one-file game as people see it: its decisions, a plain table, and a log of what each step changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from odyssey_sim.compiler.records import NONE
from odyssey_sim.core.words import capitalised, counted, spoken
from odyssey_sim.effects.wording import Namer
from odyssey_sim.engine.abilities import Seated
from odyssey_sim.learning.forecast import CHANCE, VALUE
from odyssey_sim.play import steps
from odyssey_sim.play.log import Event, Kind, Log
from odyssey_sim.play.scenes import Command, Consult, Fact, Menu, Panel, Scene
from odyssey_sim.play.seating import HUMAN
from odyssey_sim.play.steps import Form, Json
from odyssey_sim.tabletop.design import NOBODY, Field, Values, as_id
from odyssey_sim.tabletop.layout import Layout, Spot
from odyssey_sim.tabletop.records import State, Step

CHOOSE = "choose"


def read(spot: Spot, cells: Any, *, is_seen: bool = True) -> Any:
    """As JSON. Of a hidden pile, its size; of anything else that is hidden, None."""
    values = {label: int(cells[cell]) for label, cell in spot.cells.items()}
    if not is_seen:
        return sum(values.values()) if spot.field.is_pile else None
    shown: Json = dict(values)
    if not spot.field.holds.are_numbers:
        labels = spot.field.holds.labels()
        shown = {
            label: None if value == NONE else labels.get(value, value) for label, value in values.items()
        }
    return shown if spot.field.each else shown[""]


def _in_words(value: Any, *, is_pile: bool = False) -> str:
    if not isinstance(value, dict):
        return "none" if value is None else counted(value, "card") if is_pile else str(value)
    form = _copies if is_pile else "{}: {}".format
    return ", ".join(form(label, each) for label, each in value.items() if each) or "none"


def _copies(label: str, count: int) -> str:
    return label if count == 1 else f"{label} x{count}"


def _is_counted(field: Field) -> bool:
    """A pile, or a row of flags that stands for a set of things."""
    return field.is_pile or bool(field.each and field.holds == Values(0, 1))


@dataclass
class Position(steps.Position):
    verbs_by_hook = {CHOOSE: (CHOOSE,)}  # noqa: RUF012 (a ClassVar of the base)

    layouts: Mapping[int, Layout]
    characters: Sequence[str]
    description: str

    @property
    def layout(self) -> Layout:
        return self.layouts[self.table.player_count]

    @property
    def forms(self) -> Mapping[str, Form]:
        return {CHOOSE: {"option": list(self.layout.option_ids)}}

    def _move(self, option: int) -> Json:
        return {"do": CHOOSE, "option": as_id(self.layout.options.get(option, str(option)))}

    def legal_moves(self) -> list[Json]:
        return [self._move(each) for each in self.me.options[: self.me.option_count].tolist()]

    def objection(self, move: Json) -> str | None:
        legal = [each["option"] for each in self.legal_moves()]
        return None if move["option"] in legal else f"the options now are {', '.join(legal)}"

    def write(self, moves: Sequence[Json]) -> None:
        self.me.choice = self.layout.option_ids[moves[0]["option"]] if moves else NONE

    def read(self) -> list[Json]:
        return [self._move(int(self.me.choice))]

    def public(self) -> Json:
        layout, cells = self.layout, self.table.cells
        players = [
            {"character": self.characters[cells[layout.cell("characters") + seat]]}
            for seat in range(layout.players)
        ]
        seen: Json = {"round": int(self.table.round_number), "players": players, "table": {}}
        for spot in (each for each in layout.spots if each.is_seen_by(None) or each.field.is_pile):
            owner = seen["table"] if spot.seat is None else players[spot.seat]
            name = "vp" if spot.field.name == "scores" else spot.field.name
            owner[name] = read(spot, cells, is_seen=spot.is_seen_by(None))
        return seen

    def private(self) -> Json:
        own = [each for each in self.layout.spots if each.field.secret and each.is_seen_by(self.me.number)]
        return {"secrets": {each.field.name: read(each, self.table.cells) for each in own}} if own else {}


class PlainScene(Scene):
    position: Position

    @property
    def _plays_for_score(self) -> bool:
        return self.position.layout.design.plays_for_score(self.position.layout.players)

    def primer(self) -> list[str]:
        design, tree = self.position.layout.design, self.position.written.model_dump()
        told = [" ".join(each.split()) for each in self.position.description.split("\n\n") if each.strip()]
        return told + [
            f"{capitalised(each.meaning)}: {_in_words(tree[name], is_pile=each.is_copies)}."
            for name, each in design.numbers.items()
        ]

    def _facts(self, values: Json) -> list[Fact]:
        fields = self.position.layout.design.fields
        return [
            Fact(capitalised(spoken(name)), _in_words(value, is_pile=_is_counted(fields[name])))
            for name, value in values.items()
            if name in fields and name != "round"
        ]

    def panels(self, seat: int, hand: Json | None = None) -> list[Panel]:
        player, design = self.seen["players"][seat], self.position.layout.design
        facts = self._facts(player | (hand or {}).get("secrets", {}))
        own = getattr(self.position.written, "characters", {}).get(player["character"])
        skills = [
            Fact(capitalised(each.meaning), str(getattr(own, name)))
            for name, each in design.skills.items()
            if getattr(own, name) != each.value
        ]
        return [each for each in (Panel("Player", facts), Panel("Skills", skills)) if each.facts]

    def table(self) -> list[Panel]:
        return [Panel("Table", facts)] if (facts := self._facts(self.seen["table"])) else []

    def commands(self) -> Mapping[str, Command]:
        return {CHOOSE: Command("OPTION", "take an option, by its number or its name")}

    def menu(self, verb: str) -> Menu:
        offers = self.offers(self.position.legal_moves())
        return Menu(verb, "Options", offers, shortlist=offers)

    def said(self, move: Json) -> str:
        layout = self.position.layout
        return layout.options[layout.option_ids[move["option"]]]

    def worth(self, move: Json, consult: Consult) -> float:
        mind, option = consult(self.position)[0].mind, self.position.layout.option_ids[move["option"]]
        forecast = next(each.forecast for each in mind.weighed[: mind.count] if each.option == option)
        return float(forecast[VALUE] if self._plays_for_score else 100 * forecast[CHANCE])


class PlainLog(Log):
    def __init__(self, match: Seated, name: Namer, layout: Layout) -> None:
        super().__init__(match, name)
        self._layout, self._cells = layout, list[int]()
        self._turns, self._between = 0, list[Json]()
        secrets = [each for each in layout.design.fields.values() if each.secret]
        self._has_secrets = any(each.per_seat or not each.is_pile for each in secrets)

    def character(self, player: Any) -> str:
        return self.match.all_characters[int(player.character)]

    def pawn(self, player: Any) -> Json:
        return {"vp": int(player.vp)}

    def verdict(self, rules: Any, table: Any, winners: Sequence[int], score: int) -> str:
        if self._layout.design.plays_for_score(len(self.seats)) and not winners:
            return "The game is over"
        if rules.is_team:
            return f"The {'team' if self.seats[1:] else 'player'} {'wins' if winners else 'loses'}"
        told = super().verdict(rules, table, winners, score)
        return told.rpartition(" with ")[0] if self.game.names_winners else told

    def result(self, player: Any, score: int) -> tuple[str, Json]:
        return super().result(player, score) if self.game.has_scores else ("", {})

    def read(self, rules: Any, state: State, effects: Sequence[str]) -> Iterator[Event]:
        course, before = state.course, self._cells or list(rules.start)
        self._cells = cells = list(state.table.cells)[: rules.table_cells]
        spots = (each for each in self._layout.spots if each.field.name != "round")  # the log has headings
        changed = [each for each in spots if read(each, before) != read(each, cells)]
        if course.step == Step.SETUP:
            for seat in (*range(self._layout.players), None):
                yield self._start([each for each in changed if each.seat == seat], before, seat)
        elif course.step == Step.TURN:
            self._turns += 1
            yield Event(Kind.TURN)
        elif course.step == Step.END:
            text = f"The limit of {rules.most_decisions:,} decisions stops the game." * bool(
                course.is_stopped
            )
            yield Event(Kind.END, text or "The game ends.", {"stopped": bool(course.is_stopped)})
        else:
            yield self._step(state, changed, before)

    def _start(self, changed: Sequence[Spot], before: Sequence[int], seat: int | None) -> Event:
        told = self._told(Kind.NOTE if seat is None else Kind.START, "", "", changed, before, seat)
        text = told.change and ("Setup: " if seat is None else "starts with ") + told.change
        whole = (
            text + told.with_hands
            if text
            else told.with_hands.replace("; in secret,", "secretly starts with")
        )
        return Event(told.kind, text, {"start": self._as_json(changed)}, seat, with_hands=whole)

    def _step(self, state: State, changed: Sequence[Spot], before: Sequence[int]) -> Event:
        """A roll is public only if no field could hide it, and a choice unless it changes only secrets."""
        course, active, detail = state.course, int(state.table.active_seat), int(state.course.detail)
        who = "the table " if course.actor == NOBODY else ""
        action: Json
        if course.step == Step.CHOICE:
            family = next(each for each in self._layout.design.families if detail in each.options())
            label = self._layout.options[detail]
            is_kept = family.secret or (changed and all(each.field.secret for each in changed))
            full, action = f"chooses {label}", {"do": CHOOSE, "option": as_id(label)}
            people = [seat for seat, each in enumerate(self.seats) if each["bot"] == HUMAN]
            kept = f"{full} in secret" if people == [active] else "chooses in secret"  # one reader knows it
            public = kept if is_kept else full
        elif course.step == Step.ROLL:
            full, action = f"{who}rolls {detail}", {"do": "roll", "face": detail}
            public = f"{who}rolls" if self._has_secrets else full
        else:
            full, public, action = f"{who}draws", f"{who}draws", {"do": "draw", "card": detail}
        event = self._told(Kind.STEP if active != NONE else Kind.NOTE, public, full, changed, before, active)
        event.action = action | {"changes": self._as_json(changed)}
        event.reveals = course.step != Step.CHOICE
        event.marks = {"die": detail} if course.step == Step.ROLL and public == full else {}
        if active == NONE:
            self._between.append(
                {"round": int(state.table.round_number), "after_turns": self._turns} | event.action
            )
            event.record = {"between_turns": self._between}
        elif self.game.has_scores:
            event.record = {"after": self.pawn(state.table.players[active])}
        return event

    def _told(
        self, kind: Kind, public: str, full: str, changed: Sequence[Spot], before: Any, seat: int | None
    ) -> Event:
        def words(spots: Sequence[Spot], *, is_seen: bool) -> str:
            return ", ".join(filter(None, (self._change(each, before, seat, is_seen) for each in spots)))

        secrets = words(
            [each for each in changed if each.field.secret and each.seat is not None], is_seen=True
        )
        with_hands = f"{full}; in secret, {secrets}" if secrets else full
        return Event(kind, public, with_hands=with_hands, change=words(changed, is_seen=False))

    def _change(self, spot: Spot, before: Any, seat: int | None, shows_secrets: bool) -> str:
        is_seen, field = shows_secrets or spot.is_seen_by(None), spot.field
        old, new = (read(spot, cells, is_seen=is_seen) for cells in (before, self._cells))
        name = f"seat {(spot.seat or 0) + 1}'s " * (spot.seat not in (None, seat))
        name += "score" if field.name == "scores" else spoken(field.name)
        if not isinstance(new, dict):
            return f"{name} {_in_words(new, is_pile=field.is_pile)}" if old != new else ""
        if _is_counted(field):
            moved = {kind: new[kind] - old[kind] for kind in new if new[kind] != old[kind]}
            parts = ["-+"[count > 0] + _copies(kind, abs(count)) for kind, count in moved.items()]
        else:
            parts = [f"{kind}: {_in_words(new[kind])}" for kind in new if new[kind] != old[kind]]
        return f"{name} ({', '.join(parts)})"

    def _as_json(self, spots: Sequence[Spot]) -> Json:
        return {
            each.field.name + ("" if each.seat is None else f".{each.seat + 1}"): read(each, self._cells)
            for each in spots
        }
