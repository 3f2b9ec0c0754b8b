"""Design health: what miles are spent on, which cards come up, and how early the winner shows."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from odyssey_sim.effects.health import with_effects
from odyssey_sim.engine.abilities import Content, Health, Usage
from odyssey_sim.engine.sitting import WHOLE_WIN
from odyssey_sim.games.frequent_flyer.rules.schema import Rules
from odyssey_sim.games.frequent_flyer.rules.terms import CABINS, REDEMPTIONS
from odyssey_sim.games.frequent_flyer.rules.wording import describe_card
from odyssey_sim.results.result import Table
from odyssey_sim.results.rows import Row
from odyssey_sim.results.shared_rows import Lead
from odyssey_sim.stats.intervals import Moments, rate_estimate


class Redemptions(Row):
    bought: Annotated[Mapping[str, float], ".2f"]
    miles_left: Annotated[float, ",.0f"]


class CardDraws(Row):
    deck: str
    card: str
    effect: str
    copies: int
    per_game: Annotated[float, ".2f"]


def health(rules: Rules, usage: Usage) -> Health:
    tables = {
        "redemptions": Table.of(
            "Redemptions bought in a game, and miles left at its end, by home city",
            _redemptions(rules, usage),
            "Use shows the bots' taste. To measure worth, switch a redemption off or change its price.",
            "details",
        ),
        "cards": Table.of("Cards drawn in a game", _cards(rules, usage), shown="details"),
        "leads": Table.of(
            "How often the leader after a round goes on to win",
            _leads(usage),
            "The leader has the most visits. Each row counts the games that went on after that round.",
            "never",
        ),
    }
    stopped = usage.measures["turn_limit_reached"]  # as a rate, a few in a million would read as none
    remarks = [f"The turn limit ended {stopped:,} of {usage.games:,} games."] if stopped else []
    own = Health(tables, _content(rules, usage), remarks)
    return with_effects(own, rules.effects, usage, rules.printed_name)


def _redemptions(rules: Rules, usage: Usage) -> Iterator[Redemptions]:
    for number, home in enumerate(rules.city_order):
        if games := usage.appearances.get(home):
            bought = dict(
                zip(REDEMPTIONS, (usage.counters["redemptions"][number] / games).tolist(), strict=True)
            )
            yield Redemptions(
                character=home, bought=bought, miles_left=int(usage.counters["miles_left"][number]) / games
            )


def _cards(rules: Rules, usage: Usage) -> Iterator[CardDraws]:
    for cabin, deck, drawn in zip(CABINS, rules.decks, usage.counters["cards_drawn"], strict=True):
        for (key, card), draws in zip(deck.items(), drawn, strict=False):
            if card.copies:
                effect, per_game = describe_card(rules, card), int(draws) / usage.games
                yield CardDraws(deck=cabin, card=key, effect=effect, copies=card.copies, per_game=per_game)


def _leads(usage: Usage) -> Iterator[Lead]:
    """Only while most games go on, since those that last longer are the close ones."""
    survivors = [int(games) for games in usage.counters["rounds_survived"] if 2 * games > usage.games]
    for number, games in enumerate(survivors):
        wins, whole = int(usage.counters["leader_wins"][number]), WHOLE_WIN**2
        # As if each game gave all or nothing: ties for the lead only make the true interval narrower.
        moments = Moments(games, games, games, wins, wins * whole, wins)
        yield Lead(
            round=number + 1, leader_win_rate=rate_estimate(moments, len(survivors), whole), games=games
        )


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
