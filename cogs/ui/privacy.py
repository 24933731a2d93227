"""What is kept about players, and their say over it."""

from bot.engine.delivery.courier import ALBUM_KEPT
from bot.engine.members import ACCESS_SECONDS
from bot.language import _, deferred, duration
from bot.rules.daily.pool import KEPT_FOR
from bot.rules.model.practice import IDLE_SECONDS
from bot.store import direct_channels, finales
from bot.store.results import REMATCH_DAYS
from bot.store.servers import KEPT_DAYS
from cogs.ui.controls import Verb, button
from cogs.ui.post import MESSAGE, File, Panel, Post
from cogs.ui.text import paragraphs, sentences

FORGOTTEN = deferred(
    "Done. Your results are deleted on every server, and you have left any game that you were in."
)


def what_is_kept() -> Post:
    text = paragraphs(
        _(
            "**During a game:** your id and name, your sketches and guesses, and talk in the huddle. "
            "They are "
            "deleted once the game's album is posted. The posts themselves stay on Discord."
        ),
        _(
            "Where the canvas is on, they stay for {duration} after the game's end, for its last screen.",
            duration=duration(finales.KEPT_SECONDS),
        ),
        _("A big screen's link shows a game's names and sketches to whoever has it."),
        _("A sketch from the canvas is kept with its strokes, and they are deleted together."),
        _(
            "An album that I cannot post goes to the dealer by DM. If that fails too, "
            "I keep trying for {duration}.",
            duration=duration(ALBUM_KEPT),
        ),
        _(
            "**After a game:** your id with its result (cards, points, and how many sketches and guesses "
            "worked), for `/stats`. The players' ids and names are kept for {days} "
            "days for the Rematch button.",
            days=REMATCH_DAYS,
        ),
        _(
            "For as long, I keep who drew and received which cards, and where the pictures were posted, so "
            "that an album can be taken down or a last round voided. The id of anyone who was kicked stays "
            "with the rematch, also after `/privacy forget`."
        ),
        _(
            "**The daily:** your id and name, your streak, your latest result, and your visits and points in "
            "each month. A sketch, with its guesses and applause, goes once it has been told and its sender "
            "has had their feedback, and after {duration} at most. I also keep who opened the daily. A "
            "server's managers can remove your results, in games and in the daily.",
            duration=duration(KEPT_FOR),
        ),
        _(
            "**Reports in the daily:** who reported which sketch, and whether they were overruled, for four "
            "weeks at most. I note who drew the sketches in a day's post for {duration}.",
            duration=duration(KEPT_FOR),
        ),
        _(
            "**Reports:** who reported which sketch, until the album is posted. The report goes to the "
            "dealer or the moderators with both names and the picture, and stays on Discord."
        ),
        _(
            "**Practice:** your name, cards, strokes and latest sketch, until you have left it alone for "
            "{duration}. On a server, also your id with your best score.",
            duration=duration(IDLE_SECONDS),
        ),
        _("**DMs:** the id of your DM channel with me, for {days} days.", days=direct_channels.KEPT_DAYS),
        _(
            "**Permissions:** whether you may write and attach files in a channel where you use me, "
            "in my memory for {duration}.",
            duration=duration(ACCESS_SECONDS),
        ),
        _(
            "**For a server:** its settings, its decks, and which cards it played lately. All of a server's "
            "data goes {days} days after it removes the bot.",
            days=KEPT_DAYS,
        ),
        _(
            "**Moderation:** a server's own filtered words, its channel for reports, and the ids of the "
            "members it has blocked. A block stays until the server lifts it, also after `/privacy forget`."
        ),
        _(
            "**Word lists:** a file or paste that `/deck add` can read in several ways, for a day, "
            "so that the buttons under its reply work."
        ),
        _(
            "Other chat is never stored. `/privacy export` gives you a copy, and "
            "`/privacy forget` deletes it."
        ),
    )
    return Post(panels=[Panel(_("What VisLang keeps"), text, MESSAGE)])


def exported(data: bytes) -> Post:
    return Post(
        _("This is what I keep about you, apart from your drawings in games and practice."),
        files=[File("vislang-data.json", data)],
    )


def ask_to_forget() -> Post:
    question = _(
        "Delete your results on every server, and leave any game that you are in? This cannot be undone. "
        "What you drew or guessed in a running game is deleted when that game ends."
    )
    return Post(
        sentences(question, _("Your streaks, points and sketches in the daily are deleted at once.")),
        controls=[button(Verb.FORGET)],
    )
