"""HTML from the templates. Everything put into one is escaped, so a name from a user's file stays text."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from odyssey_sim.present.layout import cell_name, grids, provenance
from odyssey_sim.results.result import PARTIAL, Result
from odyssey_sim.stats.intervals import BALANCED, INCONCLUSIVE, OVERPOWERED, UNDERPOWERED

_VERDICTS = (OVERPOWERED, UNDERPOWERED, BALANCED, INCONCLUSIVE)
_MOST_OPEN_ROWS = 30


def render(template: str, result: Result, **values: Any) -> str:
    page = template_environment().get_template(template)
    return page.render(result=result, facts=provenance(result), **values)


def notebook_html(result: Result) -> str:
    """The findings and the main tables. The first is open, unless it is long."""
    tables = [
        (name, table, list(grids(result, table)))
        for name, table in result.tables.items()
        if table.shown == "always" and table.rows
    ]
    is_open = bool(tables) and len(tables[0][1].rows) <= _MOST_OPEN_ROWS
    return render("notebook.html", result, tables=tables, is_open=is_open)


def _around_verdicts(sentence: str) -> list[str]:
    """The sentence in pieces, with each verdict a piece of its own."""
    return re.split(rf"(?<= )({'|'.join(_VERDICTS)})(?=[ .,;:]|$)", sentence)


@cache
def template_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("odyssey_sim.present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(verdicts=_VERDICTS, partial_notice=PARTIAL)
    environment.filters.update(around_verdicts=_around_verdicts, cell_name=cell_name)
    return environment
