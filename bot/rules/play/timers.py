"""Starting, stopping and pausing the table's one timer."""

from bot.rules.model.actions import SwitchCanvas, TurnTimer
from bot.rules.model.events import HandClosed
from bot.rules.model.settings import PAPER_SECONDS
from bot.rules.model.state import Timer
from bot.rules.model.views import Halt, Phase
from bot.rules.play import live_posts
from bot.rules.play.move import Move

BLIP = 5
"""A timer may run this much longer than its post says. Past that, the post is rewritten."""
LEAST_AFTER_PAUSE = 5


def enter(move: Move, phase: Phase, *, left: float | None = None) -> None:
    """Begin a phase with a fresh timer, or with the seconds `left`. In a pause it is not yet announced."""
    live_posts.close_hands(move)
    move.set(phase=phase)
    seconds = move.mode.timer_length(move.game)
    move.set(timer=Timer(move.next_serial(), seconds, seconds, paper=not move.game.canvas))
    if left is not None:
        move.set_timer(left=min(left, seconds))
    if not move.game.halt:
        _announce(move)


def _announce(move: Move) -> None:
    """A game for one has no post for its timer to wait for, and nobody to warn."""
    timer = move.game.timer
    assert timer is not None
    if move.game.traits.alone:
        move.set_timer(deadline=move.now + timer.left, warned=True)
    else:
        live_posts.announce(move)


def begin_show(move: Move, seconds: float) -> int:
    """Returns the timer's number, for the post that `starts` it. This timer gives no warning."""
    stop(move, Phase.SHOW)
    serial = move.next_serial()
    move.set(timer=Timer(serial, seconds, seconds, warned=True))
    return serial


def shorten(move: Move, seconds: float) -> None:
    """Cut the timer to this many seconds, and show the new deadline."""
    timer = move.game.timer
    assert timer is not None
    move.set_timer(left=seconds, deadline=timer.deadline and move.now + seconds, cue=None)
    if not move.game.halt:
        live_posts.show_deadline(move)


def stop(move: Move, phase: Phase) -> None:
    live_posts.close_hands(move)
    move.set(phase=phase, timer=None)


def wait_idle(move: Move) -> None:
    lengths = move.game.timers
    move.set(idle_until=move.now + (lengths.pause if move.game.halt else lengths.idle))


def halt(move: Move, why: Halt) -> None:
    live_posts.close_hands(move)
    timer = move.game.timer
    if timer and timer.deadline is not None:
        left = min(timer.left, max(timer.deadline - move.now, LEAST_AFTER_PAUSE))
        move.set_timer(left=left, deadline=None)
    move.set(halt=why, halted_at=move.now)
    wait_idle(move)
    live_posts.post(move)


def go_on(move: Move) -> None:
    extend_time_limit(move, move.now - move.game.halted_at)
    move.set(halt=None, idle_until=None)
    timer = move.game.timer
    if timer and move.game.phase is Phase.SHOW:
        move.set_timer(deadline=move.now + timer.left, cue=timer.left)
        move.tell(HandClosed())  # this closes the pause's post
    elif timer:
        move.set_timer(serial=move.next_serial(), cue=None)
        _announce(move)


def turn_timer(move: Move, action: TurnTimer) -> None:
    timer = move.game.timer
    if move.game.halt or timer is None or timer.serial != action.serial or timer.deadline is not None:
        return
    deadline = move.now + timer.left
    # A larger difference means that the clock was set back. A show's posts promise no deadline.
    if 0 < action.shown - deadline <= BLIP and move.game.phase is not Phase.SHOW:
        deadline = action.shown
    move.set_timer(deadline=deadline)
    if abs(deadline - action.shown) > BLIP:
        live_posts.show_deadline(move)


def turn_again(move: Move) -> None:
    """Restart the timer with its full length, and keep its post."""
    running = move.game.timer is not None and move.game.timer.deadline is not None
    refill(move, running=running)
    if running:
        live_posts.show_deadline(move)


def refill(move: Move, *, running: bool) -> None:
    timer, full = move.game.timer, move.mode.timer_length(move.game)
    assert timer is not None
    deadline = move.now + full if running else None
    move.set(timer=Timer(timer.serial, full, full, deadline, paper=not move.game.canvas))


def switch_canvas(move: Move, action: SwitchCanvas) -> None:
    """Add or remove the Draw button on hands. Losing it adds the time for paper, once for each timer."""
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
            live_posts.rewrite(move)
    elif game.phase is Phase.LOBBY:
        live_posts.rewrite(move)
    if game.posts.holders:
        live_posts.deal_hands(move)


def extend_time_limit(move: Move, seconds: float) -> None:
    if move.game.time_limit is not None:
        move.set(time_limit=move.game.time_limit + seconds)
