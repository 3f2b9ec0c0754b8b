"""The default learner trains for as long as a change needs, and no longer."""

import pytest

import odyssey_sim
from odyssey_sim.training import source
from odyssey_sim.training.course import Course
from odyssey_sim.training.evidence import Judge
from odyssey_sim.training.trainer import Trainer

pytestmark = [pytest.mark.default_players, pytest.mark.costly]

NEVER = {"owner": "everyone", "when": "landing", "if": ["round >= 25"], "do": "gain_vp", "amount": 2}
SHORT = {"rounds": 5, "stay_price_percent": 30}


def networks(result):
    return [each["sha256"] for each in result.manifest["networks"]]


@pytest.mark.filterwarnings("ignore:.*never")
@pytest.mark.parametrize(
    "settings", [{"effects.idle": NEVER}, {"achievements.sixty_night_legend.vp": 13}], ids=str
)
def test_a_change_that_does_nothing_shows_exactly_nothing(settings):
    result = odyssey_sim.compare(games=1500, players=4, settings=settings)
    assert (result.summary["altered_games"], len(networks(result))) == (0, 1)


def test_it_finds_a_rich_reward_that_neither_the_quick_bots_nor_the_shipped_networks_go_for():
    result = odyssey_sim.compare(games=3000, players=4, settings={"achievements.hyatt_week.vp": 100})
    family = result.differences.set_index("character").loc["family"]
    assert abs(family.first_look) < 0.01 and family.low > 0.05


@pytest.fixture
def always_gains(brief_training, monkeypatch):
    monkeypatch.setattr(Judge, "gain", lambda *_: 1.0)


def test_rules_that_play_alike_share_their_networks(always_gains, tmp_path):
    (tmp_path / "short.toml").write_text("rounds = 5")
    options = {
        "against": tmp_path / "short.toml",
        "variants": tmp_path / "short.toml",
        "games": 100,
        "players": 3,
    }
    idle = odyssey_sim.compare(**options, settings={"co_op.meter_limit": 9})
    assert (idle.summary["altered_games"], len(networks(idle))) == (0, 1)
    assert len(networks(odyssey_sim.compare(**options, settings={"card_limit": 3}))) == 2


def test_a_sweep_goes_on_from_its_neighbours(always_gains):
    result = odyssey_sim.sweep({"rounds": [4, 5, 6]}, games=20, players=3)
    assert [each["start"] for each in result.manifest["networks"][1:]] == networks(result)[:-1]


def test_the_workers_do_not_decide_when_it_stops(brief_training, monkeypatch):
    monkeypatch.setattr(source, "kept_networks", lambda *_: None)
    gains, gain = [], Judge.gain
    monkeypatch.setattr(Judge, "gain", lambda *given: gains.append(gain(*given)) or gains[-1])
    one, five = (
        odyssey_sim.simulate(games=50, players=3, settings=SHORT, jobs=jobs).to_json() for jobs in (1, 5)
    )
    assert one == five
    assert gains and gains[: len(gains) // 2] == gains[len(gains) // 2 :]


@pytest.mark.parametrize(
    ("settings", "gain", "taught"),
    [
        (SHORT, 0.4, [1]),
        (SHORT, 0.6, [1, 3]),
        (SHORT | {"achievements.hyatt_week.vp": 100}, 0.0, [4, 1]),
    ],
    ids=["no promise", "some promise", "a rich reward"],
)
def test_one_network_is_tried_before_the_rest(brief_training, monkeypatch, settings, gain, taught):
    sizes, teach = [], Course.teach
    monkeypatch.setattr(Judge, "gain", lambda *_: gain)
    monkeypatch.setattr(Trainer, "prizes_neared", lambda _: [])
    monkeypatch.setattr(Course, "teach", lambda *given: sizes.append(len(given[1])) or teach(*given))
    odyssey_sim.simulate(games=10, players=3, settings=settings)
    assert sizes == taught


@pytest.mark.parametrize(
    ("settings", "is_gentle"), [({"card_limit": 3}, True), ({"achievements.hyatt_week.vp": 100}, False)]
)
def test_a_course_of_fixed_length_hurries_only_toward_a_rich_reward(
    brief_training, monkeypatch, settings, is_gentle
):
    plans, teach = [], Course.teach
    monkeypatch.setattr(
        Course, "teach", lambda self, own, label: plans.extend(own) or teach(self, own, label)
    )
    odyssey_sim.simulate(games=4, players=3, settings=settings, bots="learner:training=1")
    assert {plan.most_haste < 1 for plan in plans} == {is_gentle}
