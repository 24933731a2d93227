"""The tabletop game: one turn after another, each of one or two rounds, with one round live at a time."""

from bot.rules.model import actions
from bot.rules.model.events import Ending, HandDealt, Live, RoundEnded, RoundOpen, SketchShown, Talked
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round, Typed, only_people
from bot.rules.model.settings import MAX_BARREN_TURNS, Pace
from bot.rules.model.state import Game
from bot.rules.model.views import Cause, Outcome, Phase, Said, Watch
from bot.rules.play import checks, dealing, lifecycle, live_posts, seating, take_back, timers, visibility
from bot.rules.play.move import Move
from bot.rules.play.scoring import barren_turns, score_card
from bot.rules.play.word_gate import WordGate

BREATHER = 8
"""Seconds for looking at a reveal, before the next board pushes it away."""
KEPT_TALK = 12
"""A huddle keeps only its latest lines, so that a flood cannot make a game grow without end."""


# What the shared rules ask of a mode


def ending(game: Game) -> Ending | None:
    if barren_turns(game) >= MAX_BARREN_TURNS:
        return Ending.BARREN
    if len(game.messages) < 2:
        return Ending.NO_MESSAGES
    return Ending.NO_DOODLES if game.computers and len(game.doodles) < 2 else None


def deal(move: Move) -> None:
    turn, sender = move.game.turn + 1, up_next(move.game)
    assert sender is not None
    ring = seating.ring(move.game, sender, turn)
    card = dealing.draw_receiver(move, ring, spare=1)  # somebody has to be left to receive round 2
    receivers = seating.read_card(card, ring, move.game)
    message = dealing.draw_message(move, sender, receivers)
    assert message is not None
    noise = dealing.draw_noise(move, sender, receivers)
    round_ = Round(turn, 1, (sender,), (message,), noise, card, (None,), receivers=receivers)
    move.set(rounds=(*move.game.rounds, round_), places=1)
    _hand_pencil(move, round_, sender)


def up_next(game: Game) -> int | None:
    people = only_people(game.seated)
    if game.rounds:
        after = game.seat(game.rounds_of(game.turn)[0].senders[0])
    elif len(people) == 1:  # one person among computers is not kept waiting
        after = game.seat(people[0]) - 1
    elif game.first_sender is not None and game.player(game.first_sender):
        after = game.seat(game.first_sender) - 1
    else:
        after = seating.dealers_seat(game)
    order = seating.clockwise(game, after, game.turn + 1)
    return order[(game.places - 1) % len(order)] if order else None


def timer_length(game: Game) -> float:
    lengths, (round_,) = game.timers, game.live
    if game.phase is Phase.HUDDLE:
        return lengths.huddle
    if game.phase is Phase.GUESSING:
        return lengths.guess[round_.number - 1] * (round_.noise.guess_time if round_.noise else 1)
    drawing = lengths.draw[round_.number - 1] * (round_.noise.draw_time if round_.noise else 1)
    return drawing + game.time_for_paper


def live_post(game: Game) -> Live:
    (round_,) = game.live
    if game.phase is not Phase.GUESSING:
        board = visibility.board(game, round_)
        missed = round_.after if round_.told_on in (0, game.posts.channel) else None
        opened = RoundOpen(board, game.posts.reposted == game.posts.channel, missed, post=0, deadline=None)
        return live_posts.with_timer(game, opened)
    shown = SketchShown(
        round=visibility.round_view(game, round_),
        words=visibility.word_counts(round_),
        guesses_left=round_.guesses_left,
        counting=game.settings.counting
        and bool(only_people(round_.senders) or game.only_deals(game.dealer.id)),
        hidden=round_.hidden,
        spelling=visibility.spelling(round_.messages),
        can_take_back=take_back.is_open(round_),
        sketch=round_.sketch,
        post=0,
        deadline=None,
    )
    return live_posts.with_timer(game, shown)


def hands(game: Game) -> list[Live]:
    (round_,) = game.live
    holders = () if game.phase is Phase.GUESSING else game.awaited(round_)
    return [visibility.hand_dealt(game, round_, holder) for holder in holders]


def my_cards(game: Game, user: int) -> HandDealt | Watch:
    require(game.live, Reason.PAUSED if game.halt else Reason.IN_SHOW)
    (round_,) = game.live
    return visibility.cards_in(game, round_, user)


def recent_rounds(game: Game) -> list[Round]:
    return list(game.rounds[-2:])


def secret_turns(game: Game) -> set[int]:
    return {round_.turn for round_ in game.live}


def cue(move: Move) -> None:
    """This mode never sets a cue."""


def sketch_sent(move: Move, key: int) -> None:
    take_back.offer(move, key)
    move.set_round(key, arrivals=())
    timers.enter(move, Phase.GUESSING)


def guessing_over(move: Move, key: int, cause: Cause) -> None:
    _end_round(move, key, cause)


def move_on(move: Move, cause: Cause) -> None:
    if move.game.phase is Phase.SHOW:
        lifecycle.deal_next(move)
        return
    (round_,) = move.game.live
    if move.game.phase is Phase.HUDDLE:
        illustrator = _next_illustrator(move.game, round_)
        assert illustrator is not None
        _hand_pencil(move, round_, illustrator)
    else:
        _end_round(move, round_.key, cause)


