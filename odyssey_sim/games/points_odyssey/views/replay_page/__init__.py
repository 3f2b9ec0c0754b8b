"""One game as a self-contained page. Python records every state; the page's script only shows them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from odyssey_sim.engine.abilities import Seated
from odyssey_sim.games.points_odyssey.views.replay_page.board import draw_board
from odyssey_sim.games.points_odyssey.views.replay_page.frames import Recorder
from odyssey_sim.present.web import DOM, THEME

_FOLDER = Path(__file__).parent
MAP_SCRIPT, MAP_STYLE = _FOLDER / "map.js", _FOLDER / "map.css"
CO_OP_IS_ASSUMED = "The rules of Co-op are assumed: the rulebook names only a shared target and a meter."


def render_page(match: Seated, index: int, command: str) -> str:
    recorder = Recorder(match)
    match.play([index], recorder)
    board = draw_board(match.ruleset.rules)
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        match=match,
        index=index,
        command=command,
        notices=[CO_OP_IS_ASSUMED] * match.ruleset.rules.co_op.enabled,
        game={"seats": recorder.seats, "frames": recorder.frames, "board": board.as_json()},
        style=_joined(THEME, MAP_STYLE, _FOLDER / "page.css"),
        script=_joined(DOM, MAP_SCRIPT, _FOLDER / "panels.js", _FOLDER / "controls.js"),
    )


def _joined(*files: Path) -> Markup:
    return Markup("\n".join(each.read_text(encoding="utf-8") for each in files))
