"""The commands that show something and make no move."""

from odyssey_sim.games.points_odyssey.hotseat.entries import fill_slots
from odyssey_sim.games.points_odyssey.hotseat.terminal import aligned
from odyssey_sim.games.points_odyssey.hotseat.views import View

LOOKS = ("players", "map", "cards", "achievements", "characters", "help")

_HELP = [
    ("fly CITY [via CITY | nonstop] [AIRLINE]", "Travel; it transfers what it needs"),
    ("stay BRAND", "Travel; likewise"),
    ("apply CARD, rest BANK, draw", "the Build"),
    ("transfer AMOUNT|all BANK PARTNER", "one is free; a second takes the Build"),
    ("assign CATEGORY|all CARD|best", "free"),
    ("end", "end the turn"),
    ("players, characters", "everyone's standing, and their skills"),
    ("cards, achievements", "what each is worth to you"),
    ("map [CITY]", "a city's routes and hotels"),
    ("quit", "leave the game"),
    ("Leave out any part of a move to choose from a list. The start of a word is enough.",),
]


def look(view: View, what: str, words: list[str]) -> list[str]:
    if what == "map":
        cities = {name: number for number, name in enumerate(view.labels.city.ids)}
        return view.city(fill_slots(words, {"city": cities}).get("city", view.player.city))
    fill_slots(words, {})
    if what == "players":
        return view.everyone()
    if what == "cards":
        return aligned([view.card(number) for number in range(view.rules.card_count)])
    if what == "achievements":
        return view.achievements()
    if what == "characters":
        seats = range(view.table.player_count)
        return aligned([view.character(view.table.players[seat].character) for seat in seats])
    return aligned(_HELP)
