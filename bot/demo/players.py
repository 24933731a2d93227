"""The scripted players' hands: what they can press, type and send, as anyone on Discord could."""

from collections.abc import Awaitable, Callable

from simcord import ChannelHandle, MemberActor, ResponseMessage

from bot.demo.doodles import deck_file
from bot.demo.offline import OfflineDiscord
from bot.rules.state import Game

NAMES = (
    *("Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo"),
    *("Kit", "Lou", "Max", "Ned", "Oz", "Pia", "Quin", "Rex", "Sam", "Tess"),
)
DECK = "doodles"

Upload = tuple[str, bytes]
Saying = Callable[[MemberActor, str], Awaitable[None]]


class Players:
    """The first is the dealer. Each may manage the server, so that any seat can try every command."""

    def __init__(self, discord: OfflineDiscord, names: list[str]) -> None:
        self.discord = discord
        self.channel = discord.channel
        members = [discord.add_member(name, manage_guild=True, manage_messages=True) for name in names]
        self.members = {member.id: member for member in members}
        self.dealer = members[0]

    @property
    def game(self) -> Game | None:
        table = self.discord.bot.engine.in_channel(self.channel.id)
        return table.game if table else None

    async def command(self, who: MemberActor, command: str, /, **options: object) -> None:
        await who.slash(self.channel, command, **options)

    async def add_deck(self) -> None:
        await self.command(self.dealer, "deck add", name=DECK, file=("doodles.csv", deck_file()))

    async def press(self, who: MemberActor, label: str) -> None:
        await who.click(self._latest_with(label, self.channel), label=label)

    async def say(self, who: MemberActor, text: str) -> None:
        await who.send(self.channel, text)

    async def guess_by_button(self, who: MemberActor, text: str) -> None:
        await self._fill_in(who, "Guess", text)

    async def guess_by_command(self, who: MemberActor, text: str) -> None:
        await self.command(who, "guess", text=text)

    async def talk_by_button(self, who: MemberActor, text: str) -> None:
        await self._fill_in(who, "Talk", text)

    async def talk_by_dm(self, who: MemberActor, text: str) -> None:
        await who.send_dm(text)

    async def send_by_dm(self, who: MemberActor, sketch: Upload) -> None:
        await self.discord.send_by_dm(who, *sketch)

    async def send_by_button(self, who: MemberActor, sketch: Upload) -> None:
        hand = self._latest_with("Upload", who.user.dm_channel)
        await who.user.submit_modal(await who.user.click(hand, label="Upload"), {"file": sketch})

    async def send_by_command(self, who: MemberActor, sketch: Upload) -> None:
        await self.command(who, "sketch", picture=sketch)

    async def _fill_in(self, who: MemberActor, label: str, text: str) -> None:
        modal = await who.click(self._latest_with(label, self.channel), label=label)
        await who.submit_modal(modal, {"text": text})

    def _latest_with(self, label: str, channel: ChannelHandle) -> ResponseMessage:
        env = self.discord.env
        for message in reversed(env.backend.messages[channel.id].values()):
            labels = [control.get("label") for row in message.components for control in row["components"]]
            if label in labels and not message.is_ephemeral:
                return ResponseMessage(env, message)
        raise LookupError(f"No post has the button {label}.")
