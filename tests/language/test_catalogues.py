"""Every shipped catalogue is whole, current, and within Discord's limits."""

from functools import cache
from io import StringIO
from unittest.mock import patch

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from bot.decks.names import deck_name
from bot.language import duration, listed, using
from bot.language.extraction import BUTTON, CHECKOUT, template
from bot.language.shipped import codes, language
from bot.language.upkeep import brought_up_to_date, problems, written
from bot.rules.model.settings import TABLE_MODES, Mix, Pace, Settings
from bot.rules.model.views import Spelling
from cogs.commands.options import shown_names
from cogs.ui import controls, modals, privacy, rules, settings
from cogs.ui.post import MAX_CONTENT, MAX_DESCRIPTION, MAX_EMBEDS_TEXT

each_language = pytest.mark.parametrize("code", codes()[1:], ids="{}-catalogue".format)


@cache
def entries():
    return read_po(StringIO(template()))


def catalogue(code):
    return read_po(StringIO((CHECKOUT / f"data/locales/{code}.po").read_text("utf-8")))


@each_language
def test_nothing_is_missing_stale_or_malformed(code):
    found = [f"{entry.id!r} {problem}" for entry, problem in problems(catalogue(code), entries())]
    assert found == [], "`python -m bot.language` lists them too."


@each_language
def test_modals_and_choices_fit(code):
    def whole(text, limit):
        assert len(text) <= limit, text
        return text

    press = controls.Press(controls.Verb.GUESS)
    with using(language(code)), patch.object(modals, "fitted", whole):
        for round_ in 11, 12:
            for sealed in False, True:
                modals.guess(press._replace(round=round_), sealed=sealed)
        for modal in modals.talk, modals.upload, modals.deck:
            modal(press)
        for choice in (
            *map(settings.pace, Pace),
            *map(settings.mode, TABLE_MODES),
            *map(settings.difficulty, Mix),
        ):
            whole(choice, 100)


@each_language
def test_the_longest_answers_fit(code):
    with using(language(code)):
        posts = [rules.explained(page, Settings(), Spelling()) for page in ("", *TABLE_MODES, rules.DAILY)]
        posts += [settings.overview(Settings(), None, changed=True), privacy.what_is_kept()]
    for post in posts:
        assert len(post.content) <= MAX_CONTENT
        assert all(len(panel.text) <= MAX_DESCRIPTION for panel in post.panels)
        assert sum(len(panel.text) + len(panel.title or "") for panel in post.panels) <= MAX_EMBEDS_TEXT


@each_language
def test_each_pack_has_a_name_of_its_own_that_can_be_typed(code):
    with using(language(code)):
        shown = shown_names(())
    assert list(shown.values()) == list(shown_names(()))
    assert [name for name in shown if deck_name(name) != name] == []
    assert [name for name, pack in shown.items() if name in shown.values() and name != pack] == []


def small_template():
    made = Catalog()
    made.add("Join", auto_comments=[BUTTON])
    made.add("{name}, press **Join** or use `/game join`.")
    made.add(("{count} card", "{count} cards"))
    return made


def polish(
    join="Dołącz", call="{name}, naciśnij **Dołącz** lub użyj `/game join`.", cards=("karta",) * 3, **more
):
    made = Catalog(locale="pl")
    for entry, text in zip(list(small_template())[1:], (join, call, cards), strict=True):
        if text is not None:
            made.add(entry.id, text)
    for english, text in more.items():
        made.add(english, text)
    return made


@pytest.mark.parametrize(
    ("faulty", "problem"),
    [
        (polish(call=None), "is missing"),
        (polish(cards=("karta", "", "kart")), "is missing"),
        (polish(Leave="Wyjdź"), "is stale"),
        (polish(cards=("karta", "karty")), "needs 3 plural forms"),
        (polish(cards=("{number} karta",) * 3), "other placeholders"),
        (polish(call="Naciśnij **Dołącz** lub użyj `/game join`."), "other placeholders"),
        (polish(call="{name, naciśnij **Dołącz** lub użyj `/game join`."), "other placeholders"),
        (polish(call="{name:d}, naciśnij **Dołącz** lub użyj `/game join`."), "other placeholders"),
        (polish(call="{name}, naciśnij **Dołącz** lub użyj `/gra dołącz`."), "between backticks"),
        (polish(call="{name}, naciśnij **Wejdź** lub użyj `/game join`."), "must quote the button"),
        (polish(call="**{name}, naciśnij **Dołącz** lub użyj `/game join`."), "bold type open"),
        (polish("D" * 81, f"{{name}} **{'D' * 81}** `/game join`"), "limit of 80"),
    ],
)
def test_a_fault_is_noticed(faulty, problem):
    assert not list(problems(polish(), small_template()))
    ((_, found),) = problems(faulty, small_template())
    assert problem in found


def test_bringing_a_catalogue_up_to_date_keeps_its_translations_and_drops_the_stale():
    fresh = read_po(StringIO(written(brought_up_to_date(polish(call=None, Leave="Wyjdź"), small_template()))))
    assert [entry.string for entry in fresh if entry.id] == ["Dołącz", "", ("karta",) * 3]
    assert str(fresh.locale) == "pl"


@each_language
def test_lists_and_durations_can_be_written(code):
    with using(language(code)):
        assert listed("abcd", "unit") == ("、" if code == "ja" else ", ").join("abcd")
        for style in "standard", "or":
            assert [letter for letter in listed("ABCD", style) if letter in "ABCD"] == list("ABCD")
        assert [duration(seconds)[:2].strip() for seconds in (15, 1200, 36 * 3600, 12 * 86400)] == [
            "15",
            "20",
            "36",
            "12",
        ]
