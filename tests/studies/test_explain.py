import pytest

import odyssey_sim
from odyssey_sim.studies.explain import answer as explain_module
from tests.studies.clones import DECISIVE, OPTIONS, ROUNDS


def explain(skills, games=600, **options):
    settings = {f"characters.ann.{key}": value for key, value in skills.items()}
    return odyssey_sim.explain("ann", settings=settings, games=games, **OPTIONS | options).summary


def covers(entry, value):
    return entry["interval"][0] < value < entry["interval"][1]


def test_a_planted_advantage_is_found_and_idle_parts_are_worth_nothing():
    summary = explain({"income_vp": DECISIVE, "category_vp.rent": 9})
    skills = summary["skills"]
    assert covers(skills["income_vp"], 2 / 3)
    assert skills["income_vp"]["vp_effect"] == pytest.approx(DECISIVE * ROUNDS, abs=1)
    for idle in ("category_vp.rent", "home", "starter_card"):  # no rent is paid, and the others' are the same
        assert skills[idle]["win_rate_effect"] == 0
        assert 0 < skills[idle]["interval"][1] < 0.02  # a win might yet change hands
    assert summary["vp_by_source"]["skills"] == {"own": 400, "others": 0, "difference": 400}


def test_two_skills_that_each_suffice_share_the_gain():
    """Switching off either alone would show no effect at all."""
    skills = explain({"income_vp": DECISIVE, "category_vp.dining": DECISIVE}, games=1500)["skills"]
    assert covers(skills["income_vp"], 1 / 3)
    assert covers(skills["category_vp.dining"], 1 / 3)


def test_a_skill_that_cancels_another_takes_a_negative_share():
    """With both or neither it wins a third; with the one, always; with the other, never."""
    skills = explain({"income_vp": DECISIVE, "category_vp.dining": -DECISIVE}, games=1500)["skills"]
    assert covers(skills["income_vp"], 1 / 2)
    assert covers(skills["category_vp.dining"], -1 / 2)


def test_the_effects_add_up_to_the_gap_between_two_runs():
    options = {"players": 4, "games": 300, "jobs": 1, "variants": "sprint"}
    summary = odyssey_sim.explain("nomad", **options).summary
    without = {key: "borrowed" if key in ("home", "starter_card") else 0 for key in summary["skills"]}
    full, bare = (
        odyssey_sim.simulate(settings=settings, **options).summary["cells"][0]["characters"]["nomad"][
            "win_rate"
        ]
        for settings in ({}, {"characters": {"nomad": without}})
    )
    assert set(without) == {
        "first_flight_discount_percent",
        "first_flight_vp",
        "new_city_vp",
        "home",
        "starter_card",
    }
    assert sum(each["win_rate_effect"] for each in summary["skills"].values()) == pytest.approx(full - bare)
    assert (summary["win_rate"], summary["without_any"]["win_rate"]) == pytest.approx((full, bare))


def test_workers_and_batches_do_not_change_it(monkeypatch):
    skills = {"income_vp": 1, "stay_vp": 3}
    expected = explain(skills, games=200)
    monkeypatch.setattr(explain_module, "LARGEST_BATCH", 70)
    assert explain(skills, games=200, jobs=2) == expected


def test_a_skill_that_is_set_to_zero_keeps_its_row(cli):
    result = cli(
        "explain", "Foodie", "--set", "characters.foodie.category_vp.dining=0", "--games", 30, "--json"
    ).json
    assert result["character"] == "foodie"
    assert result["skills"]["category_vp.dining"]["interval"] == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["exec"], "Did you mean 'executive'"),
        (["executive", "--players", 3, "--characters", "nomad,family,foodie"], "leaves out executive"),
        (["executive", "--variant", "open-table"], "without the draft"),
    ],
)
def test_what_cannot_be_explained_is_refused(cli, arguments, message):
    finished = cli("explain", *arguments)
    assert finished.code == 2
    assert message in finished.err
