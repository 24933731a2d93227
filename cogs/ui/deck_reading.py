"""The reply to `/deck add`: how the list was read, and buttons that read it another way."""

from collections.abc import Iterator

from bot.decks.doubts import Choices, Doubt, Question
from bot.engine.word_lists import Added
from bot.language import _, deferred, listed
from bot.rules.model.cards import Message
from bot.rules.model.settings import MIN_MESSAGES
from cogs.ui.controls import Control, Press, Verb, button, menu
from cogs.ui.decks import deck_size, how_judged
from cogs.ui.post import MESSAGE, NOISE, File, Panel, Post
from cogs.ui.text import bold, lines, safe, sentences, small

LIST_IS_GONE = deferred(
    "I keep a list for a day, and only until its deck is replaced or removed, so I cannot read this one "
    "again. Send it with `/deck add` and `replace:True` to get new buttons."
)

SAMPLE = 6
SKIPPED_SHOWN = 10
_ROWS = _BUTTONS_IN_A_ROW = 5


def choices_in(press: Press) -> dict[Question, str]:
    return {
        question: answer
        for question, answer in zip(Question, press.detail.split(","), strict=False)
        if answer
    }


def _detail(choices: Choices) -> str:
    return ",".join(choices.get(question, "") for question in Question)


def deck_added(added: Added) -> Post:
    name, deck, cut_at = added.name, added.deck, added.source.cut_at
    too_few = "⚠️ " + _(
        "A game needs {cards} cards, so play this deck together with another pack.", cards=MIN_MESSAGES
    )
    size = sentences(deck_size(name, len(deck.cards)), _("Play it with `/game new packs:{deck}`.", deck=name))
    content = lines(
        _paste_was_cut(cut_at, deck.cards[-1]) if cut_at else None,
        size if cut_at else f"✅ {size}",
        _("For a class, add `mode:party dealer_plays:False`."),
        how_judged(added.judged),
        too_few if len(deck.cards) < MIN_MESSAGES else None,
    )
    panels = [Panel(_("Some of its cards"), lines(*map(_card, deck.sample(SAMPLE))), MESSAGE)]
    skipped = [
        _("Line {line}, “{text}”: {reason}", line=str(item.line), text=item.text[:100], reason=item.reason)
        for item in deck.skipped
    ]
    more = len(skipped) > SKIPPED_SHOWN
    if skipped:
        text = lines(
            *map(safe, skipped[:SKIPPED_SHOWN]), _("The attached file lists them all.") if more else None
        )
        panels.append(Panel(_("Skipped: {lines}", lines=len(skipped)), text, NOISE))
    if told := [*deck.notes, *(doubt.told for doubt in deck.doubts)]:
        offer = _("Not what you meant? Press another reading. You can always change back.")
        text = lines(*map(safe, told), small(offer) if deck.doubts else None)
        panels.append(Panel(_("How it was read"), text, MESSAGE))
    files = [File("skipped.txt", lines(*skipped).encode())] if more else []
    return Post(content, panels, files, list(_other_readings(added)))


def _offered(added: Added) -> list[Doubt]:
    """The doubts that fit in a post's rows. Those already answered are kept, so that they can be undone."""
    doubts = added.deck.doubts
    kept = sorted(doubts, key=lambda doubt: doubt.question not in added.choices)[:_ROWS]
    return [doubt for doubt in doubts if doubt in kept]


def _other_readings(added: Added) -> Iterator[Control]:
    """One row of buttons for each doubt. If there are too many columns for a row, they get a menu."""
    source = added.source.id
    for at, doubt in enumerate(_offered(added)):
        if len(doubt.others) > _BUTTONS_IN_A_ROW:
            columns = [(label, int(answer)) for answer, label in doubt.others.items()]
            press = Press(Verb.READ_COLUMN, source, detail=_detail(added.choices))
            controls = [menu(press, _("Use another column"), columns)]
        else:
            controls = [
                button(
                    Verb.READ_DECK,
                    source,
                    label=label,
                    detail=_detail({**added.choices, doubt.question: answer}),
                    quiet=True,
                )
                for answer, label in doubt.others.items()
            ]
        for control in controls:
            control.row = at
        yield from controls


def _paste_was_cut(limit: int, last: Message) -> str:
    return "⚠️ " + _(
        "Your paste reached Discord's limit of {limit} characters, so its end is probably missing. "
        "The last card that I kept is {card}. "
        "To add them all, save the list as a file and send it with `replace` set to True.",
        limit=limit,
        card=bold(last.text),
    )


def _card(card: Message) -> str:
    if not card.also:
        return bold(card.text)
    # Translators: a card, and the other answers that are right for it.
    return _(
        "{card}, also won by {answers}",
        card=bold(card.text),
        answers=listed((_("“{text}”", text=safe(answer)) for answer in card.also[:4]), "unit"),
    )
