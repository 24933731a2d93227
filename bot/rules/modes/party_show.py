"""Running a party's show. Each beat has a timer of its own, and the channel's posts follow the beats.

A hold lengthens the timer of the beat that is on, so a held show has a deadline like any other state.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.model.actions import Steer
from bot.rules.model.events import CHANNEL, RoundTold, Slide, WaveEnded
from bot.rules.model.refusals import Reason, require
from bot.rules.model.show_views import BeatKind, Control, Quip
from bot.rules.model.state import Game, Timer
from bot.rules.model.views import Phase, RoundStory, Story, turn_and_number
from bot.rules.modes import party_plan, party_show_view
from bot.rules.play import applause, deadlines, lifecycle, timers, visibility, withholding
from bot.rules.play.move import Move
from bot.rules.play.scoring import score_card

HOLD_SECONDS = 5 * 60
"""A held show goes on by itself this long after the dealer last touched it."""
CATCH_UP = 0.25
"""A beat that begins late is shortened by up to this many seconds, so that delays do not add up."""


def begin(move: Move) -> None:
    game = move.game
    slides, beats = party_plan.plan(game, game.party.unshown, with_scores=not lifecycle.ending(move))
    move.set_party(slides=slides, told=0, unshown=(), beats=beats, at=0, held=False)
    if not beats:
        finish(move)
        return
    artists = (game.round(beat.round).senders[0] for beat in beats if beat.kind is BeatKind.DRAWING)
    move.set_party(staged=(*game.party.staged, *artists))
    starts = timers.begin_show(move, beats[0].seconds)
    if not game.halt:
        _keep_in_step(move, starts)


def cue(move: Move) -> None:
    """A pause has ended. Or a show that was stored without beats has come to its next post."""
    party = move.game.party
    if party.beats:
        _keep_in_step(move)
    elif party.told <= len(party.slides):
        move.set_party(unshown=(*party.unshown, *party.untold))
        begin(move)


def next_beat(move: Move) -> None:
    """The timer has run out, which also ends a hold."""
    timer = move.game.timer
    due = timer.deadline if timer and timer.deadline else move.now
    move.set_party(held=False)
    _go_to(move, move.game.party.at + 1, since=max(due, move.now - CATCH_UP))


def steer(move: Move, action: Steer) -> None:
    game, party = move.game, move.game.party
    is_on = game.traits.in_waves and (game.phase, party.wave) == (Phase.SHOW, action.wave)
    require(is_on, Reason.SHOW_OVER)
    require(not game.halt, Reason.PAUSED)
    if not party.beats:  # it was stored without them, and there is nothing to steer until they are planned
        cue(move)
    elif action.control in (Control.HOLD, Control.GO_ON):
        _hold(move, held=action.control is Control.HOLD)
    elif action.at in (None, party.at):
        to = _back(game) if action.control is Control.BACK else _forth(game, in_channel=action.at is None)
        _go_to(move, to, since=move.now)


def finish(move: Move) -> None:
    """If the show is cut short, what is left of it goes out at once."""
    party, ending = move.game.party, lifecycle.ending(move)
    rest = list(party.untold)
    if ending:  # a time limit can pass during the show, and then no round 2 and no other show follows
        rest += party.waiting + party.unshown
        move.set_party(waiting=(), unshown=())
    if rest:
        out = party.slides[: party.told]
        move.set_party(slides=(*out, *party_plan.galleries(rest)), told=len(out))
    _tell_galleries(move)
    if not ending:
        _tell_scores(move)
    move.set_party(beats=(), at=0, held=False, on_post=None)
    lifecycle.deal_next(move)


# From beat to beat


def _go_to(move: Move, at: int, *, since: float) -> None:
    game, beats = move.game, move.game.party.beats
    while at < len(beats) and _is_passed_over(game, at):
        at += 1
    if at >= len(beats) or (beats[at].kind is BeatKind.SCORES and lifecycle.ending(move)):
        finish(move)
        return
    seconds = HOLD_SECONDS if game.party.held else beats[at].seconds
    move.set_party(at=at)
    move.set(timer=Timer(move.next_serial(), seconds, seconds, since + seconds, warned=True))
    _keep_in_step(move)


def _is_passed_over(game: Game, at: int) -> bool:
    """Of a round whose sketch has been withdrawn since the show began, only the message is told."""
    beat = game.party.beats[at]
    of_the_sketch = beat.kind in (BeatKind.RECEIVED, BeatKind.GUESSES, BeatKind.DRAWING)
    return of_the_sketch and not withholding.may_show(game, beat.round)


def _forth(game: Game, *, in_channel: bool) -> int:
    """A step in the channel goes to the next beat that changes what the channel shows."""
    beats, at = game.party.beats, game.party.at + 1
    while in_channel and at < len(beats) and beats[at].kind in (BeatKind.GUESSES, BeatKind.DRAWING):
        at += 1
    return at


def _back(game: Game) -> int:
    """The start of the turn that the previous beat belongs to. REST and SCORES each count as a turn."""
    acts = [turn_and_number(beat.round)[0] or beat.kind for beat in game.party.beats]
    earlier = [at for at in range(game.party.at) if not _is_passed_over(game, at)]
    return acts.index(acts[earlier[-1]]) if earlier else 0


def _hold(move: Move, *, held: bool) -> None:
    party, timer = move.game.party, move.game.timer
    assert timer is not None
    if held == party.held:
        return
    elapsed = timer.length - deadlines.seconds_left(timer, move.now)
    left = HOLD_SECONDS if held else party.beat.seconds - elapsed
    move.set_party(held=held)
    if left <= 0:
        _go_to(move, party.at + 1, since=move.now)
    else:
        move.set_timer(length=elapsed + left, left=left, deadline=move.now + left)
        _keep_in_step(move)


# The channel


def _keep_in_step(move: Move, starts: int = 0) -> None:
    """Bring the channel up to the beat that is on. The first post `starts` the show's timer."""
    beat = move.game.party.beat
    if beat.round:
        _tell_round(move)
        return
    move.set_party(on_post=None)
    _tell_galleries(move, starts)
    if beat.kind is BeatKind.SCORES:
        _tell_scores(move, starts)


