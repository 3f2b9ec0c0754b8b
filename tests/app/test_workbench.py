import json
import shlex

import pytest

import odyssey_sim
from odyssey_sim.app.messages import without_flags
from odyssey_sim.engine.registry import get_game
from odyssey_sim.rules.rulesets import load_ruleset
from odyssey_sim.studies.compare import Compare

INCOME = "characters.executive.income_vp"


def told(form):
    return [each["text"] for each in form["changes"]]


def field(form, key):
    fields = form["entry"]["fields"] if form["entry"] else form["sections"][-1]["fields"]
    return next(each for each in fields if each["key"] == key)


def test_a_mistake_is_given_with_its_field(page):
    assert not page.set(INCOME, "0")["mistakes"]
    form = page.set(INCOME, "lots", view={"entry": "characters.executive"})
    assert [each["place"] for each in form["mistakes"]] == ["Executive, VP at every income"]
    assert "lots" in field(form, INCOME)["mistake"]
    page.ask("jobs", 400, kind="estimate", rules=page.draft())


def test_a_mistake_names_other_rules_by_their_labels(page):
    assert "Tickets dealt to each player" in page.set("opening_keep", "4")["mistakes"][0]["text"]


def test_steps_are_undone_and_redone_in_order(page):
    page.set("rounds", "8")
    page.set("card_limit", "3")
    version = page.set("card_limit", "4", is_amended=True)["version"]
    page.edit("undo", 409, version="one that another tab has left behind")
    version = page.edit("undo", version=version)["version"]
    assert (page.rules().rounds, page.rules().card_limit) == (8, 2)
    assert not page.edit("redo", version=version)["can_redo"]
    assert page.rules().card_limit == 4


def test_a_change_for_every_count_says_what_it_replaces_and_can_be_taken_back(page):
    page.start_from("second-edition")
    (text,) = told(page.set("stay_vp_multiplier", "4"))
    assert all(f"With {count} players" in text for count in (3, 4, 6))
    assert "With 5 players" not in text  # which had 4 already
    assert told(page.edit("revert", key="stay_vp_multiplier")) == []
    assert [page.rules(players=count).stay_vp_multiplier for count in (3, 4, 5, 6)] == [6, 5, 4, 3]


def test_a_city_goes_and_comes_back_with_its_routes(page):
    form = page.edit("remove", key="cities.MSY")
    assert not form["mistakes"]
    assert not [
        key for key in (*page.rules().routes, *page.rules().hotels, *page.rules().tickets) if "MSY" in key
    ]
    form = page.edit("revert", key="cities.MSY")
    assert form["changes"] == form["mistakes"] == []


def test_the_die_and_the_tour_follow_a_city_that_goes_or_comes_back(page):
    def edit(verb, city):
        return page.edit(verb, game="frequent-flyer", key=f"cities.{city}")

    assert not edit("remove", "charlotte")["mistakes"]
    assert not edit("remove", "detroit")["mistakes"]
    rules = page.rules("frequent-flyer")
    assert sorted(each.number for each in rules.cities.values()) == list(range(1, 19))
    assert rules.cities_to_visit == 18
    assert not edit("revert", "detroit")["mistakes"]
    form = edit("revert", "charlotte")
    assert form["changes"] == form["mistakes"] == []


def test_a_kind_of_spending_goes_and_comes_back_with_its_rates(page):
    kinds = load_ruleset(get_game("points-odyssey")).rules.categories
    without = "; ".join(each for each in kinds if each != "transit")
    (change,) = told(page.set("categories", without))
    assert change.startswith("The kinds of spend are")
    rules = page.rules()
    assert "transit" not in {*rules.cards["amex_gold"].rates, *rules.characters["nomad"].spend}
    form = page.edit("revert", key="categories")
    assert form["changes"] == form["mistakes"] == []
    page.set("categories", f"{without}; transi")
    form = page.set("categories", "; ".join(kinds), is_amended=True)
    assert form["changes"] == form["mistakes"] == []