def mend(move: Move) -> None:
    game, (round_,) = move.game, move.game.live
    if game.phase is Phase.GUESSING:
        if not game.here(round_.receivers):
            _end_round(move, round_.key, Cause.NO_RECEIVER)
        elif not game.awaited(round_):
            _end_round(move, round_.key, Cause.GAVE_UP)
        return
    senders, heir = game.here(round_.artists), _next_illustrator(game, round_)
    if heir is None:
        _end_round(move, round_.key, Cause.SENDER_LEFT)
    elif not (game.here(round_.receivers) if round_.receivers else _second_ring(game, heir)):
        _end_round(move, round_.key, Cause.NO_RECEIVER)
    elif len(senders) == 1 if round_.illustrator is None else round_.illustrator not in senders:
        _hand_pencil(move, round_, heir)


# The huddle


def take_pencil(move: Move, action: actions.TakePencil) -> None:
    round_ = checks.check_round(move.game, action.round)
    require(action.by in move.game.here(round_.artists), Reason.NO_HUDDLE)
    require(not move.game.halt, Reason.PAUSED)
    require(move.game.phase is Phase.HUDDLE, Reason.PENCIL_TAKEN)
    _hand_pencil(move, round_, action.by)


def talk(move: Move, action: actions.Talk) -> None:
    game, round_ = move.game, checks.check_talking(move.game, action.by, action.round)
    text = WordGate(game).required(checks.tidy(action.text, actions.MAX_TALK_LENGTH))
    said = Said(game.person(action.by), text)
    move.set_round(round_.key, talk=(*round_.talk, Typed(said.by, text))[-KEPT_TALK:])
    for member in game.here(round_.senders):
        if member != action.by:
            move.tell(Talked(visibility.round_view(game, round_), said, to=member))


def _next_illustrator(game: Game, round_: Round) -> int | None:
    """The sender who has drawn least; on a tie, the first clockwise from the round 1 sender."""
    order = seating.clockwise(game, game.seat(game.rounds_of(round_.turn)[0].senders[0]), round_.turn)
    return min(
        (user for user in order if user in round_.artists),
        key=lambda user: sum(earlier.illustrator == user and earlier.sent for earlier in game.rounds),
        default=None,
    )


def _hand_pencil(move: Move, round_: Round, illustrator: int) -> None:
    if not round_.receivers:
        ring, card = _second_ring(move.game, illustrator), round_.card
        if not seating.read_card(card, ring, move.game):  # the ring has shrunk since the deal
            card = dealing.draw_receiver(move, ring, spare=0)
        move.set_round(round_.key, card=card, receivers=seating.read_card(card, ring, move.game))
    move.set_round(round_.key, illustrator=illustrator, arrivals=())
    lifecycle.hand_paper(move, illustrator)
    timers.enter(move, Phase.DRAWING)


# From one round to the next


def _end_round(move: Move, key: int, cause: Cause) -> None:
    if cause in (Cause.GAVE_UP, Cause.TIME) and move.game.nobody_saw(move.game.round(key)):
        cause = Cause.UNSEEN
    round_ = lifecycle.close_round(move, key, cut_short=cause is Cause.NO_RECEIVER)
    assert round_.outcome is not None
    missed_first = round_.number == 1 and round_.outcome is Outcome.MISSED and not round_.cut_short
    paused = move.game.halt
    # During a pause, round 2 has no post yet, so the miss needs a post of its own.
    second = _deal_second_round(move, round_, None if paused else cause) if missed_first else None
    if round_.number == 2 and not (round_.found or round_.cut_short):
        move.set(places=2)
    breathes = not (second or paused or move.game.settings.pace is Pace.BY_POST or lifecycle.ending(move))
    move.tell(
        RoundEnded(
            starts=timers.begin_show(move, BREATHER) if breathes else 0,
            round=visibility.round_view(move.game, round_),
            outcome=round_.outcome,
            cause=cause,
            scores=score_card(move.game),
            story=None if second else visibility.story(move.game, round_.turn),
            places=move.game.places,
            posted=not (second and second.after),
        )
    )
    if second is None:
        lifecycle.send_away_the_silent(move)
        if not breathes:
            lifecycle.deal_next(move)
    else:
        _begin_second_round(move, second)
    if paused and move.game.halt:  # the round's end has closed the pause's post
        live_posts.post(move)


def _deal_second_round(move: Move, first: Round, after: Cause | None) -> Round | None:
    """None if there is nobody to send it, nobody to receive it, or no card to go with the first."""
    senders = move.game.here(first.receivers)
    ring = _second_ring(move.game, senders[0]) if senders else ()
    if not ring:
        return None
    artists, card = only_people(senders) or senders, dealing.draw_receiver(move, ring, spare=0)
    # Who receives depends on who takes the pencil, so the cards must suit the group with the fewest people.
    groups = (seating.read_card(card, _second_ring(move.game, artist), move.game) for artist in artists)
    receivers = min(groups, key=lambda group: len(only_people(group)))
    message = dealing.draw_message(move, artists[0], receivers, beside=first.messages[0])
    if message is None:
        return None
    noise = dealing.draw_noise(move, artists[0], receivers)
    return Round(first.turn, 2, senders, (*first.messages, message), noise, card, (None, None), after=after)


def _begin_second_round(move: Move, second: Round) -> None:
    move.set(rounds=(*move.game.rounds, second))
    if len(only_people(second.senders)) > 1:
        timers.enter(move, Phase.HUDDLE)
    else:
        illustrator = _next_illustrator(move.game, second)
        assert illustrator is not None
        _hand_pencil(move, second, illustrator)
    move.set_round(second.key, told_on=move.game.posts.channel)


def _second_ring(game: Game, illustrator: int) -> seating.Ring:
    """Leaves out everyone who has seen the first message."""
    first = game.rounds_of(game.turn)[0]
    ring = seating.ring(game, illustrator, game.turn)
    return tuple(user for user in ring if user not in first.senders + first.receivers)
