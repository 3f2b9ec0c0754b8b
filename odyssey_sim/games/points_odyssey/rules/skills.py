"""A character's skills. Each is declared here once, for the schema, the packing, the levers and the wording.

To add one, declare it, give the engine's `Character` a field for it, and read that where the skill applies.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from odyssey_sim.games.points_odyssey.rules.values import (
    BankId,
    Bonus,
    CategoryId,
    Discount,
    Points,
    ProgrammeId,
    Rate,
    SkillVp,
)
from odyssey_sim.rules.fields import Section, setting, sparse, whole


@dataclass(frozen=True)
class Skill:
    printed: str
    """On a card. {0} is its value, and {1} and {2} are the names of its keys."""
    most: int = 0
    """`rebalance` turns it up to this, in multiples of `step`. With 0, it leaves the skill alone."""
    step: int = 1
    for_anyone: bool = False
    """`rebalance` may give it to a character that lacks it."""
    keys: str = ""
    """Of a skill that has a value for each category or the like."""
    raises: str = ""
    lowers: str = ""
    """The engine's field that holds 100 plus the skill, or 100 less it. Otherwise its namesake holds it."""


def _skill(meaning: str, *declaration: Any, **options: Any) -> Any:
    skill = Skill(*declaration, **options)
    field = sparse(meaning, skill.keys) if skill.keys else setting(meaning, default=0)
    field.metadata.append(skill)
    return field


class Skills(Section):
    """Zero or empty means that the character lacks the skill."""

    start_points: dict[ProgrammeId, Points] = _skill(
        "extra points at setup", "starts with {0} extra {1} points", 50_000, 1000, keys="<programme>"
    )
    extra_cards: Annotated[int, whole(-8, 8)] = _skill("added to card_limit", "may hold {0} more card{s}", 2)
    signup_bonus_percent: Bonus = _skill(
        "% more from signup bonuses", "gets {0}% more from signup bonuses", 100, 5, raises="signup_percent"
    )
    income_vp: SkillVp = _skill("VP at every income", "scores {0} VP at every income", 5, for_anyone=True)
    category_vp: dict[CategoryId, SkillVp] = _skill(
        "VP at an income with spend there",
        "scores {0} VP at an income with any {1} spend",
        5,
        keys="<category>",
    )
    category_earn_percent: dict[CategoryId, Bonus] = _skill(
        "% more points from it",
        "earns {0}% more points on {1}",
        100,
        5,
        keys="<category>",
        raises="category_percent",
    )
    bank_earn_percent: dict[ProgrammeId, Bonus] = _skill(
        "% more on spend that earns there",
        "earns {0}% more {1} points",
        100,
        5,
        keys="<programme>",
        raises="programme_percent",
    )
    minimum_rate: dict[BankId, dict[CategoryId, Rate]] = _skill(
        "the least that this bank's cards earn in this category",
        "earns at least {0} points a dollar on {2} with {1} cards",
        keys="<bank>.<category>",
    )
    earn_percent: Bonus = _skill(
        "% more points from all spend", "earns {0}% more points on all spend", 100, 5, raises="earn_percent"
    )
    flight_discount_percent: Discount = _skill(
        "% off every flight", "gets {0}% off every flight", 60, 5, lowers="flight_price_percent"
    )
    first_flight_discount_percent: Discount = _skill(
        "% off the first flight of a turn",
        "gets {0}% off the first flight of a turn",
        60,
        5,
        lowers="first_flight_price_percent",
    )
    first_flight_vp: SkillVp = _skill(
        "VP for the first flight of a turn", "scores {0} VP for the first flight of a turn", 5
    )
    new_city_vp: SkillVp = _skill("VP for each city not visited before", "scores {0} VP for each new city", 5)
    stay_discount_percent: Discount = _skill(
        "% off every stay", "gets {0}% off every stay", 60, 5, lowers="stay_price_percent"
    )
    stay_vp: SkillVp = _skill(
        "extra VP for each stay", "scores {0} extra VP for each stay", 6, for_anyone=True
    )
    ticket_vp: SkillVp = _skill(
        "extra VP for each private ticket completed",
        "scores {0} extra VP for each ticket completed",
        6,
        for_anyone=True,
    )
    penalty_discount_percent: Discount = _skill(
        "% off the sum of ticket penalties",
        "loses {0}% less for unfinished tickets",
        100,
        25,
        lowers="penalty_percent",
    )


SKILLS = {
    name: each
    for name, field in Skills.model_fields.items()
    for each in field.metadata
    if isinstance(each, Skill)
}
