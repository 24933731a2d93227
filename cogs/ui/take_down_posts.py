"""Taking a sketch or an album down, and voiding a round: the questions, and the answers."""

from collections.abc import Sequence

from bot.language import _, deferred
from bot.rules.model.cases import Case
from bot.rules.model.moderation_events import TakenDown, Voided
from bot.rules.model.views import RoundView
from cogs.ui import report_posts, sketch_picker
from cogs.ui.controls import Press, Verb, button, menus
from cogs.ui.post import File, Post, picture
from cogs.ui.results.game_end import final_card, verdict
from cogs.ui.text import lines, name, sentences, small

WHICH = deferred("Which sketch should go? Each is named by who drew it, and for whom.")
NO_SKETCHES = deferred("No sketch of that wave is there to take down.")
TAKEN_DOWN = deferred("The sketch is down, and stays out of the reveal and the album.")
ALBUM_DOWN = deferred("Those posts are deleted.")
VOID = deferred("The round is void.")
_ABOUT_VOID = deferred(
    "**Void** is for a sketch with letters or numbers: its points are taken back, and its cards are dead."
)


def ask_to_take_down(game: str, case: Case, sketch: bytes | None, asker: int) -> Post:
    key, artist = case.round.key, case.artist
    question = _(
        "Take this sketch down? It is deleted for good, with any sketch that was drawn on top of it. "
        "If it is still being guessed, its cards are dead."
    )
    secret = None if case.picture else _("You may have to guess it, so I do not show it yet.")
    buttons = [button(Verb.LET_THROUGH, game, key)] if case.held else []
    buttons.append(button(Verb.TAKE_DOWN_SURE, game, key))
    buttons += [button(Verb.VOID, game, key)] if case.can_void else []
    buttons += [] if artist.computer or artist.id == asker else [report_posts.kick_button(game, artist)]
    reported = f"{report_posts.FLAG} " + _("A sketch was reported.") if case.held else None
    drew = _("{artist} drew this.", artist=name(artist))
    files = [picture("sketch", sketch, _("The sketch that you chose."))] if sketch else []
    return Post(
        lines(sentences(reported, drew, secret), question, small(_ABOUT_VOID) if case.can_void else None),
        files=report_posts.spoiler(sketch) if case.held else files,
        controls=buttons,
    )


def done(game: str, round_: int, *, has_points: bool) -> Post:
    if has_points:
        return Post(lines(TAKEN_DOWN, small(_ABOUT_VOID)), controls=[button(Verb.VOID, game, round_)])
    return Post(str(TAKEN_DOWN))


def after_the_game(game: str, round_: int, voidable: Sequence[RoundView]) -> Post:
    if round_:
        question = _("That game is over. Delete its album, and the posts with that sketch, for good?")
    else:
        question = _("That game is over. Delete its album for good?")
    options = [(sketch_picker.way(each), each.key) for each in voidable]
    voiding = menus(Press(Verb.VOID_PICK, game), _("Or void one of its last rounds"), options)
    return Post(question, controls=[button(Verb.ALBUM_DOWN, game, round_), *voiding])


def kicked_afterwards(game: str) -> Post:
    kicked = _(
        "They are kept out of the rematch. The album is already posted, with what they drew and guessed."
    )
    return Post(kicked, controls=[button(Verb.TAKE_DOWN, game)])


def ask_to_void(game: str, round_: int) -> Post:
    return Post(str(_ABOUT_VOID), controls=[button(Verb.VOID, game, round_)])


def taken_down(event: TakenDown) -> Post:
    if event.taken_back:
        return Post("↩️ " + _("{player} took that picture back, and draws on.", player=name(event.by)))
    return Post("🚫 " + _("{player} took a sketch down.", player=name(event.by)))


def voided(event: Voided) -> Post:
    news = "🔤 " + _(
        "{player} voided the round that {artist} drew, for letters or numbers. "
        "Its points are taken back, and its cards are dead.",
        player=name(event.by),
        artist=name(event.round.illustrator or event.round.senders[0]),
    )
    if not (event.scores and event.record):
        return Post(news)
    return Post(
        lines(news, _("This corrects the game's result."), verdict(event.scores)),
        [final_card(event.scores, None)],
        [File("game.json", event.record.encode())],
    )
