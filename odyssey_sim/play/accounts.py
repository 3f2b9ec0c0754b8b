"""A game's log as text, as a JSON transcript, and as the frames that a page steps through.

Each of these classes is an observer of the engine.
"""

from collections.abc import Callable, Iterator
from typing import Any

from odyssey_sim.core.words import capitalised, spoken
from odyssey_sim.engine.sitting import Sitting
from odyssey_sim.play.log import Event, Kind, Log
from odyssey_sim.play.scenes import Fact, Panel, Scene, as_json
from odyssey_sim.play.steps import Json


class Text:
    def __init__(self, log: Log, lines: list[str], *, shows_hands: bool = False) -> None:
        self._log, self._lines, self._shows_hands = log, lines, shows_hands
        self.last = Event(Kind.START)

    def __call__(self, rules: Any, state: Any, sitting: Sitting) -> None:
        for event in self._log.hear(rules, state, sitting):
            if event.is_open and self.last.is_open:
                self._lines.pop()
            self._lines += self._told(event, has_begun=state.table.round_number > 0)
            self.last = event

    def _told(self, event: Event, *, has_begun: bool) -> Iterator[str]:
        text, indent = (self._shows_hands and event.with_hands) or event.text, ""
        if event.kind in (Kind.STEP, Kind.TALLY):
            indent = "    "
        elif event.kind in (Kind.TURN, Kind.NOTE, Kind.RESULT) and has_begun:
            indent = "  "
        opens_part = event.kind in (Kind.ROUND, Kind.TURN, Kind.NOTE, Kind.END)
        if opens_part and has_begun and self.last.kind != Kind.ROUND:
            yield ""
        if event.seat is not None and event.kind in (Kind.START, Kind.TURN, Kind.RESULT):
            who = ", ".join(dict.fromkeys([f"Seat {event.seat + 1}", self._log.seat_name(event.seat)]))
            joint = " " if event.kind == Kind.START else ": "
            text = f"{who} ({self._log.seats[event.seat]['bot']}){text and joint}{text}"
        if text:
            yield f"{indent}{text}  [{event.change}]" if event.change else indent + text
            indent += "  "
        yield from (indent + line for line in ("; ".join(event.news), *event.effects) if line)


def narrate(log: Log, index: int, write: Callable[[str], None]) -> None:
    """Line by line as it is played, so that a game which fails is told up to the fault."""
    lines: list[str] = []
    text = Text(log, lines, shows_hands=True)

    def observe(rules: Any, state: Any, sitting: Sitting) -> None:
        text(rules, state, sitting)
        while len(lines) > text.last.is_open:  # an open event's line may yet be replaced
            write(lines.pop(0))

    try:
        log.match.play([index], observe)
    finally:
        for line in lines:
            write(line)


class Transcript:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.game: Json = {}

    def __call__(self, rules: Any, state: Any, sitting: Sitting) -> None:
        log, events = self._log, self._log.hear(rules, state, sitting)
        if not self.game:
            self.game = {"seed": int(sitting.seed), "index": int(sitting.index), "seats": [], "turns": []}
            self.game |= {"wordings": log.wordings, "effects": []} if log.wordings else {}
        game, turn, number = self.game, None, int(state.table.round_number)
        for event in events:
            if event.seat is None:
                game |= event.record
            elif event.kind == Kind.START:
                game["seats"].append(log.seats[event.seat] | event.record)
            elif event.kind == Kind.RESULT:
                game.setdefault("final", [None] * len(log.seats))[event.seat] = event.record
            else:
                if event.kind == Kind.TURN:
                    game["turns"].append({"round": number, "seat": event.seat + 1, "actions": []})
                turn = len(game["turns"]) - 1
                game["turns"][turn] |= event.record
                game["turns"][turn]["actions"] += [event.action] if event.action else []
        for effect, seats in log.fired:
            game["effects"] += [
                {"effect": effect, "seat": seat + 1, "round": number, "turn": turn} for seat in seats
            ]


class Frames:
    """A frame's `table`, and each of its `players`, holds only what differs from the frame before.

    They have the steps, the scores and the pawns. With `scene_at` they also have the panels and every hand.
    """

    def __init__(self, log: Log, scene_at: Callable[[Any, Any, Any], Scene] | None = None) -> None:
        self._log, self._scene_at = log, scene_at
        self.frames: list[Json] = []
        self._latest: dict[int | None, Json] = {}
        self._won: dict[int | None, dict[str, list[Fact]]] = {}
        self._views: dict[int, tuple[Json, Json]] = {}
        self._was_open = False

    def __call__(self, rules: Any, state: Any, sitting: Sitting) -> None:
        events, table = self._log.hear(rules, state, sitting), state.table
        told = [each for each in events if each.kind in (Kind.NOTE, Kind.TURN, Kind.STEP, Kind.VERDICT)]
        if self.frames and not told:
            return
        event = told[-1] if told else Event(Kind.NOTE)
        is_rewritten, self._was_open = event.is_open and self._was_open, event.is_open
        text = (self._scene_at and event.with_hands) or event.text
        if is_rewritten:
            self.frames[-1]["text"] = text
            return
        frame = {"kind": told[0].kind if self.frames else Kind.START, "round": int(table.round_number)}
        news = [line for each in events for line in (*each.news, *each.effects)]
        frame |= {"text": text, "change": event.change, "news": news, **event.marks}
        frame |= {} if event.seat is None else {"seat": event.seat}
        if results := sorted((each.seat, each.record) for each in events if each.kind == Kind.RESULT):
            frame["sources"] = _by_source([record["sources"] for _, record in results])
        for title, things in event.won.items():
            self._won.setdefault(event.seat, {}).setdefault(title, []).extend(map(Fact, things))
        players = [self._log.pawn(table.players[seat]) for seat in range(table.player_count)]
        if self._scene_at:
            scene = self._scene_at(rules, table, None)
            frame["table"] = self._changes(None, {"notices": scene.notices(), **_numbered(scene.table())})
            for seat, player in enumerate(players):
                player |= self._panels(
                    scene, seat, self._scene_at(rules, table, state.seats[seat]).position.private()
                )
        self.frames.append(frame | {"players": [self._changes(*each) for each in enumerate(players)]})

    def _panels(self, scene: Scene, seat: int, hand: Json) -> Json:
        """Wording them takes most of a page's time, so it waits until the seat's view changes."""
        view = scene.seen["players"][seat], hand
        if view == self._views.get(seat):
            return {}
        self._views[seat], won = view, [Panel(*each) for each in self._won.get(seat, {}).items()]
        return {"journeys": scene.journeys(hand), **_numbered([*scene.panels(seat, hand), *won])}

    def _changes(self, seat: int | None, fields: Json) -> Json:
        before = self._latest.get(seat, {})
        self._latest[seat] = before | fields
        return {name: value for name, value in fields.items() if before.get(name) != value}


def _numbered(panels: list[Panel]) -> Json:
    """Each under a key of its own, so that a frame repeats only those that change."""
    return {str(number): as_json(panel) for number, panel in enumerate(panels)}


def _by_source(by_seat: list[Json]) -> Json:
    keys = [key for key in by_seat[0] if any(each[key] for each in by_seat)]
    return {capitalised(spoken(key)): [each[key] for each in by_seat] for key in keys}
