"""Registers the slash commands with Discord."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.app_commands import locale_str
from discord.ext import commands
from discord.http import Route

from bot.language import ENGLISH, using
from bot.language.shipped import code_for, language
from bot.store import meta
from bot.store.database import Database, NotSaved

ENTRY_POINT = 4
_SETTABLE = (
    "id",
    "type",
    "name",
    "name_localizations",
    "description",
    "description_localizations",
    "contexts",
    "integration_types",
    "handler",
    "nsfw",
)
_DESCRIPTIONS = (Where.command_description, Where.group_description, Where.parameter_description)


class ComputedName(locale_str):
    """A name that is built from translated parts. It is translated by calling `wording` in each language."""

    def __init__(self, wording: Callable[[], str]) -> None:
        with using(ENGLISH):
            super().__init__(wording())
        self.wording = wording


class _Translator(app_commands.Translator):
    """Translates descriptions. Command names stay English, so that they match the posts and the manual."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        spoken = language(code_for(locale))
        if spoken is ENGLISH:
            return None
        if isinstance(string, ComputedName):
            with using(spoken):
                return string.wording()
        return spoken.translations.gettext(string.message) if context.location in _DESCRIPTIONS else None


async def payload(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Returns the commands as Discord takes them.

    Translations are included, so changing one causes a sync.
    """
    return [await command.get_translated_payload(tree, _Translator()) for command in tree.get_commands()]


async def sync_commands(bot: commands.AutoShardedBot, db: Database) -> None:
    """Registers the commands only if they have changed, because Discord limits how often that is allowed.

    An application with Activities has an Entry Point command, and Discord refuses a list that leaves it out.
    discord.py's own sync does not know that type of command, so we send the request ourselves.
    """
    ours = await payload(bot.tree)
    digest = hashlib.sha256(json.dumps([bot.application_id, *ours]).encode()).hexdigest()
    path, application = "/applications/{application_id}/commands", bot.application_id
    registered = await bot.http.request(
        Route("GET", path, application_id=application), params={"with_localizations": "true"}
    )
    kept = [_settable_fields(command) for command in registered if command.get("type") == ENTRY_POINT]
    if digest == await meta.get(db, "commands") and len(registered) == len(ours) + len(kept):
        return
    await bot.http.request(Route("PUT", path, application_id=application), json=[*ours, *kept])
    with suppress(NotSaved):
        await db.write(meta.put("commands", digest))


def _settable_fields(command: dict[str, Any]) -> dict[str, Any]:
    settings = {key: command[key] for key in _SETTABLE if key in command}
    if (permissions := command.get("default_member_permissions")) is not None:
        settings["default_member_permissions"] = int(permissions)
    return settings
