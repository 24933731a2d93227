"""What users and server owners do.

Every action returns at once, with its event on the way. Two actions in a row therefore overlap.
"""

import mimetypes
import time

from discord import AuditLogAction, Permissions

from . import payloads
from .gateway import GUILDS, MODERATION, Gateway
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction, Interactions
from .limits import MAX_UPLOAD
from .messages import Messages
from .rest import ENTRY_POINT
from .world import EVERYONE, Channel, Guild, Message, Upload, User

SUBCOMMAND, GROUP = 1, 2
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Channel: 7, float: 10, Upload: 11}
ROW, BUTTON, TEXT_INPUT, LABEL = 1, 2, 4, 18


class Driver:
    def __init__(self, world):
        self.world = world
        self.locales = {}
        self.gateway = Gateway(world)
        self._messages = Messages(world, self.gateway)
        self._interactions = Interactions(world, self._messages)

    def add_user(self, name, *, dms_open=True):
        """A member of every server. `user.dm` is their channel with the bot."""
        user = User(self.world.new_id(), name, dms_open=dms_open)
        user.dm = Channel(self.world.new_id(), f"DM with {name}", recipient=user)
        self.world.users[user.id] = user
        self.world.channels[user.dm.id] = user.dm
        return user

    def add_guild(self, name="Server", shard=None):
        """A server's shard follows from the millisecond in its id, so choosing one makes it older."""
        guild = Guild(self.world.new_id(), name)
        while guild.id in self.world.guilds or shard not in (
            None,
            (guild.id >> 22) % self.world.settings.shards,
        ):
            guild.id -= 1 << 22
        self.world.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", payloads.guild(self.world, guild), GUILDS)
        return guild

    def add_channel(self, guild=None, name="general"):
        """A text channel, in a new server unless one is given."""
        channel = Channel(self.world.new_id(), name, guild or self.add_guild())
        channel.guild.channels.append(channel)
        self.world.channels[channel.id] = channel
        self._channel_event("CHANNEL_CREATE", channel)
        return channel

    def add_thread(self, parent, name="thread"):
        """A public thread, with the permissions that its parent has now."""
        thread = Channel(self.world.new_id(), name, parent.guild, parent=parent)
        thread.bot_permissions = parent.bot_permissions
        thread.guild.channels.append(thread)
        self.world.channels[thread.id] = thread
        self._channel_event("THREAD_CREATE", thread)
        return thread

    def set_thread(self, thread, **state):
        """Close, lock or reopen a thread: `archived=True`, `locked=False`."""
        self._messages.set_thread(thread, **state)

    def enable_activities(self):
        """Discord then gives the application an Entry Point command, which is returned."""
        command = {
            "id": str(self.world.new_id()),
            "application_id": str(self.world.bot.id),
            "version": "1",
            "type": ENTRY_POINT,
            "name": "launch",
            "name_localizations": {"de": "starten"},
            "description": "Launch an activity",
            "default_member_permissions": None,
            "handler": 2,
        }
        self.world.commands.append(command)
        return command

    def set_permissions(self, channel, **permissions):
        """Change what the bot may do in a channel: `attach_files=False`."""
        channel.bot_permissions = Permissions(channel.bot_permissions.value)
        for name, allowed in permissions.items():
            setattr(channel.bot_permissions, name, allowed)
        self._channel_event("CHANNEL_UPDATE", channel)

    def deny(self, user, channel, *permissions):
        """Give a member an overwrite that takes these permissions away, and no others."""
        channel.denied[user] = Permissions(**dict.fromkeys(permissions, True))
        self._channel_event("CHANNEL_UPDATE", channel)

    def ban(self, user, guild):
        guild.gone.add(user)
        if guild.shows_audit_log:
            banned = {"guild_id": str(guild.id), "user": payloads.user(user)}
            self.gateway.dispatch("GUILD_BAN_ADD", banned, MODERATION)

    def time_out(self, user, guild, seconds):
        guild.timeouts[user] = time.time() + seconds
        if guild.shows_audit_log:
            entry = {
                "id": str(self.world.new_id()),
                "guild_id": str(guild.id),
                "action_type": AuditLogAction.member_update.value,
                "user_id": "1",
                "target_id": str(user.id),
            }
            self.gateway.dispatch("GUILD_AUDIT_LOG_ENTRY_CREATE", entry, MODERATION)

    def delete_message(self, message):
        self._messages.delete(message)

    def say(self, user, channel, content="", files=()):
        attachments = [self._attach(upload) for upload in files]
        message = Message(self.world.new_id(), channel, user, content, attachments=attachments)
        return self._messages.publish(message)

    def edit(self, message, content):
        self._messages.reword(message, content)

    def unfurl(self, message):
        self._messages.unfurl(message)

    def dm(self, user, content="", files=()):
        return self.say(user, user.dm, content, files)

    def command(self, user, channel, name, options=None, *, focused=None, **permissions):
        """Run a slash command: `"game kick", {"player": ben}`. `focused` names an option to autocomplete.

        Like every interaction it takes the member's `permissions`.
        """
        top, *subcommands = name.split()
        command_id, declared = self._declaration(name, options or {}, complete=focused is None)
        resolved, attachments, given = {}, [], []
        for key, value in (options or {}).items():
            option = {
                "name": key,
                "type": declared.get(key) or OPTION_TYPES[type(value)],
                "value": self._resolve(value, channel, resolved, attachments),
            }
            given.append(option | {"focused": True} if key == focused else option)
        for kind, subcommand in zip((SUBCOMMAND, GROUP), reversed(subcommands), strict=False):
            given = [{"name": subcommand, "type": kind, "options": given}]
        data = {"id": command_id, "name": top, "type": 1, "options": given, "resolved": resolved}
        kind = AUTOCOMPLETE if focused else COMMAND
        return self._interact(kind, data, user, channel, None, attachments, **permissions)

    def press(self, user, message, name, **permissions):
        """Press the button with this label or custom id. For a stale one, pass an earlier `snapshot()`."""
        return self.choose(user, message, name, **permissions)

    def choose(self, user, message, name, *values, **permissions):
        """Choose these values (or users) in the select with this placeholder or custom id."""
        control = message.control(name)
        if control is None or "custom_id" not in control:
            raise LookupError(f"Nothing to press or choose is called {name!r} in {message.components}")
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] != BUTTON:
            resolved = data["resolved"] = {}
            data["values"] = [self._resolve(value, message.channel, resolved, []) for value in values]
        source = message.current or message
        return self._interact(COMPONENT, data, user, message.channel, source, [], **permissions)

    async def submit(self, opener, *values, **permissions):
        """Wait for the modal that the interaction `opener` brings up, and send one value for each field.

        A value is a text, an `Upload`, or a list of uploads or of a select's values.
        """
        modal = await opener.modal()
        items = [item for item in modal["components"] if item["type"] in (ROW, LABEL)]
        resolved, attachments, filled = {}, [], []
        for item, value in zip(items, values, strict=True):
            field = item["component"] if item["type"] == LABEL else item["components"][0]
            answer = {"type": field["type"], "custom_id": field["custom_id"]}
            if field["type"] == TEXT_INPUT:
                if len(value) > (field.get("max_length") or 4_000):
                    raise ValueError(f"Discord's client would not take {len(value)} characters in {field}")
                answer["value"] = value
            else:
                each = value if isinstance(value, list) else [value]
                answer["values"] = [self._resolve(one, opener.channel, resolved, attachments) for one in each]
            inner = {"component": answer} if item["type"] == LABEL else {"components": [answer]}
            filled.append({"type": item["type"], **inner})
        data = {"custom_id": modal["custom_id"], "components": filled, "resolved": resolved}
        user, channel, source = opener.user, opener.channel, opener.source
        return self._interact(MODAL_SUBMIT, data, user, channel, source, attachments, **permissions)

    def redeliver(self, event):
        """Send a user's message or interaction to the bot once more."""
        if isinstance(event, Interaction):
            event.deliveries += 1
            self.gateway.dispatch("INTERACTION_CREATE", event.payload)
        else:
            self.gateway.dispatch_message("MESSAGE_CREATE", event)

    def _channel_event(self, event, channel):
        self.gateway.dispatch(event, payloads.channel(self.world, channel), GUILDS)

    def _attach(self, upload):
        content_type = mimetypes.guess_type(upload.filename)[0]
        return self.world.attach(upload.filename, len(upload.data), upload.data, content_type=content_type)

    def _declaration(self, name, options, complete):
        """The command's id and option types. A bot that has synced nothing is sent whatever is asked."""
        if not self.world.commands:
            return "1", {}
        level, path = self.world.commands, []
        for part in name.split():
            path.append(next((entry for entry in level if entry["name"] == part), None))
            if path[-1] is None:
                raise LookupError(f"The bot has no command /{name}")
            level = path[-1].get("options") or []
        declared = {option["name"]: option["type"] for option in level}
        required = {option["name"] for option in level if complete and option.get("required")}
        if not required <= options.keys() <= declared.keys():
            raise LookupError(f"/{name} takes {list(declared)} and needs {list(required)}")
        return path[0]["id"], declared

    def _resolve(self, value, channel, resolved, attachments):
        """The value as it is sent. Users, channels and files go by id, with their details in `resolved`."""
        if isinstance(value, Upload):
            value = self._attach(value)
            attachments.append(value)
            details = {"attachments": payloads.attachment(value)}
        elif isinstance(value, User):
            details = {"users": payloads.user(value)}
            if channel.guild:
                details["members"] = payloads.member(permissions=str(EVERYONE.value))
        elif isinstance(value, Channel):
            details = {"channels": payloads.channel(self.world, value) | {"permissions": str(EVERYONE.value)}}
        else:
            return value
        for group, payload in details.items():
            resolved.setdefault(group, {})[str(value.id)] = payload
        return str(value.id)

    def _interact(self, kind, data, user, channel, source, files, permissions=EVERYONE):
        world = self.world
        interaction_id = world.new_id()
        payload = {
            "id": str(interaction_id),
            "application_id": str(world.bot.id),
            "type": kind,
            "token": f"token-{interaction_id}",
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": payloads.channel(world, channel),
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": MAX_UPLOAD,
            "locale": self.locales.get(user.id, "en-US"),
            "context": 0 if channel.guild else 1,
            "authorizing_integration_owners": {"0": str(channel.guild.id if channel.guild else 0)},
        }
        if channel.guild:
            payload["guild_id"] = str(channel.guild.id)
            payload["guild_locale"] = "en-US"
            denied = (channel.parent or channel).denied.get(user)
            granted = permissions.value & ~(denied.value if denied else 0)
            payload["member"] = payloads.member_of(channel.guild, user, permissions=str(granted))
        else:
            payload["user"] = payloads.user(user)
        if source:
            payload["message"] = payloads.message(world, source)
        interaction = Interaction(payload, user, channel, source, files)
        self._interactions.add(interaction)
        self.gateway.dispatch("INTERACTION_CREATE", payload)
        return interaction
