"""The table's one timer, pauses, and the posts that show them."""

from typing import TypeVar

from msgspec.structs import replace

from bot.rules.model.actions import ClockSetBack, HandsHeld, Outage, Repost, SwitchCanvas, TurnTimer
from bot.rules.model.events import HandClosed, HandsLate, Live, Lobby, Paused, TimerTurned
from bot.rules.model.refusals import Reason, require
from bot.rules.model.settings import PAPER_SECONDS, Pace
from bot.rules.model.state import Game, Round, Timer, only_people
from bot.rules.model.views import Halt, Phase, Presence
from bot.rules.play import visibility
from bot.rules.play.move import Move

L = TypeVar("L", bound=Live)

GRACE = 10
"""How long after the deadline an upload still counts."""
INTAKE_WAIT = 10 * 60
"""The timer waits until a picture that arrived in time is read. This limit is only there in case of a bug."""
BLIP = 5
"""A timer may run this much longer than its post says. Past that, the post is rewritten."""
LEAST_AFTER_PAUSE = 5
TAKE_BACK = 15
"""How long an upload can be taken back, once its post is on screen."""
LONG_OUTAGE = 10 * 60
"""After more than this, a game that is not by post comes back paused."""
FAR_OFF = 3600
"""Discord shows a deadline that is further off than this in hours."""


# When things fall due


