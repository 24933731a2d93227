"""What only the senders see."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.presenter import channel_url
from bot.engine.sketches.sheets import WHOLE_PARTY, PracticeSheet, Practised, SheetName, Uploaded
from bot.language import _, deferred, listed, ngettext
from bot.language.cards import noise_card
from bot.rules.model import events
from bot.rules.model.cards import Noise, NoiseKind
from bot.rules.model.views import Hand, Person, Said, Watch
from bot.store.practices import Practice
from cogs.ui import party, rounds
from cogs.ui.controls import Control, Press, Verb, button, link, menu
from cogs.ui.pictures import take_back_button
from cogs.ui.post import MESSAGE, NOISE, File, Panel, Post, Scene, picture
from cogs.ui.text import bold, few_names, lines, name, safe, sentences, small

PASSED_ON = "📨"
REFRESH = "refresh"
COUNTED = deferred("Counted. The table has been told.")
COUNTED_AT_A_PARTY = deferred("Counted. The table is told in the show.")
SENT_AT_A_PARTY = deferred(
    "Sent! Your sketch to guess comes when the others are done. Until then you can send another."
)
NO_PICTURE = deferred("I found no picture in that. Attach a photo or an image file and send it again.")
PRACTICE_DM_FAILED = deferred(
    "Your DMs are closed to me, which is fine: in a game, **My cards** shows your hand like this."
)
PRACTICE_DM_SENT = deferred("This hand is in your DMs too, as it would be in a game.")
ONLY_PICTURES = deferred("It is your turn to draw: send me the picture itself, as an attachment.")
MESSAGE_GONE = deferred("That message is gone. Please send it again.")


class HandPictures(NamedTuple):
    cards: bytes | None = None
    sheet: bytes | None = None
    """Blank, or in round 2 the first sketch."""
    first_sketch: bool = False


def hand(event: events.HandDealt, scene: Scene, pictures: HandPictures, *, closed: bool) -> Post:
    round_, place = event.hand.round, scene.place
    game, key, here = place.game, round_.key, f"<#{place.channel}>"
    sender = any(person.id == event.to for person in round_.senders)
    talk = [button(Verb.TALK, game, key)] if sender and round_.has_huddle else []
    back = link(label=_("Back to the game"), url=channel_url(place.guild, place.channel))
    drawing = round_.illustrator is not None and round_.illustrator.id == event.to
    url = (
        scene.canvas_link(SheetName(game, WHOLE_PARTY if round_.wave else key), event.to) if drawing else None
    )
    panels = [
        _cards(
            rounds.title(round_), event.hand.messages, round_.noise, rounds.receiver_line(round_), pictures
        )
    ]
    if drawing:
        sheets = None if round_.wave else event.sheets
        panels.append(_sheet(round_.noise, pictures, canvas=bool(url), sheets=sheets))
    elif pictures.first_sketch and pictures.sheet:
        panels.append(
            Panel(_("The first sketch"), _("Without its noise."), NOISE, _first_sketch(pictures.sheet))
        )
    if closed:
        past = _("These were your cards. Follow the game in {channel}.", channel=here)
        if talk and round_.illustrator is None:
            past = sentences(past, _("Until the sketch is sent, what you type here goes to your group."))
        count = [button(Verb.COUNT, game, key)] if event.counting else []
        controls = party.ways_back(scene, event.to) if round_.wave else [*count, back]
        return Post(past, panels, controls=controls)
    timer = rounds.time_left(event.deadline)
    if drawing:
        call = f"✅ {SENT_AT_A_PARTY}" if event.sent else _call_to_draw(event.hand, here)
        if round_.number == 2 and not event.sent:
            first, new = map(bold, event.hand.messages)
            layer = _(
                "The first sketch shows {first}, so add {new}. On fresh paper, draw both.",
                first=first,
                new=new,
            )
            call = lines(call, small(layer))
        how = _how_to_send(
            round_.noise,
            canvas=bool(url),
            first_sketch=round_.number == 2,
            in_channel=scene.typing and not round_.wave,
        )
        call = lines(call, how)
        if event.can_be_cut:
            timer = sentences(timer, _("It is cut short once most are done."))
        buttons = [*_ways_to_send(game, key, url), *talk]
        buttons += [button(Verb.SWAP, game, key)] if event.can_swap else []
    elif round_.illustrator:
        call, buttons = _being_drawn(event.hand, round_.illustrator), talk
    elif sender:
        call, buttons = _call_to_huddle(event.hand, here), [button(Verb.PENCIL, game, key), *talk]
    else:
        call, buttons = _being_planned(event.hand), []
    return Post(lines(call, timer), panels, controls=[*buttons, back])


def _call_to_draw(cards: Hand, channel: str) -> str:
    task = listed(map(bold, cards.messages))
    if cards.round.wave and len(cards.messages) == 1:
        return "✏️ " + _("Everyone draws in {channel}. You draw {message}.", channel=channel, message=task)
    if cards.round.wave:
        return "✏️ " + _(
            "Everyone draws in {channel}. You draw {messages} in one picture.", channel=channel, messages=task
        )
    if len(cards.messages) == 1:
        return "✏️ " + _("Your turn in {channel}: draw {message}.", channel=channel, message=task)
    return "✏️ " + _("Your turn in {channel}: draw {messages} in one picture.", channel=channel, messages=task)


def _being_drawn(cards: Hand, illustrator: Person) -> str:
    artist, task = name(illustrator), listed(map(bold, cards.messages))
    if len(cards.messages) == 1:
        return _("{artist} is drawing {message}. Keep it secret.", artist=artist, message=task)
    return _("{artist} is drawing {messages} in one picture. Keep it secret.", artist=artist, messages=task)


def _call_to_huddle(cards: Hand, channel: str) -> str:
    """Only round 2 has a huddle, so there are always two messages."""
    return "🤝 " + _(
        "Huddle in {channel}: {senders} send {messages} in one picture. Share ideas with **Talk** or by "
        "typing in my DMs. Whoever will draw presses **Take the pencil**.",
        channel=channel,
        senders=few_names(cards.round.senders),
        messages=listed(map(bold, cards.messages)),
    )


def _being_planned(cards: Hand) -> str:
    return _(
        "{senders} are planning {messages} in one picture. Keep it secret.",
        senders=few_names(cards.round.senders),
        messages=listed(map(bold, cards.messages)),
    )


def _cards(
    title: str, messages: Sequence[str], noise: Noise | None, receiver: str, pictures: HandPictures
) -> Panel:
    text = lines(
        "🔵 " + _("MESSAGE: {messages}. No letters or numbers!", messages=listed(map(bold, messages))),
        rounds.noise_line(noise),
        receiver,
    )
    image = picture("hand", pictures.cards, _("Your cards, as the text says.")) if pictures.cards else None
    return Panel(title, text, MESSAGE, image)


def _sheet(noise: Noise | None, pictures: HandPictures, *, canvas: bool, sheets: int | None) -> Panel:
    """It names no button, since a closed hand keeps its panels and loses its buttons."""
    text = lines(
        _("The sketch of round 1, without its noise.") if pictures.first_sketch else _("A blank sheet."),
        _honour(noise, canvas=canvas),
        None
        if sheets is None
        else ngettext("Paper left: {count} sheet", "Paper left: {count} sheets", sheets),
    )
    if pictures.sheet and pictures.first_sketch:
        first = _first_sketch(pictures.sheet)  # small where the canvas has it underneath anyway
        return Panel(None, text, NOISE, thumbnail=first) if canvas else Panel(None, text, NOISE, image=first)
    blank = picture("sheet", pictures.sheet, _("A blank sheet.")) if pictures.sheet else None
    return Panel(None, text, NOISE, thumbnail=blank)


def _how_to_send(noise: Noise | None, *, canvas: bool, first_sketch: bool, in_channel: bool) -> str:
    return sentences(
        _("**Draw** opens the canvas.") if canvas else None,
        _what_to_draw_on(canvas=canvas, first_sketch=first_sketch),
        _where_to_send(noise, in_channel=in_channel),
    )


def _what_to_draw_on(*, canvas: bool, first_sketch: bool) -> str:
    if canvas and first_sketch:
        return _("Or use paper and a photo, a paint program, or mark up the first sketch.")
    if canvas:
        return _("Or use paper and a photo, a paint program, or mark up this sheet.")
    if first_sketch:
        return _("Use paper and a photo, a paint program, or mark up the first sketch.")
    return _("Use paper and a photo, a paint program, or mark up this sheet.")


def _where_to_send(noise: Noise | None, *, in_channel: bool) -> str:
    if not in_channel:
        return _("Then press **Upload**, or DM it to me.")
    if noise and noise.kind is NoiseKind.LINE:
        return _(
            "Then press **Upload**, or DM it to me "
            "(a DM is better than the channel, where it would show without its noise)."
        )
    return _("Then press **Upload**, or DM it to me or drop it in the channel.")


def _honour(noise: Noise | None, *, canvas: bool) -> str | None:
    if noise is None or noise.kind not in (NoiseKind.HAND, NoiseKind.MEANING):
        return None
    card = noise_card(noise).name
    if canvas and noise.kind is NoiseKind.HAND and not noise.honour:
        return _("On paper, **{noise}** is on your honour.", noise=card)
    # Translators: nothing enforces this NOISE card, so the player is trusted to keep to it.
    return _("**{noise}** is on your honour.", noise=card)


def _first_sketch(data: bytes) -> File:
    return picture("first-sketch", data, _("The sketch of round 1, without its noise."))


def _ways_to_send(game: str, round_: int, canvas: str | None) -> list[Control]:
    upload = button(Verb.UPLOAD, game, round_, quiet=bool(canvas))
    # Translators: a button that opens the canvas.
    return [link(label=_("Draw"), url=canvas, emoji="✏️"), upload] if canvas else [upload]


def talk_so_far(talk: Sequence[Said]) -> Panel:
    return Panel(
        _("The huddle so far"), lines(*(f"{name(said.by)}: {safe(said.text)}" for said in talk)), MESSAGE
    )


def talked(event: events.Talked, scene: Scene) -> Post:
    said, channel = event.said, f"<#{scene.place.channel}>"
    return Post(
        "💬 "
        + _("{player} in {channel}: {text}", player=name(said.by), channel=channel, text=safe(said.text))
    )


def passed_on(game: str, round_: int, talk: Sequence[Said]) -> Post:
    content = _("Your group has it by DM. **My cards** shows the talk to anyone whose DMs are closed.")
    return Post(
        content,
        [talk_so_far(talk)],
        controls=[button(Verb.TALK, game, round_), button(Verb.HAND, game, round_)],
    )


def uploaded(done: Uploaded | Practised) -> Post:
    if isinstance(done, Practised):
        return _practice_result(*done)
    place = done.place
    back = link(label=_("Back to the game"), url=channel_url(place.guild, place.channel))
    if done.replaceable:
        again = button(Verb.UPLOAD, place.game, done.round, label=_("Send another"), quiet=True)
        return Post(f"✅ {SENT_AT_A_PARTY}", controls=[again, back])
    if done.party:
        return Post(
            "✅ " + _("Sent! Now guess the sketch that you get."),
            controls=[button(Verb.HAND, place.game), back],
        )
    undo = [take_back_button(place.game, done.round)] if done.can_take_back else []
    return Post(
        "✅ " + _("Sent! Watch the guesses in {channel}.", channel=f"<#{place.channel}>"),
        controls=[*undo, back],
    )


def nothing_to_draw(channels: Sequence[int]) -> str:
    if channels:
        advice = _(
            "Guesses and chat go in {channels}.", channels=listed(f"<#{channel}>" for channel in channels[:5])
        )
    else:
        advice = _("To play, type `/game new` in a server. To try it alone, `/practice`.")
    return sentences(_("You have nothing to draw just now."), advice)


def which_game(verb: Verb, choices: Sequence[tuple[str, str, Hand]], message: int) -> Post:
    """Each choice is a channel's name, its game, and the player's hand in it."""
    buttons = [
        button(
            verb,
            game,
            cards.round.key,
            label=f"#{channel[:30]}: {' + '.join(cards.messages)}",
            detail=str(message),
        )
        for channel, game, cards in choices[:25]
    ]
    return Post(_("Which game is that for?"), controls=buttons)


def counting(game: str, watch: Watch) -> Post:
    """A sender's hand while the receivers guess."""
    cards, key = watch.hand, watch.hand.round.key
    content = _("The receivers are looking for {messages}.", messages=listed(map(bold, cards.messages)))
    if cards.round.wave:  # the guesses are nowhere else to be seen
        content = party.guesses_at(watch)
    refresh = button(Verb.COUNT, game, key, label=_("Show newer guesses"), detail=REFRESH)
    if all(watch.found):
        return Post(content)
    if not watch.counting:
        return Post(content, controls=[refresh] if cards.round.wave else [])
    typed = [(f"{guess.by.name}: {guess.text}", guess.id) for guess in reversed(watch.guesses)]
    spoken = [
        (_("{player} said it aloud", player=person.name), person.id)
        for person in cards.round.receivers
        if not person.computer
    ]
    menus = [
        menu(Press(verb, game, key, str(index)), prompt, options)
        for index, message in enumerate(cards.messages)
        for verb, prompt, options in (
            (Verb.COUNT_TYPED, _("Count a guess as “{message}”", message=message), typed),
            (Verb.COUNT_SPOKEN, _("Someone said aloud “{message}”", message=message), spoken),
        )
        if options and not watch.found[index]
    ]
    advice = sentences(
        _("If a guess was fair and I did not take it, or it was said aloud, count it here."),
        _("The table is told in the show.") if cards.round.wave else _("The table is told."),
    )
    return Post(lines(content, advice), controls=[*menus, refresh])


