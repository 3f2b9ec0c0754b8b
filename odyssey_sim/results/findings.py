"""A finding: one sentence of an answer, which knows what it is about."""

from collections.abc import Iterable
from typing import Any, Self


class Finding(str):
    """To users it is plain text. Without a variant or a player count, it holds for them all."""

    variant: str | None
    players: int | None
    is_headline: bool

    def __new__(
        cls, text: str, variant: str | None = None, players: int | None = None, is_headline: bool = False
    ) -> Self:
        finding = super().__new__(cls, text)
        finding.variant, finding.players, finding.is_headline = variant, players, is_headline
        return finding

    def about(self) -> dict[str, Any]:
        return dict(vars(self))

    def reworded(self, text: str) -> "Finding":
        return Finding(text, **self.about())


def headed(sentences: Iterable[str], variant: str | None = None, players: int | None = None) -> list[Finding]:
    """The findings for one variant and player count. The first is their headline."""
    return [Finding(text, variant, players, is_headline=at == 0) for at, text in enumerate(sentences)]


def as_findings(sentences: Iterable[str]) -> list[Finding]:
    """If none is a headline, the first becomes one."""
    findings = [each if isinstance(each, Finding) else Finding(each) for each in sentences]
    if findings and not any(each.is_headline for each in findings):
        findings[0] = Finding(findings[0], findings[0].variant, findings[0].players, is_headline=True)
    return findings
