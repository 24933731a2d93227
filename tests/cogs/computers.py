"""Playing at a table with computers."""

from bot.rules.model.views import Phase
from tests.cogs.club import PICTURE, text_of


def sharp_eyes(club):
    """They name every message at the second try."""
    club.discord.bot.eyes.favourites = lambda: [
        *("toothbrush", "ice cream", "hot air balloon"),
        *(message.key for round_ in club.game.live for message in round_.messages),
    ]


async def play(club, until=lambda: False):
    """The person draws and guesses right, and otherwise waits."""
    me = club.dealer
    while club.table and not until():
        game = club.game
        assert not any("<@-" in text_of(post) for post in club.posts()[-3:])
        if me.id not in game.must_act:
            await club.discord.wait(3)
        elif game.phase is Phase.DRAWING:
            await club.slash(me, "sketch", picture=("sketch.png", PICTURE))
        else:
            for message in game.round(game.key_for(me.id, sending=False)).messages:
                await club.slash(me, "guess", text=message.text)