def _tell_round(move: Move) -> None:
    """A round has one post, which is edited when its message is due, and when a hold begins or ends."""
    game, party, timer = move.game, move.game.party, move.game.timer
    assert timer is not None
    round_, due = game.round(party.beat.round), party.beat.kind is BeatKind.MESSAGE
    place = party_show_view.staged_turns(game).index(round_.turn) + 1
    if due and round_ == game.rounds_of(round_.turn)[-1]:
        move.set_party(told=max(party.told, place))
    shows = (game.posts.channel, round_.key, due, party.held)
    if party.on_post == shows:
        return
    if party.on_post is None or party.on_post[:2] != shows[:2]:
        move.set_posts(channel=move.next_serial())
    move.set_party(on_post=(move.game.posts.channel, *shows[1:]))
    guesses = party_show_view.staged_guesses(game, round_, CHANNEL)
    story = visibility.story(game, round_.turn)
    rounds = (
        _quoting(game, told, guesses[::-1]) if told.round.key == round_.key else told for told in story.rounds
    )
    move.tell(
        RoundTold(
            wave=party.wave,
            story=Story(story.turn, tuple(rounds)),
            number=round_.number,
            place=place,
            staged=len(party_show_view.staged_turns(game)),
            words=visibility.word_counts(round_),
            guesses=guesses,
            applause=len(applause.fans(round_)),
            also_found=visibility.people(game, applause.side_finders(round_)),
            due=due,
            held=party.held,
            post=move.game.posts.channel,
            deadline=timer.deadline,
            timer=timer.serial,
            seconds=timer.left,
        )
    )


def _tell_galleries(move: Move, starts: int = 0) -> None:
    game, party = move.game, move.game.party
    for told in range(party.told, len(party.slides)):
        stories = [visibility.story(game, turn) for turn in party.slides[told]]
        best = {each.round.key: _best(game, each) for story in stories for each in story.rounds}
        quoted = tuple(
            Story(story.turn, tuple(_quoting(game, each, best[each.round.key]) for each in story.rounds))
            for story in stories
        )
        guesses = tuple(quip for quips in best.values() for quip in quips[:1])
        shown = sum(map(len, party.slides[: told + 1]))
        move.set_party(told=told + 1)
        move.tell(Slide(party.wave, quoted, shown, guesses, starts=starts if told == 0 else 0))


def _best(game: Game, told: RoundStory) -> list[Quip]:
    round_ = game.round(told.round.key)
    wrong = applause.wrong_guesses(game, round_)[: visibility.BEST_WRONG]
    return [applause.quip(game, round_, guess) for guess in wrong]


def _quoting(game: Game, told: RoundStory, best: Sequence[Quip]) -> RoundStory:
    """A round's story with these for its wrong guesses, in place of the receiver's alone."""
    round_ = game.round(told.round.key)
    sides = sum(guess.by not in round_.receivers for guess in applause.wrong_guesses(game, round_))
    more = len(told.wrong) + told.more_wrong + sides - len(best)
    return replace(told, wrong=tuple(quip.said for quip in best), more_wrong=max(0, more))


def _tell_scores(move: Move, starts: int = 0) -> None:
    game = move.game
    if game.party.told > len(game.party.slides):
        return
    missed = (game.rounds_of(turn)[0].receivers[0] for turn in game.party.waiting)
    second = game.here(tuple(sorted(missed, key=game.seat)))
    move.set_party(told=game.party.told + 1)
    move.tell(WaveEnded(score_card(game), visibility.people(game, second), starts=starts))
