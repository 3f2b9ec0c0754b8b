"""What a designer is told about an effect before any game is played."""

import pytest

from tests.effects.written import variant

BLOCK = {"do": "block", "amount": None}


@pytest.mark.parametrize(
    ("effect", "key", "words"),
    [
        ({"when": "landng"}, "when", "'landing'"),
        ({"do": "gain_vps"}, "do", "'gain_vp'"),
        ({"owner": "characters.landlrd"}, "owner", "'landlord'"),
        ({"owner": "landlord"}, "owner", "'characters.landlord'"),
        ({"owner": "seats.7"}, "owner", "seat"),
        ({"to": "everyon"}, "to", "'everyone'"),
        ({"limit": "once_per_rond"}, "limit", "'once_per_round'"),
        ({"ammount": 2}, "ammount", "'amount'"),
        ({"if": ["trailng"]}, "if", "'trailing'"),
        ({"if": ["city == NYK"]}, "if", "'NYC'"),
        ({"if": ["round"]}, "if", "'round >= 3'"),
        ({"if": ["round >= 2.5"]}, "if", "whole"),
        ({"if": ["leading == 1"]}, "if", "'not leading'"),
        ({"if": ["leading or trailing"]}, "if", "two effects"),
        ({"if": ["round > 1"] * 7}, "if", "the limit is 6"),
        ({"per": "citys"}, "per", "'cities'"),
        ({"per": "brand_nights"}, "brand", "needs a brand"),
        ({"if": ["brand_nights > 1"], "brand": "hyat"}, "brand", "'hyatt'"),
        ({"brand": "hyatt"}, "brand", "if = 'brand == hyatt'"),
        ({"per": "funded_banks"}, "per", "only an achievement"),
        ({"amount": "10%"}, "amount", "is a percentage"),
        ({"amount": None}, "amount", "needs an amount"),
        ({"do": "block"}, "amount", "takes no amount"),
        ({"do": "price_percent", "amount": -101}, "amount", "from -100"),
        ({"do": "gain_points"}, "target", "needs a target"),
        ({"do": "gain_points", "target": "chace"}, "target", "'chase'"),
        ({"target": "chase"}, "target", "takes no target"),
        ({"lasts": "round"}, "lasts", "happens once"),
        ({"from": "actor"}, "from", "takes from nobody"),
        ({"do": "no_travel", "amount": None}, "do", "when = 'drawn'"),
        ({"owner": "table", "by": "rival"}, "by", "no rivals"),
        (BLOCK | {"when": "flight", "to": "rivals"}, "to", "'lasts'"),
        (BLOCK | {"when": "flight", "limit": "once_per_game"}, "limit", "never be reached"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_key_and_the_cure(cli, effect, key, words):
    refused = cli("rules", "check", variant(effect))
    message = " ".join(refused.err.split())
    assert refused.code == 2
    assert "mine.toml" in message and f"effects.mine.{key}" in message and words in message


@pytest.mark.parametrize(
    "typed", ["round>=6 and city=nyc", "Round ≥ 6, City == NYC", ["round => 6", " city == nyc "]]
)
def test_conditions_are_read_as_people_type_them(cli, typed):
    changes = cli("rules", "check", variant({"if": typed}), "--json").json["changes"]
    assert ["round >= 6", "city == NYC"] in [change["after"]["if"] for change in changes]


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        ({"if": ["round >= 11"]}, "round is 1 to 10"),
        ({"if": ["round > 5", "round < 6"]}, "cannot hold"),
        ({"if": ["leading", "not leading"]}, "cannot hold"),
        ({"if": ["city == NYC", "city == BOS"]}, "cannot hold"),
        ({"if": ["flights >= 11"]}, "flights is 0 to 10"),
        ({"if": ["airline == delta"]}, "income has none"),
        ({"owner": "characters.nomad", "if": ["character == family"]}, "another character"),
        ({"owner": "cards.amex_platinum", "when": "setup"}, "nobody holds"),
    ],
)
def test_an_effect_that_can_never_fire_gets_a_warning(cli, effect, reason):
    checked = cli("rules", "check", variant(effect), "--json")
    (warning,) = map(str, checked.json["warnings"])
    assert checked.code == 0 and "can never fire" in warning and reason in warning


@pytest.mark.parametrize("conditions", [["round >= 10"], ["round >= 5", "round <= 5"], ["flights >= 10"]])
def test_one_that_only_just_can_gets_none(cli, conditions):
    assert cli("rules", "check", variant({"if": conditions}), "--json").json["warnings"] == []


@pytest.mark.parametrize(
    ("counts", "needs", "is_doubted"),
    [("segments", 30, True), ("segments", 20, False), ("flights", 11, True), ("flights", 10, False)],
)
def test_an_achievement_out_of_reach_gets_a_warning(cli, counts, needs, is_doubted):
    path = variant(achievements={"mine": {"counts": counts, "needs": needs, "vp": 5}})
    assert ("cannot be reached" in str(cli("rules", "check", path, "--json").json["warnings"])) == is_doubted
