"""A modal, or the options of a slash command, as one kind of form."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Option
from discord import ComponentType, TextStyle

from bot.demo.players import Upload
from bot.demo.render import options

Spec = Mapping[str, Any]
Answers = Mapping[str, str | Upload]


class Unfit(Exception):
    """What the visitor asked for cannot be done. The text is for them."""


class Field(NamedTuple):
    name: str
    label: str
    hint: str
    required: bool
    kind: str = "text"
    """An input's type, or "paragraph"."""
    longest: int = 4000
    choices: Mapping[str, object] | None = None
    """By their labels."""

    def read(self, given: str | Upload) -> object:
        if isinstance(given, str) == (self.kind == "file"):
            raise Unfit(f"{self.label} takes {'a file' if self.kind == 'file' else 'text'}.")
        if not isinstance(given, str):
            return given
        try:
            if self.choices is not None:
                return self.choices[given]
            return int(given) if self.kind == "number" else given
        except (KeyError, ValueError):
            raise Unfit(f"That is no value for {self.label}.") from None


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]
    submit: Callable[[dict[str, Any]], Awaitable["Form | None"]]

    def read(self, answers: Answers) -> dict[str, Any]:
        return {
            field.name: field.read(answers[field.name]) for field in self.fields if answers.get(field.name)
        }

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
            option.get("max_length", 4000),
            choices or None,
        )


def _field(field: Field) -> str:
    common = f'name="{escape(field.name)}"{" required" if field.required else ""}'
    if field.choices is not None:
        box = f"<select {common}>{options({label: label for label in ('', *field.choices)})}</select>"
    elif field.kind == "paragraph":
        box = f'<textarea {common} maxlength="{field.longest}" rows="3"></textarea>'
    else:
        box = f'<input {common} type="{field.kind}" maxlength="{field.longest}" autocomplete="off">'
    return f'<label><b>{escape(field.label)}</b><span class="small">{escape(field.hint)}</span>{box}</label>'
