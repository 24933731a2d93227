"""A stand-in for Discord's REST API, gateway and CDN, on loopback.

    async with StandIn(rate_limits=False) as wire, BotProcess(wire) as bot:
        channel, ann = wire.add_channel(), wire.add_user("Ann")
        await bot.start()
        lobby = await wire.command(ann, channel, "game new").response()
        await wire.press(wire.add_user("Ben"), lobby, "Join").response()
        assert wire.violations == []

`Settings` lists the keyword arguments, `Driver` what users can do, `Faults` and `Gateway` what can go wrong.
"""

from .faults import Drop, Fault
from .interactions import Callback, Interaction
from .request import Request
from .server import StandIn
from .world import Attachment, Channel, Guild, Message, Upload, User

__all__ = [
    "Attachment",
    "Callback",
    "Channel",
    "Drop",
    "Fault",
    "Guild",
    "Interaction",
    "Message",
    "Request",
    "StandIn",
    "Upload",
    "User",
]
