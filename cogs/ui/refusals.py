"""Each refusal as a private sentence that says what to do."""

from bot.language import WordedError, deferred, listed
from bot.rules.model.actions import MAX_GUESS_LENGTH, MAX_TALK_LENGTH
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import MAX_PARTY, MAX_PLAYERS, MIN_MESSAGES, MIN_PLAYERS
from bot.rules.model.views import Person
from cogs.ui.text import name

SENTENCES = {
    Reason.NO_GAME: deferred("There is no game in this channel. Open one with `/game new`."),
    Reason.CHANNEL_BUSY: deferred(
        "A game has just been opened in this channel. Take a seat with `/game join`."
    ),
    Reason.GAME_OVER: deferred(
        "That game is over. `/game board` shows a newer one, if there is one, and `/game new` opens one."
    ),
    Reason.NOT_STARTED: deferred("The game has not started yet. The dealer presses **Start** in the lobby."),
    Reason.ALREADY_STARTED: deferred("The game has already started. `/game board` shows where it stands."),
    Reason.TOO_FEW_PLAYERS: deferred(
        "It takes {players} players. Ask someone to **Join**, or try `/practice`.", players=MIN_PLAYERS
    ),
    Reason.TOO_FEW_CARDS: deferred(
        "A game needs {cards} MESSAGE cards. Close this lobby with `/game end`, "
        "and choose more packs or another difficulty in `/game new`.",
        cards=MIN_MESSAGES,
    ),
    Reason.TABLE_FULL: deferred(
        "All {seats} seats are taken. A party seats {party}: "
        "in the lobby, the dealer can **Switch to party**.",
        seats=MAX_PLAYERS,
        party=MAX_PARTY,
    ),
    Reason.PARTY_FULL: deferred(
        "All {seats} seats are taken. Open a second table in a thread with `/game new`.", seats=MAX_PARTY
    ),
    Reason.TOO_MANY_FOR_TABLETOP: deferred(
        "The tabletop game seats {seats}, and more have joined. Play the party, or have some leave.",
        seats=MAX_PLAYERS,
    ),
    Reason.IN_SHOW: deferred("The next cards are dealt in a few seconds."),
    Reason.IN_PARTY_SHOW: deferred("The show is on in the channel. Any new cards come right after it."),
    Reason.SHOW_OVER: deferred("The next cards are already dealt."),
    Reason.DONE_GUESSING: deferred("You are done with that sketch. **My cards** shows the guesses at yours."),
    Reason.GUESS_FIRST: deferred("Guess your own sketch first, or give up on it. **My cards** shows it."),
    Reason.NOTHING_TO_DO: deferred(
        "There is nothing for you to draw or guess just now. You are dealt into the next wave."
    ),
    Reason.NOT_PLAYING: deferred("You are not playing just now. `/game join` deals you into the next wave."),
    Reason.NO_SWAP: deferred("You can swap once a game, and only before you send your sketch."),
    Reason.PAUSED: deferred("The game is paused. Try again once it goes on."),
    Reason.NOT_PAUSED: deferred("The game is not paused. `/game board` shows whose move it is."),
    Reason.NO_REMATCH: deferred("That game has no rematch on offer. Open a game with `/game new`."),
    Reason.PRACTICE_OVER: deferred("That practice hand is finished. `/practice` deals another."),
    Reason.NO_DAILY: deferred(
        "This server has no daily. Someone with Manage Server can open one with `/settings daily`."
    ),
    Reason.VISIT_OVER: deferred("That visit is over. `/daily` shows where you stand today."),
    Reason.SHARED: deferred("You have already shared that visit."),
    Reason.NO_MODEL: deferred(
        "Computer players are not installed on this bot, or are still being downloaded. "
        "Whoever runs it can add them with `./run model`."
    ),
    Reason.COMPUTERS_LANGUAGE: deferred(
        "Computers play the built-in packs in every language, but a server's own deck only in English."
    ),
    Reason.TOO_FEW_DOODLES: deferred(
        "Computers can draw too few of these cards. "
        "Choose more `packs` or another `difficulty` in `/game new`."
    ),
    Reason.TOO_MANY_COMPUTERS: deferred(
        "All {computers} computers are seated. Ask a person to **Join**.", computers=len(COMPUTERS)
    ),
    Reason.NO_COMPUTER: deferred("No computer has a seat. **Add a computer** gives one a seat."),
    Reason.NO_PEOPLE: deferred("Only computers are left. The game goes on when someone presses **Join**."),
    Reason.NOT_DEALER: deferred(
        "Only the dealer, or a member who may manage messages, can do that. Ask one of them."
    ),
    Reason.NOT_SEATED: deferred("You are not in this game, so there is nothing to leave."),
    Reason.NOT_IN_REMATCH: deferred(
        "Only those who stayed to the end can call a rematch. If one of them does, you can **Join** it. "
        "`/game new` opens a game of your own."
    ),
    Reason.ALREADY_SEATED: deferred("You already have a seat. You are pinged when it is your move."),
    Reason.ONLY_DEALING: deferred(
        "You only deal in this game, and **My cards** shows you every hand. "
        "To play too, open the next one with `dealer_plays:True`."
    ),
    Reason.NOT_COUNTER: deferred(
        "That is for the senders, to accept a guess as right. To guess, press **Guess**."
    ),
    Reason.KICKED: deferred(
        "You were removed from this game and its rematch. You can join a new game, or open one in a thread."
    ),
    Reason.BARRED: deferred("You cannot play on this server. Its moderators can tell you why."),
    Reason.MAY_NOT_WRITE: deferred(
        "You cannot write in the game's channel just now, so you cannot play. Join again once you can."
    ),
    Reason.MAY_NOT_ATTACH: deferred(
        "You may not attach files in the game's channel, so use the canvas: press **Draw** on your cards."
    ),
    Reason.CANVAS_ONLY: deferred(
        "This server takes no uploaded pictures, so use the canvas: press **Draw** on your cards."
    ),
    Reason.NO_WAY_TO_DRAW: deferred(
        "You may not upload pictures here and the canvas is off, so you have no way to draw. "
        "Ask a moderator to allow uploads, or try again when the canvas is on."
    ),
    Reason.NO_SUCH_PLAYER: deferred("They are not in this game. `/scoreboard` shows who is."),
    Reason.NO_HAND: deferred("You hold no cards this round. Once the sketch is posted, press **Guess**."),
    Reason.NOT_ILLUSTRATOR: deferred(
        "You are not the one drawing now, so that was not sent. `/game board` shows who is."
    ),
    Reason.SEVERAL_SHEETS: deferred(
        "You are drawing in more than one game. "
        "Press **Upload** on the right hand, or send me the picture here."
    ),
    Reason.TYPED_IN_A_PAUSE: deferred(
        "The game is paused, so nothing that you type counts as a guess. Guess again once it goes on."
    ),
    Reason.NOT_RECEIVER: deferred("Only the receivers of this sketch can do that. Its post names them."),
    Reason.KNOWS_THE_MESSAGE: deferred("You have seen the message, so no guessing! Wait for the receivers."),
    Reason.ROUND_OVER: deferred(
        "That round is over, so this came too late. `/game board` shows where the game is now."
    ),
    Reason.TOO_LATE: deferred("The timer had run out by then. The next post is on its way."),
    Reason.PENCIL_TAKEN: deferred("The pencil is already taken. You can go on helping with **Talk**."),
    Reason.STILL_HUDDLING: deferred(
        "Nobody has the pencil yet. Press **Take the pencil**, then send your picture again."
    ),
    Reason.NO_HUDDLE: deferred("You are not in this huddle. `/game board` shows whose move it is."),
    Reason.ALREADY_SENT: deferred("Your sketch is already sent, and is being guessed."),
    Reason.NOT_YOUR_PICTURE: deferred("Only the player who sent that picture can take it back."),
    Reason.NO_TAKING_BACK: deferred(
        "It is too late to take that picture back. If it must go, ask the dealer to press **Take down**."
    ),
    Reason.TAKEN_BACK: deferred("You have already taken a picture back in this round, which works once."),
    Reason.NO_SKETCH_YET: deferred("The sketch is not here yet. Wait until it is posted."),
    Reason.NO_SUCH_SKETCH: deferred(
        "That sketch is already down. Delete any other post as you would any message."
    ),
    Reason.NOT_SHOWN_TO_YOU: deferred("You can report a sketch once you have been shown it."),
    Reason.HIDDEN_FROM_YOU: deferred("That sketch is hidden from you. Guess from memory, or give up."),
    Reason.NO_COPY: deferred(
        "That game is over and I have deleted my copy. A moderator can delete its posts as usual."
    ),
    Reason.NOT_DELETED: deferred("Discord did not let me delete that. Try again, or ask a moderator to."),
    Reason.NOT_PASSED_ON: deferred("I could not pass your report on. Please tell a moderator yourself."),
    Reason.NOT_HELD: deferred("No report holds that sketch back, so there is nothing to decide."),
    Reason.OWN_SKETCH: deferred("You drew that sketch, so only a moderator can let it through."),
    Reason.NOTHING_TO_VOID: deferred("That round is already void, or it is too late to void it."),
    Reason.GAVE_UP: deferred("You gave up on this sketch. Wait for the next round."),
    Reason.ALREADY_SEALED: deferred(
        "You have left your one sealed guess. It is opened when the turn is over."
    ),
    Reason.TOO_MANY_SEALED: deferred(
        "This round has all the sealed guesses that it can hold. Try the next one."
    ),
    Reason.TYPING_OFF: deferred(
        "Guesses are rationed this round, so typed chat does not count. Press **Guess**."
    ),
    Reason.COUNTING_OFF: deferred(
        "This server has turned off counting guesses. The receivers have to name the message."
    ),
    Reason.NOTHING_TO_APPLAUD: deferred("That cannot be applauded just now."),
    Reason.OWN_APPLAUSE: deferred("That is your own. Leave the applause to the others."),
    Reason.NOTHING_TO_COUNT: deferred("That can no longer be counted. `/hand` shows a fresh list."),
    Reason.UNFIT_WORDS: deferred(
        "That has a word or a link that I do not repeat on this server, so nobody got it. Say it another way."
    ),
    Reason.BAD_TEXT: deferred(
        "That is empty or too long. A guess takes up to {guess} characters, and a line in the huddle {talk}.",
        guess=MAX_GUESS_LENGTH,
        talk=MAX_TALK_LENGTH,
    ),
    Reason.REPEATED: deferred("That has already been counted. There is nothing more to do."),
    Reason.ALREADY_GUESSED: deferred("That has been guessed already, so it costs no guess. Try another."),
    Reason.TOO_FAST: deferred(
        "That was a lot at once, so this one was not taken. Wait a few seconds and try again."
    ),
    Reason.NOT_SAVED: deferred(
        "The bot cannot save anything just now, so nothing was changed. Try again in a moment, "
        "and tell its owner to look at its log."
    ),
    Reason.NOT_DOWNLOADED: deferred("Discord did not hand over that file. Please send it again."),
}

