"""A visit of the daily: one member reads their feedback, guesses three sketches, and draws one.

The engine brings each sketch from the server's pool, and `bot.rules.daily.pool` says which. Only the drawing
has a timer. Until then the visit's deadline is the end of its day.
"""

from bot.rules.judge import clash
from bot.rules.model import actions
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.daily import SKETCHES
from bot.rules.model.events import Ending
from bot.rules.model.mode_state import Doodle
from bot.rules.model.names import apart
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Cause, Outcome, Person, Phase
from bot.rules.modes import alone
from bot.rules.play import checks, dealing, lifecycle, timers, withholding
from bot.rules.play.move import Move

GUESSES = 5
"""For each message of a sketch."""
OVERTIME = 15 * 60
"""Someone who is in the middle of a visit when its day ends has this long for each further step."""


# Where a visit stands


def received(game: Game) -> list[Round]:
    """A sketch that was taken away in mid-guess is nobody's miss, and another comes in its place."""
    return [round_ for round_ in game.rounds if round_.receivers and not round_.cut_short]


def drawn(game: Game) -> Round | None:
    """The visitor's own round, once it is dealt."""
    last = game.rounds[-1] if game.rounds else None
    return last if last and not last.receivers and not (last.cut_short and last.number == 2) else None


def guesses_next(game: Game) -> bool:
    return len(received(game)) < SKETCHES


def missed_firsts(game: Game) -> list[Round]:
    """The people's round 1 sketches that the visitor could draw on."""
    return [
        round_
        for round_ in received(game)
        if round_.origin
        and round_.outcome is Outcome.MISSED
        and round_.number == 1
        and not withholding.withheld(game, round_, game.opener)
        and len(game.rounds_of(round_.turn)) == 1
    ]


def can_applaud(game: Game, round_: Round) -> bool:
    """Whether it is a person's sketch that the visitor has guessed at to the end, and may still see."""
    guessed = round_.origin and round_.outcome and not round_.cut_short
    return bool(guessed) and not withholding.withheld(game, round_, game.opener)


def next_doodle(game: Game) -> Doodle:
    """The first whose message has not come up in this visit."""
    return min(game.visit.doodles, key=lambda doodle: _came_up(game, doodle.message))


def unnamed(user: int) -> Person:
    """Stands for an artist who has been taken out of the daily since the visitor got their sketch."""
    return Person(user, "•••", "")


def check_step(game: Game, user: int, after: int) -> None:
    """Refuses unless the visitor is between two rounds, and has played `after` of them."""
    require(game.phase is not Phase.OVER, Reason.VISIT_OVER)
    require(game.is_here(user), Reason.NOT_SEATED)
    require(not game.live and len(game.rounds) == after, Reason.ROUND_OVER)


# What the shared rules ask of a mode

cue, ending, hands, live_post, up_next = alone.cue, alone.ending, alone.hands, alone.live_post, alone.up_next
my_cards, recent_rounds, secret_turns = alone.my_cards, alone.recent_rounds, alone.secret_turns


def deal(move: Move) -> None:
    """The visitor asks for each round, so there is only waiting to do."""
    move.set_visit(moved=move.now)
    move.set(idle_until=max(move.game.visit.ends, move.now) + OVERTIME)


def timer_length(game: Game) -> float:
    return game.timers.draw[game.live[0].number - 1] + game.time_for_paper


def sketch_sent(move: Move, key: int) -> None:
    move_on(move, Cause.FOUND)


def guessing_over(move: Move, key: int, cause: Cause) -> None:
    lifecycle.close_round(move, key, cut_short=cause is Cause.TAKEN_DOWN)
    timers.stop(move, Phase.SHOW)
    deal(move)


def move_on(move: Move, cause: Cause) -> None:
    """The drawing is the last step."""
    lifecycle.close_round(move, move.game.live[0].key)
    lifecycle.end_game(move, Ending.CARDS)


def mend(move: Move) -> None:
    """Nobody else could step in, so a visit waits for its visitor until its deadline."""


# The visitor's steps


