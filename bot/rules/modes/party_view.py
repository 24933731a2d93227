"""All that one seat may see of a party at one moment, and which pictures go with it."""

from msgspec import Struct

from bot.rules.model.incoming import Incoming, Standing
from bot.rules.model.pen_rules import pen_rule
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.settings import GameMode
from bot.rules.model.show_views import Applause, BeatKind
from bot.rules.model.state import Game
from bot.rules.model.views import Halt, Outcome, Person, Phase, Presence, RoundView, ScoreCard, Watch
from bot.rules.modes import party_show_view, party_sides
from bot.rules.play import applause, visibility, withholding
from bot.rules.play.scoring import score_card


class Outgoing(Struct, frozen=True):
    """The round that a player draws."""

    round: RoundView
    standing: Standing
    sketch: str = ""
    """While the drawing lasts, it changes whenever the sketch is replaced. Empty if none is sent."""
    uploaded: bool = False
    """The sketch came through Discord, so the canvas does not hold its strokes."""
    hidden: bool = False
    """It was drawn with eyes closed, and can still be changed."""
    watch: Watch | None = None
    """Once they are done with their own guessing."""
    applause: tuple[Applause, ...] = ()
    """For each guess of `watch`."""


class PartyView(Struct, frozen=True):
    wave: int
    phase: Phase
    halt: Halt | None
    away: bool
    deals: bool
    awaited: tuple[Person, ...]
    outgoing: Outgoing | None
    incoming: Incoming | None
    side: Incoming | None
    """The won sketch that they hold for side guesses."""
    shown: int
    """How many turns are fully told."""
    withdrawn: tuple[int, ...]
    scores: ScoreCard | None
    """Only at the end of a show, so that they spoil none of it."""


def check_seat(game: Game, user: int) -> None:
    require(game.settings.mode is GameMode.PARTY and game.rounds, Reason.NOT_STARTED)
    require(user not in game.kicked, Reason.KICKED)
    require(game.player(user) and game.at_table(user), Reason.NOT_SEATED)


def view(game: Game, user: int) -> PartyView:
    check_seat(game, user)
    party, showing = game.party, game.phase is Phase.SHOW
    playing = game.phase in (Phase.DRAWING, Phase.GUESSING) and game.is_here(user)
    wave = [round_ for round_ in game.rounds if playing and round_.wave == party.wave]
    guessing = game.phase is Phase.GUESSING and not game.halt
    awaited = game.must_act
    done = playing and guessing and user not in awaited
    scored = party.beat.kind is BeatKind.SCORES if showing else game.phase is Phase.BETWEEN_TURNS
    return PartyView(
        wave=party.wave,
        phase=game.phase,
        halt=game.halt,
        away=game.players[game.seat(user)].presence is Presence.AWAY,
        deals=user == game.dealer.id,
        awaited=visibility.people(game, awaited),
        outgoing=next((_outgoing(game, r, user) for r in wave if user in r.senders), None),
        incoming=next((_incoming(game, r, user) for r in wave if guessing and user in r.receivers), None),
        side=side(game, user) if done else None,
        shown=len(party_show_view.shown_turns(game)),
        withdrawn=party_show_view.withdrawn(game, user),
        scores=score_card(game) if scored else None,
    )


def may_see(game: Game, user: int, key: int, *, noisy: bool) -> bool:
    """Whether they may have a round's sketch, as received or as drawn."""
    check_seat(game, user)
    if not withholding.may_show(game, key, user):
        return False
    round_ = game.round(key)
    if round_.outcome is not None:
        return party_show_view.may_see(game, user, key, noisy=noisy)
    guessing = game.phase is Phase.GUESSING and not game.halt
    if user in game.here(round_.senders):
        # Before the guessing they could redraw it around its noise.
        return guessing or not (noisy or _drawn_blind(round_))
    sides = tuple(side.by for side in round_.sides)
    return guessing and noisy and user in game.here(round_.receivers + sides)


def side(game: Game, user: int) -> Incoming | None:
    """The won sketch that a player holds, with their own side guesses at it and nobody else's."""
    if (holding := party_sides.held(game, user)) is None:
        return None
    round_, held = holding
    left = party_sides.tries_left(round_, user)
    return Incoming(
        visibility.round_view(game, round_),
        Standing.FOUND if all(held.found) else Standing.OPEN if left else Standing.NO_GUESSES,
        words=visibility.word_counts(round_),
        found=held.found,
        guesses=visibility.tried(guess for guess in round_.side_guesses if guess.by == user),
        guesses_left=left,
        spelling=visibility.spelling(round_.messages),
        applause=applause.applause(game, round_, user),
    )


def sketches_of(game: Game, wave: int) -> list[RoundView]:
    """The sketches of a wave's turns that can still be taken down."""
    turns = {round_.turn for round_ in game.rounds if round_.wave == wave}
    # A missed round 1 is shown a wave later, even if its round 2 was never dealt.
    turns |= {
        r.turn for r in game.rounds if r.wave == wave - 1 and r.outcome is Outcome.MISSED and r.number == 1
    }
    rounds = (r for r in game.rounds if r.turn in turns and r.wave <= wave and r.sent and not r.taken_down)
    return [visibility.round_view(game, round_) for round_ in rounds]


def _uploaded(round_: Round) -> bool:
    return round_.sent and any(arrival.url and arrival.id == round_.sketch for arrival in round_.arrivals)


def _drawn_blind(round_: Round) -> bool:
    return pen_rule(round_.noise).blind and not _uploaded(round_)


def _standing(round_: Round) -> Standing:
    if round_.void:
        return Standing.VOID
    if round_.taken_down:
        return Standing.TAKEN_DOWN
    if round_.outcome is not None:
        return Standing.RECEIVER_LEFT if round_.cut_short else Standing.NO_SKETCH
    if round_.found:
        return Standing.FOUND
    if round_.gave_up:
        return Standing.GAVE_UP
    return Standing.NO_GUESSES if round_.guesses_left == 0 else Standing.OPEN


def _outgoing(game: Game, round_: Round, user: int) -> Outgoing:
    seen = visibility.round_view(game, round_)
    if round_.outcome is not None:
        return Outgoing(seen, _standing(round_))
    if game.phase is Phase.DRAWING:
        sketch = str(round_.sketch) if round_.sent else ""
        return Outgoing(seen, Standing.OPEN, sketch, _uploaded(round_), _drawn_blind(round_))
    if game.halt or user in game.must_act:
        return Outgoing(seen, Standing.OPEN)
    watch, guesses = visibility.watch(game, round_, user), {guess.id: guess for guess in round_.guesses}
    claps = tuple(applause.applause(game, round_, user, guesses[guess.id]) for guess in watch.guesses)
    return Outgoing(seen, _standing(round_), watch=watch, applause=claps)


def _incoming(game: Game, round_: Round, user: int) -> Incoming:
    seen = visibility.round_view(game, round_)
    if round_.outcome is not None:
        return Incoming(seen, _standing(round_))
    return Incoming(
        seen,
        Standing.FOUND if round_.found else _standing(round_),  # a take-down leaves them their card
        words=visibility.word_counts(round_),
        found=round_.named,
        guesses=visibility.tried(round_.guesses),
        guesses_left=round_.guesses_left,
        spelling=visibility.spelling(round_.messages),
        withheld=not withholding.may_show(game, round_.key, user),
        applause=None if user in round_.guessers else applause.applause(game, round_, user),
    )
