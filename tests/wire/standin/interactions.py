"""Interactions: the handle that a test holds, and the routes by which the bot answers."""

import time
from enum import IntEnum

from . import limits
from .errors import ApiError
from .watch import PATIENCE, Watched
from .world import EPHEMERAL, LOADING, Message

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


class Callback(IntEnum):
    MESSAGE = 4
    DEFER = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Interaction(Watched):
    def __init__(self, payload, user, channel, source, attachments):
        super().__init__()
        self.id = int(payload["id"])
        self.payload = payload
        self.user = user
        self.channel = channel
        self.source = source  # the message that holds the button
        self.attachments = attachments  # held so that the CDN keeps serving them
        self.sent_at = time.monotonic()
        self.deliveries = 1
        self.ack_seconds = None  # set for a late acknowledgement too
        self.callback = None  # set once an acknowledgement is accepted
        self.callback_request = None
        self.original = None  # the message that @original names
        self.replies = []  # the messages that it made or changed, in order: follow-ups too

    def __repr__(self):
        data = self.payload["data"]
        return f"<Interaction {data.get('name') or data['custom_id']} by {self.user.name}: {self.callback!r}>"

    async def acknowledged(self, timeout=PATIENCE):
        """Which `Callback` the bot chose."""
        return await self.wait_for(lambda: self.callback, timeout)

    async def response(self, timeout=PATIENCE):
        """The first message that the user sees made or changed, whether or not the bot deferred."""
        return await self.wait_for(lambda: self.replies and self.replies[0], timeout)

    async def modal(self, timeout=PATIENCE):
        return await self._callback_data(Callback.MODAL, timeout)

    async def choices(self, timeout=PATIENCE):
        return (await self._callback_data(Callback.CHOICES, timeout))["choices"]

    async def _callback_data(self, expected, patience):
        if await self.acknowledged(patience) is not expected:
            raise AssertionError(f"Expected {expected!r} from {self!r}: {[m.text for m in self.replies]}")
        return self.callback_request.body["data"]

    def allows(self, callback):
        kind = self.payload["type"]
        if kind == AUTOCOMPLETE or callback is Callback.CHOICES:
            return kind == AUTOCOMPLETE and callback is Callback.CHOICES
        if callback in (Callback.UPDATE, Callback.DEFER_UPDATE):
            return self.source is not None or (kind == MODAL_SUBMIT and callback is Callback.DEFER_UPDATE)
        return not (callback is Callback.MODAL and kind == MODAL_SUBMIT)

    def show(self, message):
        if message not in self.replies:
            self.replies.append(message)
        self.changed()


class Interactions:
    def __init__(self, world, messages):
        self._world = world
        self._messages = messages
        self.live = {}  # by token, oldest first

    def routes(self):
        routes = [
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self.callback),
            ("POST", WEBHOOK, self.followup),
        ]
        for template in (WEBHOOK + "/messages/@original", WEBHOOK + "/messages/{message_id}"):
            routes += [
                ("PATCH", template, self.edit_reply),
                ("DELETE", template, self.delete_reply),
            ]
        return routes

    def add(self, interaction):
        self._expire()
        self.live[interaction.payload["token"]] = interaction
        self._world.stats.interactions += 1

    def callback(self, request):
        interaction = self.live.get(request.params["interaction_token"])
        if interaction is None or str(interaction.id) != request.params["interaction_id"]:
            raise ApiError(10062, breach="no such interaction")
        self._check_timing(interaction, request)
        callback = Callback(request.body["type"])
        if not interaction.allows(callback):
            raise ApiError(50035, breach=f"{callback!r} cannot answer {interaction!r}")
        message = self._answer(interaction, callback, request.body.get("data") or {}, request.files)
        interaction.callback, interaction.callback_request = callback, request
        interaction.original = message
        if callback in (Callback.MESSAGE, Callback.UPDATE):
            interaction.show(message)
        interaction.changed()
        summary = {"id": str(interaction.id), "type": interaction.payload["type"]}
        resource = {"type": callback}
        if message:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = bool(message.flags & LOADING)
            summary["response_message_ephemeral"] = message.ephemeral
        if callback in (Callback.MESSAGE, Callback.UPDATE):
            resource["message"] = self._messages.payload(message)
        return {"interaction": summary, "resource": resource}

    def followup(self, request):
        interaction = self._acknowledged(request)
        original, body = interaction.original, request.body or {}
        if original and original.flags & LOADING and not original.deleted:
            # It takes the place of "thinking…", and so that message's visibility, whatever its own flag.
            leaked = (body.get("flags") or 0) & EPHEMERAL and not original.ephemeral
            leak = ", and this private one was made public" if leaked else ""
            self._world.violation(f"{request}: a follow-up straight after a defer is deprecated{leak}")
            message = self._messages.edit(original, body, request.files)
        else:
            message = self._messages.create(interaction.channel, body, request.files)
        interaction.show(message)
        return self._messages.payload(message)

    def edit_reply(self, request):
        message = self._messages.edit(self._reply(request), request.body or {}, request.files)
        self._acknowledged(request).show(message)
        return self._messages.payload(message)

    def delete_reply(self, request):
        self._messages.delete(self._reply(request))

    def _check_timing(self, interaction, request):
        if interaction.callback:
            # A bot that got the event twice, or never got the answer to its first try, is not to blame.
            excused = interaction.deliveries > 1 or interaction.callback_request.faulted
            raise ApiError(40060, breach=None if excused else f"{interaction!r} was acknowledged twice")
        seconds = (time.monotonic() if request.faulted else request.at) - interaction.sent_at
        late = seconds > self._world.settings.deadline
        if interaction.ack_seconds is None:
            interaction.ack_seconds = seconds
            self._world.stats.ack_seconds.append(seconds)
            self._world.stats.late += late
        if late:
            breach = f"{interaction!r} was acknowledged past the deadline, after {seconds:.2f} s"
            raise ApiError(10062, breach=None if request.faulted else breach)

    def _answer(self, interaction, callback, data, files):
        match callback:
            case Callback.MESSAGE:
                return self._messages.create(interaction.channel, data, files)
            case Callback.DEFER:
                flags = LOADING | (data.get("flags") or 0) & EPHEMERAL
                thinking = Message(self._world.new_id(), interaction.channel, self._world.bot, flags=flags)
                return self._messages.publish(thinking)
            case Callback.DEFER_UPDATE:
                return interaction.source
            case Callback.UPDATE:
                return self._messages.edit(interaction.source, data, files)
            case Callback.CHOICES:
                limits.check_choices(data["choices"])
            case Callback.MODAL:
                limits.check_modal(data)
        return None

    def _expire(self):
        oldest = time.monotonic() - self._world.settings.token_seconds
        while self.live and (first := next(iter(self.live.values()))).sent_at <= oldest:
            del self.live[first.payload["token"]]

    def _acknowledged(self, request):
        self._expire()
        interaction = self.live.get(request.params["webhook_token"])
        if interaction is None:
            raise ApiError(50027, breach="the token is unknown or has expired")
        if interaction.callback is None:
            raise ApiError(10015)
        return interaction

    def _reply(self, request):
        interaction = self._acknowledged(request)
        message = interaction.original
        if "message_id" in request.params:
            message = next(
                (m for m in interaction.replies if str(m.id) == request.params["message_id"]), None
            )
        if message is None or message.deleted:
            raise ApiError(10008)
        return message