def come_back(move: Move, action: actions.ComeBack) -> None:
    """Around the end of its day, it also shows that the visit is being played."""
    alone.come_back(move, action)
    visit = move.game.visit
    near_the_end = abs(move.now - visit.ends) < OVERTIME
    if near_the_end and move.now > visit.moved + 60 and move.game.phase is not Phase.DRAWING:
        deal(move)


def receive(move: Move, action: actions.Receive) -> None:
    game = move.game
    check_step(game, action.by, action.after)
    require(guesses_next(game), Reason.ROUND_OVER)
    round_ = Round(
        turn=game.turn + 1,
        number=len(action.messages),
        senders=(action.artist.id,),
        messages=action.messages,
        noise=action.noise,
        card=Receiver.NEXT,
        finders=(None,) * len(action.messages),
        illustrator=action.artist.id,
        receivers=(action.by,),
        sent=True,
        most_guesses=GUESSES,
        origin=action.origin,
    )
    named = tuple(who for who in game.guests if who != unnamed(action.artist.id))
    if all(who.id != action.artist.id for who in named):
        move.set(guests=(*named, apart(action.artist, (game.dealer, *named))))
    move.set(rounds=(*game.rounds, round_), phase=Phase.GUESSING)
    deal(move)


def clap(move: Move, action: actions.Clap) -> None:
    game = move.game
    require(game.is_here(action.by), Reason.NOT_SEATED)
    round_ = game.find_round(action.round)
    require(round_ and can_applaud(game, round_), Reason.NO_SUCH_SKETCH)
    move.set_visit(applauded=tuple(sorted({*game.visit.applauded, action.round})))


def deal_my_cards(move: Move, action: actions.DealMyCards) -> None:
    game = move.game
    check_step(game, action.by, action.after)
    require(not guesses_next(game), Reason.ROUND_OVER)
    first = next((each for each in missed_firsts(game) if each.key == action.onto), None)
    new = _draw_message(move, first.messages if first else ())
    if new is None:  # every card clashes with the first message
        first, new = None, _draw_message(move, ())
    assert new is not None
    messages = (*first.messages, new) if first else (new,)
    round_ = Round(
        turn=first.turn if first else game.turn + 1,
        number=len(messages),
        senders=(action.by,),
        messages=messages,
        noise=dealing.draw_noise(move, action.by, (action.by,)),
        card=Receiver.NEXT,
        finders=(None,) * len(messages),
        illustrator=action.by,
    )
    move.set(rounds=(*game.rounds, round_), idle_until=None)
    move.set_visit(moved=move.now)
    lifecycle.hand_paper(move, action.by)
    timers.enter(move, Phase.DRAWING)


def swap(move: Move, action: actions.Swap) -> None:
    round_ = checks.check_swapping(move.game, action.by, action.round)
    new = _draw_message(move, round_.messages[:-1])
    require(new, Reason.NO_SWAP)
    move.set_player(action.by, swapped=True)
    move.set_round(round_.key, messages=(*round_.messages[:-1], new))


def _draw_message(move: Move, beside: tuple[Message, ...]) -> Message | None:
    fresh_first = sorted(move.game.messages, key=lambda card: _came_up(move.game, card))
    card = next((card for card in fresh_first if not any(clash(card, other) for other in beside)), None)
    if card:
        dealing.take(move, card)
    return card


def _came_up(game: Game, card: Message) -> bool:
    return any(card.text == other.text for round_ in game.every_round for other in round_.messages)


# What happens to a visit from outside


def day_ends(move: Move, action: actions.DayEnds) -> None:
    """Only someone who is playing at that moment may finish. A drawing is kept, even if it is paused."""
    visit = move.game.visit
    ends = action.at if action.day == visit.day else visit.ends
    move.set_visit(ends=ends, season=action.season)
    if move.game.phase is Phase.DRAWING:
        return
    if move.now >= max(ends, visit.moved + OVERTIME):
        lifecycle.end_game(move, Ending.IDLE)
    else:
        move.set(idle_until=max(ends, visit.moved) + OVERTIME)
