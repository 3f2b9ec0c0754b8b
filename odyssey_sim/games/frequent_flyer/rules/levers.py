"""What studies may change: to explain a home city's result, to test it, or to even it out."""

from odyssey_sim.effects.levers import effect_factors, effect_knobs
from odyssey_sim.engine.abilities import Factor, Knob, Reading
from odyssey_sim.games.frequent_flyer.rules.limits import MAX_PLAYERS, MAX_SPACES
from odyssey_sim.games.frequent_flyer.rules.schema import City, Rules

_MOST_EXTRA_MILES, _MILES_STEP = 20_000, 500


def factors(rules: Rules, home: str) -> list[Factor]:
    """A home differs from the others by its place on the map, which cannot be taken away, and by these."""
    miles, meaning = rules.cities[home].extra_miles, City.model_fields["extra_miles"].description or ""
    own = [Factor("extra_miles", f"cities.{home}.extra_miles", miles, 0, meaning)] if miles else []
    return [*own, *effect_factors(rules.effects, f"cities.{home}", rules.printed_name)]


def knobs(rules: Rules) -> list[Knob]:
    def extra_miles(entry: str, miles: int) -> Knob:
        return Knob(f"{entry}.extra_miles", miles, 0, max(_MOST_EXTRA_MILES, miles), _MILES_STEP)

    found = [
        extra_miles(f"cities.{home}", city.extra_miles)._replace(character=home)
        for home, city in rules.cities.items()
    ]
    found += effect_knobs(rules.effects, "cities")
    for seat in map(str, range(1, MAX_PLAYERS + 1)):
        miles = rules.seats[seat].extra_miles if seat in rules.seats else 0
        found.append(extra_miles(f"seats.{seat}", miles)._replace(by_default=seat != "1"))
    return found


def readings(rules: Rules) -> list[Reading]:
    """The assumed components count too: a verdict that needs this very board or deck is not safe."""
    found = []
    if rules.straight_home and rules.cities_to_visit < len(rules.cities):
        meaning = "a player with enough cities still rolls, and may choose home only as any other city"
        found.append(Reading("roll-for-home", meaning, {"straight_home": False}))
    if not any(flight.spaces or flight.icons for flight in rules.flights.values()):
        scale, longest = rules.board.miles_per_space, max(flight.miles for flight in rules.flights.values())
        for name, words, changed in (
            ("long-board", "half as many spaces again", scale * 2 // 3),
            ("short-board", "a third fewer spaces", scale * 3 // 2),
        ):
            if longest / MAX_SPACES < changed <= longest and changed != scale:
                found.append(Reading(name, f"flights have {words}", {"board.miles_per_space": changed}))
        if rules.board.icon_spacing:
            found.append(Reading("no-cards", "the assumed cards are left out", {"board.icon_spacing": 0}))
    return found
