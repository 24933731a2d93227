"""The forms that a button or a command opens."""

from typing import Any

import discord
from discord import ui

from bot.decks.paste import BOX_LIMIT
from bot.language import _
from bot.rules.model.actions import MAX_GUESS_LENGTH, MAX_TALK_LENGTH
from bot.rules.model.views import turn_and_number
from cogs.ui.controls import Press, fitted

TEXT_FIELD = "text"
FILE_FIELD = "file"


def _modal(press: Press, title: str, *fields: ui.Label[Any]) -> ui.Modal:
    built = ui.Modal(title=fitted(title, 45), custom_id=press.custom_id)
    for field in fields:
        built.add_item(field)
    built.stop()
    return built


def _label(text: str, hint: str, field: ui.Item[Any]) -> ui.Label[Any]:
    return ui.Label(text=fitted(text, 45), description=fitted(hint, 100), component=field)


def guess(press: Press, *, sealed: bool, close: str | None = None) -> ui.Modal:
    both = turn_and_number(press.round)[1] == 2
    question = _("What are the two messages?") if both else _("What is the message?")
    if sealed:
        hint = _("You get one. It scores nothing and is opened when the turn is over.")
    elif close:
        hint = _("Close: “{guess}”. Only you are told.", guess=fitted(close, 40))
    else:
        hint = _("Name one, or both at once.") if both else _("One try at a time.")
    field: ui.TextInput[Any] = ui.TextInput(custom_id=TEXT_FIELD, max_length=MAX_GUESS_LENGTH)
    title = _("Leave a sealed guess") if sealed else _("Your guess")
    return _modal(press, title, _label(question, hint, field))


def talk(press: Press) -> ui.Modal:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id=TEXT_FIELD, max_length=MAX_TALK_LENGTH, style=discord.TextStyle.paragraph
    )
    label = _label(_("Your idea"), _("Only your group sees it."), field)
    return _modal(press, _("Talk in the huddle"), label)


def upload(press: Press) -> ui.Modal:
    field: ui.FileUpload[Any] = ui.FileUpload(custom_id=FILE_FIELD)
    hint = _("A photo of paper, a screenshot or any picture file.")
    return _modal(press, _("Send your sketch"), _label(_("Your sketch"), hint, field))


def deck(press: Press) -> ui.Modal:
    words: ui.TextInput[Any] = ui.TextInput(
        custom_id=TEXT_FIELD, style=discord.TextStyle.paragraph, required=False, max_length=BOX_LIMIT
    )
    file: ui.FileUpload[Any] = ui.FileUpload(custom_id=FILE_FIELD, required=False, min_values=0)
    hint = _(
        "One on each line, or with commas between. Past {limit} characters, choose a file.", limit=BOX_LIMIT
    )
    return _modal(
        press,
        _("Add a deck"),
        _label(_("Paste your words"), hint, words),
        _label(_("Or choose a file"), _("Text, CSV, TSV or xlsx."), file),
    )
