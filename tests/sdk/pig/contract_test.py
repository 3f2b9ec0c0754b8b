from odyssey_sim.sdk.testing import GameContract


class TestPig(GameContract):
    game = "pig"
