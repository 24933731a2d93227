"""The two posts of a tabletop round: the board while it is drawn, and then the sketch."""

from bot.language import _, deferred, listed, ngettext
from bot.language.cards import how_to_spell, noise_card, receiver_label
from bot.rules.model import events
from bot.rules.model.views import Board, Person, RoundView, Withheld
from cogs.ui.causes import missed
from cogs.ui.controls import Control, Verb, button, in_row
from cogs.ui.pictures import take_back_button
from cogs.ui.post import MAX_CONTENT, MESSAGE, Panel, Post, Scene, picture
from cogs.ui.report_posts import sketch_buttons, why_withheld
from cogs.ui.rounds import lengths, noise_line, rationed, receiver_line, seat_name, time_left, title
from cogs.ui.text import few_names, lines, mentions, name, names, safe, sentences, small

ONLOOKERS = deferred(
    "Only watching? Keep it to yourself: **Guess** saves one guess for the reveal. "
    "`/game join` gets you a seat."
)


def shows_board(event: events.RoundOpen) -> bool:
    """After a huddle the board is not shown again, unless someone asks for it."""
    return event.asked_for or event.board.round.illustrator is None or not event.board.round.has_huddle


def round_open(event: events.RoundOpen, scene: Scene, board: bytes | None, *, closed: bool) -> Post:
    round_, game = event.board.round, scene.place.game
    buttons = [button(Verb.HAND, game, round_.key)]
    if round_.illustrator is None:
        who = tuple(sender for sender in round_.senders if not sender.computer)
        past = ngettext(
            "{senders} went into a huddle.", "{senders} went into a huddle.", len(who), senders=few_names(who)
        )
        call = "🤝 " + _(
            "{senders}, you send **both** messages now. Work out the idea with **Talk** "
            "(**My cards** shows what was said), then one of you presses **Take the pencil**.",
            senders=mentions(who),
        )
        buttons += [button(Verb.PENCIL, game, round_.key), button(Verb.TALK, game, round_.key)]
    else:
        who = (round_.illustrator,)
        past = _("{artist} had the pencil.", artist=name(round_.illustrator))
        call = "✏️ " + _call_to_draw(round_, round_.illustrator)
        if round_.illustrator.computer and any(
            seat.person == event.board.dealer for seat in event.board.scores.seats
        ):
            buttons = []  # nobody has cards to see
        if round_.number == 1:
            buttons += [button(Verb.JOIN, game, quiet=True), button(Verb.RULES, game)]
    news = missed(event.missed) if event.missed else None
    call, past = lines(news, call, time_left(event.deadline)), lines(news, past)
    if not shows_board(event):
        brief = lines(call, small(_cards_in_short(round_)))
        return Post(past) if closed else Post(brief, controls=buttons, pings=who)
    # Translators: alt text. {title} is as in "Turn 3 · Round 1".
    alt = _("The board. {title}, as the text says.", title=title(round_))
    files = [picture("board", board, alt)] if board else []
    if closed:
        return Post(lines(past, small(f"**{title(round_)}** {_cards_in_short(round_)}")), files=files)
    text = _board_text(event.board)
    if len(content := lines(call, small(text))) <= MAX_CONTENT:
        return Post(content, files=files, controls=buttons, pings=who)
    return Post(call, [Panel(None, text, MESSAGE)], files, buttons, pings=who)


def _call_to_draw(round_: RoundView, artist: Person) -> str:
    people = {"artist": mentions([artist]), "receivers": few_names(round_.receivers)}
    if artist.computer and round_.number == 1:
        return _("{artist} is drawing for {receivers}.", **people)
    if artist.computer:
        return _("{artist} is adding a second message to the sketch, for {receivers}.", **people)
    if round_.number == 1:
        task = _("{artist}, draw your message for {receivers}.", **people)
    else:
        task = _("{artist}, draw **both** messages in one picture for {receivers}.", **people)
    return sentences(task, _("See your DMs, or press **My cards**."))


def _board_text(board: Board) -> str:
    round_ = board.round
    if round_.number == 1:
        secret = _("MESSAGE: secret.")
    else:
        secret = _("MESSAGE: two secrets, the missed one and a new one.")
    return lines(
        f"**{title(round_)}** 🔵 {secret}",
        noise_line(round_.noise),
        receiver_line(round_),
        _seats(board) if round_.number == 1 else None,
    )


def _cards_in_short(round_: RoundView) -> str:
    noise = f"🟠 {noise_card(round_.noise).name}" if round_.noise else None
    receivers = f"→ {names(round_.receivers)}" if round_.receivers else None
    return sentences(noise, f"🟢 {receiver_label(round_.receiver_card)}", receivers)