APOLOGY = deferred(
    "Sorry, that went wrong on our side. Try again; `/game board` shows where the game stands."
)
NOT_SHOWN = deferred(
    "Discord would not show my answer, perhaps because of AutoMod. If you made a move, it counts."
)
UNKNOWN_CONTROL = deferred(
    "That is from another version of the bot. `/game board` brings the current buttons."
)
MANAGERS_ONLY = deferred("That takes the Manage Server permission. Ask someone who has it.")
LOCKED_THREAD = deferred("This thread is locked, so I cannot play in it. Unlock it, or use another channel.")

_PERMISSIONS = {
    # Translators: this and the next five are permissions. Use the names that Discord gives them.
    "view_channel": deferred("View Channel"),
    "send_messages": deferred("Send Messages"),
    "send_messages_in_threads": deferred("Send Messages in Threads"),
    "embed_links": deferred("Embed Links"),
    "attach_files": deferred("Attach Files"),
    "read_message_history": deferred("Read Message History"),
}


class Objection(WordedError):
    """A refusal that the cogs word themselves, because it names something."""


def channel_busy(dealer: Person) -> Objection:
    return Objection(
        deferred(
            "{dealer} is dealing a game in this channel. Take a seat with `/game join`, or open your own "
            "in a thread or another channel. The dealer, or a member who may manage messages, can end it "
            "with `/game end`.",
            dealer=name(dealer),
        )
    )


def _titles(permissions: list[str]) -> str:
    return listed(f"**{_PERMISSIONS[permission]}**" for permission in permissions)


def missing_permissions_in(channel: int, permissions: list[str]) -> Objection:
    return Objection(
        deferred(
            "I need {permissions} in {channel}. Allow that, or choose another channel.",
            permissions=_titles(permissions),
            channel=f"<#{channel}>",
        )
    )


def missing_permissions(permissions: list[str]) -> Objection:
    return Objection(
        deferred(
            "I need {permissions} in this channel. "
            "Ask someone who manages the server, or use another channel.",
            permissions=_titles(permissions),
        )
    )
