"""The daily's events. An edition carries each of them to the outbox."""

from bot.rules.model.daily_views import Ranked, Tale
from bot.rules.model.events import Event
from bot.rules.model.views import Person


class DayPost(Event, frozen=True):
    """The daily's post, about the day that has just ended."""

    even_alone = True
    day: int
    tales: tuple[Tale, ...]
    """The most applauded turns that are over, best first."""
    more_turns: int
    """How many others are over, and could have been shown."""
    visitors: tuple[Person, ...]
    """The first few. `visits` counts them all."""
    visits: int
    streaks: tuple[Ranked, ...]
    season: int
    leaders: tuple[Ranked, ...]
    past_season: int
    finalists: tuple[Ranked, ...]
    """The top of `past_season`'s final table, if this is the first post since it ended."""
    waiting: int
    """How many sketches wait for a receiver."""
    next_post: float

    @property
    def champions(self) -> tuple[Ranked, ...]:
        return tuple(line for line in self.finalists if line.figure == self.finalists[0].figure)


class DailyOpened(Event, frozen=True):
    even_alone = True
    next_post: float


class DailyReported(Event, frozen=True):
    """The rest of the report is read when it is delivered."""

    even_alone = True
    sketch: str
    manager: int | None
