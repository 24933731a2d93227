"""A turn that is over, in words: the text equivalent of a reveal and of the album."""

from collections.abc import Sequence

from bot.language import _, listed, ngettext
from bot.language.cards import noise_card
from bot.rules.model.cards import NoiseKind
from bot.rules.model.views import Outcome, Person, RoundStory, RoundView, Story
from cogs.ui.text import bold, few_names, lines, name, names, safe, sentences, short


def story_text(story: Story) -> str:
    return "\n\n".join(lines(_round_story(told), _sealed(told)) for told in story.rounds)


def _round_story(told: RoundStory) -> str:
    if not told.was_drawn:
        return _not_drawn(told)
    held = _("The sketch was reported, and is not shown.") if told.held else None
    wrong = [f"{safe(said.text)} ({safe(said.by.name)})" for said in told.wrong]
    return lines(sentences(drawn_by(told), _fate(told), held), wrong_guesses(wrong, told.more_wrong))


def wrong_guesses(shown: Sequence[str], more: int) -> str:
    # Translators: the last item of a list of wrong guesses.
    rest = [ngettext("{count} more guess", "{count} more guesses", more)] if more else []
    return f"❌ {listed([*shown, *rest], 'unit')}" if shown else ""


def _artists(round_: RoundView) -> Sequence[Person]:
    return [round_.illustrator] if round_.illustrator else round_.senders


def _not_drawn(told: RoundStory) -> str:
    artists = _artists(told.round)
    values = {"artists": few_names(artists), "messages": listed(map(bold, told.messages))}
    if told.cut_short:
        return ngettext(
            "{artists} had {messages} to draw, but the round was cut short.",
            "{artists} had {messages} to draw, but the round was cut short.",
            len(artists),
            **values,
        )
    return ngettext(
        "{artists} sent no sketch of {messages}.",
        "{artists} sent no sketch of {messages}.",
        len(artists),
        **values,
    )


def drawn_by(told: RoundStory) -> str:
    values = {"artist": few_names(_artists(told.round)), "messages": listed(map(bold, told.messages))}
    if told.round.noise is None:
        return _("{artist} drew {messages}.", **values)
    noise = noise_card(told.round.noise)
    if noise.kind is NoiseKind.LINE:
        # Translators: {noise} is a NOISE card that altered the picture.
        return _("{artist} drew {messages} through {noise}.", noise=noise.name, **values)
    # Translators: {noise} is a NOISE card that hindered the hand or changed the timer.
    return _("{artist} drew {messages} despite {noise}.", noise=noise.name, **values)


def _fate(told: RoundStory) -> str:
    if told.void:
        return _("The round is void.")
    if told.taken_down and not told.held:
        return _("The sketch was taken down.")
    finds = [(text, who) for text, who in zip(told.messages, told.finders, strict=True) if who]
    if not finds:
        if told.cut_short:
            return _("The round was cut short.")
        receivers = told.round.receivers
        return missed_it(few_names(receivers), len(receivers))
    first = {"player": name(finds[0][1]), "message": safe(finds[0][0])}
    if told.cut_short:
        return _("{player} found {message}, and then the round was cut short.", **first)
    if told.outcome is not Outcome.RECEIVED:
        return _("{player} found only {message}.", **first)
    finders = dict.fromkeys(filter(None, told.finders))
    return found_it(names(finders), len(finders))


def _sealed(told: RoundStory) -> str:
    guesses = [f"{safe(g.text)}{' ✅' if g.right else ''} ({safe(g.by.name)})" for g in told.sealed]
    # Translators: the onlookers' sealed guesses.
    return "✉️ " + _("Sealed: {guesses}", guesses=listed(guesses, "unit")) if guesses else ""


def found_it(players: str, count: int) -> str:
    return ngettext("{players} found it.", "{players} found it.", count, players=players)


def missed_it(players: str, count: int) -> str:
    return ngettext("{players} missed it.", "{players} missed it.", count, players=players)


def described(told: RoundStory, longest_guess: int) -> str:
    """A sketch's alt text."""
    values = {"artist": told.round.senders[0].name, "messages": listed(told.messages)}
    if not told.wrong:
        # Translators: describes a picture for those who cannot see it, as does the next one.
        return _("{artist}'s sketch of {messages}.", **values)
    guess = short(told.wrong[0].text, longest_guess)
    return _("{artist}'s sketch of {messages}, taken for “{guess}”.", guess=guess, **values)


def has_sketch(told: RoundStory) -> bool:
    return told.was_drawn and not told.taken_down
