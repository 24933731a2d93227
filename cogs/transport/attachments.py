"""The files that come with a command, a modal or a message."""

import discord

from bot.engine.sketches.sheets import Upload


def upload_of(attachment: discord.Attachment) -> Upload:
    return Upload(attachment.url, attachment.size, attachment.filename)


def files_in(message: discord.Message) -> list[discord.Attachment]:
    """Forwarded ones count too."""
    forwarded = (file for forward in message.message_snapshots for file in forward.attachments)
    return [*message.attachments, *forwarded]


def pictures_in(message: discord.Message) -> list[discord.Attachment]:
    return [file for file in files_in(message) if (file.content_type or "").startswith("image/")]


def picture_in(message: discord.Message) -> Upload | None:
    """Of several files, the first that claims to be a picture."""
    return next(map(upload_of, pictures_in(message) or files_in(message)), None)
