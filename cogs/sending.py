"""A picture from Discord on its way to the engine, whichever route it came by."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.art.intake import check_size
from bot.engine import intake
from bot.engine.links import PRACTICE
from bot.rules import actions
from bot.rules.state import Game, Phase
from cogs.base import Cog, Upload
from cogs.ui import hands
from cogs.ui.post import Post


class Sheet(NamedTuple):
    """Somewhere that a player can send a picture."""

    game: str
    round: int


def holds_pencil(game: Game, user: int) -> bool:
    """In a huddle anyone of the group might, so that a picture sent too early is told what to do."""
    return (game.phase is Phase.DRAWING and game.round.illustrator == user) or (
        game.phase is Phase.HUDDLE and user in game.round.senders
    )


def sheets_of(cog: Cog, user: int, channel: int | None = None) -> list[Sheet]:
    """In one channel, or for a DM in all of them. Practice never competes with a game."""
    games = [table.game for table in cog.engine.tables_of(user) if channel in (None, table.game.channel)]
    sheets = [Sheet(game.id, game.round.key) for game in games if holds_pencil(game, user)]
    practice = cog.bot.practices.of(user)
    if not sheets and practice and channel in (None, practice.channel):
        return [Sheet(PRACTICE, practice.serial)]
    return sheets


async def send_picture(
    cog: Cog,
    sheet: Sheet,
    user: int,
    upload: Upload,
    source: int,
    accepted: Callable[[], Awaitable[None]] | None = None,
) -> Post:
    """`accepted` runs once the quick checks have passed, before the slow part. Returns what to answer."""
    check_size(upload.size)
    if sheet.game == PRACTICE:
        practice = cog.bot.practices.named(user, sheet.round)
        cog.ration(user, limit=cog.bot.upload_limit)
        if accepted:
            await accepted()
        data = await intake.download(cog.engine.services, upload.url)
        return hands.practice_result(practice, await cog.bot.practices.send(practice, data))
    table = cog.engine.table(sheet.game)
    cog.ration(user, table, cog.bot.upload_limit)
    arrived = actions.SketchArrives(source, upload.url, by=user, round=sheet.round)
    await table.act(arrived)
    if accepted:
        await accepted()
    await intake.take_in(table, arrived)
    return hands.sent(table.game.guild, table.game.channel)
