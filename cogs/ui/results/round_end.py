"""The post that ends a round. When the turn is over too, it is the reveal."""

from bot.language import _, listed, ngettext
from bot.rules.model import events
from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.views import Cause, Outcome, RoundStory, RoundView
from cogs.ui.causes import missed, why_it_ended
from cogs.ui.controls import Verb, button
from cogs.ui.post import MAX_CONTENT, MESSAGE, Panel, Post, Scene, picture
from cogs.ui.results.scores import score_line
from cogs.ui.results.stories import has_sketch, story_text
from cogs.ui.text import bold, few_names, lines, names, sentences, small


def round_ended(event: events.RoundEnded, scene: Scene, reveal: bytes | None) -> Post:
    game, scores = scene.place.game, score_line(event.scores)
    if event.story is None:
        return Post(lines(missed(event.cause), small(scores)))
    last, story = event.story.rounds[-1], story_text(event.story)
    news = _won(last) if last.outcome is Outcome.RECEIVED else _dead(event, last)
    # Outside a panel the picture has the post's whole width, and below the words it stays in view.
    files = [picture("reveal", reveal, _("The turn's sketches, as drawn and as received."))] if reveal else []
    buttons = [button(Verb.NEXT, game, event.story.turn)] if event.starts else []
    buttons += [button(Verb.JOIN, game, quiet=True), button(Verb.LEAVE, game)]
    if any(map(has_sketch, event.story.rounds)):
        buttons.append(button(Verb.REPORT, game))
    content = lines(news, small(story, scores))
    if len(content) > MAX_CONTENT:  # a large table's sealed guesses
        return Post(lines(news, small(scores)), [Panel(None, story, MESSAGE)], files, buttons)
    return Post(content, files=files, controls=buttons)


def _won(told: RoundStory) -> str:
    finders = dict.fromkeys(filter(None, told.finders))
    got_it = ngettext(
        "{players} got it: {messages}!",
        "{players} got it: {messages}!",
        len(finders),
        players=names(finders),
        messages=listed(map(bold, told.messages)),
    )
    return lines(f"🎉 {got_it}", _winnings(told.round))


def _winnings(round_: RoundView) -> str:
    values = {
        "senders": few_names(round_.senders),
        "receivers": few_names(round_.receivers),
        "points": SENDER_POINTS[round_.number],
    }
    one_sender, one_receiver = len(round_.senders) == 1, len(round_.receivers) == 1
    if round_.number == 1:  # which has one sender
        if one_receiver:
            return _("{senders} scores {points}, and {receivers} keeps the card.", **values)
        return _("{senders} scores {points}, and {receivers} each keep the card.", **values)
    if one_sender and one_receiver:
        return _("{senders} scores {points}, and {receivers} keeps both cards.", **values)
    if one_sender:
        return _("{senders} scores {points}, and {receivers} each keep both cards.", **values)
    if one_receiver:
        return _("{senders} each score {points}, and {receivers} keeps both cards.", **values)
    return _("{senders} each score {points}, and {receivers} each keep both cards.", **values)


def _dead(event: events.RoundEnded, told: RoundStory) -> str:
    why = why_it_ended(Cause.VOID if told.void else event.cause)
    if event.cause is Cause.TIME and event.outcome is Outcome.UNSENT:
        why = "⌛ " + _("No sketch came in time.")
    messages, skips = listed(map(bold, told.messages)), event.places == 2
    if len(told.messages) == 1:
        answer = _("It was {message}.", message=messages)
        dead = _("The card is dead, and the next sender is skipped.") if skips else _("The card is dead.")
    else:
        answer = _("It was {messages}.", messages=messages)
        dead = (
            _("Both cards are dead, and the next sender is skipped.") if skips else _("Both cards are dead.")
        )
    return sentences(why, answer, dead)
