"""From a draft to valid rules, or to one error that lists every mistake with its place and a remedy."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from string import digits

from pydantic import BaseModel, ValidationError

from odyssey_sim.core.errors import InputWarning
from odyssey_sim.core.trees import changes
from odyssey_sim.rules.documents import located, problems_in, too_many
from odyssey_sim.rules.drafts import MOST_ENTRIES, Draft
from odyssey_sim.rules.fields import Problem
from odyssey_sim.rules.layers import Layers
from odyssey_sim.rules.mistakes import Mistake, Mistaken
from odyssey_sim.rules.player_counts import BY_PLAYERS, key_at
from odyssey_sim.rules.remedies import as_mistakes
from odyssey_sim.rules.shapes import fields_of, kind_at, most_entries

# In invalid rules a check may trip over a value that is already reported.
_STUMBLES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


def validate(draft: Draft) -> BaseModel:
    return validate_layers(Layers(draft))[0]


def validate_layers(layers: Layers, tables: Sequence[int] = ()) -> tuple[BaseModel, dict[int, BaseModel]]:
    """The common rules, and those of each count that has others. Each size in `tables` must be playable."""
    largest = max((players for players in tables if players not in layers.by_players), default=None)
    common, mistakes = _examine(layers.common, largest)
    known, by_players = {mistake.line for mistake in mistakes}, {}
    for count, draft in sorted(layers.by_players.items()):
        rules, found = _examine(draft, count if count in tables else None)
        mistakes += [_at_count(mistake, count) for mistake in found if mistake.line not in known]
        if rules and common and any(changes(common.model_dump(), rules.model_dump(), ordered=True)):
            by_players[count] = rules
    if common is None or mistakes:
        raise Mistaken(mistakes)
    _question_new_entries([layers.common, *layers.by_players.values()])
    return common, by_players


def _at_count(mistake: Mistake, count: int) -> Mistake:
    """Unless its key says so already."""
    if key_at(count, "") in mistake.origin:
        return mistake
    return mistake._replace(line=f"{mistake.line} (with the values of {BY_PLAYERS}.{count})")


def _examine(draft: Draft, players: int | None) -> tuple[BaseModel | None, list[Mistake]]:
    schema = draft.game.schema
    rules, problems = None, list(_oversized(draft))
    if all(len(draft.tree[problem.path[0]]) <= MOST_ENTRIES for problem in problems):
        try:
            rules = schema.model_validate(draft.tree, context=draft.game.names(draft.tree))
        except ValidationError as error:
            problems += problems_in(error, schema)
        if draft.unread:
            problems = [problem for problem in problems if not _follows_from_unread(draft, problem)]
        else:
            problems += _problems_of_the_whole(draft, rules, players)
    refused = {mistake[:2] for mistake in draft.mistakes if mistake.row}  # what else such a row says is noise
    found = as_mistakes(draft, problems) if problems else []
    return rules, [*draft.mistakes, *(mistake for mistake in found if mistake[:2] not in refused)]


def _problems_of_the_whole(draft: Draft, rules: BaseModel | None, players: int | None) -> Iterator[Problem]:
    """Invalid rules are checked too, as far as they can be, so that one run lists all that is wrong."""
    game = draft.game
    tree, stumbles = (draft.tree, _STUMBLES) if rules is None else (rules.model_dump(), ())
    for check in game.cross_checks:
        with suppress(*stumbles):
            yield from check(tree)
    if players:
        with suppress(*stumbles):
            for message in game.table_problems(rules or game.schema.model_construct(**tree), players):
                yield Problem((), f"{message} Or check with fewer --players.")


def _oversized(draft: Draft) -> Iterator[Problem]:
    """Pydantic counts a group's entries only once each is valid, which is late and can be slow."""
    for name, field in fields_of(draft.game.schema).items():
        entries, limit = draft.tree.get(name), most_entries(field)
        if isinstance(entries, dict) and limit is not None and len(entries) > limit:
            yield Problem((name,), too_many(len(entries), limit))


def _follows_from_unread(draft: Draft, problem: Problem) -> bool:
    names = draft.game.names(draft.tree)
    if problem.unknown:
        return any(not names[kind] for kind, _ in problem.unknown)
    return not draft.unread.isdisjoint(problem.path[:1])


def _question_new_entries(drafts: Sequence[Draft]) -> None:
    """An entry that needs few values springs up from a misspelt name in `--set`, and is valid."""
    mistakes, doubts = [], []
    for draft in drafts:
        paired = [spec.name for spec in draft.game.tables if len(spec.key) > 1]  # their ends are checked
        new = [path for path in draft.added if draft.origins.get(path, "").startswith("--set")]
        for path in (each for each in new if each[0] not in paired and not each[-1].isdecimal()):
            if not (fields := fields_of(kind_at(draft.game.schema, path))):
                continue
            older = [name for name in draft.added[path] if (*path[:-1], name) not in new]
            if meant := next((name for name in older if _is_slip(path[-1], name)), None):
                message = (
                    f"is new, and nearly the same as one that exists. Did you mean '{meant}'? "
                    "To add it, choose another name, or put it in a variant file."
                )
                mistakes.append(Mistake("--set", 0, located("--set", path, message), path, message))
            elif not any(field.is_required() for field in fields.values()):
                doubts.append(f"--set adds {'.'.join(path)}, which is new. {draft.nearest_to(path)}")
    if mistakes:
        raise Mistaken(mistakes)
    for message in dict.fromkeys(doubts):
        warnings.warn(message, InputWarning, stacklevel=1)


def _is_slip(new: str, old: str) -> bool:
    """A letter or two, added, dropped, changed or swapped. A number, as in `toll_2`, is no slip."""
    new, old = (re.sub("[_-]", "", name.casefold()) for name in (new, old))
    if new != old and new.rstrip(digits) == old.rstrip(digits):
        return False
    likeness = SequenceMatcher(None, new, old).ratio()
    return likeness >= 0.9 or (likeness >= 0.75 and round(len(new + old) * (1 - likeness)) <= 2)
