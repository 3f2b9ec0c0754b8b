import base64
import re
from html.parser import HTMLParser
from itertools import product

import pytest
from matplotlib.figure import Figure

import odyssey_sim
from odyssey_sim import InputError, charts, save_report
from odyssey_sim.core.words import key_in_words
from odyssey_sim.present.page import report_page
from odyssey_sim.present.spoken import in_words
from tests.charts.made_up import AWKWARD, rate, result, uneven


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def addresses(self):
        return [each[name] for _, each in self.tags for name in ("src", "href") if name in each]

    @property
    def charts(self):
        images = [each["src"].partition(",")[2] for tag, each in self.tags if tag == "img"]
        return [base64.b64decode(image).decode() for image in images]


@pytest.fixture
def report(tmp_path):
    return lambda study: Page(save_report(study, tmp_path / "report.html").read_text(encoding="utf-8"))


def test_the_verdict_comes_first_then_the_evidence_then_how_to_reproduce_it(report):
    page = report(uneven(findings=["bob is overpowered."]))
    in_order = ["Bob is overpowered.", "39.0% to 41.0%", "odyssey-sim run --games 100 --seed 7"]
    places = [page.text.index(part) for part in (*in_order, "thrift = 3", "rounds = 10")]
    assert places == sorted(places)
    assert "40.0%" in page.charts[0]


def test_the_page_needs_no_other_file_and_no_script(report):
    page = report(uneven())
    assert page.addresses
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert "script" not in dict(page.tags)


def test_each_player_count_has_a_tab_with_its_own_chart(report):
    page = report(result(characters=[rate("ann", 0.61, players=3), rate("ann", 0.47, players=5)]))
    _, three, five = page.charts
    assert [tag for tag, _ in page.tags].count("input") == 3  # and one for all counts
    assert "61.0%" in three and "61.0%" not in five and "47.0%" in five


def test_a_later_variant_lists_only_the_rules_that_differ(report):
    rules = {"base": {"rounds": 10, "hand": 3, "tax": {"rate": 1}}, "long": {"rounds": 12, "hand": 3}}
    differences = report(uneven(about={"rules": rules})).text.partition("The rules of long")[2]
    assert "rounds = 12" in differences
    assert "tax.rate is left out" in differences
    assert "hand" not in differences


@pytest.mark.parametrize("place", ["report", "notebook"])
def test_names_stay_text_and_warnings_show(report, place):
    def page(name):
        study = result(
            "verdict",
            summary={"character": name},
            findings=[f"{name} is overpowered."],
            partial=True,
            about={"rules": {name: {name: name}}, "command": name, "caveats": ["The board is a guess."]},
            characters=[rate(name, 0.4, variant=name)],
        )
        return report(study) if place == "report" else Page(study._repr_html_())

    awkward, plain = page(AWKWARD), page("plain")
    assert [tag for tag, _ in awkward.tags] == [tag for tag, _ in plain.tags]
    assert awkward.text.count(AWKWARD) >= 4
    assert "PARTIAL" in awkward.text
    assert "The board is a guess." in awkward.text


def test_a_report_never_replaces_another_kind_of_file(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.html"):
        save_report(uneven(), tmp_path / "result.json")


def test_the_first_screen_says_how_wide_the_fair_band_is(report):
    assert "The green band is within 10% of a fair share." in report(uneven()).text


def test_each_player_count_shows_its_own_findings():
    result = odyssey_sim.simulate(games=24, players=[5, 6], jobs=1)
    assert {(each.players, each.is_headline) for each in result.findings} >= {(5, True), (6, True)}
    blocks = re.findall(r'<div class="count for-(\d)">\s*<p>(.*?)</div>', report_page(result), re.DOTALL)
    assert {count for count, _ in blocks} == {"5", "6"}
    for count, text in blocks:
        assert set(re.findall(r"(\d) players", text)) == {count}


def test_an_audits_chart_names_each_component_once_with_its_kind():
    result = in_words(odyssey_sim.audit(only="cards.delta_gold", games=12, jobs=1))
    assert [
        label.get_text() for label in charts.components(result, Figure().add_subplot()).get_yticklabels()
    ] == ["Delta Gold · card"]


def test_the_first_screen_has_every_player_count_and_every_variant(report):
    rates = [
        rate("ann", number / 100, variant=variant, players=players)
        for number, (variant, players) in enumerate(product("abcde", (3, 6)), 11)
    ]
    first_screen = report(result(characters=rates)).text.partition("The green band")[0]
    assert all(f"{each['win_rate']:.1%}" in first_screen for each in rates)


def test_a_page_uses_names_and_keeps_its_terms_for_the_note_on_method(report):
    page = report(odyssey_sim.explain("executive", games=12, players=3, jobs=1))
    body, _, method = page.text.partition("Reproduce this")[2].partition("A note on method")
    assert "Why does the Executive win" in page.text and "Shapley" in method
    assert not re.search("executive|Shapley", body + "".join(page.charts))


def test_an_audit_gives_each_parts_kind_and_every_dead_one(report):
    useless = {f"achievements.far{at}": {"counts": "cities", "needs": 16, "vp": 1} for at in range(9)}
    audit = odyssey_sim.audit(only="achievements.far*", settings=useless | {"rounds": 8}, games=1000, jobs=1)
    (dead,) = [each for each in audit.findings if each.startswith("Dead, which means used in under 1 game")]
    assert "the achievements " in dead and all(f"Far{at}" in dead for at in range(9))
    assert "Far0achievementdead" in report(audit).text


def test_a_name_keeps_its_comma():
    tree = {"cards": {"gold": {"name": "Gold, Inc.", "rates": {"gas": 1}}}}
    assert key_in_words("cards.gold.rates.gas", tree) == "Gold, Inc.: rates gas"
