"""From the event that ends a day of the daily to its post."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.art.pictures.day_pages import LARGE, day_pages, draw_day_page
from bot.art.pictures.day_standings import draw_champions, draw_standings
from bot.client import VisLang
from bot.rules.model.daily_events import DayPost
from bot.rules.model.daily_views import Tale
from bot.rules.model.views import turn_and_number
from bot.store import sketches
from cogs.ui.daily.day_post import Page, day_post
from cogs.ui.post import Post


async def render_day_post(bot: VisLang, game: str, event: DayPost, *, pictures: bool) -> Post:
    """Each picture is a job of its own, so that those of running games can come between them."""
    keys = (fate.told.round.key for tale in event.tales for fate in tale.sketches)
    stored, run = await sketches.of_rounds(bot.db, game, keys), bot.pools.pictures.run
    event = replace(event, tales=tuple(_still_there(event.tales, stored)))
    pages = []
    for place, tales in enumerate(day_pages(event.tales)):
        own = (fate.told.round.key for tale in tales for fate in tale.sketches)
        found = {turn_and_number(key): Sketch(*stored[key]) for key in own}
        drawn = await run(draw_day_page, tales, found, large=place < LARGE) if pictures else None
        pages.append(Page(tales, drawn))
    champions = tables = None
    if pictures and event.champions:
        champions = await run(draw_champions, replace(event, tales=()))
    if pictures and (event.visits or event.leaders or event.streaks):
        tables = await run(draw_standings, replace(event, tales=()))
    return day_post(event, pages, champions, tables)


def _still_there(tales: Sequence[Tale], stored: Collection[int]) -> Iterator[Tale]:
    """Leaves out what has been withdrawn or reported since the post was queued, and any round 2 on it."""
    for tale in tales:
        shown = takewhile(
            lambda fate: fate.told.round.key in stored and not fate.told.taken_down, tale.sketches
        )
        if fates := tuple(shown):
            yield Tale(fates)
