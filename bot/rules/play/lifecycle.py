"""The steps that a game takes in any mode: dealing the next cards, closing a round, and ending."""

from msgspec.structs import replace

from bot.rules.model.events import Album, AwardsGiven, Ending, GameEnded, LobbyClosed, News, Notice
from bot.rules.model.round_state import Round, only_people
from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.show_views import Awards
from bot.rules.model.state import Game
from bot.rules.model.views import Halt, Outcome, Phase, Presence
from bot.rules.play import seating, timers, visibility
from bot.rules.play.awards import awards
from bot.rules.play.move import Move
from bot.rules.play.record import record
from bot.rules.play.results import is_ranked
from bot.rules.play.scoring import score_card

LAPSES_UNTIL_AWAY = 2
LATEST_GUESSES = 20
"""What a round that is over keeps besides its best and its applauded guesses, for the table of results."""


def players_here(game: Game) -> int:
    return sum(player.presence is Presence.HERE for player in game.players)


def enough_players(game: Game) -> bool:
    return players_here(game) >= MIN_PLAYERS


def seats_taken(game: Game) -> int:
    return sum(player.presence is not Presence.LEFT for player in game.players)


def deal_next(move: Move) -> None:
    """Deal the next cards, unless the game is over or has to wait."""
    timers.stop(move, Phase.BETWEEN_TURNS)
    if reason := ending(move):
        end_game(move, reason)
    elif move.game.halt:
        return
    elif move.game.computers and not move.game.attended:
        timers.halt(move, Halt.NO_PEOPLE)
    elif not enough_players(move.game):
        timers.halt(move, Halt.TOO_FEW)
    else:
        move.mode.deal(move)


def go_on(move: Move) -> None:
    """End a pause."""
    timers.go_on(move)
    if move.game.phase is Phase.BETWEEN_TURNS:
        deal_next(move)


def ending(move: Move) -> Ending | None:
    game = move.game
    if any(seat.cards >= game.settings.cards_to_win for seat in score_card(game).seats):
        return Ending.CARDS
    out_of_time = game.time_limit is not None and move.now >= game.time_limit and not game.halt
    return move.mode.ending(game) or (Ending.TIME_LIMIT if out_of_time else None)


def hand_paper(move: Move, user: int) -> None:
    """Whoever has to draw and has no sheet gets a fresh stack."""
    if not move.game.players[move.game.seat(user)].sheets:
        move.set_player(user, sheets=seats_taken(move.game))


def close_round(move: Move, key: int, *, cut_short: bool = False) -> Round:
    round_ = move.game.round(key)
    cut_short = cut_short or round_.cut_short or move.game.nobody_saw(round_)
    wrong = visibility.all_wrong(move.game, round_, round_.guesses)
    kept = {guess.id for guess in (*wrong[: visibility.BEST_WRONG], *round_.guesses[-LATEST_GUESSES:])}
    applauded = {clap.guess for clap in round_.applause}
    return move.set_round(
        key,
        outcome=Outcome.RECEIVED if round_.found else Outcome.MISSED if round_.sent else Outcome.UNSENT,
        cut_short=cut_short and not round_.found,
        ended=move.now,
        guesses=tuple(guess for guess in round_.guesses if guess.id in kept or guess.id in applauded),
        more_wrong=len(wrong[visibility.BEST_WRONG :]),
        arrivals=(),
        talk=(),
    )


def send_away_the_silent(move: Move) -> None:
    for player in move.game.players:
        if player.presence is Presence.HERE and len(player.lapses) >= LAPSES_UNTIL_AWAY:
            move.set_player(player.person.id, presence=Presence.AWAY)
            move.tell(Notice(News.AWAY, player.person))
    pass_the_deal(move)


def pass_the_deal(move: Move, *, leaving: bool = False) -> None:
    """If the dealer is not here or is `leaving`, the next person on their left becomes the dealer."""
    game = move.game
    if not leaving and (game.only_deals(game.dealer.id) or game.is_here(game.dealer.id)):
        return
    order = seating.clockwise(game, seating.dealers_seat(game), game.cycle + 1)
    heirs = [user for user in only_people(order) if user != game.dealer.id]
    if leaving:  # rather than stay with someone who has gone, the powers go to a player who is away
        away = (player.person.id for player in game.players if player.presence is Presence.AWAY)
        heirs += [user for user in away if user != game.dealer.id]
    if heirs:
        move.set(dealer=game.person(heirs[0]), settings=replace(game.settings, dealer_plays=True))
        move.tell(Notice(News.DEALS, move.game.dealer))


def end_game(move: Move, reason: Ending) -> None:
    for round_ in move.game.live:
        close_round(move, round_.key, cut_short=True)
    timers.stop(move, Phase.OVER)
    move.set(halt=None, idle_until=None)
    game = move.game
    if game.traits.alone:
        return
    if not game.rounds:
        move.tell(LobbyClosed(reason))
        return
    scores = score_card(game)
    stories = tuple(visibility.story(game, turn, with_guesses=True) for turn in game.turns)
    move.tell(Album(stories, scores, record(game)))
    if (won := awards(game)) != Awards():
        move.tell(AwardsGiven(won, tuple(round_.key for round_ in game.rounds if round_.sent)))
    move.tell(GameEnded(reason, scores, is_ranked(game)))  # last, so that the winner stays on screen
