"""The party: everyone has a turn running at once, in waves of three stages under one timer.

A round stays live to the end of the guessing, so that a guess at it can still be counted.
"""

from bot.rules.model.events import Ending, HandDealt, Live, News, Notice, SketchShown, Stage, TimeRunningOut
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round, only_people
from bot.rules.model.settings import MAX_BARREN_WAVES, Pace
from bot.rules.model.state import Game
from bot.rules.model.views import AllHands, Cause, Outcome, Phase, Watch
from bot.rules.modes import party_deal, party_show, party_show_view, party_sides
from bot.rules.play import checks, deadlines, lifecycle, live_posts, seating, timers, visibility
from bot.rules.play.move import Move
from bot.rules.play.scoring import barren_turns

LAST_CALL = {Phase.DRAWING: 30, Phase.GUESSING: 15}
"""The most seconds that are left once `MOST` of the people are done."""
LAST_CALL_ON_PAPER = 60
"""The same for drawing, while someone may still have a photo to take and send."""
MOST = 3 / 4
REFRESH = 8
"""The post that says who is awaited is rewritten at most this often, in seconds."""


# What the shared rules ask of a mode


def ending(game: Game) -> Ending | None:
    return Ending.BARREN if barren_turns(game) >= MAX_BARREN_WAVES else None


def deal(move: Move) -> None:
    party_deal.deal_wave(move)
    timers.enter(move, Phase.DRAWING)


def up_next(game: Game) -> int | None:
    """Everyone sends at once. This is for a tabletop rematch, which starts on the dealer's left."""
    order = seating.clockwise(game, seating.dealers_seat(game), game.cycle + 1)
    return order[0] if order else game.dealer.id


def timer_length(game: Game) -> float:
    lengths, second = game.timers, any(round_.number == 2 for round_ in _wave(game))
    if game.phase is Phase.GUESSING:
        full = lengths.guess[second]
    else:
        full = lengths.draw[second] + game.time_for_paper
    return min(full, _last_call(game) or full)


def live_post(game: Game) -> Live:
    stage = Stage(
        wave=game.party.wave,
        phase=game.phase,
        card=game.live[0].card,
        players=len(_players(game)),
        awaited=visibility.people(game, tuple(sorted(game.must_act, key=game.seat))),
        last_call=_last_call(game) is not None and bool(only_people(game.must_act)),
        post=0,
        deadline=None,
    )
    return live_posts.with_timer(game, stage)


def hands(game: Game) -> list[Live]:
    dealt = visibility.sketch_dealt if game.phase is Phase.GUESSING else visibility.hand_dealt
    return [dealt(game, round_, user) for user, round_ in _holders(game).items()]


def my_cards(game: Game, user: int) -> HandDealt | SketchShown | Watch | AllHands:
    """First their hand, then the sketch that they are to guess, and then the guesses at their own."""
    guessing = game.phase is Phase.GUESSING
    require(game.live, checks.why_idle(game, user))
    if game.only_deals(user):
        return AllHands(tuple(visibility.watch(game, round_, user) for round_ in game.live), guessing)
    if guessing and user in game.must_act:
        require(not game.halt, Reason.PAUSED)
        return visibility.sketch_dealt(game, game.round(game.key_for(user, sending=False)), user)
    require(any(game.sees_hand(user, round_) for round_ in game.live), checks.why_idle(game, user))
    return visibility.cards_in(game, game.round(game.key_for(user, sending=True)), user)


def recent_rounds(game: Game) -> list[Round]:
    return _wave(game)


def secret_turns(game: Game) -> set[int]:
    return party_show_view.secret_turns(game)


def cue(move: Move) -> None:
    if move.game.phase is Phase.SHOW:
        party_show.cue(move)
    else:
        live_posts.rewrite(move)


def sketch_sent(move: Move, key: int) -> None:
    _take_stock(move)


def guessing_over(move: Move, key: int, cause: Cause) -> None:
    if cause in (Cause.TAKEN_DOWN, Cause.VOID):
        _kill(move, move.game.round(key))
    _take_stock(move)


def move_on(move: Move, cause: Cause) -> None:
    if move.game.phase is Phase.DRAWING:
        _begin_guessing(move)
    elif move.game.phase is Phase.GUESSING:
        _begin_show(move)
    elif cause is Cause.TIME:
        party_show.next_beat(move)
    else:
        party_show.finish(move)


