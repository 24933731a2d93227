"""The engine's Presenter: sends what `ui` builds, and sorts Discord's errors by what they call for."""

import asyncio
import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial

import discord

from bot.client import NETWORK_ERRORS, REQUEST_ERRORS, VisLang
from bot.engine.presenter import (
    URGENT,
    Access,
    ChannelGone,
    GuessesRefused,
    NoAccess,
    Place,
    Rejected,
    Report,
    Sent,
    TryLater,
)
from bot.language import using
from bot.language.shipped import language
from bot.pacer import hurried, unhurried
from bot.rules.model import events
from bot.rules.model.events import CHANNEL
from bot.rules.model.told import Told
from bot.rules.model.typed_words import typed_in
from bot.store.games import Posted, Standing
from cogs.transport.day_pictures import without_turns
from cogs.transport.direct_messages import DirectMessages, DmsClosed, DmsRefused, direct_messages
from cogs.transport.errors import by_automod, summary
from cogs.transport.member_lookup import MemberLookup, manages
from cogs.transport.refused_links import despite_links
from cogs.transport.renderer import DECORATED, Renderer
from cogs.ui import report_posts
from cogs.ui.post import Post
from cogs.ui.tabletop import hides_sketch

log = logging.getLogger(__name__)

TIDYING_WAIT = 15
"""How long an edit that closes an old post may wait its turn. Other edits of its channel wait behind it."""

_GONE = {10003, 10004}  # unknown channel, unknown server
_NO_PERMISSION, _ARCHIVED, _LOCKED = 50013, 50083, 160005
_NO_ACCESS = {50001, _NO_PERMISSION, _ARCHIVED, _LOCKED}
_NOT_NOW = {30046}  # too many edits of old messages


@contextmanager
def _sorted_errors(*, cdn: bool = False) -> Iterator[None]:
    try:
        yield
    except DmsClosed as error:
        raise Rejected("closed DMs") from error
    except DmsRefused as error:
        raise TryLater("no new DMs") from error
    except discord.HTTPException as error:
        what = summary(error)
        # The API gives its reason as a code. Without one, a proxy on the way has answered for it.
        intercepted = not (cdn or error.code or error.status in (400, 413))
        if error.status >= 500 or error.status in (401, 408, 429) or error.code in _NOT_NOW or intercepted:
            raise TryLater(what) from error
        if error.code in _GONE:
            raise ChannelGone(what) from error
        raise (NoAccess if error.code in _NO_ACCESS else Rejected)(what) from error
    except NETWORK_ERRORS as error:
        raise TryLater(type(error).__name__) from error


