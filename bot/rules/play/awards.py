"""The awards at the end of a party. They change no score."""

from collections import Counter

from bot.rules.model.round_state import Round, only_people
from bot.rules.model.show_views import Awards, BestGuess, BestSketch, SharpestEye
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, RoundStory
from bot.rules.play import applause, visibility, withholding


def awards(game: Game) -> Awards:
    """For a game that is over. A round that is void or may not be shown wins nothing for anyone."""
    if not game.traits.awards:
        return Awards()
    rounds = [round_ for round_ in game.rounds if withholding.may_show(game, round_.key) and not round_.void]
    return Awards(_best_sketch(game, rounds), _best_guess(game, rounds), _sharpest_eye(game, rounds))


def _best_sketch(game: Game, rounds: list[Round]) -> BestSketch | None:
    """The most applauded sketch by a person. After applause, what counts is how well it was understood."""

    def merit(round_: Round) -> tuple[int, int, int]:
        finders = (round_.outcome is Outcome.RECEIVED) + len(applause.side_finders(round_))
        misses = sum(not guess.right for guess in round_.guesses)
        return len(applause.fans(round_)), finders * len(round_.messages), -misses

    best = max((round_ for round_ in rounds if only_people(round_.senders)), key=merit, default=None)
    if best is None or not any(merit(best)[:2]):
        return None
    under = (_told(game, game.rounds_of(best.turn)[0]),) if best.contains_first else ()
    return BestSketch(_told(game, best), merit(best)[0], under)


def _best_guess(game: Game, rounds: list[Round]) -> BestGuess | None:
    """Only applause can tell what is funny. A tie goes to the guess at the more applauded sketch."""
    quips = [
        (applause.quip(game, round_, guess), round_)
        for round_ in sorted(rounds, key=lambda round_: -len(applause.fans(round_)))
        for guess in applause.wrong_guesses(game, round_)[:1]
        if applause.fans(round_, guess.id)
    ]
    if not quips:
        return None
    quip, round_ = max(quips, key=lambda pair: pair[0].applause.count)
    return BestGuess(_told(game, round_), quip.said, quip.applause.count)


def _sharpest_eye(game: Game, rounds: list[Round]) -> SharpestEye | None:
    """The person who named most messages, and among those the one with fewest wrong guesses."""
    found, missed = Counter[int](), Counter[int]()
    for round_ in rounds:
        found.update(finder for finder in round_.finders if finder is not None)
        found.update({side.by: sum(side.found) for side in round_.sides})
        missed.update(guess.by for guess in (*round_.guesses, *round_.side_guesses) if not guess.right)
    people = (user for user in only_people(game.seated) if user not in game.kicked)
    merit = {user: (found[user], -missed[user]) for user in people if found[user] and game.at_table(user)}
    best = tuple(user for user in merit if merit[user] == max(merit.values()))
    return SharpestEye(visibility.people(game, best), found[best[0]]) if best else None


def _told(game: Game, round_: Round) -> RoundStory:
    return visibility.story(game, round_.turn).rounds[round_.number - 1]
