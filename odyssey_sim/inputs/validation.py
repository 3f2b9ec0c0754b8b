"""From a draft to valid rules, or to one error that lists every mistake with its place and a remedy."""

import warnings
from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from odyssey_sim.core.errors import InputError, InputWarning
from odyssey_sim.inputs.documents import problems_in, too_many
from odyssey_sim.inputs.drafts import MOST_ENTRIES, Draft
from odyssey_sim.inputs.fields import Problem
from odyssey_sim.inputs.mistakes import listed
from odyssey_sim.inputs.remedies import as_mistakes
from odyssey_sim.inputs.shapes import fields_of, kind_at, most_entries

# In invalid rules a check may trip over a value that is already reported.
_STUMBLES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


def validate(draft: Draft, players: int | None = None) -> BaseModel:
    """With `players`, rules that so many cannot play are a mistake too."""
    schema = draft.game.schema
    rules, problems = None, list(_oversized(draft))
    if any(len(draft.tree[problem.path[0]]) > MOST_ENTRIES for problem in problems):
        raise _refusal(draft, problems)
    try:
        rules = schema.model_validate(draft.tree, context=draft.game.names(draft.tree))
    except ValidationError as error:
        problems += problems_in(error, schema)
    if draft.unread:
        problems = [problem for problem in problems if not _follows_from_unread(draft, problem)]
    else:
        problems += _problems_of_the_whole(draft, rules, players)
    if rules is None or problems or draft.mistakes:
        raise _refusal(draft, problems)
    _warn_of_likely_typos(draft)
    return rules


def _refusal(draft: Draft, problems: list[Problem]) -> InputError:
    return InputError(listed([*draft.mistakes, *as_mistakes(draft, problems)]))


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
    is_dangling = any(not names[kind] for kind in problem.unknown_kinds)
    return is_dangling or not draft.unread.isdisjoint(problem.path[:1])


def _warn_of_likely_typos(draft: Draft) -> None:
    """An entry that needs no values springs up from a misspelt name without any error."""
    for path in draft.added:
        fields = fields_of(kind_at(draft.game.schema, path))
        is_free = fields and not any(field.is_required() for field in fields.values())
        if is_free and draft.origins[path] == "--set":
            message = f"--set adds {'.'.join(path)}, which is new. {draft.nearest_to(path)}"
            warnings.warn(message, InputWarning, stacklevel=1)
