"""Shows a modal, or the options of a slash command, as an HTML form, and checks the answers."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Option
from discord import ComponentType, TextStyle

from bot.decks.paste import OPTION_LIMIT
from bot.demo.output.render import options
from bot.demo.players import Upload

Spec = Mapping[str, Any]
Answers = Mapping[str, str | Upload]

LARGEST = 2**53 - 1
"""The largest integer that Discord accepts."""


class BadInput(Exception):
    """The visitor's request cannot be carried out. The message is shown to them."""


class Field(NamedTuple):
    name: str
    label: str
    hint: str
    required: bool
    kind: str = "text"
    """The type of the HTML input, or "paragraph" for a text area."""
    longest: int = 4000
    choices: Mapping[str, object] | None = None
    """Maps each choice's label to its value."""
    bounds: tuple[int, int] = (-LARGEST, LARGEST)
    value: str = ""
    """The text that the field starts with."""

    def read(self, given: str | Upload) -> object:
        if isinstance(given, str) == (self.kind == "file"):
            raise BadInput(f"{self.label} takes {'a file' if self.kind == 'file' else 'text'}.")
        if not isinstance(given, str):
            return given
        if self.choices is not None:
            return self.choices[self._choice(given)]
        if self.kind == "number":
            return self._number(given)
        text = given.replace("\r\n", "\n")  # A browser counts a line break as one character, but sends two.
        if len(text) > self.longest:
            raise BadInput(f"{self.label} takes up to {self.longest:,} characters.")
        return text

    def holding(self, typed: str) -> "Field":
        return self._replace(value=self._choice(typed) if typed and self.choices else typed)

    def _choice(self, typed: str) -> str:
        """Finds a choice's label.

        The visitor may type the label, its part before a colon, its value or @name.
        """
        choices, wanted = self.choices or {}, typed.removeprefix("@").casefold()
        short = {label: label.partition(":")[0] for label in choices}
        for label, value in choices.items():
            if wanted in (label.casefold(), short[label].casefold(), str(value).casefold()):
                return label
        raise BadInput(f"{self.label} takes one of these: {', '.join(short.values())}.")

    def _number(self, typed: str) -> int:
        least, most = self.bounds
        with suppress(ValueError):
            if least <= (number := int(typed)) <= most:
                return number
        raise BadInput(f"{self.label} takes a whole number from {least:,} to {most:,}.")


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]
    submit: Callable[[dict[str, Any]], Awaitable["Form | None"]]

    def read(self, answers: Answers) -> dict[str, Any]:
        if missing := self.missing(answers):
            raise BadInput(f"{missing[0].label} cannot be left empty.")
        return {
            field.name: field.read(answers[field.name]) for field in self.fields if answers.get(field.name)
        }

    def missing(self, answers: Answers) -> list[Field]:
        return [field for field in self.fields if field.required and not answers.get(field.name)]

    def html(self) -> str:
        return f"<h2>{escape(self.title)}</h2>{''.join(map(_field, self.fields))}"


def modal_fields(modal: Spec) -> Iterator[Field]:
    for label in modal["components"]:
        box = label["component"]
        kind = "paragraph" if box.get("style") == TextStyle.paragraph.value else "text"
        yield Field(
            box["custom_id"],
            label["label"],
            label.get("description") or "",
            box.get("required", True),
            "file" if box["type"] == ComponentType.file_upload.value else kind,
            box.get("max_length", 4000),
            value=box.get("value") or "",
        )


def command_fields(command: Spec, people: Mapping[str, object]) -> Iterator[Field]:
    for option in command.get("options") or ():
        type_ = Option(option["type"])
        offered = {choice["name"]: choice["value"] for choice in option.get("choices") or ()}
        choices = {Option.boolean: {"True": True, "False": False}, Option.user: people}.get(type_, offered)
        yield Field(
            option["name"],
            option["name"],
            option["description"],
            option.get("required", False),
            {Option.attachment: "file", Option.integer: "number"}.get(type_, "text"),
            option.get("max_length", OPTION_LIMIT),
            choices or None,
            (option.get("min_value", -LARGEST), option.get("max_value", LARGEST)),
        )


def _field(field: Field) -> str:
    common = f'name="{escape(field.name)}"{" required" if field.required else ""}'
    text, value = f'{common} maxlength="{field.longest}"', escape(field.value)
    if field.choices is not None:
        labels = {label: label for label in ("", *field.choices)}
        box = f"<select {common}>{options(labels, field.value)}</select>"
    elif field.kind == "paragraph":
        box = f'<textarea {text} rows="3">{value}</textarea>'
    else:
        box = f'<input {text} type="{field.kind}" value="{value}" autocomplete="off">'
    return f'<label><b>{escape(field.label)}</b><span class="small">{escape(field.hint)}</span>{box}</label>'
