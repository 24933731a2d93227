"""From what a seat may see of a party to the `Scene` that its page is sent."""

from bot.engine.pages.protocol import (
    Guessed,
    Incoming,
    Outgoing,
    Revealed,
    Route,
    Scene,
    Score,
    Scores,
    Show,
    Turn,
)
from bot.language.cards import how_to_spell, noise_card
from bot.rules.model.cards import Verdict
from bot.rules.model.views import Presence, RoundStory, RoundView, ScoreCard, Story
from bot.rules.modes import party_view
from bot.rules.modes.party_view import PartyView


def scene(view: PartyView, user: int) -> Scene:
    return Scene(
        phase=view.phase,
        wave=view.wave,
        halt=view.halt,
        away=view.away,
        deals=view.deals,
        awaited=tuple(person.name for person in view.awaited),
        outgoing=_outgoing(view.outgoing) if view.outgoing else None,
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


def _outgoing(own: party_view.Outgoing) -> Outgoing:
    route, watch = _route(own.round), own.watch
    if watch is None:
        return Outgoing(route, own.standing, own.sketch, own.uploaded, own.hidden)
    guesses = (Guessed(str(g.id), g.text, Verdict.RIGHT if g.right else Verdict.WRONG) for g in watch.guesses)
    return Outgoing(
        route,
        own.standing,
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
        withheld=dealt.withheld,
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
