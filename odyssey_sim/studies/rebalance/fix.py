"""The rules that a search chose: its changes, its files, and its result if the games are cut short."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from odyssey_sim.core.markdown import plain
from odyssey_sim.results.result import Result, Table, filled
from odyssey_sim.results.rows import Row
from odyssey_sim.rules.rulesets import BASE, FOUND_VARIANT, Ruleset
from odyssey_sim.studies.errata import errata, errata_table
from odyssey_sim.studies.rebalance.parameters import Point, settings_at
from odyssey_sim.studies.rebalance.search import Search
from odyssey_sim.studies.rebalance.variant_file import variant_text
from odyssey_sim.studies.study import Study


class Change(Row):
    key: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Fix:
    study: Study
    search: Search
    point: Point

    @cached_property
    def printed(self) -> Ruleset:
        return self.study.request.load(BASE, {})

    @cached_property
    def ruleset(self) -> Ruleset:
        """Named after the folder that it is saved in, as its file will be."""
        start, out = self.search.trials.start, self.study.request.out
        name = (out and out.path.absolute().name) or "rebalanced"
        settings = settings_at(self.search.trials.parameters, self.point)
        return start.with_settings(settings, name + " again" * (name == start.name))

    @property
    def changes(self) -> list[Change]:
        return [
            Change(key=parameter.key, before=parameter.values[parameter.origin], after=parameter.values[at])
            for parameter, at in zip(self.search.trials.parameters, self.point, strict=True)
            if at != parameter.origin
        ]

    @property
    def size(self) -> str:
        return f"{len(self.changes) or 'no'} change{'s' * (len(self.changes) != 1)}"

    def files(self, description: str, finding: str) -> dict[str, str]:
        lines = "\n".join(f"- {plain(each)}" for each in errata(self.printed, self.ruleset)) or "None."
        return {
            FOUND_VARIANT: variant_text(self.printed, self.ruleset, description),
            "changes.md": f"# Changes to {plain(self.study.game.title)}\n\n{lines}\n\n{plain(finding)}\n",
        }

    def summary(self) -> dict[str, Any]:
        return {
            "changes": [row.as_json() for row in self.changes],
            "errata": errata(self.printed, self.ruleset),
            "search_games": self.search.trials.played,
        }

    def tables(self) -> dict[str, Table]:
        return filled({"errata": errata_table(self.printed, self.ruleset)}) | {
            "changes": Table.of("Changes", self.changes, "--out DIR saves the rules as DIR/variant.toml.")
        }

    def unconfirmed(self) -> Result:
        """After Ctrl-C."""
        finding = (
            f"Unconfirmed: the search was stopped, and its best so far has {self.size}. "
            "No fresh games have shown that it is fair."
        )
        self.study.stopping.interrupted = True
        files = self.files("Unconfirmed: the best that a search had found when it was stopped.", finding)
        return self.study.result([finding], self.tables(), {"found": False} | self.summary(), files)
