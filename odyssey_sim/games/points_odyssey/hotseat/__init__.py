"""A game in the terminal. A person is a bot whose hooks ask at the keyboard, so the engine is the same."""

from collections.abc import Sequence
from dataclasses import replace

from odyssey_sim.core.errors import BotError
from odyssey_sim.games.points_odyssey.hotseat.person import Person
from odyssey_sim.games.points_odyssey.hotseat.terminal import Quit, Terminal
from odyssey_sim.games.points_odyssey.views.narration import Narrator
from odyssey_sim.matches.bot_specs import BotMix, resolve_bot
from odyssey_sim.matches.match import Match

_PERSON = "by hand"


def play_hotseat(match: Match, index: int, people: Sequence[int]) -> None:
    """People take these seats (from 0) of `match.seating`, and the match's bots keep the others."""
    terminal = Terminal(is_shared=len(people) > 1)
    person = Person(match.ruleset.rules, terminal, before_asking=lambda: narrator.flush())
    seated = _with_people(match, person, people)
    narrator: Narrator = Narrator(seated, terminal.announce, show_hands=False)

    try:
        terminal.announce(
            f"{match.game.title}, variant {match.ruleset.name}: game {index} of seed {match.seed}"
        )
        terminal.announce("Answer with a number from the menu. 'help' lists what else you can type.")
        try:
            seated.play([index], narrator)
        finally:
            terminal.hide()
    except Quit:
        terminal.announce("The game was left unfinished.")
    except KeyboardInterrupt:
        terminal.announce("\nThe game was left unfinished.")
        raise
    except BotError as failure:
        # Its last line is a replay command, which could not repeat the people's moves.
        raise BotError(str(failure).rpartition("\n")[0] or str(failure)) from failure


def _with_people(match: Match, person: Person, people: Sequence[int]) -> Match:
    game = match.game
    hooks = {name: getattr(person, name) for name in game.engine.hooks}
    keyboard = replace(resolve_bot(game, game.default_bots[0]), name=_PERSON, stand_ins=hooks)
    # A bot with stand-ins is not run again to locate a crash, which would ask the people everything twice.
    bots = [replace(bot, stand_ins=bot.hooks(game)) for bot in match.bots.distinct]
    seating = [(who, _PERSON if seat in people else bot) for seat, (who, bot) in enumerate(match.seating)]
    return replace(match, bots=BotMix((*bots, keyboard)), seating=tuple(seating))
