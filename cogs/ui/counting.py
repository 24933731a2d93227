"""Watching the guesses at one's own sketch, and counting one."""

from bot.engine.presenter import Place
from bot.language import _
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Watch
from cogs.ui import applause
from cogs.ui.controls import Press, Verb, button, menu
from cogs.ui.modes import wording_of
from cogs.ui.post import Post
from cogs.ui.text import lines, sentences

REFRESH = "refresh"


def watch_and_count(place: Place, watch: Watch) -> Post:
    """What a sender sees while the receivers guess, with menus to count a guess."""
    cards, key = watch.hand, watch.hand.round.key
    game, wording = place.game, wording_of(place.mode)
    content = wording.guesses_at(watch)
    refresh = button(Verb.COUNT, game, key, label=_("Show newer guesses"), detail=REFRESH)
    if all(watch.found):
        wrong = [(key, guess.id, guess.text) for guess in watch.guesses if not guess.right]
        return Post(content, controls=applause.guess_menu(game, wrong) if TRAITS[place.mode].awards else [])
    if not watch.counting:
        return Post(content, controls=[refresh] if TRAITS[place.mode].private_sketches else [])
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
        str(wording.WHO_IS_TOLD),
    )
    return Post(lines(content, advice), controls=[*menus, refresh])
