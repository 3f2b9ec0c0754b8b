"""New and larger content is data: it plays by the rules on the engine that is already compiled."""

import csv
import shutil
import tomllib

import pytest
import tomlkit
from numba.core import event

from odyssey_sim import simulate
from tests.games.points_odyssey.matches import QUICK_BOTS, new_match, transcripts
from tests.games.points_odyssey.referee.book import DATA, read_book
from tests.games.points_odyssey.referee.table import rescore


def add_twins(path, twin, *more):
    rows = list(csv.DictReader(path.read_text().splitlines()))
    with path.open("a", newline="") as file:
        csv.DictWriter(file, rows[0], lineterminator="\n").writerows(
            [row | twin(row) for row in rows] + [*more]
        )


def renamed(*columns, suffix="X"):
    return lambda row: {column: row[column] + suffix for column in columns}


@pytest.fixture
def doubled(tmp_path):
    """Twice the cities, routes, hotels, tickets, cards, characters, events and achievements."""
    folder = shutil.copytree(DATA, tmp_path / "doubled")
    add_twins(folder / "cities.csv", renamed("id"))
    bridge = {"a": "NYC", "b": "NYCX", "miles": 5000, "airlines": "united delta american"}
    add_twins(folder / "routes.csv", renamed("a", "b"), bridge)
    add_twins(folder / "hotels.csv", renamed("city"))
    add_twins(folder / "tickets.csv", renamed("origin", "destination"))
    add_twins(folder / "cards.csv", renamed("id", suffix="_twin"))
    add_twins(folder / "characters.csv", lambda row: {"id": row["id"] + "_twin", "home": row["home"] + "X"})
    rules = tomllib.loads((folder / "rules.toml").read_text())
    for kind in ("characters", "events", "achievements"):
        rules[kind] |= {f"{name}_twin": entry for name, entry in rules[kind].items()}
    (folder / "rules.toml").write_text(tomlkit.dumps(rules))
    return folder


@pytest.fixture
def compilations():
    """What numba compiles from here on, once the base game has been played."""
    simulate(games=2, jobs=1, bots=QUICK_BOTS)
    with event.install_recorder("numba:compile") as recorder:
        yield recorder.buffer


def test_twice_the_content_for_thirty_rounds(doubled, compilations):
    options = {"data": doubled, "settings": {"rounds": 30}, "bots": QUICK_BOTS}
    characters = simulate(games=120, jobs=1, **options).to_json()["cells"][0]["characters"]
    assert [row["appearances"] for row in characters.values()] == [60] * 12
    assert not compilations
    book = read_book(settings={"rounds": 30}, folder=doubled)
    games = transcripts(new_match(**options), [0, 6])
    tables = [rescore(game, book) for game in games]
    assert any(city.endswith("X") for table in tables for city, _ in table.claimed)
    assert len({turn["event"] for turn in games[0]["turns"]}) == 48


def test_a_seventh_character_with_a_mix_of_skills(tmp_path, compilations):
    folder = shutil.copytree(DATA, tmp_path / "seven")
    with (folder / "characters.csv").open("a") as file:
        file.write("pilot,MIA,delta_gold,10,0,0,10,0,0,20,60,0\n")
    with (folder / "rules.toml").open("a") as file:
        file.write("\n[characters.pilot]\nnew_city_vp = 2\nstay_discount_percent = 30\nincome_vp = 50\n")
    characters = simulate(data=folder, games=70, jobs=1, bots=QUICK_BOTS).to_json()["cells"][0]["characters"]
    assert (characters["pilot"]["appearances"], characters["pilot"]["win_rate"]) == (60, 1)
    assert not compilations
    for game in transcripts(new_match(data=folder, bots=QUICK_BOTS), range(3)):
        rescore(game, read_book(folder=folder))