def test_a_removal_leaves_only_mistakes_that_a_list_can_mend(page):
    page.edit("add", branch="effects", name="x")
    page.set("effects.x.owner", "characters.foodie")
    assert page.edit("remove", key="characters.foodie")["mistakes"] == []
    (mistake,) = page.edit("remove", key="airlines.united")["mistakes"]
    assert mistake["text"] == "The rules have no airline or hotel brand called United. Choose another."
    page.set(f"{mistake['entry']}.target", "delta")
    rules = page.rules()
    assert list(rules.banks["chase"].partners) == ["marriott", "hyatt"]
    assert {each for route in rules.routes.values() for each in route.airlines} == {"delta", "american"}


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ("points-odyssey", "events.transfer_bonus_united.effect"),
        ("points-odyssey", "achievements.hyatt_week.counts"),
        ("frequent-flyer", "coach_cards.dining_bonus.effect"),
    ],
)
def test_a_new_action_brings_the_target_and_the_amount_that_it_needs(page, game, key):
    view = {"entry": key.rpartition(".")[0]}
    for value, _ in field(page.edit("show", game=game, view=view), key)["options"]:
        form = page.set(key, value, game=game, view=view)
        assert form["mistakes"] == []
        assert [
            each["key"] for each in form["entry"]["fields"][1:] if each["value"] in ("", "0", "none")
        ] == [key] * (value == "none")
    assert page.edit("revert", key=key, game=game)["mistakes"] == []


@pytest.mark.parametrize("game", ["points-odyssey", "frequent-flyer"])
def test_every_rule_is_in_the_form_under_a_plain_label(page, cli, game):
    shown, branches = {}, set()
    for group in page.edit("show", game=game)["groups"]:
        for section in page.edit("show", game=game, view={"group": group["title"]})["sections"]:
            shown |= {each["key"]: each["label"] for each in section.get("fields", ())}
            for entry in section.get("entries", ())[:1]:
                opened = page.edit("show", game=game, view={"entry": entry["key"]})["entry"]
                shown |= {each["key"]: each["label"] for each in opened["fields"]}
                branches.add(entry["key"])
    firsts = {each.split(".")[0]: each for each in branches}
    keys = [
        key
        for key, each in cli("rules", "show", "--game", game, "--json").json.items()
        if each["range"] and "<" not in key and key.startswith(firsts.get(key.split(".")[0], ""))
    ]
    unneeded = [f"achievements.million_miler.{each}" for each in ("brand", "balance")]
    assert [key for key in keys if key not in (*shown, *unneeded)] == []
    assert [label for label in shown.values() if "_" in label or ";" in label or len(label) > 60] == []


@pytest.mark.parametrize(
    ("branch", "typed", "title"),
    [
        ("cards", "Traveler's Card", "Traveler's Card"),
        ("cards", "Café+", "Café+"),
        ("characters", "CEO", "CEO"),
        ("events", "St. Patrick's Day", "St. Patrick's Day"),
        ("achievements", "旅人", "旅人"),
        ("routes", "Boston-Seattle", "Boston \N{EN DASH} Seattle"),
        ("routes", "new orleans to sfo", "New Orleans \N{EN DASH} San Francisco"),
        ("tickets", "Washington → Phoenix", "Washington DC \N{EN DASH} Phoenix"),
        ("hotels", "Hyatt in Atlanta", "Atlanta \N{EN DASH} Hyatt"),
    ],
)
def test_an_entry_takes_the_name_that_was_typed(page, branch, typed, title):
    form = page.edit("add", branch=branch, name=typed)
    assert (form["entry"]["title"], form["mistakes"]) == (title, [])
    assert title.split(" \N{EN DASH} ")[0] in told(form)[0]
    assert form["entry"]["key"].partition(".")[2] in getattr(page.rules(), branch)
    assert "already" in page.edit("add", 400, branch=branch, name=typed.upper())["error"]


def test_a_route_that_cannot_be_is_refused_with_the_cause(page):
    assert "as in New York - " in page.edit("add", 400, branch="routes", name="Boston-Narnia")["error"]
    assert "already" in page.edit("add", 400, branch="routes", name="Boston-Atlanta")["error"]
    assert not page.edit("show")["can_undo"]


def test_a_city_is_placed_by_a_point_on_the_map(page):
    denver = page.edit("show", view={"group": "Board"})["board"]["positions"]["DEN"]
    assert page.edit("add", branch="cities", name="Aurora", point=denver)["entry"]["key"] == "cities.AUR"
    city = page.rules().cities["AUR"]
    assert (city.latitude, city.longitude) == pytest.approx((39.7, -105), abs=1)
    assert "DEN-AUR" in page.rules().routes


