"""One game as a self-contained page. Python records every state; the page's script only shows them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from odyssey_sim.engine.abilities import Seated
from odyssey_sim.play.accounts import Frames
from odyssey_sim.play.scenes import Scene
from odyssey_sim.present.markup import template_environment
from odyssey_sim.present.web import FOLDER, SHARED_FILES

if TYPE_CHECKING:
    from odyssey_sim.present.playable import Playable


def render_page(game: "Playable", match: Seated, index: int, command: str) -> str:
    name, position_at = game.printed_names(match.ruleset.rules), game.positions(match.ruleset.rules)
    log, shown = game.log(match, name), dict[str, Any]()

    def scene_at(rules: Any, table: Any, me: Any) -> Scene:
        scene = game.scene(position_at("", rules, table, me), name)
        if not shown:
            shown.update(board=game.board(match.ruleset.rules), rounds=scene.seen.get("rounds"))
        return scene

    match.play([index], frames := Frames(log, scene_at))
    seats = [{"name": log.seat_name(seat), "bot": each["bot"]} for seat, each in enumerate(log.seats)]
    files = [*SHARED_FILES, *(FOLDER / name for name in ("replay.css", "panels.js", "controls.js"))]
    page = template_environment().from_string((FOLDER / "replay.html").read_text("utf-8"))
    return page.render(
        match=match,
        index=index,
        command=command,
        game={"seats": seats, "frames": frames.frames, "unit": log.game.score_unit, **shown},
        style=_joined(files, ".css"),
        script=_joined(files, ".js"),
    )


def _joined(files: list[Path], suffix: str) -> Markup:
    """The app loads some of the scripts as modules. Here they share one scope."""
    text = "\n".join(each.read_text(encoding="utf-8") for each in files if each.suffix == suffix)
    return Markup(re.sub(r"(?m)^(import [^;]*;|export )", "", text))
