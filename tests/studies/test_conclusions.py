import re
from functools import partial
from types import SimpleNamespace

import pytest

import odyssey_sim
from odyssey_sim.engine.game import Mode
from odyssey_sim.engine.registry import get_game
from odyssey_sim.results.shared_rows import Exploit, Rate
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.stats.intervals import Estimate
from odyssey_sim.studies.compare.conclusion import Effect, conclusion
from odyssey_sim.studies.conclusions import Names, about_each, fairness
from odyssey_sim.studies.exploits.answer import _Search
from odyssey_sim.studies.exploits.habits import NEW_STRATEGY
from odyssey_sim.studies.request import Request
from tests.charts.made_up import rate

NAMES = Names(load_ruleset(get_game("points-odyssey")))
FEW = {"games": 60, "players": [3, 4], "jobs": 1}
KEY = "characters.executive.income_vp"


def rates(nomad, family, **options):
    return [Rate.read(rate(*each, **options)) for each in (("nomad", nomad), ("family", family))]


@pytest.mark.parametrize(
    ("rows", "opening"),
    [
        (
            rates(0.5, 0.1),
            "The game is unfair at 4 players. The Nomad wins 50% of its games and the Family wins 10%, "
            "where a fair share is 25%.",
        ),
        (rates(0.26, 0.24), "The game is fair at 4 players."),
        (
            rates(0.27, 0.24, margin=0.019),
            "The game is fair to within 16% at 4 players.",
        ),  # 28.9% against 25%
        (rates(0.26, 0.24, margin=0.1), "The game is not yet shown to be fair or unfair at 4 players."),
        (
            rates(0.26, 0.24) + rates(0.1, 0.3, players=5),
            "The game is fair at 4 players, and unfair at 5 players. At 5 players, the Family wins 30%",
        ),
        (
            rates(0.5, 0.1) + rates(0.26, 0.25, variant="fix"),
            "At 4 players, the game is unfair under “base”; fair under “fix”. The most even is “fix”",
        ),
        (
            rates(0.5, 0.1) + rates(0.2, 0.2, variant="fix", players=5),
            "The game is unfair at 4 players under “base”; fair at 5 players under “fix”.",
        ),
    ],
)
def test_how_fair_a_game_is_said_to_be(rows, opening):
    assert fairness(NAMES, rows, 0.1).startswith(opening)


def test_a_comparison_names_whom_the_change_is_for_and_who_gains(cli):
    last = cli("compare", "--set", f"{KEY}=0", "--games", 1500, "--jobs", 1).out.strip().splitlines()[-1]
    assert re.fullmatch(
        r"This weakens the Executive \(\d+% to \d+% of wins\), and the Nomad gains most \(\d+% to \d+%\)\. "
        r"The game is still unfair at 6 players\.",
        last,
    )


def test_a_team_is_compared_in_one_row():
    result = odyssey_sim.compare(
        variants="co-op", against="co-op", settings={"co_op.meter_limit": 2}, games=200, jobs=1
    )
    assert len(result.team_difference) == 1 and result.conclusion.startswith("This makes the game harder")
    assert [name for name, table in result.tables.items() if table.shown == "always"] == ["team_difference"]


@pytest.mark.parametrize(
    ("study", "arguments"),
    [
        ("simulate", {}),
        ("simulate", {"variants": "co-op"}),
        ("compare", {"settings": {KEY: 20}}),
        ("compare", {"variants": ["sprint", "expert"]}),
        ("sweep", {"ranges": {KEY: [0, 4]}}),
        ("sweep", {"ranges": {"rounds": [2, 3]}}),
        ("explain", {"character": "nomad"}),
        ("verdict", {"character": "nomad", "bots": "greedy"}),
        ("audit", {"only": "cards.amex_gold"}),
        ("tournament", {"bots": "greedy,random", "ladder": "none"}),
    ],
    ids=str,
)
def test_each_study_concludes_briefly_by_name_and_for_each_player_count(study, arguments):
    result = getattr(odyssey_sim, study)(**arguments, **FEW)
    assert [each.players for each in result.conclusions] == [None, 3, 4]
    assert result.to_json()["conclusion"] == result.conclusions[0]
    for said in result.conclusions:
        assert re.fullmatch(r"([A-Z].*?\.(?: |$)){1,2}", said) and said.count(". ") <= 1, said
        assert len(re.findall(r"\d+(?:\.\d+)?", said)) <= 8, said
        assert not re.search(r"_|nomad|executive|foodie|--", said), said
    assert "3 players" in result.conclusions[1] and "4 players" not in result.conclusions[1]


def test_a_comparison_says_still_only_of_what_was_so_at_every_count():
    def effect(players, *wins):
        match = SimpleNamespace(players=players, mode=Mode())
        cells = [
            SimpleNamespace(
                match=SimpleNamespace(**vars(match), ruleset=SimpleNamespace(name=name, digest=name)),
                band=0.1,
                judged=partial(rates, own, 2 / players - own, players=players),
            )
            for name, own in zip(("base", "fix"), wins, strict=True)
        ]
        return Effect(*cells, [], [], [], is_met=True)

    said = conclusion(NAMES, [effect(4, 0.4, 0.25), effect(5, 0.3, 0.3)])
    assert said.endswith("The game is fair at 4 players, and unfair at 5 players.")


def test_a_search_for_exploits_concludes_with_its_worst_find():
    def search(players, kind):
        gain = Estimate(0.3, 0.2, 0.4, 0.05)
        row = Exploit(character="nomad", kind=kind, base_win_rate=0.2, win_rate=0.5, gain=gain, vp_gain=9)
        match = Request.of().match(load_ruleset(get_game("points-odyssey")), players, ["learner"])
        return _Search(SimpleNamespace(match=match), [SimpleNamespace(row=row)])

    searches = [search(3, NEW_STRATEGY), search(4, "no gain shown")]
    whole, _, at_four = about_each(
        searches, lambda each: each.hunt.match, _Search.conclusion, _Search.urgency
    )
    assert whole == (
        "At 3 players, these rules can be exploited: a new strategy lifts the Nomad from 20% to 50% of wins."
    )
    assert at_four.startswith("At 4 players, no way to break these rules was found for the Nomad.")


def test_an_explanation_names_its_main_skill_in_the_cards_words():
    result = odyssey_sim.explain("foodie", games=300, players=3, settings={"characters.foodie.income_vp": 9})
    assert "What matters most is “Scores 9 VP at every income”, which adds" in result.conclusion