def test_a_new_frequent_flyer_city_has_a_number_and_every_flight(page):
    game = {"game": "frequent-flyer"}
    denver = page.edit("show", view={"group": "Board"}, **game)["board"]["positions"]["denver"]
    page.edit("add", branch="cities", name="Aurora", point=denver, **game)
    rules = page.rules(**game)
    assert rules.cities["aurora"].number == 21
    assert rules.flights["atlanta-aurora"].miles == rules.flights["atlanta-denver"].miles
    form = page.edit("revert", key="cities.aurora", **game)
    assert form["changes"] == form["mistakes"] == []


def test_a_search_for_a_fix_counts_and_lists_only_its_own_changes(page):
    page.set("rounds", "8")
    job = page.ask("jobs", kind="rebalance", rules=page.draft(players=6), most_changes=1, is_quick=True)
    assert page.watch(job)["error"] == ""
    (run,) = page.ask("library/runs_of", **page.draft(players=6))["runs"]
    assert ["at every income" in each for each in run["fix"]] == [True]


def test_a_search_finds_entries_by_name_and_rules_by_label(page):
    def found(search):
        sections = page.edit("show", view={"search": search})["sections"]
        return [
            each["key"] for section in sections for each in section.get("entries", section.get("fields", ()))
        ]

    assert found("sapphire res") == ["cards.sapphire_reserve"]
    assert found("Executive income")[0] == INCOME
    assert found("longest") == ["longest_route_vp"]
    assert found("zzz") == []


def gaps(form):
    return {
        part["key"]: part
        for line in form["entry"]["sentence"]
        for part in line["parts"]
        if "key" in part and not isinstance(part, str) and part["kind"] != "remove"
    }


def test_an_effect_is_built_from_lists(page):
    page.edit("add", branch="effects", name="Toll")
    view = {"entry": "effects.toll"}
    for gap, label in [
        ("owner", "Landlord"),
        ("by", "a rival"),
        ("when", "lands"),
        ("if.new", "you have stayed in that city"),
        ("do", "take … VP from …"),
        ("from", "that player"),
    ]:
        options = gaps(page.edit("show", view=view))[f"effects.toll.{gap}"]["options"]
        form = page.set(
            f"effects.toll.{gap}", next(each[0] for each in options if each[1] == label), view=view
        )
    assert form["entry"]["note"] == (
        "Landlord: When a rival lands, if you have stayed in that city, you take 1 VP from that player."
    )
    assert page.rules().effects["toll"].conditions == ["owner_stayed_here"]


