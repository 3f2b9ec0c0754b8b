"""The library's sentences, for someone who has no command line in front of them."""

import re

from odyssey_sim.present.spoken import speaker
from odyssey_sim.results.result import Result

_FLAG = re.compile(r"(?<![\w-])--[a-z]|odyssey-sim (?!serve)")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+(?=[A-Z'-])")
_BETWEEN_CLAUSES = re.compile(r"; |, or ")
_AS_A_PLACE = re.compile(r"^--[\w-]+(?: \S+)?[:,] ")


def without_flags(text: str) -> str:
    """Advice that names an option or a command is left out. If that is all, only the dashes go."""

    def plain(sentence: str) -> str:
        sentence = _AS_A_PLACE.sub("", sentence)
        if not (flag := _FLAG.search(sentence)):
            return sentence
        cuts = [each.start() for each in _BETWEEN_CLAUSES.finditer(sentence, 0, flag.end())]
        return f"{sentence[: cuts[-1]]}." if cuts else ""

    lines = (" ".join(filter(None, map(plain, _BETWEEN_SENTENCES.split(line)))) for line in text.splitlines())
    return "\n".join(filter(None, lines)) or re.sub(r"--(?=[a-z])", "", text)


def conclusion_of(result: Result) -> str:
    return without_flags(speaker(result)(result.conclusion))
