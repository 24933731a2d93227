"""Counting applause, and ranking a round's wrong guesses by it. Nothing here changes a game."""

from bot.rules.model.events import CHANNEL
from bot.rules.model.round_state import Guessed, Round
from bot.rules.model.show_views import Applause, Quip
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Said
from bot.rules.play import visibility, withholding
from bot.rules.play.word_gate import WordGate


def fans(round_: Round, guess: int | None = None) -> list[int]:
    """Who has applauded a round's sketch, or one of the guesses at it."""
    return [clap.by for clap in round_.applause if clap.guess == guess]


def applause(game: Game, round_: Round, viewer: int, guess: Guessed | None = None) -> Applause:
    given = fans(round_, guess.id if guess else None)
    barred = (*given, *((guess.by,) if guess else round_.senders))
    invited = game.phase is not Phase.OVER and game.at_table(viewer)
    there = guess is not None or withholding.may_show(game, round_.key, viewer)
    return Applause(len(given), viewer in given, invited and there and viewer not in barred)


def wrong_guesses(game: Game, round_: Round) -> list[Guessed]:
    """The distinct wrong guesses that may be repeated, side guesses included, the best first.

    Without applause, the receiver's come first, and a close one before the others.
    """

    def merit(guess: Guessed) -> tuple[int, bool, bool]:
        return len(fans(round_, guess.id)), guess.by in round_.receivers, guess.close

    guesses = (guess for guess in (*round_.guesses, *round_.side_guesses) if guess.by not in game.kicked)
    # Of two guesses with the same words, the better one has to come later.
    return sorted(visibility.all_wrong(game, round_, sorted(guesses, key=merit)), key=merit, reverse=True)


def quip(game: Game, round_: Round, guess: Guessed, viewer: int = CHANNEL) -> Quip:
    said = Said(game.person(guess.by), WordGate(game).masked(guess.text))
    return Quip(
        round_.key, guess.id, said, guess.by not in round_.receivers, applause(game, round_, viewer, guess)
    )


def side_finders(round_: Round) -> tuple[int, ...]:
    return tuple(side.by for side in round_.sides if all(side.found))