def practice_hand(
    sheet: PracticeSheet, pictures: HandPictures, canvas: str | None, *, in_channel: bool
) -> Post:
    message, noise = sheet.practice.message, sheet.practice.noise
    call = _(
        "Practice: draw {message}, and see it as a receiver would. There is no timer and no score.",
        message=bold(message),
    )
    how = _how_to_send(noise, canvas=bool(canvas), first_sketch=False, in_channel=in_channel)
    return Post(
        lines(f"✏️ {call}", how),
        [
            _cards(_("Practice"), (message,), noise, "🟢 " + _("RECEIVER: just you."), pictures),
            _sheet(noise, pictures, canvas=bool(canvas), sheets=None),
        ],
        controls=_ways_to_send(*sheet.name, canvas),
    )


def _practice_result(practice: Practice, received: bytes) -> Post:
    return Post(
        _(
            "This is how {message} arrives through **{noise}**. Would you guess it?",
            message=bold(practice.message),
            noise=noise_card(practice.noise).name,
        ),
        files=[picture("sketch", received, _("Your sketch, as it is received."))],
        controls=[button(Verb.PRACTICE)],
    )


def told_in_channel(who: Person, post: Post) -> Post:
    """For a player whose DMs are closed, where there is no private way to answer."""
    return Post(f"<@{who.id}> {post.content}", files=post.files, controls=post.controls, pings=[who])
