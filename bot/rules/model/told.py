"""The events that are stored and go through the outbox."""

from bot.rules.model import events
from bot.rules.model.daily_events import DailyOpened, DailyReported, DayPost
from bot.rules.model.moderation_events import Redrawn, Reported, TakenDown, Voided
from bot.rules.model.views import round_key

Told = (
    events.Lobby
    | events.RoundOpen
    | events.Stage
    | events.SketchShown
    | events.Paused
    | events.HandDealt
    | events.HandClosed
    | events.TimeRunningOut
    | events.TimerTurned
    | events.HandsLate
    | events.Talked
    | events.Counted
    | events.GuessEchoed
    | events.RoundEnded
    | events.RoundTold
    | events.Slide
    | events.WaveEnded
    | events.Notice
    | TakenDown
    | Redrawn
    | Reported
    | Voided
    | events.LobbyClosed
    | events.AwardsGiven
    | events.GameEnded
    | events.Album
    | DailyOpened
    | DayPost
    | DailyReported
)


def sketches_in(event: Told) -> list[int]:
    """The rounds whose sketches an event's post shows."""
    match event:
        case events.SketchShown() | Reported():
            return [event.round.key]
        case events.RoundEnded(story=story) if story:
            return [told.round.key for told in story.rounds]
        case events.AwardsGiven():
            return list(event.among)
        case events.RoundTold():
            return [event.told.round.key]
        case events.Slide():
            return [told.round.key for story in event.stories for told in story.rounds]
        case DayPost():
            return [fate.told.round.key for tale in event.tales for fate in tale.sketches]
        case events.HandDealt() if event.hand.round.number == 2:
            return [round_key(event.hand.round.turn, 1)]
    return []