def warning_lead(timer: Timer) -> float:
    """15 seconds, less for a very short timer, and hours in a game by post."""
    return max(min(15, timer.length // 3), timer.length // 12)


def warning_at(timer: Timer) -> float | None:
    return None if timer.warned or timer.deadline is None else timer.deadline - warning_lead(timer)


def cue_at(timer: Timer) -> float | None:
    return None if timer.cue is None or timer.deadline is None else timer.deadline - timer.cue


def seconds_left(timer: Timer, now: float) -> float:
    return timer.left if timer.deadline is None else max(0, timer.deadline - now)


def glimpse_ends(game: Game, round_: Round) -> float | None:
    noise, timer = round_.noise, game.timer
    if game.phase is not Phase.GUESSING or not noise or not noise.glimpse or round_.hidden:
        return None
    return timer.deadline - timer.length + noise.glimpse if timer and timer.deadline is not None else None


def take_back_ends(game: Game, round_: Round) -> float | None:
    timer = game.timer
    if round_.drawing_left is None or timer is None or timer.deadline is None:
        return None
    return timer.deadline - timer.length + TAKE_BACK


def expiry(game: Game) -> float | None:
    """When the game moves on if nobody does anything."""
    if game.timer is None or game.timer.deadline is None:
        return None
    if game.phase is not Phase.DRAWING:
        return game.timer.deadline
    waits = [arrival.at + INTAKE_WAIT for round_ in game.live for arrival in round_.pending]
    return max([game.timer.deadline + GRACE, *waits])


def next_alarm(game: Game) -> float | None:
    """When the game next needs a `Tick`. None while its timer waits for its post, and once it is over."""
    if game.idle_until is not None or game.timer is None:
        return game.idle_until
    glimpses = (glimpse_ends(game, round_) for round_ in game.live)
    take_backs = (take_back_ends(game, round_) for round_ in game.live)
    moments = (*glimpses, *take_backs, warning_at(game.timer), cue_at(game.timer), expiry(game))
    return min((moment for moment in moments if moment is not None), default=None)


def in_time(move: Move, grace: float = 0) -> bool:
    timer = move.game.timer
    return timer is None or timer.deadline is None or move.now <= timer.deadline + grace


# Starting and stopping


def enter(move: Move, phase: Phase, *, left: float | None = None) -> None:
    """Begin a phase with a fresh timer, or with what was `left` of one. In a pause, its post waits."""
    close_hands(move)
    move.set(phase=phase)
    seconds = move.mode.timer_length(move.game)
    move.set(timer=Timer(move.next_serial(), seconds, seconds, paper=not move.game.canvas))
    if left is not None:
        move.set_timer(left=min(left, seconds))
    if not move.game.halt:
        _announce(move)


def begin_show(move: Move, seconds: float) -> int:
    """Returns the number of its timer, for the post that `starts` it. Nobody is warned of its end."""
    stop(move, Phase.SHOW)
    serial = move.next_serial()
    move.set(timer=Timer(serial, seconds, seconds, warned=True))
    return serial


def shorten(move: Move, seconds: float) -> None:
    """Leave this much time, and say so."""
    timer = move.game.timer
    assert timer is not None
    move.set_timer(left=seconds, deadline=timer.deadline and move.now + seconds, cue=None)
    if not move.game.halt:
        _show_deadline(move)


def stop(move: Move, phase: Phase) -> None:
    close_hands(move)
    move.set(phase=phase, timer=None)


def wait_idle(move: Move) -> None:
    lengths = move.game.settings.timers
    move.set(idle_until=move.now + (lengths.pause if move.game.halt else lengths.idle))


def halt(move: Move, why: Halt) -> None:
    close_hands(move)
    timer = move.game.timer
    if timer and timer.deadline is not None:
        left = min(timer.left, max(timer.deadline - move.now, LEAST_AFTER_PAUSE))
        move.set_timer(left=left, deadline=None)
    move.set(halt=why, halted_at=move.now)
    wait_idle(move)
    post(move)


def go_on(move: Move) -> None:
    _extend_time_limit(move, move.now - move.game.halted_at)
    move.set(halt=None, idle_until=None)
    timer = move.game.timer
    if timer and move.game.phase is Phase.SHOW:
        move.set_timer(deadline=move.now + timer.left)
        move.tell(HandClosed())  # for the pause's post
    elif timer:
        move.set_timer(serial=move.next_serial(), cue=None)
        _announce(move)


def turn_timer(move: Move, action: TurnTimer) -> None:
    timer = move.game.timer
    if move.game.halt or timer is None or timer.serial != action.serial or timer.deadline is not None:
        return
    deadline = move.now + timer.left
    if 0 < action.shown - deadline <= BLIP:  # any more, and the clock was set back while it was posted
        deadline = action.shown
    move.set_timer(deadline=deadline)
    if abs(deadline - action.shown) > BLIP:
        _show_deadline(move)
    elif not move.game.holders:  # a stored game of version 6 or before deals its hands once the timer runs
        _deal_hands(move)


def hands_held(move: Move, action: HandsHeld) -> None:
    """Players whose cards have not come by DM are told in the channel how to get them."""
    game = move.game
    waiting = tuple(user for user in action.players if user in game.must_act)
    if waiting and game.timer and game.timer.serial == action.serial and not game.halt:
        move.tell(HandsLate(visibility.people(game, waiting)))


# Time that is nobody's fault


def outage(move: Move, action: Outage) -> None:
    """Nobody is charged for an outage: a blip is added to the timer, and a longer one turns it again."""
    game = move.game
    if not game.halt:
        _extend_time_limit(move, action.seconds)
    if _goes_unnoticed(move, action.seconds):
        _shift_deadline(move, action.seconds)
        move.set(drift=game.drift + action.seconds)
    elif action.seconds > LONG_OUTAGE and game.idle_until is None and game.settings.pace is not Pace.BY_POST:
        _pause_after_outage(move, action.seconds)
    elif action.seconds <= BLIP or game.idle_until is not None or game.phase is Phase.SHOW:
        _move_deadline(move, action.seconds)
    elif game.timer and game.timer.deadline is not None:
        turn_again(move)
        awaited = only_people(game.must_act)
        if awaited and game.timer.deadline < move.now:  # they watched it run out, and will not see an edit
            move.tell(TimerTurned(visibility.people(game, awaited)))


def _goes_unnoticed(move: Move, seconds: float) -> bool:
    """By post, a countdown of hours is as true after a restart as before, so its post need not be edited."""
    game = move.game
    deadline = game.idle_until or (game.timer and game.timer.deadline) or 0
    by_post = game.settings.pace is Pace.BY_POST
    return by_post and game.drift + seconds <= LONG_OUTAGE and deadline - move.now > FAR_OFF


def turn_again(move: Move) -> None:
    """The whole time once more, on the same post."""
    running = move.game.timer is not None and move.game.timer.deadline is not None
    _refill(move, running=running)
    if running:
        _show_deadline(move)


def _refill(move: Move, *, running: bool) -> None:
    timer, full = move.game.timer, move.mode.timer_length(move.game)
    assert timer is not None
    deadline = move.now + full if running else None
    move.set(timer=Timer(timer.serial, full, full, deadline, paper=not move.game.canvas))


def _pause_after_outage(move: Move, seconds: float) -> None:
    if move.game.phase is Phase.SHOW:
        _move_deadline(move, seconds)
    else:
        _refill(move, running=False)
    halt(move, Halt.OUTAGE)


def clock_set_back(move: Move, action: ClockSetBack) -> None:
    """Every moment that the game holds goes back with the clock, so that as much time is left as before."""
    game, seconds = move.game, action.seconds
    _extend_time_limit(move, -seconds)
    if game.halt:
        move.set(halted_at=game.halted_at - seconds)
    for round_ in game.live:
        move.set_round(round_.key, arrivals=tuple(replace(a, at=a.at - seconds) for a in round_.arrivals))
    _move_deadline(move, -seconds)


def switch_canvas(move: Move, action: SwitchCanvas) -> None:
    """Hands gain or lose their Draw button, and whoever loses it gets the paper's time, once a timer."""
    game, timer = move.game, move.game.timer
    if game.canvas == action.on:
        return
    move.set(canvas=action.on)
    if game.phase is Phase.DRAWING and timer and not (action.on or timer.paper):
        move.set_timer(
            length=timer.length + PAPER_SECONDS,
            left=timer.left + PAPER_SECONDS,
            deadline=timer.deadline and timer.deadline + PAPER_SECONDS,
            warned=False,
            paper=True,
        )
        if not game.halt:
            rewrite(move)
    elif game.phase is Phase.LOBBY:
        rewrite(move)
    if game.holders:
        _deal_hands(move)


def _move_deadline(move: Move, seconds: float) -> None:
    if _shift_deadline(move, seconds) and abs(seconds) > BLIP:
        _show_deadline(move)


def _shift_deadline(move: Move, seconds: float) -> bool:
    """False if there is none."""
    game = move.game
    if game.idle_until is not None:
        move.set(idle_until=game.idle_until + seconds)
    elif game.timer and game.timer.deadline is not None:
        move.set_timer(deadline=game.timer.deadline + seconds)
    return move.game is not game


def _extend_time_limit(move: Move, seconds: float) -> None:
    if move.game.time_limit is not None:
        move.set(time_limit=move.game.time_limit + seconds)


# The posts that show the timer


def repost(move: Move, _: Repost) -> None:
    game = move.game
    in_show = Reason.IN_PARTY_SHOW if game.settings.party else Reason.IN_SHOW
    require(game.halt or game.phase is not Phase.SHOW, in_show)
    serial = move.next_serial()
    move.set(post=serial, reposted=serial)
    rewrite(move)


def post(move: Move) -> None:
    move.set(post=move.next_serial())
    rewrite(move)


def rewrite(move: Move) -> None:
    move.set(drift=0.0)
    game = move.game
    if game.phase is Phase.LOBBY:
        move.tell(_lobby(game))
    elif game.halt:
        away = tuple(player.person for player in game.players if player.presence is Presence.AWAY)
        move.tell(
            Paused(game.halt, game.dealer, away, game.hindrance, post=game.post, deadline=game.idle_until)
        )
    elif game.live:
        move.tell(move.mode.live_post(game))


def with_timer(game: Game, shown: L) -> L:
    """Makes it the channel's live post."""
    timer = game.timer
    assert timer is not None
    return replace(shown, post=game.post, deadline=timer.deadline, timer=timer.serial, seconds=timer.left)


def close_hands(move: Move, *, keep: tuple[int, ...] = ()) -> None:
    for holder in move.game.holders:
        if holder not in keep:
            move.tell(HandClosed(to=holder))
    move.set(holders=tuple(holder for holder in move.game.holders if holder in keep))


def _announce(move: Move) -> None:
    """The timer starts once the channel's post and the hands are delivered."""
    post(move)
    _deal_hands(move)


def _show_deadline(move: Move) -> None:
    rewrite(move)
    _deal_hands(move)


def _deal_hands(move: Move) -> None:
    """A hand that is already out is rewritten."""
    hands = move.mode.hands(move.game) if move.game.live and not move.game.halt else []
    move.set(holders=tuple(dict.fromkeys(only_people((*move.game.holders, *(hand.to for hand in hands))))))
    for hand in hands:
        move.tell(hand)


def _lobby(game: Game) -> Lobby:
    return Lobby(
        game.dealer,
        tuple(player.person for player in game.players),
        game.settings,
        len(game.messages),
        game.canvas,
        rematch=game.first_sender is not None,
        hindrance=game.hindrance,
        doodles=len(game.doodles),
        offer=game.offer,
        spelling=visibility.spelling(game.cards),
        post=game.post,
        deadline=game.idle_until,
    )
