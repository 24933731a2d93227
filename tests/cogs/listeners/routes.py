"""The ways in which an illustrator can send a picture."""

from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, click


async def by_dm(club):
    await club.discord.send_by_dm(club.illustrator, "no-extension", PICTURE)


async def in_the_channel(club):
    await club.illustrator.send(club.channel, "here", attachments=[("a.png", PICTURE)])


async def by_upload_in_the_dm(club):
    artist = club.illustrator.user
    modal = await click(artist, club.dms(club.illustrator)[-1], Verb.UPLOAD)
    await artist.submit_modal(modal, {"file": ("a.png", PICTURE)})


async def by_command_in_the_dm(club):
    await club.illustrator.user.slash("sketch", picture=("a.png", PICTURE))


async def forwarded(club):
    artist, elsewhere = club.illustrator, club.discord.guild.create_text_channel("art")
    await artist.forward(await artist.send(elsewhere, attachments=[("a.png", PICTURE)]), club.channel)
