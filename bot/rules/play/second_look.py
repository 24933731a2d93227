"""An event can wait long to be posted, and a post can be redrawn. Each gets a second look just before."""

from collections.abc import Collection
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model import events
from bot.rules.model.daily_events import DayPost
from bot.rules.model.daily_views import Fate, Ranked, Tale
from bot.rules.model.show_views import Quip
from bot.rules.model.state import Game
from bot.rules.model.told import Told
from bot.rules.model.typed_words import fields_with_words
from bot.rules.model.views import Person, RoundStory, Said, Sealed, Withheld, round_key
from bot.rules.play.awards import awards
from bot.rules.play.record import record
from bot.rules.play.results import is_ranked
from bot.rules.play.scoring import score_card
from bot.rules.play.withholding import withheld
from bot.rules.play.word_gate import gated_again

S = TypeVar("S", bound=Struct)


def is_dropped(game: Game, event: Told) -> bool:
    """Whether an event must not be posted at all, after a kick."""
    if isinstance(event, events.Talked):
        return event.said.by.id in game.kicked or event.to in game.kicked
    return isinstance(event, events.Counted) and event.guesser.id in game.kicked


def as_it_stands(game: Game, event: Told) -> Told:
    """The event without the sketches that may not be shown, unfit words, or the words of anyone kicked."""
    event = gated_again(game, event)
    match event:
        case events.SketchShown():
            round_ = game.round(event.round.key)
            replaced = event.sketch not in (0, round_.sketch)  # it was taken back
            return replace(event, withheld=Withheld.DOWN if replaced else withheld(game, round_, event.to))
        case events.HandDealt() if event.hand.round.number == 2:
            first = game.round(round_key(event.hand.round.turn, 1))
            return replace(event, first_withheld=withheld(game, first, event.to))
        case DayPost() if game.forgotten:
            event = _without(event, game.forgotten)
        case events.AwardsGiven():
            return replace(event, awards=awards(game))
        case events.Album() if any(round_.void for round_ in game.rounds):
            event = replace(event, scores=score_card(game), record=record(game))
        case events.GameEnded() if any(round_.void for round_ in game.rounds):
            event = replace(event, scores=score_card(game), ranked=is_ranked(game))
    if not (game.kicked or any(r.reporters or r.holders or r.taken_down or r.void for r in game.rounds)):
        return event
    looked_at: Told = _looked_at(game, event.to, event)
    return looked_at


def _looked_at(game: Game, viewer: int, value: Any) -> Any:
    """Goes through every field that can hold a story or words, so that no kind of event is forgotten."""
    match value:
        case RoundStory():
            return _story(game, viewer, value)
        case tuple():
            return tuple(_looked_at(game, viewer, item) for item in value if not _is_unsaid(game, item))
        case Struct():
            return _each_field(game, viewer, value)
    return value


def _each_field(game: Game, viewer: int, value: S) -> S:
    fields = fields_with_words(type(value))
    return replace(value, **{field: _looked_at(game, viewer, getattr(value, field)) for field in fields})


def _is_unsaid(game: Game, item: object) -> bool:
    said = item.said if isinstance(item, Quip) else item
    return isinstance(said, Said | Sealed) and said.by.id in game.kicked


def _story(game: Game, viewer: int, told: RoundStory) -> RoundStory:
    round_ = game.round(told.round.key)
    why = withheld(game, round_, viewer)
    told = _each_field(game, viewer, told)
    if set(round_.receivers) <= set(game.kicked):
        told = replace(told, counted=(), more_wrong=0)
    if round_.void:
        nobody = (None,) * len(told.finders)
        told = replace(told, void=True, cut_short=True, outcome=round_.outcome, finders=nobody)
    return replace(told, taken_down=why is not None, held=why not in (None, Withheld.DOWN))


def _without(post: DayPost, gone: Collection[int]) -> DayPost:
    """A day's post that names none of these members. A sketch that only they received is left out too."""

    def staying(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(who for who in people if who.id not in gone)

    def listed(table: tuple[Ranked, ...]) -> tuple[Ranked, ...]:
        return tuple(line for line in table if line.who.id not in gone)

    def retold(fate: Fate) -> Fate:
        told, found_by = fate.told, staying(fate.found_by)
        told = replace(
            told,
            round=replace(told.round, receivers=staying(told.round.receivers)),
            finders=(found_by[0] if found_by else None,) * len(told.finders),
            wrong=tuple(said for said in told.wrong if said.by.id not in gone),
        )
        passed_to = None if fate.passed_to and fate.passed_to.id in gone else fate.passed_to
        return replace(fate, told=told, found_by=found_by, passed_to=passed_to, half_by=staying(fate.half_by))

    def stays(fate: Fate) -> bool:
        return bool(fate.told.round.receivers and staying(fate.told.round.senders))

    tales = (Tale(tuple(takewhile(stays, map(retold, tale.sketches)))) for tale in post.tales)
    return replace(
        post,
        tales=tuple(tale for tale in tales if tale.sketches),
        visitors=staying(post.visitors),
        visits=post.visits - len(post.visitors) + len(staying(post.visitors)),
        streaks=listed(post.streaks),
        leaders=listed(post.leaders),
        finalists=listed(post.finalists),
    )
