"""From written effects to their records."""

from collections.abc import Iterable, Mapping

from odyssey_sim.compiler.records import NONE
from odyssey_sim.effects import notation
from odyssey_sim.effects.conditions import Condition
from odyssey_sim.effects.notation import Effect
from odyssey_sim.effects.records import BY_OWNER, BY_RIVAL, PURSES, TO_ACTOR, TO_OWNER, Book, Rule
from odyssey_sim.effects.vocabulary import GAME_END, Kind, Reading

Numbers = Mapping[str, Mapping[str, int]]
"""By kind of thing and id. Those of a kind that a TAG names are the tags' own."""


def as_set(members: Iterable[int]) -> int:
    """As a signed 64-bit number."""
    bits = sum(1 << member for member in set(members))
    return bits - (bits >> 63 << 64)


def unmet_tags(effect: Effect) -> list[Condition]:
    """Those that ask for what its move never has. A lasting price or block can ask it of later trips."""
    triggers = [each for each in effect.vocabulary.triggers.values() if each.noun] if effect.span else []
    tags = {tag for trigger in (effect.trigger, *triggers) for tag in trigger.tags}
    return [
        each
        for each in effect.tests
        if each.reading.kind == Kind.TAG and each.word not in tags and not each.negated
    ]


def pack_effects(book: Book, effects: Mapping[str, Effect], numbers: Numbers) -> None:
    book.count = len(effects)
    for number, effect in enumerate(effects.values()):
        rule = book.rules[number]
        pack_action(rule, effect, numbers)
        _pack_conditions(rule, effect, numbers)
        if effect.enabled and not unmet_tags(effect):
            _file(book, 1 << number, rule, effect, numbers)


def withhold(book: Book, number: int, seat: int) -> None:
    """Where its copy would reach nobody else, the seat has none, so that its bot does not play for it."""
    rule = book.rules[number]
    book.withheld[seat] |= 1 << number
    reaches_actor = rule.to == TO_ACTOR or book.standing >> number & 1
    if rule.by == BY_OWNER if reaches_actor else rule.to == TO_OWNER:
        book.disowned[seat] |= 1 << number


def pack_action(rule: Rule, effect: Effect, numbers: Numbers) -> None:
    action, target = effect.action, effect.target or ""
    rule.trigger, rule.action, rule.amount = effect.trigger.number, action.number, effect.amount or 0
    rule.is_tables = effect.owner == notation.TABLE
    rule.by = 0 if rule.is_tables else notation.ACTORS.index(effect.by)
    rule.to, rule.limit = notation.RECIPIENTS.index(effect.to), notation.LIMITS.index(effect.limit)
    rule.payer = notation.PAYERS.index(effect.payer) if effect.payer else 0
    rule.span = notation.SPANS.index(effect.span) if effect.span else NONE
    rule.purse = PURSES.index(action.purse) if action.purse else NONE
    named = [numbers[kind][target] for kind in action.target if target in numbers[kind]]
    rule.target = named[0] if named else action.word_number(target) if target else NONE
    if effect.per:
        rule.per_size, word = effect.per_count
        rule.per = _number_of(effect.vocabulary.readings[word], effect, numbers)


def _number_of(reading: Reading, effect: Effect, numbers: Numbers) -> int:
    return reading.number + (numbers[reading.of][effect.subject] if reading.of else 0)


def _pack_conditions(rule: Rule, effect: Effect, numbers: Numbers) -> None:
    rule.cities = rule.aim_cities = -1
    for condition in effect.tests:
        reading = condition.reading
        named = as_set(numbers[reading.names][each] for each in condition.values) if reading.names else 0
        if reading.kind == Kind.CITY:
            rule.cities &= ~named if condition.negated else named
        elif reading.kind == Kind.TAG:
            ruled_out = named if condition.negated else as_set(numbers[reading.among].values()) & ~named
            if condition.word in effect.trigger.tags:
                rule.forbidden |= ruled_out
            else:
                rule.aim_forbidden |= ruled_out
        else:
            test = rule.tests[rule.test_count]
            rule.test_count += 1
            test.kind, test.reading = reading.kind, _number_of(reading, effect, numbers)
            test.of_owner, test.negated = condition.of_owner, condition.negated
            test.low, test.high = (named, 0) if reading.names else condition.bounds


def _file(book: Book, member: int, rule: Rule, effect: Effect, numbers: Numbers) -> None:
    """Enter it in the book's sets."""
    if effect.is_standing:
        book.standing |= member
    else:
        book.by_trigger[rule.trigger] |= member
    for city in range(len(book.by_city)):
        book.by_city[city] |= member * (rule.cities >> city & 1)
    book.by_own_act |= member * (rule.by != BY_RIVAL)
    book.by_rivals_act |= member * (rule.by != BY_OWNER)
    book.by_limit[rule.limit] |= member
    if effect.span:
        book.by_span[rule.span] |= member
    branch, _, name = effect.owner.partition(".")
    if not (owner := effect.vocabulary.owners.get(branch)):
        book.everyones |= member
        return
    book.owned[owner.number, int(name) - 1 if branch == "seats" else numbers[owner.names][name]] |= member
    if owner.is_drawn and effect.when == owner.gained_at:
        book.held_while_drawn |= member
    elif owner.is_drawn and rule.trigger != GAME_END:
        book.held_for_round |= member
