"""A check's outcome, one line for each metric and limit, and those lines as JUnit XML and Markdown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree import ElementTree

from odyssey_sim.core.markdown import plain
from odyssey_sim.results.rows import Row
from odyssey_sim.stats.intervals import INCONCLUSIVE, Estimate
from odyssey_sim.studies.check.judging import FAIL, PASS, Judgement, in_range

BAND, DRIFT = "band", "drift"


class Checked(Row):
    check: str
    metric: str
    limit: str
    baseline: float | None
    value: Estimate | None
    min: float
    max: float
    status: str
    games_needed: int | None


@dataclass(frozen=True)
class Line:
    check: str
    variant: str
    players: int
    metric: str
    limit: str
    """BAND or DRIFT. For drift, `estimate` and `allowed` are changes from the baseline."""
    is_rate: bool
    allowed: tuple[float, float]
    estimate: Estimate | None
    judgement: Judgement
    baseline: float | None = None
    mismatch: str = ""
    """How the metric and the baseline fail to go together, if they do."""

    @property
    def problem(self) -> str:
        """Why there is no estimate."""
        return self.mismatch or ("" if self.estimate else "has no games")

    @property
    def status(self) -> str:
        return self.judgement.status

    @property
    def group(self) -> str:
        return f"{self.check} ({self.variant}, {self.players} players)"

    def as_row(self) -> Checked:
        return Checked(
            variant=self.variant,
            players=self.players,
            check=self.check,
            metric=self.metric,
            limit=self.limit,
            baseline=self.baseline,
            value=self.estimate,
            min=self.allowed[0],
            max=self.allowed[1],
            status=self.status,
            games_needed=self.judgement.games_needed,
        )

    def as_texts(self) -> dict[str, str]:
        form_of_value = ".2%" if self.is_rate else ".2f"
        form = f"+{form_of_value}" if self.limit == DRIFT else form_of_value
        measured = self.problem
        if self.estimate:
            measured = (
                f"{self.estimate.value:{form}} ({self.estimate.low:{form}} to {self.estimate.high:{form}})"
            )
        if self.estimate and self.baseline is not None:
            measured += f" from {self.baseline:{form_of_value}}"
        return {
            "metric": self.metric,
            "measured": measured,
            "allowed": in_range(self.allowed, form),
            "status": self.status,
        }

    def sentence(self) -> str:
        texts = self.as_texts()
        if self.problem:
            return f"{self.group}: {self.metric} {self.problem}."
        verb = "has moved by" if self.limit == DRIFT else "is"
        needed = self.judgement.games_needed
        settle = f" About {needed:,} games would settle it." if needed else ""
        return (
            f"{self.group}: {self.metric} {verb} {texts['measured']}; allowed is {texts['allowed']}.{settle}"
        )


def as_junit(name: str, lines: Sequence[Line]) -> str:
    """An inconclusive line is an error, not a skip: the gate has not passed."""

    def totals(some: Sequence[Line]) -> dict[str, str]:
        counts = Counter(line.status for line in some)
        return {"tests": str(len(some)), "failures": str(counts[FAIL]), "errors": str(counts[INCONCLUSIVE])}

    root = ElementTree.Element("testsuites", totals(lines), name=name)
    for group, grouped in groupby(lines, key=lambda line: line.group):
        members = list(grouped)
        suite = ElementTree.SubElement(root, "testsuite", totals(members), name=group)
        for line in members:
            case = ElementTree.SubElement(
                suite, "testcase", classname=group, name=f"{line.metric} {line.limit}"
            )
            if line.status != PASS:
                tag = "failure" if line.status == FAIL else "error"
                ElementTree.SubElement(case, tag, type=line.status, message=line.sentence())
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def as_markdown(name: str, findings: Sequence[str], lines: Sequence[Line], footer: str) -> str:
    parts = [f"# Balance check: {plain(name)}", *map(plain, findings)]
    for group, members in groupby(lines, key=lambda line: line.group):
        rows = [
            [
                plain(text) if text not in (FAIL, INCONCLUSIVE) else f"**{text}**"
                for text in line.as_texts().values()
            ]
            for line in members
        ]
        table = [["metric", "measured (95% interval)", "allowed", "status"], ["---"] * 4, *rows]
        parts += [f"## {plain(group)}", "\n".join(f"| {' | '.join(row)} |" for row in table)]
    return "\n\n".join([*parts, plain(footer)]) + "\n"