def mend(move: Move) -> None:
    game = move.game
    for round_ in game.live:
        (sender,), (receiver,) = round_.senders, round_.receivers
        if not round_.sent and not game.is_here(sender):
            _kill(move, round_)
        elif round_.guessers and not game.is_here(receiver):
            _kill(move, round_, cut_short=True)
            if game.is_here(sender):
                move.tell(Notice(News.NO_RECEIVER, game.person(receiver), to=sender))
    _take_stock(move)


# From one stage to the next


def _take_stock(move: Move) -> None:
    """Call this when a player may have finished or left. It ends the stage or shortens its timer."""
    game, timer = move.game, move.game.timer
    assert timer is not None
    if not game.must_act and not any(round_.pending for round_ in game.live):
        move_on(move, Cause.FOUND)
        return
    party_sides.hand_out(move)
    live_posts.close_hands(move, keep=tuple(_holders(game)))
    left, last_call = deadlines.seconds_left(timer, move.now), _last_call(game)
    if last_call and left > last_call:
        timers.shorten(move, last_call)
        # The canvas shows the shorter timer. Anyone else would not notice a post being edited.
        if not game.halt and (unaware := visibility.people(game, _on_paper(game))):
            view = visibility.round_view(game, game.live[0])
            move.tell(TimeRunningOut(view, game.phase, unaware, last_call, last_call=True))
    elif timer.cue is None and (left > REFRESH or timer.deadline is None):
        move.set_timer(cue=left - REFRESH)


def _begin_guessing(move: Move) -> None:
    for round_ in move.game.live:
        if round_.sent:
            move.set_round(round_.key, arrivals=())
        else:
            _kill(move, round_)
    game = move.game
    if not game.live:
        _begin_show(move)
        return
    for round_ in _wave(game):
        if round_.outcome and not round_.cut_short and game.here(round_.receivers):
            move.tell(Notice(News.NO_SKETCH, game.person(round_.senders[0]), to=round_.receivers[0]))
    timers.enter(move, Phase.GUESSING)


def _begin_show(move: Move) -> None:
    closed = [lifecycle.close_round(move, round_.key) for round_ in move.game.live]
    timers.stop(move, Phase.SHOW)
    lifecycle.send_away_the_silent(move)
    goes_on = not lifecycle.ending(move)
    waiting = tuple(
        round_.turn
        for round_ in closed
        if goes_on
        and round_.number == 1
        and round_.outcome is Outcome.MISSED
        and not round_.cut_short
        and move.game.here(round_.receivers)
    )
    over = tuple(round_.turn for round_ in closed if round_.turn not in waiting)
    move.set_party(waiting=waiting, unshown=(*move.game.party.unshown, *over))
    party_show.begin(move)


def _kill(move: Move, round_: Round, *, cut_short: bool = False) -> None:
    """End the round's turn, with its cards dead."""
    lifecycle.close_round(move, round_.key, cut_short=cut_short)
    move.set_party(unshown=(*move.game.party.unshown, round_.turn))


def _wave(game: Game) -> list[Round]:
    return [round_ for round_ in game.rounds if round_.wave == game.party.wave]


def _players(game: Game) -> tuple[int, ...]:
    """Those who were dealt into this wave and are still here."""
    return game.here(tuple(round_.senders[0] for round_ in _wave(game)))


def _holders(game: Game) -> dict[int, Round]:
    """Those who need a hand in Discord. Whoever draws on after sending is on the canvas, and needs none."""
    rounds = (round_ for round_ in game.live if game.phase is Phase.GUESSING or not round_.sent)
    return {user: round_ for round_ in rounds for user in game.awaited(round_)}


def _last_call(game: Game) -> int | None:
    people = len(only_people(_players(game)))
    most_are_done = people and people - len(only_people(game.must_act)) >= MOST * people
    if not most_are_done or game.settings.pace is Pace.BY_POST:
        return None
    return LAST_CALL_ON_PAPER if _on_paper(game) else LAST_CALL[game.phase]


def _on_paper(game: Game) -> tuple[int, ...]:
    """The people whose sketch is awaited, and who are not drawing it on the canvas."""
    drawing = game.live if game.phase is Phase.DRAWING else ()
    elsewhere = (round_ for round_ in drawing if not (game.canvas and round_.on_canvas))
    return only_people(tuple(user for round_ in elsewhere for user in game.awaited(round_)))
