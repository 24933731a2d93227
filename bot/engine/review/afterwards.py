"""What can still be done about a game once its album is out."""

import asyncio
import secrets
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.consequences import corrections
from bot.engine.delivery import reports
from bot.engine.presenter import Place, Rejected, Report, TryLater
from bot.engine.tables import Tables
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.state import Game
from bot.rules.model.views import Person, RoundView
from bot.rules.play import removals, visibility
from bot.rules.play.withholding import withheld
from bot.store import finished, sketches
from bot.store.finished import Finished


class Aftermath(Struct, frozen=True):
    voidable: tuple[RoundView, ...]
    never_shown: frozenset[int]
    """The rounds whose sketches were taken down or held back to the end."""


class Afterwards:
    """Any method may raise `Refusal`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._services = tables.services
        self._lock = asyncio.Lock()

    async def look(self, game: str, power: actions.Power) -> Aftermath:
        table = self._tables.get(game)  # before the read, during which it may be cleared
        ended = await self._for(game, power)
        kept = table.game if table else ended.game
        if kept is None:
            return Aftermath((), frozenset())
        voidable = (r for r in kept.rounds if r.found and removals.can_void(kept, r))
        return Aftermath(
            tuple(visibility.round_view(kept, round_) for round_ in voidable),
            frozenset(round_.key for round_ in kept.rounds if withheld(kept, round_)),
        )

    async def take_down(self, game: str, power: actions.TakeDown) -> None:
        """Delete every post of the album, and the channel's posts that show the round's sketch."""
        ended = await self._for(game, power)
        await self._services.finales.take_down(game)
        for post in (
            *ended.album,
            *(post for post in ended.posts if {finished.ALBUM, power.round} & set(post.rounds)),
        ):
            try:
                await self._services.presenter.delete(post.channel, post.message)
            except (Rejected, TryLater) as error:
                raise Refusal(Reason.NOT_DELETED) from error

    async def void(self, game: str, action: actions.Void) -> None:
        """A game that is cleared goes back into the store, so that the news outlasts an outage."""
        if table := self._tables.get(game):
            try:
                await table.act(action)
                return
            except Refusal:
                if not table.cleared:  # which it can be while the action waits for its turn
                    raise
        async with self._lock:
            if self._tables.get(game) is None:
                kept = await self._kept(game, action)
                apply(kept, action, self._services.clock.now())  # a void that is refused deletes nothing
                await self._services.finales.delete(game)  # its scores are about to be wrong
                self._tables.reopen(kept)
        table = self._tables.get(game)
        assert table is not None
        try:
            await table.act(action)
        finally:
            await table.all_told()

    async def kick(self, game: str, action: actions.Kick) -> None:
        """Keep someone out of the rematch, also if it has begun."""
        async with self._lock:
            kept, _ = apply(await self._kept(game, action), action, self._services.clock.now())
            await self._services.db.write(finished.save_remains(kept), *corrections(kept))
        await self._services.finales.forget(action.player, kept.guild)
        if table := self._tables.in_channel(kept.channel):
            with suppress(Refusal):  # they are out of that game already, or someone else deals it
                await table.act(replace(action, from_earlier_game=True))

    async def report(self, game: str, by: Person, key: int, message: int) -> None:
        """Pass on a link to the post, and the picture for as long as the last screen keeps it."""
        ended, limits = await self._get(game), self._services.limits
        kept = ended.game
        require(not kept or by.id not in kept.kicked, Reason.KICKED)
        post = next((post for post in ended.posts if post.message == message or key in post.rounds), None)
        key = key or (post.rounds[0] if post and len(post.rounds) == 1 else 0)
        require(limits.reminders.allows(by.id, game, key or message), Reason.REPEATED)
        require(limits.late_reports.allows(by.id, ended.guild), Reason.NOT_PASSED_ON)
        with suppress(Refusal):
            await self._services.finales.report(game, actions.Report(by, by=by.id, round=key))
        artist = _artist(kept, key) if kept else None
        picture = await sketches.drawn(self._services.db, game, key)
        report = Report(game, key, by, artist, picture, over=True, post=post.message if post else None)
        decides = not (artist and artist.id == ended.dealer)
        dealer = reports.Dealer(ended.dealer, picture) if ended.dealer and decides else None
        with suppress(TryLater):
            place, nonce = _place(game, ended), secrets.token_hex(10)
            if await reports.deliver(self._services, place, report, nonce, dealer=dealer, patient=False):
                return
        raise Refusal(Reason.NOT_PASSED_ON)

    async def forget(self, user: int) -> None:
        async with self._lock:  # or a correction could store their name again
            await self._services.db.write(*finished.forget(user))

    async def _kept(self, game: str, power: actions.Power) -> Game:
        if kept := (await self._for(game, power)).game:
            return kept
        raise Refusal(Reason.GAME_OVER)

    async def _for(self, game: str, power: actions.Power) -> Finished:
        ended = await self._get(game)
        require(power.moderator or power.by.id == ended.dealer, Reason.NOT_DEALER)
        return ended

    async def _get(self, game: str) -> Finished:
        if ended := await finished.get(self._services.db, game):
            return ended
        raise Refusal(Reason.NO_COPY)


def _place(game: str, ended: Finished) -> Place:
    return Place.of(ended.game) if ended.game else Place(game, ended.guild, ended.channel)


def _artist(game: Game, key: int) -> Person | None:
    return next((game.person(r.illustrator) for r in game.rounds if r.key == key and r.illustrator), None)
