"""A party's show, its turns and its awards, as a page is sent them. The viewer `CHANNEL` is a big screen."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.pages import party_protocol
from bot.engine.pages.party_protocol import Beat, Quip, Route, Show, ToldRound, ToldTurn
from bot.engine.pages.protocol import Turns
from bot.language import _, listed, ngettext
from bot.language.cards import noise_card
from bot.rules.model.show_views import Awards
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Person, RoundStory, RoundView
from bot.rules.modes import party_show_view

NAMES_SHOWN = 3


def show(game: Game, viewer: int, now: float, *, running: bool) -> Show:
    """`now` is the table's own time, and `running` whether that moves."""
    assert game.timer is not None
    moment = party_show_view.moment(game, viewer)
    return Show(
        passed_to=moment.passed_to.name if moment.passed_to else None,
        draws_second=moment.draws_second,
        at=moment.at,
        beats=tuple(Beat(beat.kind, beat.round, beat.seconds) for beat in moment.beats),
        beat=moment.beat,
        elapsed=party_show_view.elapsed(game, now),
        running=running and game.timer.deadline is not None,
        held=moment.held,
        turn=told_turn(moment.turn, viewer) if moment.turn else None,
        place=moment.place,
        staged=moment.staged,
        next_round=moment.next_round,
    )


def turns(game: Game, viewer: int, *, latest: bool) -> Turns:
    told = party_show_view.browse(game, viewer, latest=latest)
    return Turns(tuple(told_turn(turn, viewer) for turn in told), latest)


def awards(won: Awards) -> party_protocol.Awards:
    sketch = guess = eye = None
    if best := won.sketch:
        sketch = party_protocol.BestSketch(route(best.told.round), best.told.messages, best.applause)
    if wrong := won.guess:
        told, said = wrong.told, wrong.said
        guess = party_protocol.BestGuess(
            route(told.round), told.messages, said.by.name, said.text, wrong.applause
        )
    if won.eye:
        eye = party_protocol.SharpestEye(tuple(person.name for person in won.eye.who), won.eye.found)
    return party_protocol.Awards(sketch, guess, eye)


def route(round_: RoundView) -> Route:
    noise = noise_card(round_.noise) if round_.noise else None
    artist = round_.illustrator or round_.senders[0]
    return Route(round_.key, round_.number, artist.name, group(round_.receivers), noise)


def group(people: Sequence[Person]) -> str:
    if len(people) > NAMES_SHOWN:
        return ngettext("{count} player", "{count} players", len(people))
    return listed(who.name for who in people) if people else ""


def told_turn(turn: party_show_view.ToldTurn, viewer: int) -> ToldTurn:
    return ToldTurn(turn.number, tuple(_round(told, viewer) for told in turn.rounds), turn.staged)


def _round(told: party_show_view.ToldRound, viewer: int) -> ToldRound:
    so_far = ToldRound(
        route(told.round),
        told.words,
        told.sketch,
        told.withheld,
        told.applause,
        drew=told.round.senders[0].id == viewer,
        guessed=any(who.id == viewer for who in told.round.receivers),
        guesses=tuple(Quip(str(q.id), q.said.by.name, q.said.text, q.side, q.applause) for q in told.guesses),
    )
    if (story := told.story) is None:
        return so_far
    return replace(
        so_far,
        messages=story.messages,
        outcome=story.outcome,
        found=tuple(finder is not None for finder in story.finders),
        counted=tuple(said.text for said in story.counted if said.text),
        also_found=tuple(person.name for person in told.also_found),
        cut_short=story.cut_short,
        result=_of_a_group(story),
    )


def _of_a_group(story: RoundStory) -> str:
    if len(story.round.receivers) < 2 or story.cut_short or story.outcome is Outcome.UNSENT:
        return ""
    finders = [who.name for who in dict.fromkeys(story.finders) if who]
    if story.outcome is Outcome.RECEIVED:
        return _("Both messages got through") if finders[1:] else _("{name} got it!", name=finders[0])
    return _("{name} got one of the two", name=finders[0]) if finders else _("Nobody got it")
