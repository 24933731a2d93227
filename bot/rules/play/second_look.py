"""An event can wait long to be posted, and a post can be redrawn. Each gets a second look just before."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model import events
from bot.rules.model.events import Told
from bot.rules.model.state import Game
from bot.rules.model.views import Quip, RoundStory, RoundView, Said, Sealed, Withheld, round_key
from bot.rules.play.awards import awards
from bot.rules.play.record import record
from bot.rules.play.results import is_ranked
from bot.rules.play.scoring import score_card
from bot.rules.play.withholding import withheld
from bot.rules.play.word_gate import gated_again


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
        case events.AwardsGiven():
            return replace(event, awards=awards(game))
        case events.Album() if any(round_.void for round_ in game.rounds):
            event = replace(event, scores=score_card(game), record=record(game))
        case events.GameEnded() if any(round_.void for round_ in game.rounds):
            event = replace(event, scores=score_card(game), ranked=is_ranked(game))
    if not (game.kicked or any(r.reporters or r.taken_down or r.void for r in game.rounds)):
        return event
    looked_at: Told = _looked_at(game, event.to, event)
    return looked_at


def _looked_at(game: Game, viewer: int, value: Any) -> Any:
    """Goes through every field, so that no kind of event can be forgotten."""
    match value:
        case RoundStory():
            return _story(game, viewer, value)
        case tuple():
            return tuple(_looked_at(game, viewer, item) for item in value if not _is_unsaid(game, item))
        case Struct() if not isinstance(value, RoundView):
            fields = value.__struct_fields__
            return replace(value, **{f: _looked_at(game, viewer, getattr(value, f)) for f in fields})
    return value


def _is_unsaid(game: Game, item: object) -> bool:
    said = item.said if isinstance(item, Quip) else item
    return isinstance(said, Said | Sealed) and said.by.id in game.kicked


def _story(game: Game, viewer: int, told: RoundStory) -> RoundStory:
    round_ = game.round(told.round.key)
    why = withheld(game, round_, viewer)
    told = replace(told, **{f: _looked_at(game, viewer, getattr(told, f)) for f in told.__struct_fields__})
    if set(round_.receivers) <= set(game.kicked):
        told = replace(told, counted=(), more_wrong=0)
    if round_.void:
        nobody = (None,) * len(told.finders)
        told = replace(told, void=True, cut_short=True, outcome=round_.outcome, finders=nobody)
    return replace(told, taken_down=why is not None, held=why not in (None, Withheld.DOWN))
