"""From a draft to valid rules, or to one error that lists every mistake with its place and a remedy."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from odyssey_sim.core.errors import InputWarning
from odyssey_sim.core.trees import changes
from odyssey_sim.inputs.documents import problems_in, too_many
from odyssey_sim.inputs.drafts import MOST_ENTRIES, Draft
from odyssey_sim.inputs.fields import Problem
from odyssey_sim.inputs.layers import Layers
from odyssey_sim.inputs.mistakes import Mistake, Mistaken
from odyssey_sim.inputs.player_counts import BY_PLAYERS, key_at
from odyssey_sim.inputs.remedies import as_mistakes
from odyssey_sim.inputs.shapes import fields_of, kind_at, most_entries

# In invalid rules a check may trip over a value that is already reported.
_STUMBLES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


def validate(draft: Draft, players: int | None = None) -> BaseModel:
    """With `players`, rules that so many cannot play are a mistake too."""
    return validate_layers(Layers(draft), [players] if players else [])[0]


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
    drafts = (layers.common, *layers.by_players.values())
    for message in dict.fromkeys(message for draft in drafts for message in _likely_typos(draft)):
        warnings.warn(message, InputWarning, stacklevel=1)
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
    return rules, [*draft.mistakes, *(as_mistakes(draft, problems) if problems else ())]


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


def _likely_typos(draft: Draft) -> Iterator[str]:
    """An entry that needs no values springs up from a misspelt name without any error."""
    for path in draft.added:
        fields = fields_of(kind_at(draft.game.schema, path))
        is_free = fields and not any(field.is_required() for field in fields.values())
        if is_free and draft.origins[path].startswith("--set") and not path[-1].isdecimal():
            yield f"--set adds {'.'.join(path)}, which is new. {draft.nearest_to(path)}"
