"""What a person can choose from: games, rules, opponents and characters."""

from typing import cast

from odyssey_sim.app.workspace import Workspace
from odyssey_sim.bots.specs import built_in_bots
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.words import capitalised
from odyssey_sim.engine.game import Game
from odyssey_sim.play.steps import Json
from odyssey_sim.present.playable import Playable
from odyssey_sim.present.printing.cards import card_html
from odyssey_sim.present.printing.components import cards_of
from odyssey_sim.rules.rulesets import BASE, Ruleset, describe_variant, recipe_files

_LEVELS = {2: ("Easy", "Hard"), 3: ("Beginner", "Easy", "Hard")}
_USUAL_LEVELS = ("Beginner", "Easy", "Medium", "Hard", "Expert")


def about(workspace: Workspace, game: Game) -> Json:
    levels = dict(zip(game.ladder, _LEVELS.get(len(game.ladder), _USUAL_LEVELS), strict=False))
    return {
        "id": game.id,
        "title": game.title,
        "noun": game.character_noun,
        "counts": list(game.player_counts),
        "variants": _variants(workspace, game),
        "levels": list(levels.items()),
        "styles": [
            (each, capitalised(each.replace("-", " "))) for each in built_in_bots(game) if each not in levels
        ],
        "has_quick_bots": game.has_quick_bots,
        "usual_bot": game.default_bots[0],
    }


def _variants(workspace: Workspace, game: Game) -> list[Json]:
    listed = [{"name": BASE, "group": "shipped", "line": "The printed rules."}]
    own, recipes = workspace.own_variants(game), recipe_files(game, workspace.data_of(game))
    for name, path in workspace.variants(game).items():
        try:
            line = describe_variant(game, path)
        except InputError as error:
            line = str(error)
        listed.append(
            {
                "name": name,
                "group": "own" if name in own else "recipe" if name in recipes else "shipped",
                "line": line,
            }
        )
    return listed


def cast_of(game: Game, ruleset: Ruleset) -> dict[str, str]:
    """The characters' names, by id."""
    name = cast(Playable, game).printed_names(ruleset.rules)
    has_characters = game.mode(ruleset.rules).has_characters
    return {key: capitalised(name(key)) for key in game.characters(ruleset.rules) if has_characters}


def line_up(game: Game, ruleset: Ruleset) -> Json:
    """Who can be played under these rules, each with any card that it has."""
    cards = {
        key.partition(".")[2]: each
        for key, each in cards_of(ruleset).items()
        if key.startswith(("characters.", "cities."))
    }
    return {
        "board": cast(Playable, game).board(ruleset.rules),
        "is_drafted": game.mode(ruleset.rules).is_drafted,
        "characters": [
            {"id": key, "name": name, "piece": card_html(cards[key]) if key in cards else None}
            for key, name in cast_of(game, ruleset).items()
        ],
    }
