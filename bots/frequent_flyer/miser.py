"""Never spends a mile, and takes the nearest open city when it has the choice."""

from odyssey_sim.games.frequent_flyer.kit import Rules, Seat, Table, jit


@jit
def take_turn(rules: Rules, table: Table, me: Seat) -> None:
    """Buying nothing leaves the turn to the dice."""
