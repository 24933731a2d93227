"""What a party's page shows and does. Ids are text, since JavaScript would round them."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.language.cards import how_to_spell, noise_card
from bot.rules.model.cards import Noise, Verdict
from bot.rules.model.views import Halt, Outcome, Phase, Presence, RoundStory, RoundView, ScoreCard, Story
from bot.rules.modes import party_view
from bot.rules.modes.party_view import PartyView, Standing

# What it shows


class Route(Struct, frozen=True):
    key: int
    number: int
    sender: str
    receiver: str
    noise: Noise | None


class Guessed(Struct, frozen=True):
    id: str
    text: str
    verdict: Verdict


class Outgoing(Struct, frozen=True):
    round: Route
    standing: Standing
    sheet: str | None
    """The round's own token, while it can be drawn."""
    sketch: str
    uploaded: bool
    messages: tuple[str, ...] = ()
    """This and the rest are there once the player may watch."""
    found: tuple[bool, ...] = ()
    guesses: tuple[Guessed, ...] = ()
    counting: bool = False
    aloud: bool = False
    """The receiver is a person, who may have said a guess aloud."""


class Incoming(Struct, frozen=True):
    round: Route
    standing: Standing
    words: tuple[int, ...]
    found: tuple[bool, ...]
    guesses: tuple[Guessed, ...]
    guesses_left: int | None
    how_to_spell: str = ""


class Revealed(Struct, frozen=True):
    round: Route
    messages: tuple[str, ...]
    outcome: Outcome
    found: tuple[bool, ...]
    wrong: tuple[str, ...]
    counted: tuple[str, ...]
    taken_down: bool
    cut_short: bool
    more_wrong: int = 0


class Turn(Struct, frozen=True):
    rounds: tuple[Revealed, ...]
    drew: bool
    guessed: bool
    """These two are the viewer's part in it."""


class Show(Struct, frozen=True):
    slides: tuple[tuple[Turn, ...], ...]
    turns: int
    passed_to: str | None
    draws_second: bool


class Score(Struct, frozen=True):
    name: str
    cards: int
    total: int
    own: bool
    winner: bool


class Scores(Struct, frozen=True):
    seats: tuple[Score, ...]
    """Highest first."""
    cards_to_win: int


class Scene(Struct, frozen=True):
    phase: Phase
    wave: int = 0
    halt: Halt | None = None
    away: bool = False
    deals: bool = False
    awaited: tuple[str, ...] = ()
    outgoing: Outgoing | None = None
    incoming: Incoming | None = None
    show: Show | None = None
    scores: Scores | None = None


class PartyState(Struct, frozen=True):
    scene: Scene
    back_url: str | None
    seconds_left: float | None = None
    running: bool = False


def scene(view: PartyView, user: int, sheet: str | None) -> Scene:
    return Scene(
        phase=view.phase,
        wave=view.wave,
        halt=view.halt,
        away=view.away,
        deals=view.deals,
        awaited=tuple(person.name for person in view.awaited),
        outgoing=_outgoing(view.outgoing, sheet) if view.outgoing else None,
        incoming=_incoming(view.incoming) if view.incoming else None,
        show=_show(view.show, user) if view.show else None,
        scores=scores(view.scores, user) if view.scores else None,
    )


def scores(card: ScoreCard, user: int) -> Scores:
    winners = card.crowned
    seats = (
        Score(seat.person.name, seat.cards, seat.total, seat.person.id == user, seat.person in winners)
        for seat in sorted(card.seats, key=lambda seat: -seat.total)
        if seat.presence is not Presence.LEFT
    )
    return Scores(tuple(seats), card.cards_to_win)


def _route(round_: RoundView) -> Route:
    noise = noise_card(round_.noise) if round_.noise else None
    return Route(round_.key, round_.number, round_.senders[0].name, round_.receivers[0].name, noise)


def _outgoing(own: party_view.Outgoing, sheet: str | None) -> Outgoing:
    route, watch = _route(own.round), own.watch
    if watch is None:
        return Outgoing(route, own.standing, sheet, own.sketch, own.uploaded)
    guesses = (Guessed(str(g.id), g.text, Verdict.RIGHT if g.right else Verdict.WRONG) for g in watch.guesses)
    return Outgoing(
        route,
        own.standing,
        sheet=None,
        sketch="",
        uploaded=False,
        messages=watch.hand.messages,
        found=watch.found,
        guesses=tuple(guesses),
        counting=watch.counting,
        aloud=not own.round.receivers[0].computer,
    )


def _incoming(dealt: party_view.Incoming) -> Incoming:
    guesses = tuple(Guessed(str(guess.id), guess.text, guess.verdict) for guess in dealt.guesses)
    return Incoming(
        _route(dealt.round),
        dealt.standing,
        dealt.words,
        dealt.found,
        guesses,
        dealt.guesses_left,
        how_to_spell(dealt.spelling).replace("**", ""),
    )


def _show(show: party_view.Show, user: int) -> Show:
    slides = tuple(tuple(_turn(story, user) for story in slide) for slide in show.slides)
    return Show(slides, show.turns, show.passed_to.name if show.passed_to else None, show.draws_second)


def _turn(story: Story, user: int) -> Turn:
    return Turn(
        tuple(map(_revealed, story.rounds)),
        drew=any(told.round.senders[0].id == user for told in story.rounds),
        guessed=any(told.round.receivers[0].id == user for told in story.rounds),
    )


def _revealed(told: RoundStory) -> Revealed:
    return Revealed(
        round=_route(told.round),
        messages=told.messages,
        outcome=told.outcome,
        found=tuple(finder is not None for finder in told.finders),
        wrong=tuple(said.text for said in told.wrong),
        counted=tuple(said.text for said in told.counted if said.text),
        taken_down=told.taken_down,
        cut_short=told.cut_short,
        more_wrong=told.more_wrong,
    )


# What it does. A move names its round or wave, so that a late one cannot land in the next.

_Number = Annotated[int, Meta(ge=1, le=2**53)]


class _Move(Struct, frozen=True, tag=str.lower, tag_field="move"):
    pass


class Guess(_Move, frozen=True):
    round: _Number
    id: _Number
    """The page's own, so that a guess that it sends again counts once."""
    text: str


class GiveUp(_Move, frozen=True):
    round: _Number


class Count(_Move, frozen=True):
    round: _Number
    message: int
    guess: Annotated[str, Meta(pattern=r"^[0-9]{1,20}$")] | None = None
    """None for one that was said aloud."""


class Swap(_Move, frozen=True):
    round: _Number


class Rejoin(_Move, frozen=True):
    """For a player who is marked as away."""


class EndShow(_Move, frozen=True):
    wave: _Number


Move = Guess | GiveUp | Count | Swap | Rejoin | EndShow