class DiscordPresenter:
    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._dms = direct_messages(bot)
        self._members = MemberLookup(bot)
        self._removing = asyncio.Lock()
        """Two removals from one post at once would each put the other's picture back."""

    @property
    def backlog(self) -> float:
        return self._bot.pacer.wait

    async def send(self, place: Place, event: Told, nonce: str, *, plain: bool = False) -> Sent:
        self._open_dms(event)
        overload = self._bot.engine.services.overload
        turn = overload.turn_to_decorate() if isinstance(event, DECORATED) else nullcontext(False)
        with using(language(place.language)):
            if event.to != CHANNEL:  # first, so that no turn is held while a DM channel is waited for
                with _sorted_errors():
                    await self._dms.reach(event.to)
            async with turn as decorated:
                posts = await Renderer(self._bot, place, pictures=not plain, decorated=decorated).posts(event)
                return await self._send_posts(place, event, posts, nonce)

    def _open_dms(self, event: Told) -> None:
        """DM channels open slowly, so that begins when people take a seat and not at the first deal."""
        if isinstance(event, events.Lobby):
            self._dms.open_soon(person.id for person in event.players if not person.computer)
        elif isinstance(event, events.Notice) and event.news is events.News.JOINED and not event.who.computer:
            self._dms.open_soon([event.who.id])

    async def _send_posts(self, place: Place, event: Told, posts: list[Post], nonce: str) -> Sent:
        started = self._bot.clock.now()
        with _sorted_errors(), hurried() if isinstance(event, URGENT) else nullcontext():
            *earlier, message = [
                await self._send_what_is_taken(place, event, post, f"{nonce}-{index}")
                for index, post in enumerate(posts)
            ]
        if isinstance(event, events.TimeRunningOut):
            self._bot.dispatch("warning_posted", place, started)
        return Sent(message.channel.id, message.id, tuple(each.id for each in earlier))

    async def send_report(
        self, place: Place, report: Report, nonce: str, *, channel: int = 0, user: int = 0
    ) -> Sent:
        with using(language(place.language)), _sorted_errors():
            if user and report.first and not await manages(self._bot, place.guild, user):
                raise Rejected("no manager")
            post = _report(place, report, channel)
            message = await self._send(place._replace(channel=channel), user, post, nonce)
        return Sent(message.channel.id, message.id)

    async def edit_report(self, place: Place, report: Report, sent: Sent) -> None:
        with using(language(place.language)), _sorted_errors():
            message = self._bot.get_partial_messageable(sent.channel).get_partial_message(sent.message)
            await self._replace(message, _report(place, report, sent.channel), at_any_cost=True)

    async def delete(self, channel: int, message: int) -> None:
        with _sorted_errors(), suppress(discord.NotFound):
            await self._bot.http.delete_message(channel, message)

    async def remove_turns(self, place: Place, message: int, turns: Collection[int]) -> None:
        """If Discord does not let the bot read or edit the post, it is deleted."""
        posted = self._bot.get_partial_messageable(place.channel).get_partial_message(message)
        async with self._removing:
            with _sorted_errors(), suppress(discord.NotFound):
                try:
                    await posted.edit(**await without_turns(self._bot, await posted.fetch(), turns))
                except discord.HTTPException as error:
                    if error.status not in (400, 403):
                        raise
                    await posted.delete()

    def sketches_changed(self, place: Place) -> None:
        """The listeners run as a job of their own, and not as part of the request that made the change."""

        async def dispatch() -> None:
            self._bot.dispatch("sketches_changed", place.game)

        self._bot.tasks.start(f"the private answers of game {place.game}", dispatch)

    async def _send_what_is_taken(self, place: Place, event: Told, post: Post, nonce: str) -> discord.Message:
        """If Discord refuses a post, send it again without its words, its pictures or its files."""
        send = partial(self._send, place, event.to, nonce=nonce)
        pictureless = False
        for _ in range(3):
            try:
                return await despite_links(post, send)
            except discord.HTTPException as error:
                if by_automod(error):
                    if isinstance(event, events.Album):
                        raise  # nothing of it would be left, so the dealer gets it instead
                    post = _for_automod(event, post)
                elif error.status in (400, 413) and error.code not in _NO_ACCESS | _NOT_NOW:
                    post = replace(post, files=()) if pictureless else post.without_pictures()
                    pictureless = True
                else:
                    raise
                log.warning(
                    "Game %s: Discord refused a post (%s), which is tried again with less in it.",
                    place.game,
                    summary(error),
                )
        return await despite_links(post, send)

    async def _send(self, place: Place, to: int, post: Post, nonce: str) -> discord.Message:
        if to == CHANNEL:
            channel = self._bot.get_partial_messageable(place.channel)
            message = await channel.send(nonce=nonce, **post.for_sending())
        else:
            message = await self._dms.send(to, post, nonce)
        if "<t:" in message.content and message.content != post.text:
            # Discord knew the nonce and returned the post of an earlier try, which shows an old deadline.
            await message.edit(**post.words())
        return message

    async def rewrite(self, place: Place, post: Posted, *, redraw: bool = False) -> None:
        if post.standing is Standing.LIVE:
            self._open_dms(post.event)
        with using(language(place.language)):
            await self._rewrite(place, post, redraw=redraw)

    async def _rewrite(self, place: Place, post: Posted, *, redraw: bool) -> None:
        event, closed = post.event, post.standing is not Standing.LIVE
        renderer = Renderer(self._bot, place, pictures=redraw)
        built = await renderer.post(event, closed=True) if closed else (await renderer.posts(event))[-1]
        hidden = isinstance(event, events.SketchShown) and hides_sketch(event, closed=closed)
        whole = redraw or hidden or isinstance(event, events.Lobby)
        if not redraw and await self._edit_through_press(post, built, whole=whole):
            return
        message = self._bot.get_partial_messageable(post.channel).get_partial_message(post.message)
        with _sorted_errors():
            try:
                if whole:
                    await self._replace(message, built, at_any_cost=redraw)
                else:
                    # Tidying up is no reason to reopen a thread, which the game's next post does anyway.
                    with unhurried(at_most=TIDYING_WAIT) if closed else nullcontext():
                        await despite_links(built, lambda post: message.edit(**post.words()))
            except discord.HTTPException as error:
                if not (by_automod(error) and (redraw or typed_in(event))):
                    raise
                await self._replace(message, _for_automod(event, built), at_any_cost=redraw)

    async def _edit_through_press(self, post: Posted, built: Post, *, whole: bool) -> bool:
        """Try to edit through a recent press. If that fails, the ordinary edit handles the error."""
        presses = self._bot.presses
        press = (
            presses.get(post.message) if post.standing is Standing.LIVE else presses.pop(post.message, None)
        )
        if press is None:
            return False
        try:
            await press.edit_original_response(**built.for_replacing() if whole else built.words())
        except REQUEST_ERRORS:
            presses.pop(post.message, None)
            return False
        return True

    async def _replace(self, message: discord.PartialMessage, post: Post, *, at_any_cost: bool) -> None:
        """With `at_any_cost`, for a sketch that is taken down, remove all pictures or the post if need be."""
        try:
            await self._replace_in_open_thread(message, post)
        except discord.HTTPException as error:
            if not at_any_cost or error.code not in (_NO_PERMISSION, _ARCHIVED, _LOCKED):
                raise
            log.warning(
                "A post in channel %s could not be redrawn (%s), so its pictures are removed.",
                message.channel.id,
                summary(error),
            )
            await _remove_pictures(message, post)

    async def _replace_in_open_thread(self, message: discord.PartialMessage, post: Post) -> None:
        try:
            await _edit_whole(message, post)
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            await self._bot.http.edit_channel(message.channel.id, archived=False)
            await _edit_whole(message, post)

    async def access(self, place: Place, users: Sequence[int]) -> dict[int, Access]:
        return await self._members.access(place, users)

    async def download(self, url: str) -> bytes:
        with _sorted_errors(cdn=True):
            return await self._bot.http.get_from_cdn(url)


def _for_automod(event: Told, post: Post) -> Post:
    """What to try after AutoMod has refused a post. The engine takes guesses out, so those raise."""
    if typed_in(event):
        raise GuessesRefused
    bare = isinstance(event, events.SketchShown) or (isinstance(event, events.RoundTold) and not event.due)
    return post.without_words(bare_sketch=bare)


def _report(place: Place, report: Report, channel: int) -> Post:
    return (
        report_posts.call_for_review(report)
        if channel == place.channel
        else report_posts.report(report, place)
    )


async def _edit_whole(message: discord.PartialMessage, post: Post) -> None:
    await despite_links(post, lambda post: message.edit(**post.for_replacing()))


async def _remove_pictures(message: discord.PartialMessage, post: Post) -> None:
    """Without Attach Files an edit can still drop pictures. A locked thread allows only deleting."""
    try:
        await _edit_whole(message, post.without_pictures())
    except discord.HTTPException as error:
        if error.code not in _NO_ACCESS:
            raise
        await message.delete()


async def setup(bot: VisLang) -> None:
    await bot.add_cog(DirectMessages(bot))
    bot.presenter = DiscordPresenter(bot)
