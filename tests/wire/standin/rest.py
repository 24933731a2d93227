"""The routes that take the bot's token and count toward its global limit."""

import time

from . import payloads
from .errors import ApiError
from .limits import cap

MESSAGE = "/channels/{channel_id}/messages/{message_id}"
ENTRY_POINT = 4
LIMITED_INTENTS = 1 << 13 | 1 << 15 | 1 << 19


def _install_params(params):
    """Permissions arrive as a number and are given back as a string."""
    if params is None:
        return None
    if not params["scopes"] or not set(params["scopes"]) <= {"applications.commands", "bot"}:
        raise ApiError(50035, breach="an install link takes the scopes applications.commands and bot")
    return {"scopes": params["scopes"], "permissions": str(params["permissions"])}


class Rest:
    def __init__(self, world, messages):
        self._world = world
        self._messages = messages
        self._nonces = {}  # nonce: message, oldest first

    def routes(self):
        """Templates are spelt as in Discord's OpenAPI description. A handler's name is its request's kind."""
        return [
            ("GET", "/users/@me", self.get_me),
            ("GET", "/gateway/bot", self.get_gateway),
            ("GET", "/oauth2/applications/@me", self.get_application),
            ("PATCH", "/applications/@me", self.edit_application),
            ("GET", "/applications/{application_id}/commands", self.get_commands),
            ("PUT", "/applications/{application_id}/commands", self.put_commands),
            ("POST", "/users/@me/channels", self.open_dm),
            ("GET", "/users/{user_id}", self.get_user),
            ("GET", "/guilds/{guild_id}/members/{user_id}", self.get_member),
            ("GET", "/channels/{channel_id}", self.get_channel),
            ("PATCH", "/channels/{channel_id}", self.edit_thread),
            ("GET", "/channels/{channel_id}/messages", self.get_history),
            ("POST", "/channels/{channel_id}/messages", self.create_message),
            ("GET", MESSAGE, self.get_message),
            ("PATCH", MESSAGE, self.edit_message),
            ("DELETE", MESSAGE, self.delete_message),
            ("PUT", MESSAGE + "/reactions/{emoji_name}/@me", self.add_reaction),
            ("DELETE", MESSAGE + "/reactions/{emoji_name}/@me", self.remove_reaction),
        ]

    def get_me(self, request):
        return payloads.user(self._world.bot)

    def get_gateway(self, request):
        settings = self._world.settings
        limit = {"total": 1000, "remaining": settings.sessions_left, "reset_after": 3_600_000}
        return {
            "url": f"{self._world.url.replace('http', 'ws', 1)}/gateway",
            "shards": settings.shards,
            "session_start_limit": limit | {"max_concurrency": 1},
        }

    def get_application(self, request):
        return payloads.application(self._world)

    def edit_application(self, request):
        settings, body = self._world.settings, request.body
        changed = {}
        if "install_params" in body:
            changed["install_params"] = _install_params(body["install_params"])
        if "integration_types_config" in body:
            # The docs do not say whether a context that is left out stays. Here it goes.
            changed["integration_types_config"] = {
                context: {key: _install_params(params) for key, params in config.items() if params}
                for context, config in body["integration_types_config"].items()
            }
        if "flags" in body:
            fixed = settings.application_flags & ~LIMITED_INTENTS
            settings.application_flags = fixed | (body["flags"] or 0) & LIMITED_INTENTS
        settings.application |= changed
        return payloads.application(self._world)

    def get_commands(self, request):
        if request.query.get("with_localizations") == "true":
            return self._world.commands
        return [
            {key: value for key, value in command.items() if not key.endswith("_localizations")}
            for command in self._world.commands
        ]

    def put_commands(self, request):
        world = self._world
        cap("commands", request.body, 100)
        before, after = ({c.get("type") for c in commands} for commands in (world.commands, request.body))
        if ENTRY_POINT in before - after:
            raise ApiError(50240, breach="the Entry Point command was left out")
        ids = {command["name"]: command["id"] for command in world.commands}
        world.commands = []
        for command in request.body:
            permissions = command.get("default_member_permissions")
            assigned = {
                "id": ids.get(command["name"]) or str(world.new_id()),
                "application_id": str(world.bot.id),
                "version": str(world.new_id()),
                "description": command.get("description", ""),
                "default_member_permissions": None if permissions is None else str(permissions),
            }
            world.commands.append(command | assigned)
        return world.commands

    def open_dm(self, request):
        # This works even where DMs are closed: only sending tells.
        user = self._world.users.get(int(request.body["recipient_id"]))
        if user is None:
            raise ApiError(10013)
        return payloads.channel(self._world, user.dm)

    def get_user(self, request):
        user = self._world.users.get(int(request.params["user_id"]))
        if user is None:
            raise ApiError(10013)
        return payloads.user(user)

    def get_member(self, request):
        guild = self._world.guilds[int(request.params["guild_id"])]
        user = self._world.users.get(int(request.params["user_id"]))
        if user is None or user in guild.gone:
            raise ApiError(10007)
        return payloads.member_of(guild, user)

    def edit_thread(self, request):
        thread = self._channel(request)
        if not thread.parent or request.body != {"archived": False}:
            raise ApiError(50013, breach="the bot may only reopen a thread")
        if thread.shut:
            raise ApiError(160005)
        self._messages.set_thread(thread, archived=False)
        return payloads.thread(thread)

    def get_channel(self, request):
        return payloads.channel(self._world, self._channel(request))

    def get_history(self, request):
        channel = self._channel(request)
        limit = int(request.query.get("limit", 50))
        if not 1 <= limit <= 100 or "around" in request.query:
            raise ApiError(50035, breach=f"history cannot be read with {request.query}")
        if not channel.bot_permissions.read_message_history:
            return []
        after, before = int(request.query.get("after", 0)), int(request.query.get("before", 1 << 64))
        found = [message for message in channel.messages.values() if after < message.id < before]
        page = found[:limit] if "after" in request.query else found[-limit:]
        return [self._messages.payload(message) for message in reversed(page)]

    def create_message(self, request):
        body = request.body or {}
        needs = {"send_messages": True, "embed_links": body.get("embeds"), "attach_files": request.files}
        channel = self._channel(request, *(name for name, needed in needs.items() if needed))
        if channel.recipient and not channel.recipient.dms_open:
            raise ApiError(50007)
        if channel.shut:
            raise ApiError(160005)
        if channel.archived:
            self._messages.set_thread(channel, archived=False)
        message = self._earlier(body)
        if message is None:
            message = self._messages.create(channel, body, request.files)
            if message.nonce is not None:
                self._nonces.pop(message.nonce, None)
                self._nonces[message.nonce] = message
        elif message.channel is not channel:
            self._world.violation(f"{request}: nonce {message.nonce} was just used in another channel")
        return self._messages.payload(message) | {"nonce": message.nonce}

    def get_message(self, request):
        return self._messages.payload(self._message(request, "read_message_history"))

    def edit_message(self, request):
        message = self._message(request, *(["attach_files"] if request.files else []))
        if not message.author.bot:
            raise ApiError(50005, breach="the message is a user's")
        if message.channel.archived or message.channel.shut:
            raise ApiError(50083 if message.channel.archived else 160005)
        return self._messages.payload(self._messages.edit(message, request.body or {}, request.files))

    def delete_message(self, request):
        message = self._message(request)
        if not message.author.bot and not message.channel.bot_permissions.manage_messages:
            raise ApiError(50013)
        if message.channel.archived and message.channel.shut:
            raise ApiError(50083)
        self._messages.delete(message)

    def add_reaction(self, request):
        message = self._message(request, "add_reactions", "read_message_history")
        if message.channel.archived:
            raise ApiError(50083)
        if request.params["emoji_name"] not in message.reactions:
            message.reactions.append(request.params["emoji_name"])
            message.channel.changed()

    def remove_reaction(self, request):
        message = self._message(request, "read_message_history")
        if request.params["emoji_name"] in message.reactions:
            message.reactions.remove(request.params["emoji_name"])
            message.channel.changed()

    def _earlier(self, body):
        """The message that this one repeats. Discord matches by author and nonce, whatever the channel."""
        oldest = time.monotonic() - self._world.settings.nonce_seconds
        while self._nonces and (first := next(iter(self._nonces.values()))).posted_at <= oldest:
            del self._nonces[first.nonce]
        return self._nonces.get(body.get("nonce")) if body.get("enforce_nonce") else None

    def _channel(self, request, *permissions):
        channel = self._world.channels.get(int(request.params["channel_id"]))
        if channel is None:
            raise ApiError(10003)
        if not channel.bot_permissions.view_channel:
            raise ApiError(50001)
        if not all(getattr(channel.bot_permissions, name) for name in permissions):
            raise ApiError(50013)
        return channel

    def _message(self, request, *permissions):
        message = self._channel(request, *permissions).messages.get(int(request.params["message_id"]))
        if message is None:
            raise ApiError(10008)
        return message
