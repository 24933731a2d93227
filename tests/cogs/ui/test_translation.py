from gettext import NullTranslations

from babel import Locale

from bot.decks.load import UnusableDeck
from bot.language import Language, deferred, using
from bot.rules.model.cards import NoiseKind
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import Mix, Pace, Settings
from cogs.commands.options import offered_from, picked_from
from cogs.transport.errors import sentence_for
from cogs.transport.permissions import NEEDED
from cogs.ui import modals, refusals, settings
from cogs.ui.controls import Press, Verb, button
from cogs.ui.post import as_post


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


BRACKETED = Language("de", Locale("de"), Bracketed())


def kinds():
    return {str(title): kind for kind, title in settings.KINDS.items()}


def test_constants_are_worded_when_they_are_shown():
    with using(BRACKETED):
        assert button(Verb.JOIN).label == "«Join»"
        assert as_post(sentence_for(Refusal(Reason.PAUSED), None)).content.startswith("«The game is paused.")
    assert button(Verb.JOIN).label == "Join"


def test_an_objection_is_shown_in_the_readers_language():
    error = settings.no_such_noise("{x}")
    with using(BRACKETED):
        assert as_post(sentence_for(error, None)).content.startswith("«**{x}** is not one of the choices.")


def test_what_a_deck_error_quotes_stays_text():
    error = UnusableDeck(deferred("I cannot read {text}.", text="**a**"))
    with using(BRACKETED):
        assert sentence_for(error, None) == r"«I cannot read \*\*a\*\*.»"


def test_choices_are_offered_in_the_language_and_accepted_in_english_too():
    with using(BRACKETED):
        assert [choice.name for choice in offered_from(kinds, "CLOCK")] == ["«On the clock»"]
        assert picked_from(kinds, "«on the clock»") is NoiseKind.CLOCK
        assert picked_from(kinds, " on the CLOCK ") is NoiseKind.CLOCK
        assert picked_from(kinds, "clock") is None


def test_every_pace_difficulty_and_permission_has_words():
    for pace in Pace:
        assert settings.pace(pace).startswith(f"{pace.capitalize()}: ")
        assert f"Pace: {pace} ·" in settings.describe(Settings(pace=pace))
    for mix in Mix:
        assert settings.difficulty(mix) == mix.capitalize()
        assert f"Difficulty: {mix} ·" in settings.describe(Settings(mix=mix))
    assert str(refusals.missing_permissions(list(NEEDED))).count("**") == 2 * len(NEEDED)


def test_a_long_translation_does_not_cost_the_modal():
    class Wordy(NullTranslations):
        def gettext(self, message):
            return message * 20

    with using(Language("de", Locale("de"), Wordy())):
        modal = modals.guess(Press(Verb.GUESS, "game", 1), sealed=True)
    [label] = modal.children
    assert (len(modal.title), len(label.text), len(label.description)) == (45, 45, 100)
