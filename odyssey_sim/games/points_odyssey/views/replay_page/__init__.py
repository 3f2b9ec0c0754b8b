"""One game as a self-contained page. Python records every state; the page's script only shows them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from odyssey_sim.contract.abilities import Seated
from odyssey_sim.games.points_odyssey.views.replay_page.board import draw_board
from odyssey_sim.games.points_odyssey.views.replay_page.frames import Recorder

_FOLDER = Path(__file__).parent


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
        board=board,
        game={"seats": recorder.seats, "frames": recorder.frames, "cities": board.positions},
        style=_asset("page.css"),
        script=_asset("dom.js") + _asset("map.js") + _asset("panels.js") + _asset("controls.js"),
    )


def _asset(name: str) -> Markup:
    return Markup((_FOLDER / name).read_text(encoding="utf-8"))
