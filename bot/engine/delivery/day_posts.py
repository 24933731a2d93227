"""Finding out who has been banned or has left, just before a day's post names them.

The bot is not told of either, and a sketch waits for days in which its artist makes no move.
"""

from bot.engine.members import Members
from bot.engine.presenter import Access, Place
from bot.rules.model.actions import Withdraw
from bot.rules.model.daily_events import DayPost
from bot.rules.model.state import Game
from bot.rules.play.second_look import as_it_stands


async def withdrawals(members: Members, edition: Game, post: DayPost) -> list[Withdraw]:
    """What takes each member who is gone out of the post, with their sketches. Raises `TryLater`."""
    listed = (line.who for line in (*post.streaks, *post.leaders, *post.finalists))
    named = {who.id for who in (*edition.guests, *post.visitors, *listed)} - set(edition.forgotten)
    place = Place.of(edition)
    await members.confirm_all(place, named)
    return [Withdraw((), user) for user in named if members.access(place, user) is Access.BARRED]


def is_empty(edition: Game, post: DayPost) -> bool:
    """A day whose only visitors are gone has no post, like a day without a visit."""
    left = as_it_stands(edition, post)
    assert isinstance(left, DayPost)
    return not (left.visits or left.tales or left.finalists)
