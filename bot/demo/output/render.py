"""Renders a message as HTML, for both the replay and the live page. Its styles are in `static/chat.css`."""

from collections.abc import Callable, Mapping
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from bot.art.toolkit.theme import TOKENS
from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import BOT_NAME, Embed, File, Shown

_BUTTON_STYLES = {1: "primary", 3: "success", 4: "danger"}


def static(name: str) -> str:
    return files("bot.demo").joinpath("static", name).read_text("utf-8")


class Renderer(NamedTuple):
    markdown: Markdown
    address: Callable[[File], str]
    viewer: int | None = None
    """The user who sees this screen. It is None in a replay, where nothing can be pressed."""

    def message(self, message: Shown, private_to: int | None = None) -> str:
        """In a replay that mixes private messages with the channel's, `private_to` says whose this one is."""
        private = message.only_for or private_to
        style = " ephemeral" if private else " pinged" if self.viewer in message.pinged else ""
        handle = f' data-id="{message.id}"' if self.viewer else ""
        parts = [
            self._byline(message),
            f'<p class="small">{BOT_NAME} is thinking…</p>' if message.thinking else "",
            self.markdown.html(message.content),
            _group("files", [self._file(file) for file in message.files]),
            *map(self._embed, message.embeds),
            *(_group("controls", [self._control(control) for control in row]) for row in message.rows),
            _group("reactions", [f"<span>{escape(emoji)} 1</span>" for emoji in message.reactions]),
            f'<p class="small private">{self._privacy(message, private_to)}</p>' if private else "",
        ]
        avatar = self._avatar(message.author)
        return f'<article class="message{style}"{handle}>{avatar}<div>{"".join(parts)}</div></article>'

    def _privacy(self, message: Shown, private_to: int | None) -> str:
        if private_to is None:
            return "Only you can see this"
        name = self._name(private_to)
        return f"Only {name} can see this" if message.only_for else f"In {name}'s DMs"

    def _name(self, user: int) -> str:
        return escape(self.markdown.names[user])

    def _avatar(self, user: int | None) -> str:
        if user is None:
            return '<span class="avatar bot" aria-hidden="true">✏️</span>'
        initial = escape(self.markdown.names[user][:1])
        colour = TOKENS[user % len(TOKENS)]  # This matches their piece on the board.
        return f'<span class="avatar" style="background:{colour}" aria-hidden="true">{initial}</span>'

    def _byline(self, message: Shown) -> str:
        if message.author is not None:
            tag = "you" if message.author == self.viewer else "scripted"
            return f'<header>{self._name(message.author)} <span class="tag">{tag}</span></header>'
        used = ""
        if message.command:
            user, command = message.command
            used = f' <span class="small">{self._name(user)} used /{escape(command)}</span>'
        return f'<header>{BOT_NAME} <span class="tag app">app</span>{used}</header>'

    def _embed(self, embed: Embed) -> str:
        style = " with-thumbnail" if embed.thumbnail else ""
        return "".join(
            [
                f'<section class="embed{style}" style="border-color:#{embed.colour:06x}">',
                f'<span class="thumbnail">{self._file(embed.thumbnail)}</span>' if embed.thumbnail else "",
                f'<p class="title">{escape(embed.title)}</p>' if embed.title else "",
                self.markdown.html(embed.text),
                self._file(embed.image) if embed.image else "",
                "</section>",
            ]
        )

    def _file(self, file: File) -> str:
        address, name = escape(self.address(file)), escape(file.name)
        if file.media_type:
            covered = ' class="covered"' if file.name.startswith("SPOILER_") else ""
            return f'<img src="{address}" alt="{escape(file.alt) or name}" tabindex="0"{covered}>'
        return f'<a class="download" href="{address}" download="{name}">📄 {name}</a>'

    def _control(self, control: Mapping[str, Any]) -> str:
        emoji = (control.get("emoji") or {}).get("name", "")
        label = escape(f"{emoji} {control.get('label') or control.get('placeholder', '')}".strip())
        style = _BUTTON_STYLES.get(control.get("style", 0), "")
        if self.viewer is None:
            return f'<span class="button {style}">{label}</span>'
        if url := control.get("url"):
            if url.startswith("https://discord.com/"):
                return f'<a class="button" href="#channel">{label}</a>'
            return f'<a class="button" href="{escape(url)}" target="_blank" rel="opener">{label} ↗</a>'
        custom_id = escape(control["custom_id"])
        if "options" not in control:
            disabled = " disabled" if control.get("disabled") else ""
            return f'<button class="button {style}" data-control="{custom_id}"{disabled}>{label}</button>'
        choices = options({option["value"]: option["label"] for option in control["options"]})
        prompt = f'<option value="" selected disabled>{label}</option>'
        return f'<select data-control="{custom_id}" aria-label="{label}">{prompt}{choices}</select>'


def options(labels: Mapping[str, str], chosen: str | None = None) -> str:
    return "".join(
        f'<option value="{escape(value)}"{" selected" if value == chosen else ""}>{escape(label)}</option>'
        for value, label in labels.items()
    )


def _group(style: str, parts: list[str]) -> str:
    return f'<div class="{style}">{"".join(parts)}</div>' if parts else ""
