"""An effect as a sentence that could be printed on a card. "You" are its owner."""

from collections.abc import Callable

from odyssey_sim.effects.conditions import Condition
from odyssey_sim.effects.notation import EVERYONE, TABLE, Effect
from odyssey_sim.effects.vocabulary import Kind

Namer = Callable[[str], str]
"""From an id to the name that is printed."""

_YOU, _THAT_PLAYER = "you", "that player"
_COMPARISONS = {"==": "{}", ">=": "at least {}", "<=": "at most {}", ">": "more than {}", "<": "under {}"}
_PERSONAL = ("owner", "actor", "rivals")
_SPANS = {
    "turn": "through {their} current or next turn",
    "round": "until the round ends",
    "game": "for the rest of the game",
    "until_used": "the next time",
}


def wording(effect: Effect, name: Namer = str) -> str:
    if effect.text:
        return effect.text
    is_tables, trigger = effect.owner == TABLE, effect.trigger
    actor = _YOU if effect.by == "owner" and not is_tables else _THAT_PLAYER
    someone = (
        "a player" if is_tables else {"owner": _YOU, "rival": "a rival", "anyone": "any player"}[effect.by]
    )
    owner = actor if is_tables else _YOU
    provisos = _provisos(effect, actor, owner, name)
    if effect.is_standing:
        sentence = " ".join([f"{someone} {_deed(effect, someone, actor, name)}", *provisos])
    else:
        recipient = _recipient(effect, actor, owner)
        moment = agreeing(trigger.phrase, someone, this=_this(effect))
        is_personal = any(each.word not in ("round", "players") for each in effect.tests)
        if effect.is_timed and actor != _YOU and (is_personal or not is_tables or effect.to in _PERSONAL):
            moment += ", for each rival" if effect.by == "rival" else ", for each player"
        sentence = ", ".join([moment, *provisos, f"{recipient} {_deed(effect, recipient, actor, name)}"])
    limit = "" if effect.limit == "none" else f" {effect.limit.replace('_', ' ').capitalize()}"
    if limit:
        limit += ", for the whole table." if is_tables else "."
    return f"{sentence[0].upper()}{sentence[1:]}.{limit}"


def deed_in_words(effect: Effect, name: Namer) -> str:
    """Only what it does to you, without the word "you"."""
    return _deed(effect, _YOU, _YOU, name)


def owner_in_words(effect: Effect, name: Namer = str) -> str:
    branch, _, key = effect.owner.partition(".")
    return {EVERYONE: "each player", TABLE: "the table", "seats": f"seat {key}"}.get(branch) or name(key)


def agreeing(phrase: str, who: str, **values: str) -> str:
    verbs = ("", "are", "have", "your") if who == _YOU else ("s", "is", "has", "their")
    return phrase.format(who=who, **dict(zip(("s", "is", "has", "their"), verbs, strict=True)), **values)


def _this(effect: Effect) -> str:
    owner = effect.vocabulary.owners.get(effect.owner.partition(".")[0])
    return "this" if owner and owner.gained_at == effect.when else "any"


def _provisos(effect: Effect, actor: str, owner: str, name: Namer) -> list[str]:
    provisos = []
    for lead, joint, negated in (("if", " and ", False), ("unless", " or ", True)):
        tests = [each for each in effect.tests if each.negated == negated]
        if clauses := [
            _clause(each, owner if each.of_owner else actor, name, effect.subject) for each in tests
        ]:
            provisos.append(f"{lead} {joint.join(clauses)}")
    if effect.trigger.noun or effect.trigger.names_city:
        return provisos
    here = agreeing("{their} current city", actor)
    return [each.replace("that city", here).replace("the city", here) for each in provisos]


def _clause(condition: Condition, who: str, name: Namer, subject: str) -> str:
    reading = condition.reading
    if reading.kind != Kind.COUNT:
        return agreeing(reading.phrase, who, value=" or ".join(map(name, condition.values)))
    number = int(condition.values[0])
    phrase = reading.phrase.replace(*reading.nouns[::-1]) if number == 1 else reading.phrase
    return agreeing(phrase, who, value=_COMPARISONS[condition.sign].format(f"{number:,}"), of=name(subject))


def _recipient(effect: Effect, actor: str, owner: str) -> str:
    return {
        "owner": owner,
        "actor": actor,
        "everyone": "everyone",
        "rivals": "each of your rivals" if owner == _YOU else "everyone else",
        "leader": "whoever leads",
        "last": "whoever is last",
    }[effect.to]


def _deed(effect: Effect, who: str, actor: str, name: Namer) -> str:
    action, amount, target = effect.action, effect.amount or 0, effect.target or ""
    if effect.is_standing:
        aim = effect.trigger.noun + (
            f" ({action.target_words.get(target) or name(target)})" if target else ""
        )
    else:
        aim = agreeing(action.target_words[target], who) if target in action.target_words else name(target)
    payer = {"leader": "the leader", "actor": actor, "rivals": "each other player"}[effect.payer or "leader"]
    phrase = action.negative if amount < 0 else action.phrase
    deed = agreeing(phrase, who, amount=f"{abs(amount):,}", target=aim, payer=payer)
    if effect.per:
        size, word = effect.per_count
        one, several = (
            each.format(of=name(effect.subject)) for each in effect.vocabulary.readings[word].nouns
        )
        deed += f" for each {one}" if size == 1 else f" for every {size:,} {several}"
    return f"{deed} {agreeing(_SPANS[effect.span], who)}" if effect.span else deed
