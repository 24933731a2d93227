"""From what a seat may see of a party to the `Scene` that its page is sent."""

from bot.engine.pages.party_protocol import Guessed, Incoming, Outgoing, Scene, Score, Scores, Show
from bot.engine.pages.shows import route
from bot.language.cards import how_to_spell
from bot.rules.model import incoming
from bot.rules.model.cards import Verdict
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Presence, ScoreCard
from bot.rules.modes import party_view
from bot.rules.modes.party_view import PartyView


def scene(view: PartyView, user: int, show: Show | None) -> Scene:
    return Scene(
        phase=view.phase,
        wave=view.wave,
        halt=view.halt,
        away=view.away,
        deals=view.deals,
        awaited=tuple(person.name for person in view.awaited),
        outgoing=_outgoing(view.outgoing) if view.outgoing else None,
        incoming=_incoming(view.incoming) if view.incoming else None,
        show=show,
        scores=scores(view.scores, user) if view.scores else None,
        side=_incoming(view.side) if view.side else None,
        shown=view.shown,
        withdrawn=view.withdrawn,
    )


def lobby(game: Game, user: int) -> Scene:
    seated = tuple(player.person.name for player in game.players)
    starts = user in (game.dealer.id, game.opener)
    return Scene(Phase.LOBBY, deals=starts, awaited=(game.dealer.name,), seated=seated)


def scores(card: ScoreCard, user: int) -> Scores:
    winners = card.crowned
    seats = (
        Score(seat.person.name, seat.cards, seat.total, seat.person.id == user, seat.person in winners)
        for seat in sorted(card.seats, key=lambda seat: -seat.total)
        if seat.presence is not Presence.LEFT
    )
    return Scores(tuple(seats), card.cards_to_win)


def _outgoing(own: party_view.Outgoing) -> Outgoing:
    way, watch = route(own.round), own.watch
    if watch is None:
        return Outgoing(way, own.standing, own.sketch, own.uploaded, own.hidden)
    guesses = (
        Guessed(str(g.id), g.text, Verdict.RIGHT)
        if g.right
        else Guessed(str(g.id), g.text, Verdict.WRONG, claps)
        for g, claps in zip(watch.guesses, own.applause, strict=True)
    )
    return Outgoing(
        way,
        own.standing,
        messages=watch.hand.messages,
        found=watch.found,
        guesses=tuple(guesses),
        counting=watch.counting,
        aloud=not own.round.receivers[0].computer,
    )


def _incoming(dealt: incoming.Incoming) -> Incoming:
    guesses = tuple(Guessed(str(guess.id), guess.text, guess.verdict) for guess in dealt.guesses)
    return Incoming(
        route(dealt.round),
        dealt.standing,
        dealt.words,
        dealt.found,
        guesses,
        dealt.guesses_left,
        how_to_spell(dealt.spelling).replace("**", ""),
        dealt.applause,
        withheld=dealt.withheld,
    )
