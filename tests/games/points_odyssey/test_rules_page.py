"""docs/rules.md keeps up with what a designer can write."""

import re
from pathlib import Path

from odyssey_sim.games.points_odyssey.rules.skills import Skills
from odyssey_sim.games.points_odyssey.rules.terms import Counter, words
from odyssey_sim.games.points_odyssey.rules.vocabulary import SHORTHANDS
from tests.games.points_odyssey.referee.book import read_book

PAGE = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_it_names_every_effect_counter_skill_event_and_character():
    book = read_book()
    names = {*SHORTHANDS, *words(Counter), *Skills.model_fields, *book["events"], *book["characters"]}
    assert names - set(re.findall(r"`(\w+)[`.]", PAGE)) == set()


def test_every_setting_that_it_offers_is_accepted_and_changes_a_rule(cli):
    base = cli("rules", "show", "--json").json
    settings = set(re.findall(r"(?:`|--set )([\w.]+=\w+)", PAGE))
    assert len(settings) >= 12
    for setting in settings:
        key = setting.partition("=")[0]
        assert cli("rules", "show", key, "--set", setting, "--json").json[key] != base[key]
