"""Pig: roll to add to the pot, and stop to keep it. A 1 loses the pot, and the highest score wins."""

from pathlib import Path
from typing import Annotated

from odyssey_sim import sdk
from pig_game import engine

Points = Annotated[int, sdk.whole(0, 100)]


class Character(sdk.Section):
    head_start: Points = sdk.setting("points before the first round", default=0)
    consolation: Points = sdk.setting("points for each pot lost", default=0)


class Schema(sdk.Section):
    rounds: Annotated[int, sdk.whole(1, 100)] = sdk.setting("turns for each player")
    sides: Annotated[int, sdk.whole(2, 20)] = sdk.setting("of the die")
    characters: dict[sdk.Id, Character] = sdk.setting("by id", max_length=sdk.MAX_CAST)


def pack(schema: Schema) -> engine.Rules:
    rules = sdk.new(engine.Rules)
    rules.rounds, rules.sides = schema.rounds, schema.sides
    for number, character in enumerate(schema.characters.values()):
        rules.head_start[number], rules.consolation[number] = character.head_start, character.consolation
    return rules


class Pig(sdk.Game, sdk.HasLevers):
    id = "pig"
    title = "Pig"
    score_unit = "points"
    player_counts = range(2, 5)
    schema = Schema
    sources = ("pots", "skills")
    data_folder, bots_folder = Path(__file__).with_name("data"), Path(__file__).with_name("bots")
    default_bots = ("steady",)
    engine = sdk.Engine(
        rules_record=engine.Rules,
        state_record=engine.State,
        hook_records=(engine.Rules, engine.Table, engine.Seat),
        hooks={"take_turn": None},
        pack=pack,
        play_game=engine.play_game,
    )

    def characters(self, rules: Schema) -> list[str]:
        return list(rules.characters)

    def measures(self, rules: Schema) -> list[sdk.Measure]:
        return [sdk.Measure("pots_lost", "pots that a player loses", per_player=True)]

    def levers(self, rules: Schema) -> sdk.Levers:
        def factors(who: str) -> list[sdk.Factor]:
            skills = rules.characters[who].model_dump(exclude_defaults=True)
            return [
                sdk.Factor(name, f"characters.{who}.{name}", value, 0, name) for name, value in skills.items()
            ]

        return sdk.Levers(factors)


GAME = Pig()
