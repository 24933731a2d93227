"""Stands in for the visitor's Discord client. It shows what their seat can see, and acts for them."""

from collections.abc import Iterator
from typing import Any

from discord import AppCommandOptionType
from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, UserHandle

from bot.demo.browser.base_room import BaseRoom
from bot.demo.browser.forms import Answers, BadInput, Form, Spec, command_fields, modal_fields
from bot.demo.browser.typed_commands import typed_options
from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import File, controls, names, shown
from bot.demo.output.render import Renderer
from bot.demo.players import Upload
from bot.engine.sketches.sheets import BIG_SCREEN, SheetName

PANES = ("channel", "dms")
MAX_CONTENT = 2000


class Screen:
    """Each action returns the form that it opens, if any."""

    def __init__(self, room: BaseRoom) -> None:
        self.files: dict[int, File] = {}
        """Every attachment that has been on screen."""
        self._room = room
        self._discord = room.discord
        self._backend = room.discord.env.backend
        self._names = names(room.discord)
        self._form: Form | None = None

    @property
    def version(self) -> str:
        """A value that changes whenever `view` might.

        simcord logs every request and event, but a move on the canvas can change the hint without either.
        """
        room = self._room
        return f"{room.visitor.id}-{room.scripted}-{hash(room.hint())}-{len(self._backend.transcript)}"

    def view(self) -> dict[str, Any]:
        room, game = self._room, self._room.players.game
        return {
            "screen": game and self._discord.bot.canvas_link(SheetName(game.id, BIG_SCREEN), room.visitor.id),
            "seat": str(room.visitor.id),
            "seats": [{"id": str(user), "name": self._names[user]} for user in room.players.members],
            "hint": room.hint(),
            "usesDms": room.uses_dms,
            "panes": {
                pane: {
                    "messages": list(self._messages(pane)),
                    "commands": {name: spec["description"] for name, spec in self._commands(pane).items()},
                }
                for pane in PANES
            },
        }

    def sit(self, seat: str) -> None:
        member = next((m for m in self._room.players.members.values() if str(m.id) == seat), None)
        if member is None:
            raise BadInput("There is no such seat.")
        self._room.sit(member)
        self._form = None

    async def say(self, pane: str, text: str, upload: Upload | None) -> Form | None:
        if len(text) > MAX_CONTENT or not (text or upload):
            raise BadInput(f"A message is a file, or up to {MAX_CONTENT:,} characters.")
        if text.startswith("/"):
            return await self._command(pane, text[1:])
        visitor, channel, files = self._room.visitor, self._channel(pane), [upload] if upload else []
        if pane == "channel":
            await visitor.send(channel, text, attachments=files)
        else:
            await visitor.send_dm(text, attachments=self._backend.store_attachments(channel.id, files))
        return None

    async def press(self, pane: str, message: str, control: str, choice: str) -> Form | None:
        stored = next((m for m in self._stored(pane) if str(m.id) == message), None)
        if stored is None:
            raise BadInput("That message is gone.")
        offered = next((c for c in controls(stored) if c.get("custom_id") == control), None)
        if offered is None or choice not in [o["value"] for o in offered.get("options", [{"value": ""}])]:
            raise BadInput("That post has changed, and no longer offers this.")
        actor, post = self._actor(pane), ResponseMessage(self._discord.env, stored)
        if choice:
            return self._opened(actor, await actor.select(post, [choice], custom_id=control))
        return self._opened(actor, await actor.click(post, custom_id=control))

    async def submit(self, answers: Answers) -> Form | None:
        if self._form is None:
            raise BadInput("This form is no longer open. Cancel it and open it again.")
        self._form = await self._form.submit(self._form.read(answers))
        return self._form

    async def _command(self, pane: str, line: str) -> Form | None:
        """Runs a typed command.

        It opens a form instead if no option was typed, or a required one is missing.
        """
        commands, words = self._commands(pane), line.lower().split()
        name = next((name for name in commands if name.split() == words[: len(name.split())]), None)
        if name is None:
            raise BadInput("There is no such command here. Type / to see them all.")
        people = {self._names[user]: member for user, member in self._room.players.members.items()}
        fields, actor = list(command_fields(commands[name], people)), self._actor(pane)

        async def run(options: dict[str, Any]) -> Form | None:
            if isinstance(actor, MemberActor):
                return self._opened(actor, await actor.slash(self._discord.channel, name, **options))
            return self._opened(actor, await actor.slash(name, **options))

        depth = len(name.split())
        typed = typed_options("".join(line.split(maxsplit=depth)[depth:]), [field.name for field in fields])
        form = Form(f"/{name}", [field.holding(typed.get(field.name, "")) for field in fields], run)
        if not fields or (typed and all(typed.values()) and not form.missing(typed)):
            return await run(form.read(typed))
        self._form = form
        return form

    def _opened(self, actor: MemberActor | UserHandle, result: InteractionResult) -> Form | None:
        async def submit(values: dict[str, Any]) -> Form | None:
            return self._opened(actor, await actor.submit_modal(result, values))

        if (modal := result.modal) is None:
            return None
        self._form = Form(modal["title"], list(modal_fields(modal)), submit)
        return self._form

    def _actor(self, pane: str) -> MemberActor | UserHandle:
        return self._room.visitor if pane == "channel" else self._room.visitor.user

    def _channel(self, pane: str) -> ChannelHandle:
        return self._discord.channel if pane == "channel" else self._room.visitor.user.dm_channel

    def _stored(self, pane: str) -> list[Any]:
        messages = self._backend.messages.get(self._channel(pane).id, {})
        return [message for message in messages.values() if message.visible_to(self._room.visitor.id)]

    def _messages(self, pane: str) -> Iterator[dict[str, str]]:
        renderer = Renderer(Markdown(self._names), self._address, self._room.visitor.id)
        for message in self._stored(pane):
            yield {"id": str(message.id), "html": renderer.message(shown(self._discord, message))}

    def _address(self, file: File) -> str:
        self.files[file.id] = file
        return f"/files/{file.id}"

    def _commands(self, pane: str) -> dict[str, Spec]:
        found: dict[str, Spec] = {}
        user, channel = self._room.visitor.id, self._channel(pane).id
        for command in self._backend.visible_commands(user_id=user, channel_id=channel):
            options = command.get("options") or ()
            parts = [option for option in options if option["type"] == AppCommandOptionType.subcommand.value]
            found |= {f"{command['name']} {part['name']}": part for part in parts} or {
                command["name"]: command
            }
        return found