def _seats(board: Board) -> str:
    seats = listed((seat_name(seat, plain=True) for seat in board.scores.seats), "unit")
    return _("Clockwise: {players}. Dealer: {dealer}.", players=seats, dealer=safe(board.dealer.name))


def hides_sketch(event: events.SketchShown, *, closed: bool) -> bool:
    return event.hidden or (closed and bool(event.round.noise and event.round.noise.glimpse))


def sketch_shown(event: events.SketchShown, scene: Scene, sketch: bytes | None, *, closed: bool) -> Post:
    round_, game = event.round, scene.place.game
    assert round_.illustrator is not None
    artist = name(round_.illustrator)
    alt = _(
        "The sketch of turn {turn}, round {round}, as it is received.", turn=round_.turn, round=round_.number
    )
    files = [picture("sketch", sketch, alt)] if sketch and not hides_sketch(event, closed=closed) else []
    if closed:
        past = _("{artist} drew for {receivers}.", artist=artist, receivers=few_names(round_.receivers))
        held = why_withheld(event.withheld) if event.withheld is Withheld.REPORTED else None
        return Post(
            lines(past, small(held)),
            files=files,
            controls=[
                *sketch_buttons(game, round_.key, event.withheld, guessing=False),
                *_taking_down(event, game),
            ],
        )
    if _for_computers(round_):
        # Translators: the forms go by how many computers look.
        looking = ngettext(
            "{receivers} is looking at {artist}'s sketch.",
            "{receivers} are looking at {artist}'s sketch.",
            len(round_.receivers),
            receivers=few_names(round_.receivers),
            artist=artist,
        )
        both = _("It carries two messages.") if round_.number == 2 else None
        call, gone = "🔎 " + sentences(looking, both, lengths(event.words)), None
    else:
        call = "🔎 " + sentences(_question(event, artist), _how_to_guess(event.guesses_left, scene))
        call = lines(call, how_to_spell(event.spelling))
        gone = "👀 " + _("The glimpse is over: guess from memory.") if event.hidden else None
    # Nobody can spoil a computer's guessing, and whoever plays alone with them needs no such advice.
    among_people = not (_for_computers(round_) or round_.illustrator.computer)
    asides = small(
        noise_line(round_.noise) if round_.noise else None,
        f"🤫 {ONLOOKERS}" if among_people else _sealing(round_),
    )
    content = lines(call, gone, why_withheld(event.withheld), time_left(event.deadline), asides)
    return Post(content, files=files, controls=_guessing_buttons(event, game), pings=round_.receivers)


def _sealing(round_: RoundView) -> str | None:
    """Offer a sealed guess to a person who is watching two computers."""
    if _for_computers(round_) and all(sender.computer for sender in round_.senders):
        return "🤫 " + _("Can you see it? **Guess** seals one guess, just for fun.")
    return None


def _for_computers(round_: RoundView) -> bool:
    return all(receiver.computer for receiver in round_.receivers)


def _guessing_buttons(event: events.SketchShown, game: str) -> list[Control]:
    """Guess comes first and stands out. Buttons that few players can use go in a second row."""
    key = event.round.key
    by_computers = _for_computers(event.round)
    guess = button(Verb.GUESS, game, key, quiet=by_computers, emoji="🔎")
    for_few = [button(Verb.COUNT, game, key)] if event.counting else []
    for_few += _taking_down(event, game)
    for_few += [take_back_button(game, key)] if event.can_take_back and not event.withheld else []
    report = sketch_buttons(game, key, event.withheld, guessing=not (by_computers or event.hidden))
    return [guess, *([] if by_computers else [button(Verb.GIVE_UP, game, key)]), *report, *in_row(1, for_few)]


def _taking_down(event: events.SketchShown, game: str) -> list[Control]:
    return [] if event.withheld is Withheld.DOWN else [button(Verb.TAKE_DOWN, game, event.round.key)]


def _question(event: events.SketchShown, artist: str) -> str:
    receivers, words = event.round.receivers, event.words
    people = {"receivers": mentions(receivers), "artist": artist}
    if len(words) == 1:
        return sentences(_("{receivers}, what did {artist} draw?", **people), lengths(words))
    # Translators: the forms go by how many receivers are spoken to.
    find = ngettext(
        "{receivers}, find **both** messages in {artist}'s picture.",
        "{receivers}, find **both** messages in {artist}'s picture.",
        len(receivers),
        **people,
    )
    return sentences(find, lengths(words))


def _how_to_guess(guesses: int | None, scene: Scene) -> str:
    if guesses is None:
        return _("Type your guesses here, or press **Guess**.") if scene.typing else _("Press **Guess**.")
    return sentences(rationed(guesses), _("Typed chat does not count.") if scene.typing else None)
