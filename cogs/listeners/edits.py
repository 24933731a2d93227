"""An edited message is treated as a new one, written at the time of the edit."""

import discord
from discord.utils import time_snowflake


def wording_id(message: discord.Message) -> int:
    """An id for the message's current text, made from the time when it was written or last edited.

    Discord also reports an unfurled link or a pin as an edit, but leaves that time as it is.
    """
    if message.edited_at is None:
        return message.id
    return time_snowflake(message.edited_at, high=True) - message.id % 2**21
