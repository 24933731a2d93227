"""All that one seat may see of a party at one moment, and which pictures go with it."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.model.cards import Verdict
from bot.rules.model.pen_rules import pen_rule
from bot.rules.model.refusals import Reason, require
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game, Guessed, Round
from bot.rules.model.views import (
    Halt,
    Outcome,
    Person,
    Phase,
    Presence,
    RoundView,
    ScoreCard,
    Spelling,
    Story,
    Watch,
)
from bot.rules.modes import party_show
from bot.rules.play import visibility, withholding
from bot.rules.play.scoring import score_card


class Standing(StrEnum):
    """Where a round of this wave stands."""

    OPEN = "open"
    FOUND = "found"
    GAVE_UP = "gaveUp"
    NO_GUESSES = "noGuesses"
    NO_SKETCH = "noSketch"
    RECEIVER_LEFT = "receiverLeft"
    TAKEN_DOWN = "takenDown"
    VOID = "void"


class Tried(Struct, frozen=True):
    id: int
    text: str
    verdict: Verdict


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


class Incoming(Struct, frozen=True):
    """The round that a player guesses. It has no field for a message."""

    round: RoundView
    standing: Standing
    words: tuple[int, ...] = ()
    found: tuple[bool, ...] = ()
    guesses: tuple[Tried, ...] = ()
    guesses_left: int | None = None
    spelling: Spelling = Spelling()
    withheld: bool = False


class Show(Struct, frozen=True):
    slides: tuple[tuple[Story, ...], ...]
    """Those that the channel has been told."""
    turns: int
    """How many the whole show has."""
    passed_to: Person | None
    """Who missed the viewer's round 1, and draws on it next."""
    draws_second: bool


class PartyView(Struct, frozen=True):
    wave: int
    phase: Phase
    halt: Halt | None
    away: bool
    deals: bool
    awaited: tuple[Person, ...]
    outgoing: Outgoing | None
    incoming: Incoming | None
    show: Show | None
    scores: ScoreCard | None
    """Only once the channel has them, so that they spoil no show."""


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
    scored = party.told > len(party.slides) if showing else game.phase is Phase.BETWEEN_TURNS
    return PartyView(
        wave=party.wave,
        phase=game.phase,
        halt=game.halt,
        away=game.players[game.seat(user)].presence is Presence.AWAY,
        deals=user == game.dealer.id,
        awaited=visibility.people(game, game.must_act),
        outgoing=next((_outgoing(game, r, user) for r in wave if user in r.senders), None),
        incoming=next((_incoming(game, r, user) for r in wave if guessing and user in r.receivers), None),
        show=_show(game, user) if showing else None,
        scores=score_card(game) if scored else None,
    )


def may_see(game: Game, user: int, key: int, *, noisy: bool) -> bool:
    """Whether they may have a round's sketch, as received or as drawn."""
    check_seat(game, user)
    round_ = next((round_ for round_ in game.rounds if round_.key == key), None)
    if round_ is None or not withholding.may_show(game, key, user):
        return False
    if round_.outcome is not None:
        return round_.turn in party_show.shown_turns(game)
    guessing = game.phase is Phase.GUESSING and not game.halt
    if user in game.here(round_.senders):
        # Before the guessing they could redraw it around its noise.
        return guessing or not (noisy or _drawn_blind(round_))
    return guessing and noisy and user in game.here(round_.receivers)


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
    return Outgoing(seen, _standing(round_), watch=visibility.watch(game, round_, user))


def _incoming(game: Game, round_: Round, user: int) -> Incoming:
    seen = visibility.round_view(game, round_)
    if round_.outcome is not None:
        return Incoming(seen, _standing(round_))
    return Incoming(
        seen,
        Standing.FOUND if round_.found else _standing(round_),  # a take-down leaves them their card
        words=visibility.word_counts(round_),
        found=tuple(finder is not None for finder in round_.finders),
        guesses=tuple(Tried(guess.id, guess.text, _verdict(guess)) for guess in round_.guesses),
        guesses_left=round_.guesses_left,
        spelling=visibility.spelling(round_.messages),
        withheld=not withholding.may_show(game, round_.key, user),
    )


def _verdict(guess: Guessed) -> Verdict:
    return Verdict.RIGHT if guess.right else Verdict.CLOSE if guess.close else Verdict.WRONG


def _show(game: Game, user: int) -> Show:
    party = game.party
    missed = [r for r in game.rounds if r.turn in party.waiting and game.here(r.receivers)]
    return Show(
        slides=tuple(
            tuple(visibility.story(game, turn, viewer=user) for turn in slide)
            for slide in party.slides[: party.told]
        ),
        turns=sum(map(len, party.slides)),
        passed_to=next((game.person(r.receivers[0]) for r in missed if user in r.senders), None),
        draws_second=any(user in round_.receivers for round_ in missed),
    )
