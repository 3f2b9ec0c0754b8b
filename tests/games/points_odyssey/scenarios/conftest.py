import pytest

from tests.games.points_odyssey.scenarios.stage import Stage


@pytest.fixture
def new_game():
    """Start a `Stage`, and end its thread after the test."""
    started = []

    def start(*characters, **options):
        started.append(Stage(*characters, **options))
        return started[-1]

    yield start
    for game in started:
        game.close()
