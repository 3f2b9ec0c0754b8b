import re
from collections import Counter

from odyssey_sim.engine.registry import get_game
from odyssey_sim.present.printing.cards import card_html
from odyssey_sim.present.printing.components import cards_of
from odyssey_sim.rules.rulesets import load_ruleset


def cards(game="points-odyssey", variant="base", **settings):
    return cards_of(load_ruleset(get_game(game), variant, settings))


def words(card):
    return " ".join(re.sub("<[^>]*>", " ", card_html(card)).split()).replace("\N{EN DASH}", "-")


def copies(found):
    counts = Counter()
    for key, card in found.items():
        counts[key.partition(".")[0]] += card.copies
    return counts


def test_every_component_of_the_rulebooks_has_a_card():
    assert copies(cards()) == {"characters": 6, "cards": 12, "tickets": 40, "events": 24, "achievements": 10}
    assert copies(cards("frequent-flyer")) == {"coach_cards": 45, "first_class_cards": 25}


def test_a_card_gives_its_figures():
    found = cards()
    assert words(found["cards.amex_gold"]) == (
        "Amex credit card, premium Gold Card 20,000 Amex points once you have spent $3,000 on it "
        "Amex points a dollar Dining 4 Groceries 3 Flights 3 Everything else 1"
    )
    assert words(found["tickets.NYC-LAX"]).endswith("New York to Los Angeles 11 VP Lose 4 VP if unfinished.")
    assert "5 VP Needs 5 nights with Hyatt." in words(found["achievements.hyatt_week"])
    assert "You earn 3 times the points on gas this turn." in words(found["events.road_trip"])
    executive = words(found["characters.executive"])
    assert "Starts in Atlanta, with Sapphire Preferred." in executive
    assert "Scores 2 VP at every income." in executive
    assert executive.endswith(
        "Dining 1-20 Travel 21-35 Transit 36-40 Hotels 41-65 Flights 66-90 Other 91-100"
    )


def test_a_variant_shows_on_the_cards():
    assert cards(variant="sprint")["achievements.road_warrior"].figure == "2"  # half of 5, rounded down
    consultant = words(cards(variant="second-edition")["characters.consultant"])
    assert "a random home" in consultant
    assert "you gain 11 VP" in consultant
    home = cards("frequent-flyer", **{"cities.seattle.extra_miles": 1500})["cities.seattle"]
    assert words(home) == "Home city Seattle Start with 1,500 extra miles."


def test_a_name_stays_text():
    card = cards(**{"cards.bilt.name": "<img src=x> & Co"})["cards.bilt"]
    assert "&lt;img src=x&gt; &amp; Co" in card_html(card)


def test_one_poor_rate_is_an_exception_to_everything_else():
    card = cards(**{"cards.freedom_unlimited.rates.rent": 0})["cards.freedom_unlimited"]
    assert card.facts == [("Rent", "0"), ("Everything else", "1.4")]
