"""Design health: what miles are spent on, which cards come up, and how early the winner shows."""

from odyssey_sim.contract.abilities import Content, Health, Usage
from odyssey_sim.contract.game import Rows
from odyssey_sim.contract.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS
from odyssey_sim.games.frequent_flyer.views.narration import describe_card
from odyssey_sim.result.result import PERCENT, Table
from odyssey_sim.stats.intervals import Moments, rate_estimate


def health(rules: Rules, usage: Usage) -> Health:
    tables = {
        "redemptions": Table(
            "Redemptions bought in a game, and miles left at its end, by home city",
            _redemptions(rules, usage),
            {**dict.fromkeys(REDEMPTIONS, ".2f"), "miles_left": ",.0f"},
            "Use shows the bots' taste. To measure worth, switch a redemption off or change its price.",
            "details",
        ),
        "cards": Table("Cards drawn in a game", _cards(rules, usage), {"per_game": ".2f"}, shown="details"),
        "leads": Table(
            "How often the leader after a round goes on to win",
            _leads(usage),
            {"leader_win_rate": PERCENT},
            "The leader has the most visits. Each row counts the games that went on after that round.",
            "never",
        ),
    }
    stopped = usage.measures["turn_limit_reached"]  # as a rate, a few in a million would read as none
    remarks = [f"The turn limit ended {stopped:,} of {usage.games:,} games."] if stopped else []
    return Health(tables, _content(rules, usage), remarks)


def _redemptions(rules: Rules, usage: Usage) -> Rows:
    rows = []
    for number, home in enumerate(rules.city_order):
        if appearances := usage.appearances.get(home):
            bought = (int(count) / appearances for count in usage.counters["redemptions"][number])
            miles_left = int(usage.counters["miles_left"][number]) / appearances
            rows.append(
                {"character": home, **dict(zip(REDEMPTIONS, bought, strict=True)), "miles_left": miles_left}
            )
    return rows


def _cards(rules: Rules, usage: Usage) -> Rows:
    return [
        {
            "deck": cabin,
            "card": key,
            "effect": describe_card(rules, card),
            "copies": card.copies,
            "per_game": int(draws) / usage.games,
        }
        for cabin, deck, drawn in zip(CABINS, rules.decks, usage.counters["cards_drawn"], strict=True)
        for (key, card), draws in zip(deck.items(), drawn, strict=False)
        if card.copies
    ]


def _leads(usage: Usage) -> Rows:
    """Only while most games go on, since those that last longer are the close ones."""
    survivors = [int(games) for games in usage.counters["rounds_survived"] if 2 * games > usage.games]
    rows, whole = [], WHOLE_WIN**2
    for number, games in enumerate(survivors):
        wins = int(usage.counters["leader_wins"][number])
        # As if each game gave all or nothing: ties for the lead only make the true interval narrower.
        rate, low, high, _ = rate_estimate(
            Moments(games, games, games, wins, wins * whole, wins), len(survivors), whole
        )
        rows.append({"round": number + 1, "leader_win_rate": rate, "low": low, "high": high})
    return rows


def _content(rules: Rules, usage: Usage) -> list[Content]:
    bought = usage.counters["redemptions"].sum(axis=0)
    content = [
        Content("redemption", name, int(uses))
        for name, uses in zip(REDEMPTIONS, bought, strict=True)
        if getattr(rules.redemptions, name).enabled
    ]
    for cabin, deck, drawn in zip(CABINS, rules.decks, usage.counters["cards_drawn"], strict=True):
        kind = f"{cabin.replace('_', '-')} card"
        content += [
            Content(kind, key, int(uses)) for key, uses in zip(deck, drawn, strict=False) if deck[key].copies
        ]
    return content
