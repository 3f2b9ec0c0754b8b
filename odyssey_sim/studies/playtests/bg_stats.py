"""Games from an export of the BG Stats app."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import counted
from odyssey_sim.formats.headers import column_name
from odyssey_sim.formats.text import excerpt, one_line
from odyssey_sim.rules.documents import validate_document
from odyssey_sim.studies.playtests.log import Log, Remark, Written

_MOST_OTHERS_NAMED = 5


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Part):
    id: int
    name: str = ""
    is_anonymous: bool | None = False


class _Score(_Part):
    player_ref_id: int | None = None
    role: str | None = None
    score: str | None = None
    winner: bool | None = None
    rank: int | None = None
    seat_order: int | None = None
    start_player: bool | None = None


class _Play(_Part):
    game_ref_id: int
    play_date: str | None = None
    ignored: bool | None = None
    player_scores: list[_Score] = []


class _Export(_Part):
    games: list[_Named]
    players: list[_Named] = []
    plays: list[_Play]


def read_bg_stats(path: Path, tree: dict[str, Any], log: Log) -> None:
    export = validate_document(tree, _Export, str(path))
    titles = {each.id: one_line(each.name) for each in export.games}
    ours = _ours(path, titles, log.game.title)
    people = {each.id: one_line(each.name) for each in export.players if not each.is_anonymous}
    namesakes = Counter(map(str.casefold, people.values()))
    people = {
        key: f"{name} ({key})" if namesakes[name.casefold()] > 1 else name for key, name in people.items()
    }
    for number, play in enumerate(export.plays, 1):
        label = f"play {number}" + f" ({one_line(play.play_date or '')[:10]})" * bool(play.play_date)
        if play.game_ref_id in ours and play.ignored:
            log.left_out.append(Remark(label, "it is marked as ignored"))
        elif play.game_ref_id in ours:
            log.add(label, [_written(each, people, log) for each in play.player_scores])
    others = Counter(
        titles.get(each.game_ref_id, "?") for each in export.plays if each.game_ref_id not in ours
    )
    if len(others) > _MOST_OTHERS_NAMED:
        others = Counter({f"{len(others)} other games": others.total()})
    log.left_out += [
        Remark(f"{counted(plays, 'play')} of {excerpt(title)}", f"not {log.game.title}")
        for title, plays in others.items()
    ]


def _ours(path: Path, titles: dict[int, str], title: str) -> set[int]:
    """A prototype is often logged as "Title (prototype)"."""
    names = {key: column_name(each) for key, each in titles.items()}
    exact = {key for key, name in names.items() if name == column_name(title)}
    if found := exact or {key for key, name in names.items() if column_name(title) in name}:
        return found
    known = excerpt(", ".join(titles.values()), 200) or "none"
    raise InputError(
        f"{path}: none of its games is called {title}. It has {known}. "
        "Rename yours in BG Stats, or name another game with --game."
    )


def _written(score: _Score, people: dict[int, str], log: Log) -> Written:
    """A role may be several, such as a colour and a character."""
    role = one_line(score.role or "")
    character = next(filter(log.character, [role, *re.split("[/\N{FULLWIDTH SOLIDUS}]", role)]), role)
    return Written(
        person=people.get(score.player_ref_id or -1, ""),
        character=character,
        seat=str(score.seat_order or (1 if score.start_player else "")),
        score=one_line(score.score or ""),
        won="yes" if score.winner else "",
        place=str(score.rank or ""),
    )
