"""Opening the page behind a link that the bot has given."""

from contextlib import asynccontextmanager

import pytest

from bot.canvas.server import CanvasServer
from tests.canvas.site import tab
from tests.cogs.club import controls

with_canvas = pytest.mark.offline(public_url="http://127.0.0.1:9")


def token_in(hand):
    return next(control.url for control in controls(hand) if control.url).partition("#")[2]


def token_of(club):
    return token_in(club.dms(club.illustrator)[-1])


async def finished(discord):
    """Wait for all that a page has set off. Unlike a press, its request does not wait for that."""
    await discord.bot.tasks.idle()
    await discord.env.settle()


@asynccontextmanager
async def served(discord):
    server = CanvasServer(discord.bot.pages, discord.bot.health)
    try:
        yield f"http://127.0.0.1:{await server.start('127.0.0.1', 0)}"
    finally:
        await server.stop()


@asynccontextmanager
async def page_of(club, token):
    async with served(club.discord) as url, tab(url, token) as page:
        yield page
    await finished(club.discord)


async def view_of(club, token):
    async with page_of(club, token) as page:
        return page.view


def filled(colour, left, top, right, bottom):
    return {
        "kind": "fill",
        "colour": colour,
        "outline": [[left, top, right, top, right, bottom, left, bottom]],
    }
