"""What the learner is taught under one set of rules: the names of its features, and what it chases."""

from collections.abc import Iterator
from typing import Any

from odyssey_sim.effects.records import ONCE_PER_GAME, TO_RIVALS
from odyssey_sim.effects.vocabulary import GAME_END, SETUP, Kind
from odyssey_sim.games.points_odyssey.bots.learner import names
from odyssey_sim.games.points_odyssey.bots.learner.atlas import is_counter, prizes, thresholds, usual_stake
from odyssey_sim.games.points_odyssey.bots.worth import sympathy
from odyssey_sim.games.points_odyssey.rules import schema, vocabulary
from odyssey_sim.games.points_odyssey.rules.terms import Counter
from odyssey_sim.learning.ability import Quest, Syllabus

_USUAL_TURNS = 640_000
_LEAST_PULL = 6.0
_AMBITION = 5.0  # in usual tickets
_IDLE_REWARD = 4.0
"""The VP at stake that a counter is given when nothing in the rules rewards it."""
_UNCHASED = (Counter.BRAND_NIGHTS, Counter.FUNDED_BANKS, Counter.VP)


def syllabus(rules: schema.Rules, packed: Any, players: int) -> Syllabus:
    turning_points = [f"{_name_of(rules, counter)}>={needs}" for counter, needs in thresholds(packed)]
    things = {
        kind: list(getattr(rules, kind))
        for kind in ("characters", "cities", "cards", "effects", "banks", "airlines", "brands")
    }
    things |= {"programmes": rules.programmes, "milestones": [*rules.achievements, *turning_points]}
    things["prizes"] = [things["milestones"][number] for number in prizes(packed)]
    return Syllabus(
        names.FEATURES.names(things),
        names.HEADS.names(things),
        [*_achievement_quests(rules, packed), *_effect_quests(rules, packed), *_other_quests(rules, packed)],
        usual_games=_USUAL_TURNS // (max(rules.rounds, 6) * players),
        noise=max(packed.mean_ticket_vp, 4.0) / 10,
        sides=2 if packed.co_op else players,
        ambition=_AMBITION * usual_stake(packed),
        emphasis=(1.0, 0.01, 0.03),
    )


def _name_of(rules: schema.Rules, counter: int) -> str:
    brand = counter - vocabulary.BRAND_NIGHTS
    return f"{rules.programmes[brand]}_nights" if brand >= 0 else Counter(counter).name.lower()


def payoffs(rules: schema.Rules, outcomes: Any) -> Any:
    """A team that the meter stops loses the VP still to come, which is penalty enough."""
    scores = outcomes.score
    others = scores.sum(axis=1, keepdims=True) - scores
    return scores + sympathy(rules.co_op.enabled, scores.shape[1]) * others


def _counting(name: str, counter: int, steps: float, vp: float, detail: int = 0) -> Quest:
    """Toward a reward that takes so many steps."""
    return Quest(
        name, names.COUNT_HEAD + counter, steps, vp, max(2 * vp / max(steps, 0.5), _LEAST_PULL), detail
    )


def _toward(packed: Any, name: str, counter: int, count: float, vp: float, detail: int = 0) -> Quest:
    """`counter` is as an effect reads it, so each brand's nights have their own."""
    steps = count * 0.5 / packed.usual_fare if counter == Counter.POINTS else count
    quest, brand = _counting(name, counter, steps, vp, detail), counter - vocabulary.BRAND_NIGHTS
    return quest._replace(head=names.BRAND_HEAD + int(brand - packed.first_brand)) if brand >= 0 else quest


def _achievement_quests(rules: schema.Rules, packed: Any) -> Iterator[Quest]:
    for (key, given), each in zip(rules.achievements.items(), packed.achievements, strict=False):
        counter = vocabulary.BRAND_NIGHTS + each.brand if each.counts == Counter.BRAND_NIGHTS else each.counts
        if counter != Counter.VP:
            name = f"chases {given.name or key}"
            yield _toward(packed, name, int(counter), each.needs, float(each.vp), int(each.balance))


def _effect_quests(rules: schema.Rules, packed: Any) -> Iterator[Quest]:
    for number, (key, rule) in enumerate(zip(rules.effects, packed.effects.rules, strict=False)):
        name, vp = f"plays for the effect {key}", _rough_vp(packed, rule)
        if vp <= 0 or (rule.to == TO_RIVALS and not rules.co_op.enabled):
            continue
        times = (
            1
            if rule.limit == ONCE_PER_GAME or rule.trigger in (SETUP, GAME_END, vocabulary.CARD)
            else 0.6 * rules.rounds
        )
        yield Quest(name, names.EFFECT_HEAD + number, times, times * vp, max(2 * vp, _LEAST_PULL))
        if rule.per_size and is_counter(rule.per):
            yield _toward(packed, name, int(rule.per), 5 * rule.per_size, 5 * vp)
        for test in rule.tests[: rule.test_count]:
            if test.kind == Kind.COUNT and is_counter(test.reading) and test.low > 0:
                yield _toward(packed, name, int(test.reading), test.low, vp)


def _rough_vp(packed: Any, rule: Any) -> float:
    if rule.action in (vocabulary.GAIN_VP, vocabulary.TAKE_VP):
        return float(rule.amount)
    if rule.action in (vocabulary.GAIN_POINTS, vocabulary.TAKE_POINTS):
        return float(rule.amount * packed.mean_ticket_vp / (2 * packed.usual_fare))
    return _IDLE_REWARD


def _other_quests(rules: schema.Rules, packed: Any) -> Iterator[Quest]:
    rewards = {
        Counter.CITIES: rules.most_cities_vp,
        Counter.ROUTES: rules.longest_route_vp,
        Counter.POINTS: 10
        * packed.usual_fare
        / min(packed.programmes["points_per_vp"][: packed.programme_count])
        / 4,
    }
    for counter in Counter:
        if counter not in _UNCHASED:
            name = f"maximises its {counter.name.lower().replace('_', ' ')}"
            yield _counting(name, counter.value, 8, float(max(rewards.get(counter, 0), _IDLE_REWARD)))
    for number, (key, brand) in enumerate(rules.brands.items()):
        yield Quest(
            f"stays with {brand.name or key}", names.BRAND_HEAD + number, 4, _IDLE_REWARD, 2 * _LEAST_PULL
        )
    for number, (key, card) in enumerate(rules.cards.items()):
        odds = 0.5 * _IDLE_REWARD + 10 * bool(packed.effects.owned[vocabulary.CARDS, number])
        yield Quest(f"takes {card.name or key}", names.CARD_HEAD, 1, odds, 1e4, number, is_forecast=False)
