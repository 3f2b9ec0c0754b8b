"""The fields that the release's docs gave a bot to read, each used as a bot would use it."""

import contextlib
import io
from pathlib import Path

import odyssey_sim

FIELDS = {
    "points-odyssey": """
        table.player_count table.round_number table.goals[0] table.award_tickets[rules.bank_count]
        table.claimed[3] table.tickets_in_deck table.meter table.available_characters
        table.turn.build_left table.turn.travel_left table.turn.transfers_made
        player.character player.home player.city player.vp player.balances[0] player.card_count
        player.cards[:player.card_count][-1] player.spend_needed[player.cards[0]] player.visited
        player.segments player.nights player.open_tickets player.goal_progress[0]
        player.balances.sum() player.balances[:rules.bank_count].max() sum(player.balances)
        me.number me.hand.count me.hand.tickets[0] me.hand.progress[0] me.offer.count me.offer.fewest
        me.offer.most me.offer.tickets[0] me.weights[0] kit.roll(me.dice,6) me.memory.notes[31]
        rules.rounds rules.race_goals rules.tickets[5].origin rules.tickets[5].destination
        rules.tickets[5].vp rules.tickets[5].penalty rules.hotels[5].city rules.hotels[5].brand
        rules.hotels[5].price rules.hotels[5].vp rules.cards[5].bank rules.cards[5].signup_bonus
        rules.cards[5].min_spend rules.characters[5].income_vp rules.characters[5].stay_vp
        rules.characters[2].new_city_vp rules.characters[0].ticket_vp rules.fewest_miles[1,2]
        rules.hops[1,2] rules.city_count rules.card_count rules.hotel_count rules.ticket_count
        rules.character_count rules.category_count rules.achievement_count rules.bank_count
        rules.first_brand rules.programme_count
        player.balances[0]*rules.hotels[5].price*rules.cards[5].signup_bonus rules.fewest_miles[1,2]**3
        1<<rules.tickets[5].vp+40 1<<me.hand.tickets[0]%20+40 table.claimed[3]-1
    """,
    "frequent-flyer": """
        table.player_count table.round_number player.home player.city player.destination player.position
        player.cabin player.miles player.marks[2] player.score player.cities_needed player.turns_to_lose
        rules.city_count rules.prices[kit.UPGRADE] rules.flights[1,2].spaces rules.flights[1,2].miles
        rules.flights[1,2].icons[4] rules.flight_turns[1,2] rules.turns_to_cover[kit.COACH,30]
        me.number me.weights[0] kit.roll(me.dice,6) me.memory.notes[31] me.scratch.city_costs[0]
    """,
}
READER = """
from odyssey_sim.games.{package} import kit

WEIGHTS = kit.Weights()
WEIGHTS.add("weight", 0.25, 0, 1, "a weight")

{decorator}
def take_turn(rules, table, me):
    player = table.players[me.number]
    if table.round_number == 2 and me.number == 1:
        {prints}
"""


def as_read(game, decorator):
    """By a bot that is written to the current folder."""
    fields = FIELDS[game].split()
    prints = "\n        ".join(f"print({field})" for field in fields)
    text = READER.format(package=game.replace("-", "_"), decorator=decorator, prints=prints)
    Path("reader.py").write_text(text)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        odyssey_sim.replay(game=game, bots="reader.py")
    return dict(zip(fields, map(float, printed.getvalue().split()), strict=True))
