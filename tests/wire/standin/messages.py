"""The life of a message, whoever sends it and by whichever route."""

import time

from . import limits, payloads
from .errors import ApiError
from .gateway import GUILDS, message_intent
from .world import LOADING, MESSAGE_CONTENT_FLAGS, Message


class Messages:
    def __init__(self, world, gateway):
        self._world = world
        self._gateway = gateway

    def create(self, channel, body, files):
        message = Message(self._world.new_id(), channel, self._world.bot, flags=body.get("flags") or 0)
        message.nonce = body.get("nonce")
        if reference := body.get("message_reference"):
            message.reply_to = int(reference["message_id"])
        self._write(message, body, files)
        return self.publish(message)

    def publish(self, message):
        if not message.ephemeral:
            kept = message.channel.messages
            kept[message.id] = message
            if len(kept) > self._world.settings.history:
                del kept[next(iter(kept))]
        self._announce("MESSAGE_CREATE", message, new_post=message.author.bot and not message.flags & LOADING)
        return message

    def edit(self, message, body, files):
        if message.deleted:
            raise ApiError(10008)
        self._write(message, body, files)
        was_loading = bool(message.flags & LOADING)
        if was_loading:
            message.flags &= ~LOADING
            message.posted_at = time.monotonic()
        else:
            message.edits += 1
            message.edited_at = time.time()
        self._announce("MESSAGE_UPDATE", message, new_post=was_loading)
        return message

    def reword(self, message, content):
        """A user's own edit."""
        message.content, message.edited_at = content, time.time()
        self._announce("MESSAGE_UPDATE", message, new_post=False)

    def unfurl(self, message):
        """Discord adds a link's preview, which it announces as an edit that has no time of its own."""
        message.embeds = [{"type": "link", "title": "A preview"}]
        self._announce("MESSAGE_UPDATE", message, new_post=False)

    def delete(self, message):
        message.deleted = True
        channel = message.channel
        for attachment in message.attachments:
            self._world.files.pop(attachment.id, None)
        if channel.messages.pop(message.id, None):
            event = {"id": str(message.id), "channel_id": str(channel.id)}
            if channel.guild:
                event["guild_id"] = str(channel.guild.id)
            self._gateway.dispatch("MESSAGE_DELETE", event, message_intent(message))
        channel.changed()
        self._world.changed()

    def set_thread(self, thread, *, archived=None, locked=None):
        thread.archived = thread.archived if archived is None else archived
        thread.locked = thread.locked if locked is None else locked
        self._gateway.dispatch("THREAD_UPDATE", payloads.thread(thread), GUILDS)

    def payload(self, message):
        granted = self._world.settings.application_flags & MESSAGE_CONTENT_FLAGS
        return payloads.message(self._world, message, content_intent=bool(granted))

    def _announce(self, event, message, new_post):
        if not message.ephemeral:
            self._gateway.dispatch_message(event, message)
            if new_post:
                for subscriber in tuple(message.channel.subscribers):
                    subscriber(message)
            message.channel.changed()
        self._world.changed()

    def _write(self, message, body, files):
        """Apply the fields that the body names, or none of them if it is refused."""
        limits.check_message(body, files)
        content = body.get("content", message.content) or ""
        embeds = body.get("embeds", message.embeds) or []
        components = body.get("components", message.components) or []
        attachments = self._attachments(message, body.get("attachments"), files)
        if not (content.strip() or embeds or components or attachments):
            raise ApiError(50006, breach="the message is empty")
        limits.check_links(content, components, self._world.settings.harmful_hosts)
        message.content, message.embeds, message.components = content, embeds, components
        message.attachments = attachments
        message.allowed_mentions = body.get("allowed_mentions", message.allowed_mentions)
        if unpinged := _unpinged(message):
            self._world.violation(f"mentions that do not ping can show as raw ids: {unpinged}")

    def _attachments(self, message, listed, files):
        # An edit that lists attachments drops those that it leaves out.
        by_id = {str(entry["id"]): entry for entry in listed or ()}
        attachments = [old for old in message.attachments if listed is None or str(old.id) in by_id]
        for file in files:
            entry = by_id.get(file.name.removeprefix("files[").removesuffix("]"), {})
            attachments.append(
                self._world.attach(file.filename, file.size, file.data, description=entry.get("description"))
            )
        return attachments


def _unpinged(message):
    """A client is sent only the users whom a message pings, and an embed pings nobody."""
    allowed = message.allowed_mentions
    pinged = set(payloads.MENTION.findall(message.content))
    if allowed is not None and "users" not in allowed.get("parse", ()):
        pinged &= set(map(str, allowed.get("users", ())))
    return set(payloads.MENTION.findall(message.text)) - pinged
