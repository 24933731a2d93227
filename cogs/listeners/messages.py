"""Ordinary messages: typed guesses, pictures in the channel or a DM, and talk in the huddle."""

import re
from contextlib import suppress
from functools import partial

import discord
from discord.utils import snowflake_time

from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.missed_messages import MissedMessages
from bot.engine.participant import Participant
from bot.engine.presenter import Place
from bot.engine.sketches.sheets import Upload
from bot.language import using
from bot.pacer import unhurried
from bot.rules.judge import Verdict
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Hand, turn_and_number
from cogs.base import Cog, Interaction, for_the_table, on_press, person
from cogs.listeners.catch_up import CatchUp
from cogs.listeners.dropped import DroppedPictures
from cogs.listeners.edits import wording_id
from cogs.listeners.replies import Replies
from cogs.transport.answers import answer, defer
from cogs.transport.attachments import picture_in
from cogs.transport.practice_screens import PracticeScreen
from cogs.transport.reactions import Reactions
from cogs.ui import huddle, party, pictures, sending, verdicts
from cogs.ui.controls import Press, Verb
from cogs.ui.daily import steps
from cogs.ui.post import Post, as_post
from cogs.ui.refusals import Objection


class Messages(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._reactions = Reactions(bot)
        self._replies = Replies(bot)
        self._dropped = DroppedPictures(bot, self._replies, self._reactions)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._hear(message, direct=message.guild is None)

    @Cog.listener()
    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        """This uses the raw event, since the bot keeps no messages in discord.py's cache."""
        if payload.message.edited_at:
            await self._hear(payload.message, direct=payload.guild_id is None, edit=True)

    @Cog.listener()
    async def on_tables_running(self, all_missed: list[MissedMessages]) -> None:
        CatchUp(self.bot, self._replay).start(all_missed)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self._replies.note(interaction)

    @Cog.listener()
    async def on_picture_taken_back(self, interaction: Interaction, press: Press) -> None:
        if files := self._dropped.copy(interaction.user.id, press._replace(verb=Verb.PICTURE_COPY)):
            await answer(interaction, pictures.taken_back(files))

    @on_press(Verb.PICTURE_COPY)
    async def press_copy(self, interaction: Interaction, press: Press) -> None:
        self.throttle(interaction.user.id)
        files = self._dropped.copy(interaction.user.id, press)
        if not files:
            raise Objection(pictures.NO_COPY)
        await defer(interaction)
        await answer(interaction, Post(files=files))

    @on_press(Verb.PICK_PICTURE)
    async def pick_picture(self, interaction: Interaction, press: Press) -> None:
        message = await self._picked(interaction, press)
        upload = picture_in(message)
        if upload is None:
            raise Objection(sending.MESSAGE_GONE)
        done = await self.sheet(interaction, press).upload(upload, interaction.id)
        await answer(interaction, sending.uploaded(done))

    @on_press(Verb.PICK_TALK)
    async def pick_talk(self, interaction: Interaction, press: Press) -> None:
        message = await self._picked(interaction, press)
        talk = await self.presser(interaction, press).talk(press.round, message.content)
        await answer(interaction, huddle.passed_on(press.game, press.round, talk))

    async def _picked(self, interaction: Interaction, press: Press) -> discord.Message:
        """Fetch the message again, since the address of a file expires."""
        self.throttle(interaction.user.id)
        await defer(interaction)
        try:
            return await self.bot.get_partial_messageable(interaction.channel_id or 0).fetch_message(
                int(press.detail)
            )
        except discord.NotFound:
            raise Objection(sending.MESSAGE_GONE) from None

    async def _replay(self, message: discord.Message, *, direct: bool, late: bool) -> None:
        edit = message.edited_at is not None and not picture_in(message)
        await self._hear(message, direct=direct, edit=edit, replayed=True, late=late)

    async def _hear(
        self,
        message: discord.Message,
        *,
        direct: bool,
        edit: bool = False,
        replayed: bool = False,
        late: bool = False,
    ) -> None:
        user = message.author.id
        if message.author.bot or message.is_system() or not (direct or self.engine.knows(user)):
            return
        if not self.bot.first_sight(wording_id(message) if edit else message.id):
            return
        guild = message.guild.id if message.guild else None
        with using(await self.bot.readers.private(user, guild, message.channel.id)):
            try:
                if edit:
                    await self._edited(message, direct=direct, replayed=replayed)
                elif direct:
                    await self._in_dm(message, replayed=replayed)
                else:
                    await self._in_channel(message, replayed=replayed, late=late)
            except Exception as error:
                await self._replies.refuse(message, error, direct=direct)

    async def _edited(self, message: discord.Message, *, direct: bool, replayed: bool) -> None:
        """An edit can only be a guess, and only at a sketch that was there when it was made."""

        def current(player: Participant) -> bool:
            return snowflake_time(wording_id(message)) >= snowflake_time(player.live_post(direct=direct))

        who = person(message.author)
        if direct:
            games = self.engine.games_of(who)
            if message.content and any(player.guesses_alone and current(player) for player in games):
                await self._guess_by_dm(message, games, replayed=replayed)
        elif (player := self.engine.in_channel(message.channel.id, who)) and current(player):
            await self._typed_guess(player, message, replayed=replayed)

    async def _in_channel(self, message: discord.Message, *, replayed: bool, late: bool) -> None:
        upload = picture_in(message)
        if (upload and await self._picture_in_channel(message, upload, late=late)) or late:
            return
        if player := self.engine.in_channel(message.channel.id, person(message.author)):
            await self._typed_guess(player, message, replayed=replayed)

    async def _picture_in_channel(self, message: discord.Message, upload: Upload, *, late: bool) -> bool:
        """Whether it was meant as a sketch."""
        user, channel = message.author.id, message.channel.id
        drop, sheets = self.engine.sheets.dropped(user, channel, late=late), self.engine.sheets
        # Nobody has to guess a practice sketch, so it may stay.
        practice = [sheet for sheet in sheets.waiting(user, channel) if sheet.name.is_practice]
        if practice and not late and not (drop and drop.spoils):
            await practice[0].upload(upload, message.id)
            await PracticeScreen(self.bot, user).tell_when_done(partial(self._replies.tell, message))
            return True
        return drop is not None and await self._dropped.hear(message, drop, upload)

    async def _typed_guess(self, player: Participant, message: discord.Message, *, replayed: bool) -> None:
        text = re.sub(r"<@[!&]?\d+>", " ", message.content).strip()
        judged = await player.chat(wording_id(message), text, replayed=replayed)
        if judged is None:
            return
        if self._replies.may(message, "add_reactions"):
            self._reactions.add(message, verdicts.mark(judged))
        if Verdict.RIGHT in judged.verdicts and judged.more_to_find:
            with for_the_table(player):
                await self._replies.reply(message, as_post(verdicts.ONE_OF_TWO))
        if Verdict.CLOSE in judged.verdicts:
            told = await self._replies.privately(message, verdicts.close_by_dm(text, player.place.channel))
            # In round 1 the next receivers are watching, so "close" is shown only in the Guess modal.
            if not told and turn_and_number(judged.round)[1] == 2:
                with for_the_table(player):
                    await self._replies.reply(message, as_post(verdicts.CLOSE_IN_PUBLIC))

    async def _in_dm(self, message: discord.Message, *, replayed: bool) -> None:
        self.dms.knock_again(message.author.id)
        games = self.engine.games_of(person(message.author))
        upload = picture_in(message)
        if not upload and any(player.guesses_alone for player in games):
            await self._guess_by_dm(message, games, replayed=replayed)
            return
        taken = await (self._picture_by_dm(message, upload) if upload else self._text_by_dm(message, games))
        if not taken:
            if upload and self.engine.sheets.is_late_for_visit(message.author.id):
                raise Objection(steps.TOO_LATE)
            by_dm = all(TRAITS[player.place.mode].private_sketches for player in games)
            nothing = party.nothing_to_type if games and by_dm and not upload else sending.nothing_to_draw
            raise Objection(nothing([player.place.channel for player in games]))

    async def _guess_by_dm(
        self, message: discord.Message, games: list[Participant], *, replayed: bool
    ) -> None:
        player, *others = [player for player in games if player.guesses_alone or player.huddle()]
        if others:
            raise Objection(party.SEVERAL_SKETCHES)
        if judged := await player.guess(wording_id(message), message.content, replayed=replayed):
            await self._replies.reply(message, party.verdict(message.content, judged, player.place))

    async def _picture_by_dm(self, message: discord.Message, upload: Upload) -> bool:
        sheets = self.engine.sheets.for_dm(message.author.id)
        if sheets and sheets[0].name.is_practice:
            await sheets[0].upload(upload, message.id)
            await PracticeScreen(self.bot, message.author.id).reply(message)
        elif len(sheets) == 1:
            await self._replies.reply(message, sending.uploaded(await sheets[0].upload(upload, message.id)))
        elif sheets:
            choices = [(sheet.place, sheet.hand()) for sheet in sheets]
            await self._ask_which(message, Verb.PICK_PICTURE, choices)
        return bool(sheets)

    async def _text_by_dm(self, message: discord.Message, games: list[Participant]) -> bool:
        huddles = [(player, hand) for player in games if (hand := player.huddle())]
        if len(huddles) == 1:
            player, hand = huddles[0]
            await player.talk(hand.round.key, message.content)
            with unhurried(), suppress(*REQUEST_ERRORS):
                await message.add_reaction(huddle.PASSED_ON)
        elif huddles:
            await self._ask_which(message, Verb.PICK_TALK, [(player.place, hand) for player, hand in huddles])
        elif len(self.engine.sheets.waiting(message.author.id)) > sum(player.has_sent for player in games):
            raise Objection(sending.ONLY_PICTURES)
        return bool(huddles)

    async def _ask_which(self, message: discord.Message, verb: Verb, games: list[tuple[Place, Hand]]) -> None:
        self.throttle(message.author.id)
        choices = [
            (getattr(self.bot.get_channel(place.channel), "name", "?"), place.game, hand)
            for place, hand in games
        ]
        await self._replies.reply(message, sending.which_game(verb, choices, message.id))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Messages(bot))
