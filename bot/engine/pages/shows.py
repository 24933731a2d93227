"""A party's show, its turns and its awards, as a page is sent them. The viewer `CHANNEL` is a big screen."""

from bot.engine.pages import protocol
from bot.engine.pages.protocol import Beat, Quip, Route, Show, ToldRound, ToldTurn, Turns
from bot.language.cards import noise_card
from bot.rules.model.state import Game
from bot.rules.model.views import Awards, RoundView
from bot.rules.modes import party_show_view


def show(game: Game, viewer: int, now: float, *, running: bool) -> Show:
    """`now` is the table's own time, and `running` whether that moves."""
    assert game.timer is not None
    moment = party_show_view.moment(game, viewer)
    return Show(
        turns=moment.turns,
        passed_to=moment.passed_to.name if moment.passed_to else None,
        draws_second=moment.draws_second,
        at=moment.at,
        beats=tuple(Beat(beat.kind, beat.round, beat.seconds) for beat in moment.beats),
        beat=moment.beat,
        elapsed=party_show_view.elapsed(game, now),
        running=running and game.timer.deadline is not None,
        held=moment.held,
        turn=_turn(moment.turn, viewer) if moment.turn else None,
        place=moment.place,
        staged=moment.staged,
        next_round=moment.next_round,
    )


def turns(game: Game, viewer: int, *, latest: bool) -> Turns:
    told = party_show_view.browse(game, viewer, latest=latest)
    return Turns(tuple(_turn(turn, viewer) for turn in told), latest)


def awards(won: Awards) -> protocol.Awards:
    sketch = guess = eye = None
    if best := won.sketch:
        sketch = protocol.BestSketch(route(best.told.round), best.told.messages, best.applause)
    if wrong := won.guess:
        told, said = wrong.told, wrong.said
        guess = protocol.BestGuess(route(told.round), told.messages, said.by.name, said.text, wrong.applause)
    if won.eye:
        eye = protocol.SharpestEye(tuple(person.name for person in won.eye.who), won.eye.found)
    return protocol.Awards(sketch, guess, eye)


def route(round_: RoundView) -> Route:
    noise = noise_card(round_.noise) if round_.noise else None
    return Route(round_.key, round_.number, round_.senders[0].name, round_.receivers[0].name, noise)


def _turn(turn: party_show_view.ToldTurn, viewer: int) -> ToldTurn:
    return ToldTurn(
        turn.number,
        tuple(map(_round, turn.rounds)),
        drew=any(told.round.senders[0].id == viewer for told in turn.rounds),
        guessed=any(told.round.receivers[0].id == viewer for told in turn.rounds),
        staged=turn.staged,
    )


def _round(told: party_show_view.ToldRound) -> ToldRound:
    guesses = tuple(Quip(str(q.id), q.said.by.name, q.said.text, q.side, q.applause) for q in told.guesses)
    so_far = (route(told.round), told.words, told.sketch, told.withheld, told.applause, guesses)
    if (story := told.story) is None:
        return ToldRound(*so_far)
    return ToldRound(
        *so_far,
        messages=story.messages,
        outcome=story.outcome,
        found=tuple(finder is not None for finder in story.finders),
        counted=tuple(said.text for said in story.counted if said.text),
        also_found=tuple(person.name for person in told.also_found),
        cut_short=story.cut_short,
    )
