"""A sender's hand, as a DM or under **My cards**."""

from bot.language import _, listed
from bot.rules.model import events
from bot.rules.model.refusals import Reason
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Hand, Person
from cogs.ui import rounds
from cogs.ui.controls import Verb, back_to_game, button
from cogs.ui.hand_panels import (
    HandPictures,
    cards_panel,
    first_sketch_file,
    how_to_send,
    sheet_panel,
    ways_to_send,
    what_to_add,
)
from cogs.ui.modes import wording_of
from cogs.ui.post import NOISE, Panel, Post, Scene
from cogs.ui.refusals import SENTENCES
from cogs.ui.sending import SENT_FOR_NOW
from cogs.ui.text import bold, few_names, lines, name, sentences, small


def hand(event: events.HandDealt, scene: Scene, pictures: HandPictures, *, closed: bool) -> Post:
    round_, place, wording = event.hand.round, scene.place, wording_of(scene.place.mode)
    game, key, here = place.game, round_.key, f"<#{place.channel}>"
    sender = any(person.id == event.to for person in round_.senders)
    talk = [button(Verb.TALK, game, key)] if sender and round_.has_huddle else []
    drawing = round_.illustrator is not None and round_.illustrator.id == event.to
    url = wording.canvas_link(event, scene) if drawing else None
    panels = [
        cards_panel(
            rounds.title(round_), event.hand.messages, round_.noise, rounds.receiver_line(round_), pictures
        )
    ]
    if drawing:
        panels.append(
            sheet_panel(round_.noise, pictures, canvas=bool(url), sheets=wording.sheets_left(event))
        )
    elif pictures.first_sketch and pictures.sheet:
        panels.append(
            Panel(_("The first sketch"), _("Without its noise."), NOISE, first_sketch_file(pictures.sheet))
        )
    report = [button(Verb.REPORT, game, key - 1)] if round_.number == 2 and not event.first_withheld else []
    if closed:
        past = _("These were your cards. Follow the game in {channel}.", channel=here)
        if talk and round_.illustrator is None:
            past = sentences(past, _("Until the sketch is sent, what you type here goes to your group."))
        return Post(past, panels, controls=[*wording.after_hand(event, scene), *report])
    timer = rounds.time_left(event.deadline)
    if drawing:
        call = f"✅ {SENT_FOR_NOW}" if event.sent else f"✏️ {_call_to_draw(event.hand, here)}"
        if round_.number == 2 and not (event.sent or event.first_withheld):
            call = lines(call, small(what_to_add(event.hand.messages)))
        how = how_to_send(
            round_.noise,
            canvas=bool(url),
            first_sketch=bool(report),
            in_channel=scene.typing and not TRAITS[place.mode].private_sketches,
        )
        if no_uploads := scene.why_no_uploads(event.to):
            how = str(SENTENCES[no_uploads if url else Reason.NO_WAY_TO_DRAW])
        call = lines(call, how)
        if event.can_be_cut:
            timer = sentences(timer, _("It is cut short once most are done."))
        buttons = [*ways_to_send(game, key, url, uploads=not no_uploads), *talk]
        buttons += [button(Verb.SWAP, game, key)] if event.can_swap else []
    elif round_.illustrator:
        call, buttons = _being_drawn(event.hand, round_.illustrator), talk
    elif sender:
        call, buttons = _call_to_huddle(event.hand, here), [button(Verb.PENCIL, game, key), *talk]
    else:
        call, buttons = _being_planned(event.hand), []
    gone = _("The first sketch is not shown, so draw both messages.") if event.first_withheld else None
    return Post(lines(call, small(gone), timer), panels, controls=[*buttons, back_to_game(place), *report])


def _call_to_draw(cards: Hand, channel: str) -> str:
    task = listed(map(bold, cards.messages))
    if len(cards.messages) == 1:
        return _("Your turn in {channel}: draw {message}.", channel=channel, message=task)
    return _("Your turn in {channel}: draw {messages} in one picture.", channel=channel, messages=task)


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