@pytest.mark.parametrize("game", ["points-odyssey", "frequent-flyer"])
@pytest.mark.parametrize("gap", ["do", "if.0.word", "per.word", "when", "owner"])
def test_every_choice_in_an_effects_lists_makes_a_whole_effect(page, game, gap):
    page.edit("add", game=game, branch="effects", name="x")
    view = {"entry": "effects.x"}
    options = gaps(page.set("effects.x.if.new", "leading", game=game, view=view))[f"effects.x.{gap}"][
        "options"
    ]
    for value, label, *_ in options[:: 1 + len(options) // 25]:
        form = page.set(f"effects.x.{gap}", value, game=game, view=view)
        assert (form["mistakes"], gaps(form)[f"effects.x.{gap}"]["value"]) == ([], value)
        assert "_" not in label


def test_an_effect_that_was_mistyped_can_be_mended_from_the_lists(page):
    values = {
        "owner": "everyone",
        "when": "landng",
        "if": "owner stayed here",
        "do": "gain_vp",
        "amount": "1",
    }
    edit = {"key": "effects.x", "values": {f"effects.x.{key}": value for key, value in values.items()}}
    form = page.edit("adopt", variant="base", edits=[edit], view={"entry": "effects.x"})
    assert len(form["entry"]["mistakes"]) == 2
    page.set("effects.x.when", "landing")
    assert page.set("effects.x.if.new", "stayed_here")["mistakes"] == []


@pytest.mark.default_players
def test_the_figures_shown_are_those_of_a_paired_comparison_by_the_learner(
    page, cli, brief_training, monkeypatch
):
    monkeypatch.setattr(Compare, "learner_games", 300)
    page.set(INCOME, "0")
    answer = page.watch(page.ask("jobs", kind="estimate", rules=page.draft()))["answer"]
    assert f"--set {INCOME}=0" in answer["after"]["command"]
    compared = cli(*shlex.split(answer["after"]["command"])[1:], "--json").json
    for who, row in compared["characters"].items():
        shown = [answer[side]["characters"][who]["win_rate"] for side in ("before", "after")]
        assert shown == [row["base_win_rate"], row["win_rate"]]
    assert compared["characters"]["executive"]["difference"] < 0
    assert answer["first_look"]["seats"] == compared["first_look"]["seats"]


def test_a_new_edit_cancels_the_old_estimate(page, monkeypatch):
    monkeypatch.setattr(Compare, "usual_games", 10**7)
    page.set(INCOME, "0")
    old = page.ask("jobs", kind="estimate", rules=page.draft(), tab="a")
    page.ask("jobs", kind="estimate", rules=page.draft(), tab="a")
    assert page.watch(old)["state"] == "cancelled"


def test_saved_as_holds_only_while_the_rules_are_the_saved_ones(page):
    page.set(INCOME, "0")
    page.ask("draft/save", rules=page.draft(), name="My fix")
    page.ask("draft/save", 400, rules=page.draft(), name="balanced")
    assert page.edit("show")["saved_as"] == "my-fix"
    assert page.set("rounds", "8")["saved_as"] == ""
    page.ask("draft/save", 409, rules=page.draft(), name="My fix", replaces="another")


def test_choosing_a_variant_sets_the_edits_aside(page):
    page.set("rounds", "8")
    form = page.start_from("balanced")
    assert (form["start"], form["changes"], page.rules().rounds) == ("balanced", [], 10)
    page.edit("undo", version=form["version"])
    assert page.rules().rounds == 8


def test_a_draft_follows_its_variants_file(page, tmp_path):
    path = tmp_path / "variants" / "points-odyssey" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text("rounds = 7")
    page.start_from("mine")
    page.set("card_limit", "3")
    path.write_text("rounds = 12")
    assert (page.rules().rounds, page.rules().card_limit) == (12, 3)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), ('{"kind": "odyssey-sim draft", "format": 2}', "newer")]
)
def test_a_draft_that_cannot_be_read_is_never_written_over(page, tmp_path, text, cause):
    page.set("rounds", "8")
    path = tmp_path / "drafts" / "points-odyssey.json"
    assert json.loads(path.read_text())["format"] == 1
    path.write_text(text)
    assert cause in page.set("rounds", "9", status=400)["error"]
    page.start_from("base")
    assert [each.read_text() for each in tmp_path.glob("deleted/*/drafts/*.json")] == [text]


def test_a_draft_of_format_1_opens(page, tmp_path):
    steps = [
        {"start": {"name": "gone", "text": "rounds = 7", "is_variant": True}, "edits": []},
        {"edits": [{"key": "cards.double_cash", "players": 6}, {"key": "card_limit", "value": "3"}]},
    ]
    (tmp_path / "drafts").mkdir()
    stored = {"kind": "odyssey-sim draft", "format": 1, "steps": steps, "undone": []}
    (tmp_path / "drafts" / "points-odyssey.json").write_text(json.dumps(stored))
    five, six = page.rules(players=5), page.rules(players=6)
    assert (six.rounds, six.card_limit, "double_cash" in six.cards, "double_cash" in five.cards) == (
        7,
        3,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Nothing differs. Give a --set or a --variant.", "Nothing differs."),
        ("Too few tickets. Or check with fewer --players.", "Too few tickets."),
        ("It is unsure; raise --games.", "It is unsure."),
        ("--set, rounds: must be from 1 to 30", "rounds: must be from 1 to 30"),
        ("It wins 4%. To see why: odyssey-sim explain nomad", "It wins 4%."),
        ("The VP fall by 2 -- a lot.", "The VP fall by 2 -- a lot."),
    ],
)
def test_a_message_names_no_flag(text, plain):
    assert without_flags(text) == plain


def test_a_name_that_was_typed_survives_an_export(page, tmp_path):
    page.edit("add", branch="characters", name="CEO")
    page.edit("add", branch="events", name="Café+")
    path = page.ask("draft/save", rules=page.draft(), name="named")["path"]
    odyssey_sim.export_rules(tmp_path / "rules.xlsx", variant=path)
    rules = load_ruleset(get_game("points-odyssey"), data=tmp_path / "rules.xlsx").rules
    assert (rules.characters["ceo"].name, rules.events["cafe_plus"].name) == ("CEO", "Café+")
