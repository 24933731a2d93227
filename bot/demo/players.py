"""The scripted players' actions. They press, type and send just as a person on Discord would."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

from discord import Locale
from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, UserHandle

from bot.decks.noise import noise_cards
from bot.decks.packs import translated_codes
from bot.demo.doodles import deck_file
from bot.demo.offline import OfflineDiscord
from bot.demo.output.messages import controls
from bot.demo.sketching import can_obey
from bot.language import ENGLISH, current
from bot.language.shipped import code_for
from bot.rules.model.state import Game

NAMES = (
    *("Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo"),
    *("Kit", "Lou", "Max", "Ned", "Oz", "Pia", "Quin", "Rex", "Sam", "Tess"),
    *("Uma", "Vic", "Wes", "Xia", "Yan", "Zoe", "Abe", "Bea", "Cal", "Dot"),
    *("Eve", "Fin", "Gia", "Hui", "Ian", "Jun", "Kai", "Liv", "Mo", "Nia"),
)
DECK = "doodles"

Verb = Literal["join", "start", "pencil", "talk", "hand", "upload", "guess", "give-up", "end"]
"""The start of a button's custom id. Unlike the label, it is the same in every language."""
VisitVerb = Literal["visit-on", "visit-guess", "visit-give-up", "visit-applaud", "visit-upload", "share"]
Upload = tuple[str, bytes]
Saying = Callable[[MemberActor, str], Awaitable[None]]


class Step(NamedTuple):
    pause: int
    """Seconds that a person would take before doing it."""
    do: Callable[[], Awaitable[None]]


class Players:
    """The first player is the dealer. All may manage the server, so that any seat can try every command."""

    def __init__(self, discord: OfflineDiscord, names: list[str]) -> None:
        self.discord = discord
        self.channel = discord.channel
        members = [discord.add_member(name, manage_guild=True, manage_messages=True) for name in names]
        self.members = {member.id: member for member in members}
        self.dealer = members[0]
        self.closed_dms: set[int] = set()

    @property
    def game(self) -> Game | None:
        table = self.discord.bot.engine.tables.in_channel(self.channel.id)
        return table.game if table else None

    def leave_only(self, who: MemberActor) -> None:
        self.members, self.dealer = {who.id: who}, who

    def close_dms(self, who: MemberActor) -> None:
        self.closed_dms.add(who.id)
        path = f"/channels/{who.user.dm_channel.id}/messages"
        self.discord.env.inject_error("POST", path, status=403, code=50007, times=None)

    def last_said(self, who: MemberActor) -> str | None:
        messages = reversed(self.discord.env.backend.messages[self.channel.id].values())
        return next((message.content for message in messages if message.author_id == who.id), None)

    async def command(self, who: MemberActor, command: str, /, **options: object) -> None:
        await who.slash(self.channel, command, **options)

    async def add_deck(self) -> None:
        code = current().code if current().code in translated_codes() else "en"
        await self.command(
            self.dealer, "deck add", name=DECK, file=("doodles.csv", deck_file(code)), language=code
        )

    async def choose_language(self) -> None:
        """Sets the server and all its members to the language that the demo runs in."""
        if current() is not ENGLISH:
            self.discord.locales[None] = next(
                (str(each) for each in Locale if code_for(each) == current().code), current().code
            )
            await self.command(self.dealer, "settings defaults", language=current().code)

    async def set_up_server(self) -> None:
        """Adds the demo's deck, and takes out the NOISE cards that a ready-made doodle would break."""
        await self.choose_language()
        await self.add_deck()
        for card in noise_cards().values():
            if not can_obey(card):
                await self.command(self.dealer, "settings noise", card=card.name, dealt=False)

    async def end_game(self, who: MemberActor) -> None:
        await self.command(who, "game end")
        await self._click(who, "end", self.channel, private=True)

    async def press(self, who: MemberActor, verb: Verb) -> None:
        await self._click(who, verb, self.channel)

    async def say(self, who: MemberActor, text: str) -> None:
        await who.send(self.channel, text)

    async def say_by_dm(self, who: MemberActor, text: str) -> None:
        await who.send_dm(text)

    async def guess_by_button(self, who: MemberActor, text: str) -> None:
        await self._fill_in(who, "guess", text)

    async def guess_by_command(self, who: MemberActor, text: str) -> None:
        await self.command(who, "guess", text=text)

    async def guess_by_dm_button(self, who: MemberActor, text: str) -> None:
        modal = await self._click(who.user, "guess", who.user.dm_channel)
        await who.user.submit_modal(modal, {"text": text})

    async def guess_by_hand(self, who: MemberActor, text: str) -> None:
        await who.submit_modal(await self._click_in_hand(who, "guess"), {"text": text})

    async def give_up(self, who: MemberActor) -> None:
        """Gives up at a party, where the button is under the sketch in the player's DMs."""
        await self._click(who.user, "give-up", who.user.dm_channel)

    async def talk_by_button(self, who: MemberActor, text: str) -> None:
        await self._fill_in(who, "talk", text)

    async def send_by_dm(self, who: MemberActor, sketch: Upload) -> None:
        await self.discord.send_by_dm(who, *sketch)

    async def send_by_button(self, who: MemberActor, sketch: Upload) -> None:
        modal = await self._click(who.user, "upload", who.user.dm_channel)
        await who.user.submit_modal(modal, {"file": sketch})

    async def send_by_command(self, who: MemberActor, sketch: Upload) -> None:
        await self.command(who, "sketch", picture=sketch)

    async def send_by_hand(self, who: MemberActor, sketch: Upload) -> None:
        await who.submit_modal(await self._click_in_hand(who, "upload"), {"file": sketch})

    async def press_in_visit(self, who: MemberActor, verb: VisitVerb) -> InteractionResult:
        return await self._click(who, verb, self.channel, private=True)

    async def guess_in_visit(self, who: MemberActor, text: str) -> None:
        await who.submit_modal(await self.press_in_visit(who, "visit-guess"), {"text": text})

    async def send_in_visit(self, who: MemberActor, sketch: Upload) -> None:
        await who.submit_modal(await self.press_in_visit(who, "visit-upload"), {"file": sketch})

    async def _click_in_hand(self, who: MemberActor, verb: Verb) -> InteractionResult:
        """Presses My cards, and then a button in its reply. This is how someone with closed DMs plays."""
        await self.press(who, "hand")
        return await self._click(who, verb, self.channel, private=True)

    async def _fill_in(self, who: MemberActor, verb: Verb, text: str) -> None:
        await who.submit_modal(await self._click(who, verb, self.channel), {"text": text})

    async def _click(
        self,
        who: MemberActor | UserHandle,
        verb: Verb | VisitVerb,
        channel: ChannelHandle,
        *,
        private: bool = False,
    ) -> InteractionResult:
        """Presses the button on the latest post that has it."""
        env = self.discord.env
        for message in reversed(env.backend.messages[channel.id].values()):
            if message.is_ephemeral != private or not message.visible_to(who.id):
                continue
            for control in controls(message):
                if control.get("custom_id", "").startswith(f"{verb}:"):
                    return await who.click(ResponseMessage(env, message), custom_id=control["custom_id"])
        raise LookupError(f"No post has the button {verb}.")
